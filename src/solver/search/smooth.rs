//! One smooth model of the opponents, against which pairs are rated wherever tables are sampled.
//!
//! A table of three or more has many equilibria, and noise decides which of them a sharp search finds.
//! Here every seat only leans towards its better pairs. The mixes then follow the playouts smoothly,
//! so more playouts bring every seed to the same figures.

use super::playout::Model;
use crate::chance::Rng;
use crate::error::Result;
use crate::progress::{Meter, Progress, Stages};
use crate::solver::Position;
use crate::solver::matrix::mix::{soft_best, uniform};

/// How far below the best share a pair must be for its chance to fall by a factor of e.
/// A sharper model would magnify the noise of its playouts.
const TEMPERATURE: f64 = 0.12;

/// How many times the seats answer each other, starting from random play.
const STEPS: usize = 4;

/// Pairs laid in the playouts that shape the mixes.
const WORK: usize = 10_000_000;

/// A rating samples until each share's standard error is below this.
const PRECISION: f64 = 0.004;

/// Tables sampled between two looks at the error.
const BATCH: usize = 1024;

impl<const N: usize> Model<'_, N> {
    /// By seat: how likely a sensible player is to lay each pair.
    pub fn smooth_mixes(
        &self,
        position: &Position,
        rng: &mut Rng,
        progress: Progress,
    ) -> Result<Vec<Vec<f64>>> {
        let distinct = position.distinct_seats();
        let pairs = self.lookup.pairs_in(position.hands[0]).len();
        let work = WORK / STEPS / distinct.len();
        let mut mixes = vec![uniform(pairs); N];
        let mut means = vec![vec![0.0; pairs]; N];
        let mut stages = Stages::new(progress, (STEPS * distinct.len()) as u64);
        for step in 1..=STEPS {
            for &seat in &distinct {
                let shares = self.shares_against(position, seat, &mixes, work, rng, &stages.next())?;
                for (mean, share) in means[seat].iter_mut().zip(shares) {
                    *mean += (share - *mean) / step as f64;
                }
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
        let mut sums = vec![0.0; mixes[seat].len()];
        let mut squares = sums.clone();
        let mut count = 0.0;
        // No share varies by more than a coin does, so this many batches are always enough.
        let meter = Meter::new(progress, (0.25 / (PRECISION * PRECISION) / BATCH as f64).ceil() as u64);
        loop {
            meter.advance(1)?;
            for _ in 0..BATCH {
                let table = self.draw_table(position, mixes, rng);
                self.try_pairs(position, table, seat, rng, |place, share| {
                    sums[place] += share;
                    squares[place] += share * share;
                });
            }
            count += BATCH as f64;
            let is_precise = |(sum, square): (&f64, &f64)| {
                let mean = sum / count;
                let variance = square / count - mean * mean;
                variance / count <= PRECISION * PRECISION
            };
            if sums.iter().zip(&squares).all(is_precise) {
                return Ok(sums.iter().map(|sum| sum / count).collect());
            }
        }
    }
}
