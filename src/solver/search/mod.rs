//! Estimates, where the game is too big to solve: a look-ahead near the end of a deal, and playouts before.

mod against_random;
mod fictitious;
mod hand_worths;
mod lean;
pub(super) mod lookahead;
mod model;
mod opening;
mod outcome;
mod plans;
mod playout;
mod smooth;

use serde::Serialize;

pub(super) use model::Model;
pub(super) use opening::Opening;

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

/// A number for each pair of each seat. A seat's pairs ascend.
pub type ByPair = Vec<Vec<f64>>;
