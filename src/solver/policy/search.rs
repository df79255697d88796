//! Any position, estimated.

use std::sync::Arc;

use quick_cache::sync::Cache;

use super::{Policy, remembered};
use crate::error::Result;
use crate::game::{Lookup, PairId, with_players};
use crate::progress::{Meter, Progress, Stages, quietly};
use crate::solver::appraisal::{Accuracy, Appraisal};
use crate::solver::matrix::mix::dot;
use crate::solver::position::Position;
use crate::solver::search::{Against, Estimate, Lookahead, Model, lookahead};

/// Pairs laid in the playouts for one move.
const MOVE_WORK: usize = 8_000_000;

/// The opening comes in every game but is searched only once, so it gets more.
const OPENING_WORK: usize = 60_000_000;

const LOOKED_AHEAD: Accuracy = Accuracy::Estimated { is_sampled: false };
const SAMPLED: Accuracy = Accuracy::Estimated { is_sampled: true };

pub struct SearchPolicy {
    lookup: Arc<Lookup>,
    seed: u64,
    /// These are all by canonical position.
    estimates: Cache<Position, Arc<Estimate>>,
    smooth_mixes: Cache<Position, Arc<Vec<Vec<f64>>>>,
    /// And by seat.
    smooth_shares: Cache<(Position, usize), Vec<f64>>,
}

impl SearchPolicy {
    pub fn new(lookup: &Arc<Lookup>, seed: u64) -> Self {
        Self {
            lookup: lookup.clone(),
            seed,
            estimates: Cache::new(8192),
            smooth_mixes: Cache::new(512),
            smooth_shares: Cache::new(2048),
        }
    }

    /// The answer for the canonical position, and each seat's place in it. All seats read
    /// one answer, so a table of experts searches once, and their mixes answer each other.
    fn estimate(&self, position: &Position, progress: Progress) -> Result<(Arc<Estimate>, Vec<usize>)> {
        let (position, places) = position.canonical(&self.lookup);
        let search = || {
            let is_opening = position == Position::opening(&self.lookup, position.players);
            let work = if is_opening { OPENING_WORK } else { MOVE_WORK };
            with_players!(position.players, N => {
                let model = Model::<N>::new(&self.lookup);
                if lookahead::reaches(&position) {
                    Lookahead::new(&model, Against::Perfect).estimate(&position, progress)
                } else {
                    model.fictitious_play(&position, work, &mut position.stream(self.seed), progress)
                }
            })
        };
        Ok((remembered(&self.estimates, position, || search().map(Arc::new))?, places))
    }

    /// A seat's mix in the smooth model, and what each of its pairs earns against that model.
    fn smooth(&self, position: &Position, seat: usize, progress: Progress) -> Result<(Vec<f64>, Vec<f64>)> {
        let (position, places) = position.canonical(&self.lookup);
        let mut stages = Stages::new(progress, 2);
        let (shaping, rating) = (stages.next(), stages.next());
        let mixes = remembered(&self.smooth_mixes, position, || {
            let rng = &mut position.stream(self.seed);
            with_players!(position.players, N => Model::<N>::new(&self.lookup).smooth_mixes(&position, rng, &shaping))
                .map(Arc::new)
        })?;
        let twin = position.twin(places[seat]);
        let shares = remembered(&self.smooth_shares, (position, twin), || {
            // Fresh games: those that shaped the mixes flatter the pairs that they favoured.
            let rng = &mut position.stream(self.seed);
            rng.jump();
            with_players!(position.players, N => {
                Model::<N>::new(&self.lookup).precise_shares(&position, twin, &mixes, rng, &rating)
            })
        })?;
        Ok((mixes[places[seat]].clone(), shares))
    }
}

impl Policy for SearchPolicy {
    fn covers(&self, _: &Position) -> bool {
        true
    }

    fn mix(&self, position: &Position, seat: usize, progress: Progress) -> Result<Vec<f64>> {
        let (estimate, places) = self.estimate(position, progress)?;
        Ok(estimate.mixes[places[seat]].clone())
    }

    fn rate(&self, position: &Position, seat: usize, progress: Progress) -> Result<Appraisal> {
        let (accuracy, (mix, shares)) = if lookahead::reaches(position) {
            let (estimate, places) = self.estimate(position, progress)?;
            (LOOKED_AHEAD, (estimate.mixes[places[seat]].clone(), estimate.shares[places[seat]].clone()))
        } else {
            (SAMPLED, self.smooth(position, seat, progress)?)
        };
        Meter::new(progress, 1).advance(1)?;
        Ok(Appraisal::new(&self.lookup, position.hands[seat], accuracy, dot(&mix, &shares), &mix, &shares))
    }

    fn rate_against_random(&self, position: &Position, progress: Progress) -> Result<Option<Appraisal>> {
        let (accuracy, shares) = with_players!(position.players, N => {
            let model = Model::<N>::new(&self.lookup);
            if lookahead::reaches(position) {
                let mut estimate = Lookahead::new(&model, Against::Random).estimate(position, progress)?;
                (LOOKED_AHEAD, estimate.shares.swap_remove(0))
            } else {
                let rng = &mut position.stream(self.seed);
                (SAMPLED, model.shares_against_random(position, OPENING_WORK, rng, progress)?)
            }
        });
        Ok(Some(Appraisal::of_best_reply(&self.lookup, position.hands[0], accuracy, shares)))
    }

    fn outlook(&self, position: &Position, table: &[PairId], seat: usize) -> Option<f64> {
        Some(with_players!(position.players, N => {
            let table = std::array::from_fn(|seat| table[seat]);
            Model::<N>::new(&self.lookup).shares_after(position, &table, &mut position.stream(self.seed))[seat]
        }))
    }

    fn shares_against(&self, position: &Position, seat: usize, mixes: &[Vec<f64>]) -> Option<Vec<f64>> {
        let (estimate, places) = self.estimate(position, &quietly).ok()?;
        let Some(matrix) = &estimate.matrix else {
            return with_players!(position.players, N => {
                let (model, rng) = (Model::<N>::new(&self.lookup), &mut position.stream(self.seed));
                model.shares_against(position, seat, mixes, MOVE_WORK / 10, rng, &quietly).ok()
            });
        };
        let matrix = if places[seat] == 0 { matrix.clone() } else { matrix.turned() };
        Some(matrix.rows().map(|row| dot(row, &mixes[1 - seat])).collect())
    }
}
