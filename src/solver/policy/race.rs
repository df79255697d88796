//! A race for two whose solution is shipped, or that is small enough to solve when it is first asked about.

use std::sync::{Arc, OnceLock};

use quick_cache::sync::Cache;

use super::{Policy, remembered};
use crate::error::Result;
use crate::game::{Lookup, PairId};
use crate::progress::{Progress, Stages, quietly};
use crate::solver::appraisal::{Accuracy, Appraisal};
use crate::solver::exact::{Deal, DealStarts, RaceSpot, hopeful_mix, is_small_race, shares_of_pairs};
use crate::solver::matrix::Matrix;
use crate::solver::matrix::mix::dot;
use crate::solver::matrix::solver::MatrixSolver;
use crate::solver::position::Position;
use crate::solver::shipped::{FirstRounds, StoredRound, shipped_race};

pub struct RacePolicy {
    lookup: Arc<Lookup>,
    starts: OnceLock<DealStarts>,
    first_rounds: Option<FirstRounds>,
    is_solved: bool,
    matrices: Cache<RaceSpot, Arc<Matrix>>,
}

/// From the value after each pair and reply.
pub fn rate_race_matrix(lookup: &Lookup, spot: RaceSpot, matrix: &Matrix, mix: &[f64]) -> Appraisal {
    let value = if spot == spot.turned() { 0.5 } else { MatrixSolver::of(matrix.clone()).solve() };
    let shares = shares_of_pairs(matrix, value);
    Appraisal::new(lookup, spot.hands.mine, Accuracy::Exact, value, mix, &shares).with_guarantees(matrix)
}

impl RacePolicy {
    pub fn new(lookup: &Arc<Lookup>) -> Self {
        let (starts, first_rounds) = shipped_race(lookup).unzip();
        Self {
            lookup: lookup.clone(),
            is_solved: starts.is_some() || is_small_race(lookup),
            starts: starts.map_or_else(OnceLock::new, OnceLock::from),
            first_rounds: first_rounds.flatten(),
            matrices: Cache::new(4096),
        }
    }

    /// Solves the race if need be, with no lock held.
    fn starts(&self, progress: Progress) -> Result<&DealStarts> {
        if let Some(starts) = self.starts.get() {
            return Ok(starts);
        }
        let solved = DealStarts::solve(&self.lookup, progress, &mut |_, _| ())?;
        Ok(self.starts.get_or_init(|| solved))
    }

    fn deal(&self, spot: RaceSpot, progress: Progress) -> Result<Deal> {
        let unsolved = if self.starts.get().is_some() { 0 } else { 19 };
        let mut stages = Stages::new(progress, unsolved + 1);
        let starts = self.starts(&stages.next_several(unsolved))?;
        Deal::solve(&self.lookup, starts, spot, &stages.next())
    }

    /// The first seat's share at the start of a deal, if the solution is shipped.
    #[cfg(any(test, feature = "report"))]
    pub fn shipped_value(&self, totals: [u16; 2]) -> Option<f64> {
        let starts = self.starts.get().filter(|_| !is_small_race(&self.lookup))?;
        Some(starts.value(RaceSpot::deal_start(&self.lookup, totals.map(i32::from))))
    }

    /// The stored round, where solving would keep a player waiting.
    fn stored_round(&self, spot: RaceSpot) -> Option<StoredRound> {
        self.first_rounds
            .as_ref()
            .filter(|_| spot.hands.mine == self.lookup.deck())
            .map(|stored| stored.at(spot.totals))
    }

    /// The value after each pair and reply.
    fn matrix(&self, spot: RaceSpot, progress: Progress) -> Result<Matrix> {
        // Only one of the two chairs is solved and stored.
        let solved = spot.min(spot.turned());
        let matrix =
            remembered(&self.matrices, solved, || Ok(Arc::new(self.deal(solved, progress)?.matrix())))?;
        Ok(if solved == spot { Matrix::clone(&matrix) } else { matrix.turned() })
    }

    fn quick_matrix(&self, spot: RaceSpot) -> Option<Matrix> {
        self.stored_round(spot).is_none().then(|| self.matrix(spot, &quietly).expect("nothing cancels it"))
    }
}

impl Policy for RacePolicy {
    fn covers(&self, position: &Position) -> bool {
        self.is_solved && position.players == 2
    }

    fn mix(&self, position: &Position, seat: usize, progress: Progress) -> Result<Vec<f64>> {
        let spot = position.race_spot(seat);
        Ok(match self.stored_round(spot) {
            Some(stored) => stored.mix,
            None => hopeful_mix(&self.lookup, spot.hands, &self.matrix(spot, progress)?),
        })
    }

    fn rate(&self, position: &Position, seat: usize, progress: Progress) -> Result<Appraisal> {
        let (lookup, spot) = (&self.lookup, position.race_spot(seat));
        if let Some(StoredRound { mix, losses }) = self.stored_round(spot) {
            let value = self.starts(progress)?.value(spot);
            let shares: Vec<f64> = losses.iter().map(|loss| value - loss).collect();
            return Ok(Appraisal::new(lookup, spot.hands.mine, Accuracy::Exact, value, &mix, &shares));
        }
        let matrix = self.matrix(spot, progress)?;
        Ok(rate_race_matrix(lookup, spot, &matrix, &hopeful_mix(lookup, spot.hands, &matrix)))
    }

    fn rate_and_check(&self, position: &Position, progress: Progress) -> Result<Appraisal> {
        let (lookup, spot) = (&self.lookup, position.race_spot(0));
        let deal = self.deal(spot, progress)?;
        let matrix = deal.matrix();
        let mix = hopeful_mix(lookup, spot.hands, &matrix);
        let bound = deal.exploitability(&mix) + self.starts(progress)?.bound;
        Ok(rate_race_matrix(lookup, spot, &matrix, &mix).checked(bound))
    }

    fn exploitability(&self, _: &Position, progress: Progress) -> Result<Option<f64>> {
        let rounding = if self.first_rounds.is_some() { FirstRounds::COST_OF_ROUNDING } else { 0.0 };
        Ok(Some(self.starts(progress)?.bound + rounding))
    }

    fn outlook(&self, position: &Position, table: &[PairId], seat: usize) -> Option<f64> {
        let places = position.places_of(&self.lookup, table);
        let matrix = self.quick_matrix(position.race_spot(seat))?;
        Some(matrix.cells[places[seat] * matrix.size + places[1 - seat]])
    }

    fn shares_against(&self, position: &Position, seat: usize, mixes: &[Vec<f64>]) -> Option<Vec<f64>> {
        let matrix = self.quick_matrix(position.race_spot(seat))?;
        Some(matrix.rows().map(|row| dot(row, &mixes[1 - seat])).collect())
    }
}
