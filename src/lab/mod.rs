//! Studies that play or replay whole games.

mod arena;
mod coach;
mod exploitability;
mod puzzles;
mod review;
pub mod study;

pub use arena::{Arena, ArenaOptions, ArenaSeat, Entrant, arena, arena_with};
pub use coach::{Hint, hint};
pub use exploitability::{check_chances, exploitability};
pub use puzzles::{PUZZLES, Puzzle, example, puzzle, try_pair};
pub use review::{Review, ReviewMove, ReviewRound, review, review_with, verdict};
