//! Estimates play from random playouts, where the tables are too many to look at.

use rand::{Rng as _, RngExt};

use super::Estimate;
use super::lean::{Lean, capped};
use super::mix::{decay, most};
use super::playout::Model;
use super::position::Position;
use crate::chance::{Rng, pick, take_below};
use crate::game::{PairId, Pile};

impl<const N: usize> Model<'_, N> {
    /// How far below the best share a pair must be for its chance to fall by a factor of e.
    /// Playouts misjudge three-player openings by about 0.04, so a sharper mix only follows their error.
    const TEMPERATURE: f64 = if N == 3 { 0.04 } else { 0.01 };

    /// Plays out each of `seat`'s pairs at this table, with random play to the end of the deal.
    /// Every pair meets the same later luck, so their differences show sooner.
    #[inline(always)]
    pub fn try_pairs(
        &self,
        position: &Position,
        first: [PairId; N],
        seat: usize,
        rng: &mut Rng,
        mut each: impl FnMut(usize, f64),
    ) {
        let tables = self.tables;
        let rounds = position.hand_size() as usize / 2;
        let (mut deal, mut piles, mut rest) = ([first; 6], [Pile::default(); 6], *position);
        for round in 0..rounds {
            if round > 0 {
                deal[round] = self.random_table(&rest, rng);
            }
            for (other, &pair) in deal[round].iter().enumerate().filter(|&(other, _)| other != seat) {
                rest.hands[other] ^= tables.slots(pair);
                piles[round] = piles[round].with(tables.slots(pair));
            }
        }
        let luck = rng.next_u64();
        for (place, &first) in tables.pairs_in(position.hands[seat]).iter().enumerate() {
            let (mut pair, mut hand, mut standing, mut luck) =
                (first, position.hands[seat], position.standing, luck);
            for (table, pile) in deal.iter().zip(piles) {
                hand ^= tables.slots(pair);
                let by_pair = tables.points_by_pair(pile.with(tables.slots(pair)).survivors());
                let points = |other: usize| {
                    u64::from(by_pair[usize::from(if other == seat { pair } else { table[other] })])
                        << (8 * other)
                };
                let over =
                    standing.add(&tables.rules, (0..N).map(points).sum::<u64>().to_le_bytes(), hand == 0);
                if over || hand == 0 {
                    each(place, self.shares(&standing, over)[seat]);
                    break;
                }
                let pairs = tables.pairs_in(hand);
                pair = pairs[take_below(&mut luck, pairs.len())];
            }
        }
    }

    pub fn draw_table(&self, position: &Position, mixes: &[Vec<f64>], rng: &mut Rng) -> [PairId; N] {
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
        const BATCH: usize = 16;
        let distinct = position.distinct_seats();
        let pairs = self.tables.pairs_in(position.hands[0]).len();
        let mut shares = vec![vec![0.0; pairs]; N];
        let mut mixes = vec![vec![1.0 / pairs as f64; pairs]; N];
        let mut average = mixes.clone();
        let mut bonuses = shares.clone();
        let lean = Lean::at_table_of(N);
        for &seat in distinct.iter().filter(|_| lean.random > 0.0) {
            let against_random = self.shares_against(position, seat, &mixes, work / 4 / distinct.len(), rng);
            bonuses[seat] = capped(against_random.iter().map(|share| lean.random * share).collect());
        }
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
            let temperature = Self::TEMPERATURE.max(0.3 / (((batch + 1) * BATCH) as f64).sqrt());
            for seat in 0..N {
                let twin = position.twin(seat);
                let worth = shares[twin].iter().zip(&bonuses[twin]).map(|(share, bonus)| share + bonus);
                let best = most(worth.clone());
                mixes[seat]
                    .iter_mut()
                    .zip(worth)
                    .for_each(|(weight, worth)| *weight = decay((worth - best) / temperature));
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
