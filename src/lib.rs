//! DSS is a card game about division for 2 to 6 players. This library plays it and analyses it.

mod chance;
mod error;
mod game;
mod progress;
mod rating;
mod sweep;
#[cfg(test)]
mod testing;
#[doc(hidden)]
pub mod text;

pub use error::Error;
pub use game::{Division, Game, Hand, Pair, Plan, Round, Rules, Step, View};
pub use progress::{Progress, quietly};
pub use rating::Rating;
pub use sweep::{Counting, Method, Sweep, SweepOptions, SweepRow, sweep};
pub use text::Lang;

/// What the `dss` program needs beyond the library's interface. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::game::words::{Passage, describe, explain, explain_in_full, numbered};
    pub use crate::sweep::post_output;
}
