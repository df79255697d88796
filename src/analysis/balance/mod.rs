//! How good a game some rules make, in the figures that need no slow bot.

mod counting;
mod course;
mod divisions;
mod duel_course;
mod figure;
mod rounds;

use itertools::Itertools;
use serde::Serialize;

use crate::error::Result;
use crate::game::{MAX_PLAYERS, Rules};
use crate::progress::{Progress, Stages};
use crate::solver::{Analyst, Position};
use crate::sweep::{best_pairing, count_if_quick};
pub(crate) use course::{Course, course};
pub use figure::Figure;
#[cfg(feature = "report")]
pub(crate) use rounds::Fate;
pub(crate) use rounds::{Rounds, rounds};

/// A larger deck takes seconds to solve.
const MAX_CARDS_FOR_EXPERT: usize = 8;

/// How games go at one table size, when everyone plays at random. Parts and shares run from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Balance {
    /// The part of games with more than one winner.
    pub ties: Figure,
    /// The part of cards laid that The Same leaves worth nothing.
    pub cancelled: Figure,
    /// The part of cards laid that are cancelled or divided.
    pub cancelled_or_divided: Figure,
    /// The part of a player's rounds without points.
    pub blank_rounds: Figure,
    /// The part of rounds in which a card is divided. Splitting does not count.
    pub rounds_with_division: Figure,
    /// The part of games won alone by a seat that was behind at halfway.
    pub comebacks: Figure,
    /// The part of games that no play in the last two rounds could change. `None` for a race.
    pub settled_early: Option<Figure>,
    /// A game's mean length.
    pub rounds: Figure,
    /// The best pairing's share against random opponents.
    pub best_pairing: Figure,
    /// `expert`'s share against random opponents. [`balance`] gives it only where it is exact and quick.
    pub expert: Option<Figure>,
}

/// One table size in the result of [`balance`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TableBalance {
    /// Seats at the table.
    pub players: usize,
    /// Its figures.
    pub balance: Balance,
}

/// What [`balance`] measures.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BalanceOptions {
    /// The table sizes. If empty, all from 2 to 6.
    pub players: Vec<usize>,
    /// Decides the sampled games.
    pub seed: u64,
}

/// How much work the figures may take.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// Games to sample for each figure.
    pub games: u64,
    /// More games are played until a race's mean length has at most this margin.
    pub length_margin: f64,
    /// Whatever the two above ask for, games stop at about this many rounds in all.
    pub max_rounds: u64,
    /// The largest exact sweep.
    pub max_steps: u128,
    /// The largest deck for which the course of a duel is counted. With none, `expert` is left out too.
    pub max_cards: usize,
}

impl Effort {
    /// Every margin is at most 0.01.
    pub const USUAL: Self = Self {
        games: 20_000,
        length_margin: 0.01,
        max_rounds: 200_000_000,
        max_steps: 150_000_000,
        max_cards: 10,
    };
}

/// Measures the rules at each table size, smallest first, on rayon's current pool.
///
/// Each figure is exact or has a margin of at most 0.01, except the length of a race that lasts hundreds of rounds.
///
/// ```
/// let mut options = dss::BalanceOptions::default();
/// options.players = vec![3];
/// let tables = dss::balance(&dss::Rules::default(), &options, &dss::quietly)?;
/// assert_eq!(tables[0].balance.cancelled.value, 1.0 - 0.75 * 0.75);
/// # Ok::<(), dss::Error>(())
/// ```
pub fn balance(rules: &Rules, options: &BalanceOptions, progress: Progress) -> Result<Vec<TableBalance>> {
    let sizes = table_sizes(rules, &options.players)?;
    let analyst = Analyst::new(rules, options.seed);
    let mut stages = Stages::new(progress, sizes.len() as u64);
    let table = |players| {
        Ok(TableBalance { players, balance: measure(&analyst, players, Effort::USUAL, &stages.next())? })
    };
    sizes.into_iter().map(table).collect()
}

/// The sizes that were asked for, rising, or all if none was. It refuses what cannot be played.
pub(crate) fn table_sizes(rules: &Rules, asked: &[usize]) -> Result<Vec<usize>> {
    rules.check_playable()?;
    asked.iter().try_for_each(|&players| rules.check_players(players))?;
    Ok((2..=MAX_PLAYERS).filter(|size| asked.is_empty() || asked.contains(size)).collect_vec())
}

pub(crate) fn measure(
    analyst: &Analyst,
    players: usize,
    effort: Effort,
    progress: Progress,
) -> Result<Balance> {
    let (lookup, seed) = (&*analyst.lookup, analyst.seed);
    let mut stages = Stages::new(progress, 2);
    let mut course = course(lookup, players, seed, effort, &stages.next())?;

    let sweeping = stages.next();
    let best = match count_if_quick(lookup, players, effort.max_steps, &sweeping)? {
        Some(ratings) => {
            course.ties = Figure::ties(&ratings, players);
            ratings.into_iter().max_by(|a, b| a.share.total_cmp(&b.share)).expect("a deck has pairings")
        }
        None => best_pairing(lookup, players, effort.games, seed, &sweeping)?,
    };

    let is_quick = lookup.rules.cards().len() <= effort.max_cards.min(MAX_CARDS_FOR_EXPERT);
    let opening = Position::opening(lookup, players);
    let expert = if is_quick { analyst.expert_against_random(&opening) } else { None };
    Ok(Balance::new(&rounds(&lookup.rules, players), &course, best.into(), expert.map(Figure::exact)))
}

impl Balance {
    pub(crate) fn new(
        rounds: &Rounds,
        course: &Course,
        best_pairing: Figure,
        expert: Option<Figure>,
    ) -> Self {
        Self {
            ties: course.ties,
            cancelled: rounds.cancelled,
            cancelled_or_divided: rounds.cancelled_or_divided,
            blank_rounds: rounds.blank,
            rounds_with_division: rounds.with_division,
            comebacks: course.comebacks,
            settled_early: course.settled,
            rounds: course.rounds,
            best_pairing,
            expert,
        }
    }
}
