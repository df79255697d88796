//! One smooth model of the opponents, against which pairs are rated wherever tables are sampled.
//!
//! A table of three or more has many equilibria, and noise decides which of them a sharp search finds.
//! Here every seat only leans towards its better pairs. The mixes then follow the playouts smoothly,
//! so more playouts bring every seed to the same figures.

use super::ByPair;
use super::model::Model;
use crate::chance::Rng;
use crate::error::Result;
use crate::progress::{Progress, Stages};
use crate::solver::Position;
use crate::solver::matrix::mix::{soft_best, uniform};
use crate::sweep::LANES;

/// How far below the best share a pair must be for its chance to fall by a factor of e.
/// A sharper model would magnify the noise of its playouts.
const TEMPERATURE: f64 = 0.12;

/// How many times the seats answer each other, starting from random play.
const STEPS: usize = 4;

/// Batches of 32 games for each of those answers.
const BATCHES: usize = 128;

/// The largest standard error of a share that is rated.
const PRECISION: f64 = 0.004;

impl Model {
    /// How likely a sensible player is to lay each pair.
    pub fn smooth_mixes(&self, position: &Position, rng: &mut Rng, progress: Progress) -> Result<ByPair> {
        let (distinct, mut playouts) = (position.distinct_seats(), self.sensible_playouts(position));
        let mut mixes = vec![uniform(playouts.pairs()); self.players];
        let mut means = vec![vec![0.0; playouts.pairs()]; self.players];
        let mut stages = Stages::new(progress, STEPS as u64);
        for step in 1..=STEPS {
            let shares = playouts.shares(&distinct, &mixes, BATCHES, rng, &stages.next())?;
            for (mean, share) in means.iter_mut().flatten().zip(shares.iter().flatten()) {
                *mean += (share - *mean) / step as f64;
            }
            for (seat, mix) in mixes.iter_mut().enumerate() {
                *mix = soft_best(means[position.twin(seat)].clone(), TEMPERATURE);
            }
        }
        Ok(mixes)
    }

    /// What each of `seat`'s pairs earns against these mixes, to within [`PRECISION`].
    pub fn precise_shares(
        &self,
        position: &Position,
        seat: usize,
        mixes: &[Vec<f64>],
        rng: &mut Rng,
        progress: Progress,
    ) -> Result<Vec<f64>> {
        // No share varies by more than a coin does, so this many batches are always enough.
        let batches = (0.25 / (PRECISION * PRECISION) / LANES as f64).ceil() as usize;
        let mut shares = self.sensible_playouts(position).shares(&[seat], mixes, batches, rng, progress)?;
        Ok(shares.swap_remove(seat))
    }
}
