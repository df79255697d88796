//! Best play from a position: exact for two players in one deal, and searched elsewhere.

mod analyst;
mod at_random;
mod best_response;
mod duel;
mod lookahead;
mod matrix;
mod memo;
mod playout;
mod position;
mod sampling;
mod simplex;
mod solution;
mod tensor;

pub(crate) use analyst::{Analyst, Estimate};
pub(crate) use at_random::chance_at_random;
pub(crate) use position::Position;
pub use solution::{Against, Move, Solution, SolveOptions, solve};
