//! Studies that play or replay whole games.

mod arena;
mod coach;
mod commentary;
mod exploitability;
mod prospects;
mod puzzles;
mod review;
pub mod study;

pub use arena::{Arena, ArenaOptions, ArenaSeat, Entrant, arena, arena_with};
pub use coach::{Hint, hint};
pub use commentary::{Commentary, Verdict};
pub use exploitability::{check_chances, exploitability};
#[cfg(test)]
pub(crate) use puzzles::random_game;
pub use puzzles::{Outcome, PUZZLES, Puzzle, example, puzzle, rounds_enough, try_pair};
pub use review::{ADVICE_SEED, Review, ReviewMove, ReviewRound, review, review_with};
