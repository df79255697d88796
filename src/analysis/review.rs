//! What each move of a game was worth, apart from how it happened to turn out.

use std::ops::ControlFlow;

use itertools::Itertools;
use serde::Serialize;

use crate::bots::Bots;
use crate::error::Result;
use crate::game::{Game, Pair, Rules};
use crate::parallel;
use crate::progress::{Meter, Progress, quietly};
use crate::rating::Method;
use crate::solver::{Appraisal, Position, ROUNDING};

/// The seed of hints, and of a review unless another is asked for. So the two agree, wherever they are made.
pub const ADVICE_SEED: u64 = 0;

/// How many better pairs are named.
const SUGGESTIONS: usize = 3;

/// The result of [`review`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Review {
    /// The rules played.
    pub rules: Rules,
    /// Exact if every round is.
    pub method: Method,
    /// The seed, if any round was searched.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub seed: Option<u64>,
    /// Each seat's total.
    pub scores: Vec<u16>,
    /// The winning seats; none if the game is unfinished.
    pub winners: Vec<usize>,
    /// The revealed rounds.
    pub rounds: Vec<ReviewRound>,
}

/// One round of a [`Review`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ReviewRound {
    /// Its number, from 1.
    pub round: usize,
    /// Exact, or estimated by a search.
    pub method: Method,
    /// Each seat's move.
    pub seats: Vec<ReviewMove>,
}

/// One seat's move in a [`ReviewRound`]. Its shares add up: `before - loss + luck = after`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ReviewMove {
    /// The pair laid.
    pub cards: Pair,
    /// What it scored.
    pub points: u8,
    /// The seat's share before the round, with best play.
    pub before: f64,
    /// What the choice gave up. It is 0 for a pair that is as good as any other.
    pub loss: f64,
    /// What the other seats' actual pairs added or took away.
    pub luck: f64,
    /// The seat's share after the round.
    pub after: f64,
    /// Up to three pairs that give up nothing; none if this one does not either.
    pub better: Vec<Pair>,
}

/// Rates every move of a game, finished or not. `seed` decides the search's playouts.
///
/// ```
/// let rules = dss::Rules::default();
/// let mut game = dss::Game::new(rules, 2)?;
/// game.play(&[rules.parse_pair("24")?, rules.parse_pair("57")?])?;
/// let first = &dss::review(&game, 0, &dss::quietly)?.rounds[0];
/// assert!(first.seats[0].loss > 0.1 && first.seats[1].loss == 0.0);
/// # Ok::<(), dss::Error>(())
/// ```
pub fn review(game: &Game, seed: u64, progress: Progress) -> Result<Review> {
    review_with(&Bots::new(game.rules(), seed)?, game, progress)
}

/// As [`review`], with bots that were made for the game's rules.
pub fn review_with(bots: &Bots, game: &Game, progress: Progress) -> Result<Review> {
    let (analyst, seats) = (&bots.analyst, 0..game.players());
    let mut positions = Position::before_each_round(&analyst.lookup, game);
    if !game.is_finished() && !game.rounds().is_empty() {
        positions.push(Position::of(&analyst.lookup, game));
    }

    // Each position is a piece of the progress, and its own work can be cancelled too.
    let (meter, mut rated) = (Meter::new(progress, positions.len() as u64), Vec::new());
    let is_wanted =
        |_| if meter.advance(0).is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let rate = |position: &Position| -> Result<Vec<Appraisal>> {
        let rated =
            seats.clone().map(|seat| analyst.rate(position, seat, &is_wanted)).collect::<Result<_>>()?;
        meter.advance(1).map(|()| rated)
    };
    // The first position may solve the whole game, which every thread would otherwise do for itself.
    for part in [&positions[..positions.len().min(1)], positions.get(1..).unwrap_or_default()] {
        rated.extend(parallel::try_map(part, &quietly, rate)?);
    }
    let winners = game.winners();

    let rounds = game.rounds().iter().enumerate().map(|(index, round)| {
        let method = rated[index][0].method();
        let seats = seats.clone().map(|seat| {
            let appraisal = &rated[index][seat];
            let (before, loss) = (appraisal.value, appraisal.fault(round.table[seat]));
            let after = rated.get(index + 1).map_or(game.share(seat), |next| next[seat].value);
            let better = if loss > 0.0 { appraisal.best_first() } else { Vec::new() };
            let luck = after - (before - loss);
            ReviewMove {
                cards: round.table[seat],
                points: round.points[seat],
                before,
                loss,
                luck: if luck.abs() < ROUNDING { 0.0 } else { luck },
                after,
                better: better.iter().take(SUGGESTIONS).map(|rated| rated.cards).collect(),
            }
        });
        ReviewRound { round: index + 1, method, seats: seats.collect() }
    });
    let rounds = rounds.collect_vec();
    let searched = rounds.iter().any(|round| round.method == Method::Search);
    let (method, seed) = if searched { (Method::Search, Some(analyst.seed)) } else { (Method::Exact, None) };
    Ok(Review { rules: *game.rules(), method, seed, scores: game.scores().to_vec(), winners, rounds })
}
