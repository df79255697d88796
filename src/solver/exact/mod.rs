//! Backward induction, and the best responses that check it.

mod best_response;
mod duel;
mod memo;
mod race;
mod trio;

pub(super) use best_response::best_response;
pub(super) use duel::{Duel, is_small_enough};
pub(super) use memo::Spot;
pub(super) use race::{
    Deal, DealStarts, Hands, Induction, RaceSpot, hopeful_mix, is_small_race, positions, positions_held,
    shares_of_pairs,
};
pub(super) use trio::{Play, Trio, WholeGame, Worth, exploitability as trio_exploitability, play};
