//! What each of a seat's pairs is worth.

use serde::Serialize;

use super::matrix::Matrix;
use super::matrix::mix::{ROUNDING, most, only_the_best};
use crate::game::{Lookup, Pair, Slots};
use crate::rating::Method;

/// A search cannot tell smaller differences in share from its own error, so it faults none.
const SEARCH_ERROR: f64 = 0.03;

/// The look-ahead leans, so a pair that it lays this often is no fault, whatever its share.
const OFTEN: f64 = 0.05;

/// One legal pair in a [`Solution`](super::Solution).
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RatedPair", optional_fields))]
#[non_exhaustive]
pub struct Move {
    /// The pair.
    pub cards: Pair,
    /// How often good play lays it, or the best reply to random play does.
    pub probability: f64,
    /// What it earns against the other seats' play. For two against perfect play, if exact or near a
    /// deal's end, the least that it earns against any optimal mix.
    pub share: f64,
    /// The position's value less `share`. If exact, it is 0 just when some optimal mix plays the pair.
    pub loss: f64,
    /// What it earns if the opponent knows it beforehand. Only if exact and against perfect play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guarantee: Option<f64>,
}

/// How far an answer can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Accuracy {
    /// The game's one value.
    Exact,
    /// One of many equilibria, from which a seat can gain no more than a bound that can be checked.
    Bounded,
    /// From playouts if `is_sampled`. Otherwise every table was looked at, but the mixes may lean.
    Estimated { is_sampled: bool },
}

/// A seat's share and its moves.
pub(crate) struct Appraisal {
    pub value: f64,
    pub moves: Vec<Move>,
    pub accuracy: Accuracy,
    /// What a best response takes from the mixes, if that was checked.
    pub exploitability: Option<f64>,
}

impl Appraisal {
    pub(super) fn new(
        lookup: &Lookup,
        hand: Slots,
        accuracy: Accuracy,
        value: f64,
        mix: &[f64],
        shares: &[f64],
    ) -> Self {
        let value = tidy(value);
        let moves =
            itertools::izip!(lookup.pairs_in(hand), mix, shares).map(|(&pair, &probability, &share)| {
                let share = if (value - share).abs() < ROUNDING { value } else { tidy(share) };
                Move {
                    cards: lookup.pair(pair),
                    probability,
                    share,
                    loss: tidy(value - share),
                    guarantee: None,
                }
            });
        Self { value, moves: moves.collect(), accuracy, exploitability: None }
    }

    /// For a seat that lays whatever has the greatest of these shares.
    pub(super) fn of_best_reply(lookup: &Lookup, hand: Slots, accuracy: Accuracy, shares: Vec<f64>) -> Self {
        Self::new(
            lookup,
            hand,
            accuracy,
            most(shares.iter().copied()),
            &only_the_best(shares.clone()),
            &shares,
        )
    }

    pub(super) fn checked(self, exploitability: f64) -> Self {
        Self { exploitability: Some(exploitability), ..self }
    }

    /// The accuracy by its public name.
    pub fn method(&self) -> Method {
        match self.accuracy {
            Accuracy::Exact => Method::Exact,
            Accuracy::Bounded | Accuracy::Estimated { .. } => Method::Search,
        }
    }

    /// Adds what each pair earns if the opponent knows it, from the value after each pair and reply.
    pub(super) fn with_guarantees(mut self, matrix: &Matrix) -> Self {
        for (rated, guarantee) in self.moves.iter_mut().zip(matrix.guarantees()) {
            rated.guarantee = Some(tidy(guarantee).min(rated.share));
        }
        self
    }

    /// What a pair gave up, beyond any doubt in the figures.
    pub fn fault(&self, pair: Pair) -> f64 {
        let rated = self.moves.iter().find(|rated| rated.cards == pair).expect("a pair of the hand");
        let forgiven = match self.accuracy {
            Accuracy::Exact => false,
            Accuracy::Estimated { is_sampled: true } => rated.loss <= SEARCH_ERROR,
            Accuracy::Estimated { .. } | Accuracy::Bounded => {
                rated.loss <= SEARCH_ERROR || rated.probability >= OFTEN
            }
        };
        if forgiven { 0.0 } else { rated.loss }
    }

    /// The pairs that give up nothing, the most recommended first. There is always one.
    pub fn best_first(&self) -> Vec<Move> {
        let is_sampled = self.accuracy == Accuracy::Estimated { is_sampled: true };
        let merit = |rated: &Move| if is_sampled { rated.share } else { rated.probability };
        let mut best: Vec<Move> = self.moves.iter().copied().filter(|rated| rated.loss == 0.0).collect();
        best.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        best
    }
}

/// Drops the noise in the last digits, so that a half prints as 0.5.
fn tidy(share: f64) -> f64 {
    (share.clamp(0.0, 1.0) * 1e14).round() / 1e14 + 0.0
}
