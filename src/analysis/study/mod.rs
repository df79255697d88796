//! Every figure of `dss report`, for one set of rules. docs/formats.md describes the fields.

mod claims;
mod course;
mod duel_course;
mod figure;
mod rounds;
mod skill;

use itertools::Itertools;
use serde::Serialize;

use crate::bots::Bots;
use crate::error::Result;
use crate::game::{MAX_PLAYERS, Pair, Rules};
use crate::progress::{Progress, Stages};
use crate::rating::Method;
use crate::solver::Position;
use crate::sweep::{SweepOptions, SweepRow, sweep};
pub use claims::{Finding, Test};
pub use figure::Figure;
pub use rounds::Fate;
pub use skill::PerfectPlay;

const TABLE_STAGES: u64 = 2;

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
}

/// Random play at one table size.
#[derive(Clone, Debug, Serialize)]
pub struct TableStudy {
    pub players: usize,
    /// Of `plans`.
    pub method: Method,
    pub plans: Vec<SweepRow>,
    pub cards: Vec<CardRow>,
    pub pairs: Vec<PairRow>,
    pub balance: Balance,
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

#[derive(Clone, Debug, Serialize)]
pub struct Balance {
    pub ties: Figure,
    pub cancelled: Figure,
    pub cancelled_or_divided: Figure,
    pub blank_rounds: Figure,
    pub comebacks: Figure,
    pub settled_early: Option<Figure>,
    pub rounds: Figure,
    /// Shares against random opponents.
    pub best_pairing: Figure,
    pub expert: Option<Figure>,
}

/// Refuses at once what [`study`] would refuse.
pub fn check_study(rules: &Rules, players: &[usize]) -> Result<()> {
    rules.check_playable()?;
    players.iter().try_for_each(|&players| rules.check_players(players))
}

/// Studies the rules at these table sizes, or at all if none is given.
pub fn study(rules: &Rules, players: &[usize], seed: u64, progress: Progress) -> Result<Study> {
    check_study(rules, players)?;
    let sizes = (2..=MAX_PLAYERS).filter(|size| players.is_empty() || players.contains(size)).collect_vec();
    let stages = &mut Stages::new(progress, TABLE_STAGES * sizes.len() as u64 + claims::STAGES);
    let bots = Bots::new(rules, seed)?;
    let tables =
        sizes.into_iter().map(|players| table(&bots, players, true, stages)).collect::<Result<Vec<_>>>()?;

    let lookup = &bots.analyst.tables;
    let solved = Position::opening(lookup, tables[0].players).is_solved_duel(lookup);
    let perfect_play = solved.then(|| skill::perfect_play(rules, &tables[0].plans[0].plan)).transpose()?;
    let pairs = lookup.pairs_in(lookup.deck());

    let leads =
        pairs.iter().map(|&own| pairs.iter().map(|&other| lookup.lead(own, other)).collect()).collect();
    Ok(Study {
        rules: *rules,
        claims: claims::claims(rules, &tables, seed, stages)?,
        tables,
        leads,
        perfect_play,
    })
}

fn table(bots: &Bots, players: usize, with_expert: bool, stages: &mut Stages) -> Result<TableStudy> {
    let (rules, seed) = (&bots.analyst.tables.rules, bots.analyst.seed);
    let swept = sweep(rules, &SweepOptions { players, seed, ..Default::default() }, &stages.next())?;
    let (rounds, course) =
        (rounds::rounds(rules, players, seed), course::course(&bots.analyst.tables, players, seed));
    let expert = if with_expert {
        skill::expert_share(bots, players, course.rounds.value, &stages.next())?
    } else {
        None
    };

    // A game is a tie unless one of its seats wins alone, and a random pairing in random order is a random seat.
    let games = swept.rows.iter().map(|row| row.rating.games as f64).sum::<f64>();
    let wins = swept.rows.iter().map(|row| row.rating.wins as f64).sum::<f64>() / games;
    let doubt = if swept.method == Method::Exact {
        0.0
    } else {
        crate::rating::Z95 * ((wins * (1.0 - wins) + 2.0 / games) / games).sqrt()
    };
    let ties = Figure { value: (1.0 - players as f64 * wins).max(0.0), margin: players as f64 * doubt };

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
        balance: Balance {
            ties,
            cancelled: rounds.cancelled,
            cancelled_or_divided: rounds.cancelled_or_divided,
            blank_rounds: rounds.blank,
            comebacks: course.comebacks,
            settled_early: course.settled,
            rounds: course.rounds,
            best_pairing: swept.rows[0].rating.into(),
            expert,
        },
        plans: swept.rows,
    })
}
