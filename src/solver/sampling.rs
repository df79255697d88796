//! Estimates play from random playouts, where the tables are too many to look at.

use rand::RngExt;

use super::Estimate;
use super::matrix::most;
use super::playout::{Model, decay};
use super::position::Position;
use crate::chance::{Rng, pick};
use crate::game::PairId;

/// How far below the best share a pair must be for its chance to fall by a factor of e.
const TEMPERATURE: f64 = 0.01;

impl<const N: usize> Model<'_, N> {
    /// The share of `seat` after this table and random play to the end of the deal.
    #[inline(always)]
    fn playout(&self, position: &Position, mut table: [PairId; N], seat: usize, rng: &mut Rng) -> f64 {
        let mut position = *position;
        loop {
            if let Some(shares) = self.play(&mut position, &table) {
                return shares[seat];
            }
            table = self.random_table(&position, rng);
        }
    }

    /// Draws a table from the mixes, and plays out each of `seat`'s pairs at it.
    #[inline(always)]
    fn try_pairs(
        &self,
        position: &Position,
        mut table: [PairId; N],
        seat: usize,
        rng: &mut Rng,
        mut each: impl FnMut(usize, f64),
    ) {
        // Every pair meets the same later luck, so their differences show sooner.
        let luck = rng.clone();
        for (place, &pair) in self.tables.pairs_in(position.hands[seat]).iter().enumerate() {
            table[seat] = pair;
            *rng = luck.clone();
            each(place, self.playout(position, table, seat, rng));
        }
    }

    fn draw_table(&self, position: &Position, mixes: &[Vec<f64>], rng: &mut Rng) -> [PairId; N] {
        std::array::from_fn(|seat| self.tables.pairs_in(position.hands[seat])[pick(&mixes[seat], rng)])
    }

    /// How many tables `work` pays for, when `seats` try all their pairs at each. Work counts pairs laid.
    fn tables_for(&self, position: &Position, seats: usize, work: usize) -> usize {
        work / (seats * self.tables.pairs_in(position.hands[0]).len() * N * position.hand_size() as usize / 2)
    }

    /// What each of `seat`'s pairs earns against these mixes.
    pub fn shares_against(
        &self,
        position: &Position,
        seat: usize,
        mixes: &[Vec<f64>],
        work: usize,
        rng: &mut Rng,
    ) -> Vec<f64> {
        let samples = self.tables_for(position, 1, work);
        let mut shares = vec![0.0; mixes[seat].len()];
        for _ in 0..samples {
            let table = self.draw_table(position, mixes, rng);
            self.try_pairs(position, table, seat, rng, |place, share| {
                shares[place] += share / samples as f64
            });
        }
        shares
    }

    /// Smoothed fictitious play: each seat keeps a running mean of what its pairs earn against the
    /// others' mixes, and leans towards the best. The mixes settle where each answers the others.
    pub fn sample(&self, position: &Position, work: usize, rng: &mut Rng) -> Estimate {
        const BATCH: usize = 8;
        let distinct: Vec<usize> = (0..N).filter(|&seat| position.twin(seat) == seat).collect();
        let pairs = self.tables.pairs_in(position.hands[0]).len();
        let mut shares = vec![vec![0.0; pairs]; N];
        let mut mixes = vec![vec![1.0 / pairs as f64; pairs]; N];
        let mut average = mixes.clone();
        let batches = (self.tables_for(position, distinct.len(), work) / BATCH).max(1);
        for batch in 0..batches {
            // Later tables weigh more, since the early ones were drawn from poor mixes.
            let rate = |tables: usize| 2.0 / (tables + 2) as f64;
            for sample in batch * BATCH..(batch + 1) * BATCH {
                let table = self.draw_table(position, &mixes, rng);
                for &seat in &distinct {
                    self.try_pairs(position, table, seat, rng, |place, share| {
                        shares[seat][place] += rate(sample) * (share - shares[seat][place])
                    });
                }
            }
            // While the means are noisy, the mixes stay broad.
            let temperature = TEMPERATURE.max(0.3 / (((batch + 1) * BATCH) as f64).sqrt());
            for seat in 0..N {
                let shares = &shares[position.twin(seat)];
                let best = most(shares.iter().copied());
                mixes[seat]
                    .iter_mut()
                    .zip(shares)
                    .for_each(|(weight, share)| *weight = decay((share - best) / temperature));
                let total: f64 = mixes[seat].iter().sum();
                for (weight, mean) in mixes[seat].iter_mut().zip(&mut average[seat]) {
                    *weight /= total;
                    *mean += rate(batch) * (*weight - *mean);
                }
            }
        }
        Estimate {
            mixes: average,
            shares: (0..N).map(|seat| shares[position.twin(seat)].clone()).collect(),
            matrix: None,
        }
    }

    /// What each of the first seat's pairs earns against random opponents, when the best of some
    /// ways to pair the rest of its hand follows it. Adapting later would earn more.
    pub fn shares_against_random(&self, position: &Position, work: usize, rng: &mut Rng) -> Vec<f64> {
        const PLANS: usize = 32;
        let samples = self.tables_for(position, PLANS * 2, work);
        let rate = |plan: &[PairId], samples: usize, rng: &mut Rng| {
            let mut play = || {
                let mut position = *position;
                plan.iter().find_map(|&pair| {
                    let mut table = self.random_table(&position, rng);
                    table[0] = pair;
                    self.play(&mut position, &table)
                })
            };
            (0..samples).map(|_| play().expect("a plan lasts the deal")[0]).sum::<f64>() / samples as f64
        };
        let best_after = |&first: &PairId| {
            let plans = (0..PLANS).map(|_| {
                let (mut plan, mut hand) = (vec![first], position.hands[0] ^ self.tables.slots(first));
                while let pairs @ [_, ..] = self.tables.pairs_in(hand) {
                    plan.push(pairs[rng.random_range(0..pairs.len() as u32) as usize]);
                    hand ^= self.tables.slots(plan[plan.len() - 1]);
                }
                (rate(&plan, samples, rng), plan)
            });
            let (_, best) = plans.max_by(|a, b| a.0.total_cmp(&b.0)).expect("some plans");
            // Fresh games, since the best of many noisy ratings is too high.
            rate(&best, samples * PLANS, rng)
        };
        self.tables.pairs_in(position.hands[0]).iter().map(best_after).collect()
    }
}
