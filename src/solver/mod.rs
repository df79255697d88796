//! Best play from a position: exact for two players in one deal, and searched elsewhere.
//!
//! Everything outside asks an [`Analyst`], which picks the method and remembers its answers.

mod analyst;
mod appraisal;
mod exact;
mod matrix;
mod position;
mod search;
mod solution;

pub(crate) use analyst::Analyst;
pub(crate) use appraisal::Appraisal;
pub use appraisal::Move;
pub(crate) use matrix::mix::{ROUNDING, only_the_best, soft_best, uniform};
pub(crate) use position::Position;
pub use solution::{Against, Solution, SolveOptions, solve, solve_with_progress};
