//! DSS is a card game about division for 2 to 6 players. This library plays it and analyses it.

mod bots;
mod chance;
mod error;
mod game;
mod lab;
mod progress;
mod rating;
mod solver;
mod sweep;
#[cfg(test)]
mod testing;
#[doc(hidden)]
pub mod text;

pub use bots::Bots;
pub use error::Error;
pub use game::{Bot, Division, Game, Hand, Pair, Plan, Player, Record, Round, Rules, Seat, Step, View};
pub use lab::{
    Arena, ArenaOptions, ArenaSeat, Entrant, Review, ReviewMove, ReviewRound, arena, exploitability, review,
};
pub use progress::{Progress, quietly};
pub use rating::{Method, Rating};
pub use solver::{Against, Move, Solution, SolveOptions, solve};
pub use sweep::{Counting, Sweep, SweepOptions, SweepRow, sweep};
pub use text::Lang;

/// What the `dss` program needs beyond the library's interface. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::game::words::{
        Passage, default_name, describe, ending, explain, explain_in_full, names, numbered,
    };
    pub use crate::lab::study::{
        Balance, Fate, Figure, Finding, PerfectPlay, Study, Table, Test, check_study, study,
    };
    pub use crate::lab::{
        Hint, PUZZLES, Puzzle, Trial, arena_with, example, hint, puzzle, review_with, try_pair, verdict,
    };
    pub use crate::sweep::post_output;
}
