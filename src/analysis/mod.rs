//! Studies that play or replay whole games.

mod against;
mod arena;
pub mod balance;
mod commentary;
mod exploitability;
pub mod good_play;
mod review;
mod run;
#[cfg(feature = "report")]
pub mod study;

pub use against::sweep;
pub use arena::{Arena, ArenaOptions, ArenaSeat, Entrant, arena, arena_with};
pub use commentary::{Commentary, Remark, TurningPoint, Verdict};
pub use exploitability::{check_chances, exploitability};
pub use review::{ADVICE_SEED, Review, ReviewMove, ReviewRound, review, review_with};
