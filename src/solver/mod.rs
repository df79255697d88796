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
mod sampling;
mod simplex;
mod solution;
mod tensor;

pub(crate) use analyst::{Analyst, Estimate};
pub(crate) use mix::{ROUNDING, only_the_best};
pub(crate) use position::Position;
pub use solution::{Against, Move, Solution, SolveOptions, solve};
