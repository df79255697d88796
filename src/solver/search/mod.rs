//! Estimates, where the game is too big to solve: a look-ahead near the end of a deal, and playouts before.

mod against_random;
mod fictitious;
mod lean;
pub(super) mod lookahead;
mod playout;
mod smooth;

use serde::Serialize;

use super::matrix::Matrix;
pub(super) use lookahead::Lookahead;
pub(super) use playout::Model;

/// How the other seats are taken to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Against {
    /// As well as possible.
    #[default]
    Perfect,
    /// Any legal pair, each as likely.
    Random,
}

/// The search's answer. The lists are by seat, then by that seat's pairs, ascending.
#[derive(Clone, Debug)]
pub struct Estimate {
    pub mixes: Vec<Vec<f64>>,
    /// What each pair earns against the other seats' mixes.
    pub shares: Vec<Vec<f64>>,
    /// The first seat's share at each table, where two seats were looked at in full.
    pub matrix: Option<Matrix>,
}
