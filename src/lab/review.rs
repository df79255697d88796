//! What each move of a game was worth, apart from how it happened to turn out.

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use crate::bots::Bots;
use crate::error::Result;
use crate::game::{Game, Pair, Rules};
use crate::message;
use crate::progress::{Meter, Progress};
use crate::rating::Method;
use crate::solver::{Move, Position, ROUNDING};
use crate::text::{Message, Value};

/// The search cannot tell smaller differences in share from its own error, so it faults none.
const SEARCH_ERROR: f64 = 0.03;

/// A change in share that deserves a word.
const NOTABLE: f64 = 0.05;

/// How many better pairs are named.
const SUGGESTIONS: usize = 3;

/// The result of [`review`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The rules played.
    pub rules: Rules,
    /// Exact if every round is.
    pub method: Method,
    /// The seed, if any round was searched.
    #[serde(skip_serializing_if = "Option::is_none")]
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
    let mut replay = Game::new(*game.rules(), game.players())?;
    let mut positions = Vec::new();
    for round in game.rounds() {
        positions.push(Position::of(&analyst.tables, &replay));
        replay.play(&round.table)?;
    }
    if !game.is_finished() && !game.rounds().is_empty() {
        positions.push(Position::of(&analyst.tables, game));
    }

    let meter = Meter::new(progress, positions.len() as u64);
    let rate = |position: &Position| {
        meter.advance(0)?;
        let rated = seats.clone().map(|seat| analyst.rate(position, seat)).collect_vec();
        meter.advance(1).map(|()| rated)
    };
    let rated: Vec<Vec<(f64, Vec<Move>)>> = positions.par_iter().map(rate).collect::<Result<_>>()?;
    let winners = game.winners();

    let rounds = game.rounds().iter().enumerate().map(|(index, round)| {
        let method = positions[index].method(&analyst.tables);
        let seats = seats.clone().map(|seat| {
            let (before, moves) = &rated[index][seat];
            let after = rated.get(index + 1).map_or(game.share(seat), |next| next[seat].0);
            let (loss, better) = judge(moves, round.table[seat], method);
            let luck = after - (before - loss);
            ReviewMove {
                cards: round.table[seat],
                points: round.points[seat],
                before: *before,
                loss,
                luck: if luck.abs() < ROUNDING { 0.0 } else { luck },
                after,
                better,
            }
        });
        ReviewRound { round: index + 1, method, seats: seats.collect() }
    });
    let rounds = rounds.collect_vec();
    let searched = rounds.iter().any(|round| round.method == Method::Search);
    let (method, seed) = if searched { (Method::Search, Some(analyst.seed)) } else { (Method::Exact, None) };
    Ok(Review { rules: *game.rules(), method, seed, scores: game.scores().to_vec(), winners, rounds })
}

/// What a pair gave up, and the pairs to play instead.
fn judge(moves: &[Move], played: Pair, method: Method) -> (f64, Vec<Pair>) {
    let &Move { loss, probability, .. } =
        moves.iter().find(|rated| rated.cards == played).expect("the move was legal");
    // A pair that the search itself often plays is no mistake, whatever its noisy share.
    if loss == 0.0 || (method == Method::Search && (loss <= SEARCH_ERROR || probability >= 0.05)) {
        return (0.0, Vec::new());
    }
    (loss, best_first(moves).take(SUGGESTIONS).map(|rated| rated.cards).collect())
}

/// The pairs that give up nothing, those that `expert` plays most first.
pub(super) fn best_first(moves: &[Move]) -> impl Iterator<Item = &Move> {
    moves.iter().filter(|rated| rated.loss == 0.0).sorted_by(|a, b| b.probability.total_cmp(&a.probability))
}

/// A few words that tell a bad choice from bad luck. `better` is the better pairs, as the reader knows them.
pub fn verdict(rules: &Rules, round: &ReviewRound, seat: usize, better: Value) -> Message {
    let rated = &round.seats[seat];

    match rated.loss {
        _ if round.round.is_multiple_of(rules.rounds_per_deal()) => message!("verdict-forced"),
        _ if rated.before == 0.0 => message!("verdict-lost"),
        0.0 if rated.luck < -NOTABLE => message!("verdict-unlucky"),
        0.0 => message!("verdict-good"),
        ..NOTABLE => message!("verdict-slip", better = better),
        _ => message!("verdict-mistake", better = better),
    }
}
