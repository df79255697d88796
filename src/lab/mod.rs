//! Studies that play or replay whole games.

mod arena;
mod coach;
mod review;

pub use arena::{Arena, ArenaOptions, ArenaSeat, Entrant, arena, arena_with};
pub use coach::{Hint, hint};
pub use review::{Review, ReviewMove, ReviewRound, review, review_with, verdict};
