//! Looks at every table to the end of the deal, where few enough are left.

mod last_choice;
mod three;
mod two;

use super::lean::Lean;
use super::model::Model;
use super::{Against, ByPair};
use crate::error::Result;
use crate::game::TieBreak;
use crate::progress::{Meter, Progress};
use crate::solver::Position;
use crate::solver::matrix::mix::without_rare;
use crate::solver::matrix::tensor::{ByMove, Effort, Tensor, greatest};
use crate::solver::matrix::{Matrix, by_game, vectorised};

/// The look-ahead's answer.
#[derive(Clone, Debug)]
pub struct Estimate {
    pub mixes: ByPair,
    /// What each pair earns against the other seats' mixes.
    pub shares: ByPair,
    /// And against random play, with three seats or more.
    pub against_random: ByPair,
    /// With two seats: the first one's share at each table.
    pub matrix: Option<Matrix>,
}

impl Estimate {
    /// With two seats: this one's share at each table.
    pub fn matrix_of(&self, seat: usize) -> Option<Matrix> {
        self.matrix.as_ref().map(|matrix| if seat == 0 { matrix.clone() } else { matrix.turned() })
    }
}

/// Whether the hands are small enough to look at every table.
pub fn reaches(position: &Position) -> bool {
    matches!((position.hand_size(), position.players), (..=4, _) | (..=6, ..=3) | (..=8, 2))
}

/// For a position that it [`reaches`]. Against random play, only the first seat's shares mean anything.
pub fn estimate(
    model: &Model,
    position: &Position,
    against: Against,
    progress: Progress,
) -> Result<Estimate> {
    let meter = Meter::new(progress, 1);
    meter.advance(0)?;
    let estimate = match position.hand_size() {
        _ if position.players == 2 => two::estimate(model, position, against, progress)?,
        ..=4 => last_choice::estimate(model, position, against),
        _ => three::estimate(model, position, against),
    };
    meter.advance(1).map(|()| estimate)
}

/// About how many microseconds [`estimate`] takes for three or more.
pub fn work(model: &Model, position: &Position) -> usize {
    let (players, LastChoice { moves, tosses, .. }) = (position.players, LastChoice::of(model, position));
    let tables = moves.pow(players as u32);
    match model.lookup.pairs_in(position.hands[0]).len() {
        ..=6 => 20 + players * tables * (tosses + 8) / 600,
        pairs => pairs.pow(3) * tables * (tosses + 8) / 500,
    }
}

/// Whether it cannot matter in which order the last two rounds of a deal of even hands are played.
fn order_is_free(model: &Model, position: &Position) -> bool {
    let lookup = &model.lookup;
    let most_before_last_round = |seat: usize| {
        let hand = lookup.cards_of(position.hands[seat]);
        position.standing.scores[seat] + hand.cards().skip(2).map(u16::from).sum::<u16>()
    };
    let can_finish = |target| (0..position.players).any(|seat| most_before_last_round(seat) >= target);
    lookup.rules.tie_break() == TieBreak::None && !lookup.rules.target().is_some_and(can_finish)
}

/// A deal's last choice among three or more. With four cards, the pair that goes with the one at `place` is at
/// `5 - place`, and if their order is free a seat may as well choose one of three pairings and toss a coin.
#[derive(Clone, Copy)]
struct LastChoice {
    pairs: usize,
    moves: usize,
    /// The ways in which the coins can fall, a bit for each seat but the first: flipping all gives the same game.
    tosses: usize,
}

impl LastChoice {
    /// The one that follows this position, or that it is.
    fn of(model: &Model, position: &Position) -> Self {
        match position.hand_size() {
            2 => Self { pairs: 1, moves: 1, tosses: 1 },
            3 | 5 => Self { pairs: 3, moves: 3, tosses: 1 },
            _ if order_is_free(model, position) => {
                Self { pairs: 6, moves: 3, tosses: 1 << (position.players - 1) }
            }
            _ => Self { pairs: 6, moves: 6, tosses: 1 },
        }
    }

    fn has_two_rounds(self) -> bool {
        self.pairs == 6
    }

    /// Whether a seat lays the pairs of its pairing backwards.
    #[inline(always)]
    fn is_flipped(toss: usize, seat: usize) -> bool {
        toss << 1 >> seat & 1 == 1
    }
}

/// What the lean adds to each move, from what each earns against random play.
#[inline(always)]
fn bonuses<const GAMES: usize>(lean: Lean, moves: usize, mut against_random: ByMove<GAMES>) -> ByMove<GAMES> {
    for shares in against_random.chunks_exact_mut(moves) {
        let best = greatest(shares);
        for share in shares {
            *share = by_game(|game| lean.bonus(share[game], best[game]));
        }
    }
    against_random
}

/// Plays the position's own round, given what each move earns against random play. The lists are by move.
fn play(
    position: &Position,
    tensor: &mut Tensor<1>,
    against_random: ByMove<1>,
    against: Against,
) -> Estimate {
    let (players, moves) = (tensor.players, tensor.moves);
    let by_seat = |numbers: &[[f32; 1]]| -> ByPair {
        // Single precision must not keep a sure win from being exactly 1.
        let rounded = |&[number]: &[f32; 1]| (f64::from(number) * 1e5).round() / 1e5;
        numbers.chunks_exact(moves).map(|numbers| numbers.iter().map(rounded).collect()).collect()
    };
    let from_random = by_seat(&against_random);
    if against == Against::Random {
        let (mixes, shares) = (by_seat(&tensor.random_play()), from_random.clone());
        return Estimate { mixes, shares, against_random: from_random, matrix: None };
    }
    let twins = Vec::from_iter((0..players).map(|seat| position.twin(seat)));
    let bonuses = bonuses(Lean::at_table_of(players).expect("three seats or more"), moves, against_random);
    // Fewer iterations for the largest tensors keep the work of a move level.
    let iterations = (10_000_000 / (players * moves.pow(players as u32))).min(256);
    let effort = Effort { iterations, gap: 0.002 };
    let mixes = by_seat(&vectorised!(tensor.match_regrets(&twins, &bonuses, effort)));
    let mixes: ByPair = twins.iter().map(|&twin| without_rare(mixes[twin].clone())).collect();
    let shares =
        by_seat(&earnings(tensor, &Vec::from_iter(mixes.iter().flatten().map(|&chance| [chance as f32]))));
    let shares = twins.iter().map(|&twin| shares[twin].clone()).collect();
    Estimate { mixes, shares, against_random: from_random, matrix: None }
}

/// Compiled once, for sums that are not in a loop.
#[inline(never)]
fn earnings(tensor: &mut Tensor<1>, mixes: &[[f32; 1]]) -> ByMove<1> {
    tensor.earnings(mixes)
}

#[cfg(test)]
mod tests;
