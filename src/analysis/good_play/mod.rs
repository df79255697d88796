//! How games go among experts, and what an expert and a random player take from each other.

mod exact;
mod sampled;

use serde::Serialize;

use super::balance::Figure;
use super::run::usual_length;
use crate::error::Result;
use crate::game::{Lookup, PairId, Rules};
use crate::limits::MAX_EXPERT_DECK;
use crate::progress::{Progress, Stages};
use crate::rating::Method;
use crate::refuse;
use crate::solver::{Analyst, Position};
use sampled::Sample;

/// How games go at a table of `expert` bots. Parts and shares run from 0 to 1, as in a [`Balance`](crate::Balance).
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GoodPlay {
    /// The part of games with more than one winner.
    pub ties: Figure,
    /// The part of cards laid that The Same leaves worth nothing.
    pub cancelled: Figure,
    /// The part of rounds in which a card is divided. Splitting does not count.
    pub rounds_with_division: Figure,
    /// The part of a player's rounds without points.
    pub blank_rounds: Figure,
    /// The part of games won alone by a seat that was behind on points at halfway.
    pub comebacks: Figure,
    /// The share of one random seat among experts.
    pub newcomer: Figure,
    /// How many openings are really played: one over the sum of the squares of their chances.
    pub openings: Figure,
    /// `Exact` if the figures were computed from perfect play, `Sampled` if its games were sampled, and `Search` if
    /// the sampled play is not known to be perfect.
    pub method: Method,
    /// The most that one seat can add to its share by playing otherwise, where that has been checked.
    pub exploitability: Option<f64>,
}

/// How much work the figures may take.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// Games are played until every rate has at most this margin.
    pub margin: f64,
    /// Or until they come to this much work, in the units of [`work_of_round`].
    pub max_work: u64,
    /// Whether to look for the exploitability.
    pub checks: bool,
}

impl Effort {
    pub const USUAL: Self = Self { margin: 0.02, max_work: 40_000, checks: true };
}

/// About what a round of experts costs, in milliseconds.
pub(crate) fn work_of_round(lookup: &Lookup, players: usize) -> u64 {
    let is_large = lookup.rules.rounds_per_deal() > 4;
    match players {
        // They look ahead from eight cards, or solve the whole deal.
        2 if is_large => 20,
        2 => 8,
        _ if is_large => 6,
        3 if lookup.rules.target().is_some() => 3,
        _ if lookup.rules.target().is_some() => 2,
        _ if lookup.rules.cards().len() > 8 => 3,
        _ => 1,
    }
}

/// Refuses a deck with which experts are too slow to play enough games.
pub(crate) fn check_deck(rules: &Rules) -> Result<()> {
    let cards = rules.cards().len();
    if cards > MAX_EXPERT_DECK {
        refuse!("good-play-deck", limit = MAX_EXPERT_DECK, cards = cards);
    }
    Ok(())
}

/// Refuses such a deck, and a race that is too long for them.
pub(crate) fn check_size(lookup: &Lookup, players: usize) -> Result<()> {
    check_deck(&lookup.rules)?;
    let limit = Effort::USUAL.max_work / (sampled::BATCH * work_of_round(lookup, players));
    let rounds = usual_length(lookup, players);
    if rounds > limit {
        refuse!("good-play-length", players = players, limit = limit, rounds = rounds);
    }
    Ok(())
}

/// What happens in one round: `cancelled`, `rounds_with_division` and `blank_rounds`.
fn rates_in_round(lookup: &Lookup, table: &[PairId]) -> [f64; 3] {
    let pairs = Vec::from_iter(table.iter().map(|&pair| lookup.pair(pair)));
    let round = lookup.rules.score(&pairs).expect("pairs of the deck");
    let zeros =
        |numbers: &[u8]| numbers.iter().filter(|&&number| number == 0).count() as f64 / numbers.len() as f64;
    [zeros(round.worth.as_flattened()), round.has_division().into(), zeros(&round.points)]
}

/// The figures of whole games at one table.
struct Rates<T> {
    by_round: [T; 3],
    ties: T,
    comebacks: T,
}

/// `balance`, the lab and the report all get their figures here, and differ only in their effort.
pub(crate) fn measure(
    analyst: &Analyst,
    players: usize,
    effort: Effort,
    progress: Progress,
) -> Result<GoodPlay> {
    let lookup = &analyst.lookup;
    check_size(lookup, players)?;
    let (opening, mut stages) = (Position::opening(lookup, players), Stages::new(progress, 5));
    let squares: f64 = analyst.mix(&opening, 0, &stages.next())?.iter().map(|chance| chance * chance).sum();
    let checking = stages.next();
    let exploitability = if effort.checks { analyst.exploitability(&opening, &checking)? } else { None };

    let (method, rates, newcomer) = match analyst.expert_against_random(&opening) {
        Some(share) => {
            (Method::Exact, exact::rates(analyst, &stages.next_several(3))?, Figure::exact(1.0 - share))
        }
        None => {
            let experts = Sample { analyst, players, is_expert: |_| true, effort };
            let with_newcomer = Sample { is_expert: |seat| seat > 0, ..experts };
            let method = if analyst.is_exact(&opening) { Method::Sampled } else { Method::Search };
            (method, experts.rates(&stages.next_several(2))?, with_newcomer.first_share(&stages.next())?)
        }
    };
    let Rates { by_round: [cancelled, rounds_with_division, blank_rounds], ties, comebacks } = rates;
    let openings = Figure::exact(1.0 / squares);
    Ok(GoodPlay {
        ties,
        cancelled,
        rounds_with_division,
        blank_rounds,
        comebacks,
        newcomer,
        openings,
        method,
        exploitability,
    })
}

/// `expert`'s share among random opponents, from sampled games.
#[cfg(feature = "report")]
pub(crate) fn expert_share(
    analyst: &Analyst,
    players: usize,
    effort: Effort,
    progress: Progress,
) -> Result<Figure> {
    // Every thread would otherwise solve the opening for itself.
    analyst.mix(&Position::opening(&analyst.lookup, players), 0, &|_| progress(0.0))?;
    Sample { analyst, players, is_expert: |seat| seat == 0, effort }.first_share(progress)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::stream;
    use crate::testing::random_rules;
    use crate::{ArenaOptions, Bot, Bots, Entrant, Seat, arena_with, quietly};

    fn assert_agree(one: Figure, other: Figure) {
        assert!((one.value - other.value).abs() <= 1.7 * (one.margin + other.margin), "{one:?} {other:?}");
    }

    #[test]
    fn the_exact_figures_agree_with_sampled_games() {
        let rng = &mut stream(4, &[]);
        for _ in 0..6 {
            let analyst = Analyst::new(&random_rules(rng, 4..=8), 0);
            let exact = measure(&analyst, 2, Effort::USUAL, &quietly).unwrap();
            assert!(exact.method == Method::Exact && exact.exploitability.unwrap() < 1e-9);
            let effort = Effort { margin: 0.01, max_work: u64::MAX, ..Effort::USUAL };
            let experts = Sample { analyst: &analyst, players: 2, is_expert: |_| true, effort };
            let Rates { by_round: [cancelled, divisions, blank], ties, comebacks } =
                experts.rates(&quietly).unwrap();
            let newcomer = Sample { is_expert: |seat| seat > 0, ..experts }.first_share(&quietly).unwrap();
            assert_agree(exact.cancelled, cancelled);
            assert_agree(exact.rounds_with_division, divisions);
            assert_agree(exact.blank_rounds, blank);
            assert_agree(exact.ties, ties);
            assert_agree(exact.comebacks, comebacks);
            assert_agree(exact.newcomer, newcomer);
        }
    }

    #[test]
    fn the_sampled_figures_agree_with_the_arena() {
        for keys in ["cards = [2, 3, 4, 6, 8, 9]\nsame = 'split'", "cards = [2, 3, 4, 6, 8]\ntarget = 12"] {
            let bots = Bots::new(&Rules::from_toml(keys).unwrap(), 0).unwrap();
            let found = measure(&bots.analyst, 3, Effort::USUAL, &quietly).unwrap();
            assert_eq!((found.method, found.exploitability), (Method::Search, None));
            let play = |first: Bot| {
                let seats = [first, Bot::Expert, Bot::Expert].map(|bot| Entrant::Seat(Seat::Bot(bot)));
                arena_with(&bots, &seats, &ArenaOptions { games: 2000, seed: 1 }, &quietly).unwrap().seats
            };
            let won_alone: u64 = play(Bot::Expert).iter().map(|seat| seat.rating.wins).sum();
            assert_agree(found.ties, Figure { value: 1.0 - won_alone as f64 / 2000.0, margin: 0.02 });
            assert_agree(found.newcomer, play(Bot::Random)[0].rating.into());
            assert!([found.ties, found.comebacks, found.newcomer].iter().all(|figure| figure.margin <= 0.02));
        }
    }
}
