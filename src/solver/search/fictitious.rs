//! `expert`'s mixes where the tables are too many to look at: smoothed fictitious play over playouts.
//!
//! Each seat keeps a running mean of what its pairs earn against the others' mixes, and leans towards
//! the best. The mixes settle where each answers the others.

use super::Estimate;
use super::lean::{Lean, capped};
use super::playout::Model;
use crate::chance::Rng;
use crate::error::Result;
use crate::progress::{Meter, Progress, Stages};
use crate::solver::Position;
use crate::solver::matrix::mix::{soft_best, uniform};

/// Tables played between two changes of the mixes.
const BATCH: usize = 16;

/// Moves a running mean towards its latest value. Later values weigh more, since early ones came from poor mixes.
#[inline(always)]
fn follow(mean: &mut f64, latest: f64, values_before: usize) {
    *mean += 2.0 / (values_before + 2) as f64 * (latest - *mean);
}

impl<const N: usize> Model<'_, N> {
    /// How far below the best share a pair must be for its chance to fall by a factor of e.
    /// Playouts misjudge three-player openings by about 0.04, so a sharper mix only follows their error.
    const TEMPERATURE: f64 = if N == 3 { 0.04 } else { 0.01 };

    pub fn fictitious_play(
        &self,
        position: &Position,
        work: usize,
        rng: &mut Rng,
        progress: Progress,
    ) -> Result<Estimate> {
        let distinct = position.distinct_seats();
        let pairs = self.lookup.pairs_in(position.hands[0]).len();
        let mut stages = Stages::new(progress, 5);
        let bonuses = self.bonuses(position, work / 4, rng, &stages.next())?;
        let mut shares = vec![vec![0.0; pairs]; N];
        let mut mixes = vec![uniform(pairs); N];
        let mut mean_mixes = mixes.clone();

        let batches = (self.tables_for(position, distinct.len(), work) / BATCH).max(1);
        let playing = stages.next_several(4);
        let meter = Meter::new(&playing, batches as u64);
        for batch in 0..batches {
            meter.advance(1)?;
            let played = (batch + 1) * BATCH;
            for sample in played - BATCH..played {
                let table = self.draw_table(position, &mixes, rng);
                for &seat in &distinct {
                    let note = |place: usize, share| follow(&mut shares[seat][place], share, sample);
                    self.try_pairs(position, table, seat, rng, note);
                }
            }
            // While the means are noisy, the mixes stay broad.
            let temperature = Self::TEMPERATURE.max(0.3 / (played as f64).sqrt());
            for seat in 0..N {
                let twin = position.twin(seat);
                let worth = shares[twin].iter().zip(&bonuses[twin]).map(|(share, bonus)| share + bonus);
                mixes[seat] = soft_best(worth.collect(), temperature);
                for (mean, &chance) in mean_mixes[seat].iter_mut().zip(&mixes[seat]) {
                    follow(mean, chance, batch);
                }
            }
        }
        let shares = (0..N).map(|seat| shares[position.twin(seat)].clone()).collect();
        Ok(Estimate { mixes: mean_mixes, shares, matrix: None })
    }

    /// For each distinct seat: what the lean adds to each pair, for how it does against random play.
    fn bonuses(
        &self,
        position: &Position,
        work: usize,
        rng: &mut Rng,
        progress: Progress,
    ) -> Result<Vec<Vec<f64>>> {
        let pairs = self.lookup.pairs_in(position.hands[0]).len();
        let mut bonuses = vec![vec![0.0; pairs]; N];
        let weight = Lean::at_table_of(N).random;
        if weight > 0.0 {
            let (distinct, random_play) = (position.distinct_seats(), vec![uniform(pairs); N]);
            let mut stages = Stages::new(progress, distinct.len() as u64);
            for &seat in &distinct {
                let shares = self.shares_against(
                    position,
                    seat,
                    &random_play,
                    work / distinct.len(),
                    rng,
                    &stages.next(),
                )?;
                bonuses[seat] = capped(shares.iter().map(|share| weight * share).collect());
            }
        }
        Ok(bonuses)
    }
}
