//! Best play from a position: solved where the game is small enough, and searched elsewhere.
//!
//! Everything outside asks an [`Analyst`], which picks the policy that answers a position.

mod analyst;
mod appraisal;
mod exact;
mod full;
mod matrix;
mod policy;
mod position;
mod question;
mod search;
mod shipped;
mod solution;

pub(crate) use analyst::Analyst;
pub(crate) use appraisal::Appraisal;
pub use appraisal::Move;
pub(crate) use matrix::mix::{ROUNDING, only_the_best, soft_best, uniform};
pub(crate) use position::Position;
pub use question::{Assumption, SolveOptions};
pub use search::Against;
pub use shipped::generate::{generate as generate_solution, generate_openings};
pub(crate) use solution::appraise;
pub use solution::{Solution, solve, solve_with_progress};
