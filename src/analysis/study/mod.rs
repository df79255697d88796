//! Every figure of `dss report`, for one set of rules. docs/formats.md describes the fields.

mod claims;
mod leads;
mod race;
mod skill;

use serde::Serialize;

pub(crate) use super::balance::{Balance, Fate, Figure};
use super::balance::{Effort, Measured, measure_in_full, rounds, table_sizes};
use super::good_play;
pub(crate) use super::good_play::GoodPlay;
use crate::bots::Bots;
use crate::error::Result;
use crate::game::{Pair, Rules};
use crate::limits::MAX_SOLVED_HAND;
use crate::progress::{Progress, Stages};
use crate::rating::Method;
use crate::solver::Position;
use crate::sweep::SweepRow;
pub use claims::{Finding, Test};
pub use leads::{LeadSources, PairLead};
pub use race::{Opening, RacePlay};
pub use skill::PerfectPlay;

const TABLE_STAGES: u64 = 3;

/// Enough games for a pairing to have a margin under 0.001, the least that the report prints.
const MAX_SAMPLES: u64 = 1_000_000;

const EFFORT: Effort = Effort {
    games: 40_000,
    length_margin: f64::INFINITY,
    ranking_samples: Some(MAX_SAMPLES),
    ..Effort::USUAL
};

/// A report has many tables, so a long race gets fewer games than `balance` gives it.
const EXPERTS: good_play::Effort = good_play::Effort { max_work: 6000, ..good_play::Effort::USUAL };

#[derive(Clone, Debug, Serialize)]
pub struct Study {
    pub rules: Rules,
    /// By rising size.
    pub tables: Vec<TableStudy>,
    /// By pair, then by the other seat's pair: the first one's lead in a round of two.
    pub leads: Vec<Vec<i32>>,
    /// Only for two players in one deal of up to ten cards.
    pub perfect_play: Option<PerfectPlay>,
    pub claims: Vec<Finding>,
    /// For two players, and for three.
    pub lead_sources: [LeadSources; 2],
    /// Only for two players in a race whose solution is shipped.
    pub race: Option<RacePlay>,
}

/// One table size, under random play unless a field says otherwise.
#[derive(Clone, Debug, Serialize)]
pub struct TableStudy {
    pub players: usize,
    /// Of `plans`.
    pub method: Method,
    pub plans: Vec<SweepRow>,
    pub cards: Vec<CardRow>,
    pub pairs: Vec<PairRow>,
    pub balance: Balance,
    /// `None` where experts are too slow to play enough games.
    pub good_play: Option<GoodPlay>,
}

impl TableStudy {
    pub fn has_divisions(&self) -> bool {
        self.balance.rounds_with_division.value > 0.0
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct CardRow {
    pub card: u8,
    #[serde(flatten)]
    pub fate: Fate,
}

#[derive(Clone, Debug, Serialize)]
pub struct PairRow {
    pub cards: Pair,
    /// The mean share of the pairings that have it.
    pub share: Figure,
    #[serde(flatten)]
    pub fate: Fate,
}

/// How much the slow bots play at a table.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Experts {
    Never,
    AgainstRandom,
    AlsoTogether,
}

/// Studies the rules at these table sizes, or at all if none is given.
pub fn study(rules: &Rules, players: &[usize], seed: u64, progress: Progress) -> Result<Study> {
    let sizes = table_sizes(rules, players)?;
    let stages = &mut Stages::new(progress, TABLE_STAGES * sizes.len() as u64 + claims::STAGES);
    let bots = Bots::new(rules, seed)?;
    let tables = sizes
        .into_iter()
        .map(|players| table(&bots, players, Experts::AlsoTogether, stages))
        .collect::<Result<Vec<_>>>()?;

    let lookup = &bots.analyst.lookup;
    let solved = Position::opening(lookup, tables[0].players).is_solved_duel(lookup);
    let perfect_play = solved.then(|| skill::perfect_play(rules, &tables[0].plans[0].plan)).transpose()?;
    let race = race::race_play(&bots.analyst).filter(|_| tables[0].players == 2);

    let pairs = lookup.pairs_in(lookup.deck());
    let leads =
        pairs.iter().map(|&own| pairs.iter().map(|&other| lookup.lead(own, other)).collect()).collect();
    Ok(Study {
        rules: *rules,
        claims: claims::claims(&bots, &tables, stages)?,
        tables,
        leads,
        perfect_play,
        lead_sources: [2, 3].map(|players| leads::lead_sources(rules, players)),
        race,
    })
}

fn table(bots: &Bots, players: usize, experts: Experts, stages: &mut Stages) -> Result<TableStudy> {
    let rules = &bots.analyst.lookup.rules;
    let max_expert_cards = if experts == Experts::Never { 0 } else { MAX_SOLVED_HAND };
    let Measured { mut balance, rounds, sweep } =
        measure_in_full(&bots.analyst, players, Effort { max_expert_cards, ..EFFORT }, &stages.next())?;
    let swept = sweep.expect("the effort asks for a ranking");

    let experts =
        if good_play::check_size(&bots.analyst.lookup, players).is_ok() { experts } else { Experts::Never };
    let (against_random, together) = (stages.next(), stages.next());
    if experts >= Experts::AgainstRandom && balance.expert.is_none() {
        balance.expert = Some(good_play::expert_share(&bots.analyst, players, EXPERTS, &against_random)?);
    }
    let among_experts = || good_play::measure(&bots.analyst, players, EXPERTS, &together);
    let good_play = (experts == Experts::AlsoTogether).then(among_experts).transpose()?;

    let share = |pair: Pair| {
        Figure::mean(
            swept.rows.iter().filter(|row| row.plan.pairs().contains(&pair)).map(|row| row.rating.into()),
        )
    };
    Ok(TableStudy {
        players,
        method: swept.method,
        cards: rules.cards().cards().zip(rounds.cards).map(|(card, fate)| CardRow { card, fate }).collect(),
        pairs: rules
            .cards()
            .pairs()
            .into_iter()
            .zip(rounds.pairs)
            .map(|(cards, fate)| PairRow { cards, share: share(cards), fate })
            .collect(),
        balance,
        good_play,
        plans: swept.rows,
    })
}
