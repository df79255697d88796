//! Backward induction, and the best response that checks it.

mod best_response;
mod duel;
mod memo;

pub(super) use best_response::best_response;
pub(super) use duel::{Duel, MAX_HAND};
pub(super) use memo::Spot;
