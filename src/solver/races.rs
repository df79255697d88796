//! The analyst's answers in a race whose solution is shipped.

use std::sync::Arc;

use super::analyst::remembered;
use super::appraisal::Source;
use super::exact::{Deal, RaceSpot, hopeful_mix};
use super::matrix::Matrix;
use super::matrix::solver::MatrixSolver;
use super::shipped::{SolvedRace, StoredRound};
use super::{Analyst, Appraisal};
use crate::error::Result;
use crate::progress::{Progress, quietly};

/// A smaller loss may come from the solver's own tolerance.
const NO_LOSS: f64 = 2e-7;

/// The least that each pair earns against an optimal mix.
pub(super) fn shares_of_pairs(matrix: &Matrix, value: f64) -> Vec<f64> {
    let shares = matrix.nearly_least_shares().into_iter();
    shares.map(|share| if share > value - NO_LOSS { value } else { share }).collect()
}

impl Analyst {
    /// The stored round, where solving would keep a player waiting.
    pub(super) fn stored_round(&self, race: SolvedRace, spot: RaceSpot) -> Option<StoredRound> {
        race.first_round(spot.totals).filter(|_| spot.hands.mine == self.lookup.deck())
    }

    /// The value after each pair and reply.
    pub(super) fn race_matrix(&self, race: SolvedRace, spot: RaceSpot) -> Matrix {
        // Only one of the two chairs is solved and stored.
        let turn = (spot.hands.mine, spot.totals[0]) > (spot.hands.theirs, spot.totals[1]);
        let spot = if turn { spot.turned() } else { spot };
        let matrix = remembered(&self.race_matrices, spot, || {
            let deal = Deal::solve(&self.lookup, race.starts, spot, &quietly).expect("nothing cancels it");
            Arc::new(deal.matrix())
        });
        if turn { matrix.turned() } else { Matrix::clone(&matrix) }
    }

    pub(super) fn race_mix(&self, race: SolvedRace, spot: RaceSpot) -> Vec<f64> {
        match self.stored_round(race, spot) {
            Some(stored) => stored.mix,
            None => hopeful_mix(&self.lookup, spot.hands, &self.race_matrix(race, spot)),
        }
    }

    pub(super) fn rate_in_race(&self, race: SolvedRace, spot: RaceSpot) -> Appraisal {
        if let Some(StoredRound { mix, losses }) = self.stored_round(race, spot) {
            let value = race.starts.value(spot.totals);
            let shares: Vec<f64> = losses.iter().map(|loss| value - loss).collect();
            return self.appraisal(spot.hands.mine, Source::Exact, value, &mix, &shares);
        }
        let matrix = self.race_matrix(race, spot);
        self.rate_race_matrix(spot, &matrix, &hopeful_mix(&self.lookup, spot.hands, &matrix))
    }

    pub(super) fn rate_race_matrix(&self, spot: RaceSpot, matrix: &Matrix, mix: &[f64]) -> Appraisal {
        let value = if spot == spot.turned() { 0.5 } else { MatrixSolver::of(matrix.clone()).solve() };
        let shares = shares_of_pairs(matrix, value);
        self.appraisal(spot.hands.mine, Source::Exact, value, mix, &shares).with_guarantees(matrix)
    }

    /// The appraisal with nothing rounded, and a bound on its exploitability.
    pub(super) fn solve_in_race(
        &self,
        race: SolvedRace,
        spot: RaceSpot,
        progress: Progress,
    ) -> Result<(Appraisal, f64)> {
        let deal = Deal::solve(&self.lookup, race.starts, spot, progress)?;
        let matrix = deal.matrix();
        let mix = hopeful_mix(&self.lookup, spot.hands, &matrix);
        Ok((self.rate_race_matrix(spot, &matrix, &mix), deal.exploitability(&mix) + race.bound))
    }
}
