//! DSS is a card game about division for 2 to 6 players. This library plays it and analyses it.
//!
//! ```
//! use dss::{Rules, SweepOptions};
//!
//! let rules = Rules::preset("forfeit")?;
//! let mut options = SweepOptions::default();
//! options.players = 3;
//! let best = &dss::sweep(&rules, &options, &dss::quietly)?.rows[0];
//! assert_eq!(rules.write_pairs(best.plan.pairs()), "26 39 48 57");
//! # Ok::<(), dss::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | choose rules, read cards, score a table | [`Rules`] |
//! | play and save a game | [`Game`], [`Bots`], [`Record`] |
//! | rate plans against random play or a bot | [`sweep()`] |
//! | see how good a game the rules make | [`balance()`] |
//! | find the best play | [`solve`] |
//! | compare players, or grade one | [`arena`], [`exploitability`], [`review`] |
//!
//! Everything is measured in *share*: 1 for a win, 1/k for a tie among k, and 0 for a loss. Each result
//! names its [`Method`]. Exact counts are whole numbers. Exact solutions are floats, checked to within
//! 1e-9 by a separate best response. Within a release, a seed gives the same result on any processor and
//! thread count.
//!
//! The library does no I/O. It works on rayon's current pool, and reports [`Progress`] through a callback.
//! Turn off the default `app` feature to leave out the `dss` program's dependencies.

mod analysis;
mod bots;
mod chance;
mod combinatorics;
mod error;
mod game;
mod limits;
mod listed;
mod parallel;
mod progress;
mod rating;
mod solver;
mod sweep;
mod teach;
#[cfg(test)]
mod testing;

// These serve only this repository's front ends, and may change in any release.
#[cfg(feature = "app")]
#[doc(hidden)]
#[allow(missing_docs)]
pub mod cli;
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod reading;
#[cfg(feature = "report")]
#[doc(hidden)]
#[allow(missing_docs)]
pub mod report;
#[cfg(feature = "app")]
mod server;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod service;
#[cfg(feature = "report")]
mod spreadsheet;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod words;

pub use analysis::balance::{Balance, BalanceOptions, Figure, TableBalance, balance};
pub use analysis::good_play::GoodPlay;
pub use analysis::{
    Arena, ArenaOptions, ArenaSeat, Entrant, Review, ReviewMove, ReviewRound, arena, exploitability, review,
    sweep,
};
#[doc(hidden)]
pub use analysis::{arena_with, check_chances};
pub use bots::Bots;
pub use error::Error;
pub use game::{
    Bot, Division, Game, Hand, Pair, Plan, Player, Record, Round, Rules, Same, Seat, Step, TieBreak, View,
};
pub use progress::{Progress, quietly};
pub use rating::{Method, Rating};
pub use solver::{Against, Assumption, Move, Solution, SolveOptions, solve, solve_with_progress};
#[doc(hidden)]
pub use solver::{generate_openings, generate_solution};
pub use sweep::{Counting, Sweep, SweepOptions, SweepRow};
#[doc(hidden)]
pub use teach::TIMES_TABLES;
pub use text::Lang;
