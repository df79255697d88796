//! What the first seat can take from random opponents, where the tables are too many to look at.

use rand::RngExt;

use super::playout::Model;
use crate::chance::Rng;
use crate::error::Result;
use crate::game::{PairId, is_spent};
use crate::progress::{Meter, Progress};
use crate::solver::Position;

/// Ways to play the rest of the hand that are tried after each pair.
const PLANS: usize = 32;

impl<const N: usize> Model<'_, N> {
    /// What each of the first seat's pairs earns when the best of some plans follows it.
    /// Adapting later would earn more.
    pub fn shares_against_random(
        &self,
        position: &Position,
        work: usize,
        rng: &mut Rng,
        progress: Progress,
    ) -> Result<Vec<f64>> {
        // Half of the work finds each pair's best plan, and half rates it.
        let games = self.tables_for(position, 2 * PLANS, work);
        let mut shares = Vec::new();
        let pairs = self.lookup.pairs_in(position.hands[0]);
        let meter = Meter::new(progress, pairs.len() as u64);
        for &first in pairs {
            let tried = (0..PLANS).map(|_| {
                let plan = self.random_plan(position, first, rng);
                (self.share_of_plan(position, &plan, games, rng), plan)
            });
            let (_, best) = tried.max_by(|(one, _), (other, _)| one.total_cmp(other)).expect("some plans");
            // Fresh games, since the best of many noisy ratings is too high.
            shares.push(self.share_of_plan(position, &best, games * PLANS, rng));
            meter.advance(1)?;
        }
        Ok(shares)
    }

    fn random_plan(&self, position: &Position, first: PairId, rng: &mut Rng) -> Vec<PairId> {
        let mut plan = vec![first];
        let mut hand = position.hands[0] ^ self.lookup.slots(first);
        while !is_spent(hand) {
            let pairs = self.lookup.pairs_in(hand);
            let pair = pairs[rng.random_range(0..pairs.len() as u32) as usize];
            plan.push(pair);
            hand ^= self.lookup.slots(pair);
        }
        plan
    }

    fn share_of_plan(&self, position: &Position, plan: &[PairId], games: usize, rng: &mut Rng) -> f64 {
        let mut total = 0.0;
        for _ in 0..games {
            let mut position = *position;
            for &pair in plan {
                let mut table = self.random_table(&position, rng);
                table[0] = pair;
                if let Some(shares) = self.play(&mut position, &table) {
                    total += shares[0];
                    break;
                }
            }
        }
        total / games as f64
    }
}
