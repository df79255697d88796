//! Best play from a position: exact for two players in one deal, and searched elsewhere.

mod analyst;

mod best_response;
mod duel;
mod lean;
mod lookahead;
mod matrix;
mod memo;
mod mix;
mod playout;
mod position;
mod ratings;
mod sampling;
mod simplex;
mod smooth;
mod solution;
mod tensor;

pub(crate) use analyst::{Analyst, Estimate};
pub(crate) use mix::{ROUNDING, only_the_best, soft_best, uniform};
pub(crate) use position::Position;
pub use ratings::Move;
pub(crate) use ratings::Ratings;
pub use solution::{Against, Solution, SolveOptions, solve, solve_with_progress};
