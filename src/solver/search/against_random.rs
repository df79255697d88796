//! What the first seat can take from random opponents, where the tables are too many to look at.

use super::model::Model;
use super::playout::mean;
use crate::chance::Rng;
use crate::error::Result;
use crate::progress::{Meter, Progress};
use crate::solver::Position;
use crate::solver::matrix::mix::uniform;

/// Ways to play the rest of the hand that are tried after each pair.
const PLANS: usize = 32;

/// Batches of 32 games that find each pair's best plan, and that then rate it.
const HEAT: usize = 128;
const FINAL: usize = 2048;

impl Model {
    /// What each of the first seat's pairs earns when the best of some plans follows it.
    /// Adapting later would earn more.
    pub fn shares_against_random(
        &self,
        position: &Position,
        rng: &mut Rng,
        progress: Progress,
    ) -> Result<Vec<f64>> {
        let mut playouts = self.playouts_against_random(position);
        let (pairs, meter) = (playouts.pairs(), Meter::new(progress, (HEAT * PLANS + FINAL) as u64));
        let random_play = vec![uniform(pairs); self.players];
        let mut rate = |plans: &[(usize, usize)], batches: usize| -> Result<Vec<f64>> {
            let mut sums = vec![0.0; plans.len()];
            for _ in 0..batches {
                meter.advance((plans.len() / pairs) as u64)?;
                playouts.deal(&random_play, rng);
                playouts.turn_to(0, rng);
                for (sum, &(place, plan)) in sums.iter_mut().zip(plans) {
                    *sum += mean(&playouts.try_plan(place, plan));
                }
            }
            Ok(sums.into_iter().map(|sum| sum / batches as f64).collect())
        };

        let heat = rate(&Vec::from_iter(itertools::iproduct!(0..pairs, 0..PLANS)), HEAT)?;
        let best_of =
            |shares: &[f64]| (0..PLANS).max_by(|&one, &other| shares[one].total_cmp(&shares[other]));
        let winners: Vec<_> = heat.chunks(PLANS).filter_map(best_of).enumerate().collect();
        // Fresh games, since the best of many noisy ratings is too high.
        rate(&winners, FINAL)
    }
}
