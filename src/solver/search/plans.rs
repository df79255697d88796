//! Ways to play a hand to the end of its deal, drawn once and then read 32 at a time.

use std::sync::{Arc, OnceLock};

use crate::chance::{pick, stream};
use crate::game::{Lookup, Slots, is_spent};
use crate::sweep::{LANES, pack};

/// Plans drawn for each hand. A run of 32 may begin at any of them.
pub const DRAWN: usize = 512;

/// The packed pair that each drawn plan lays in one round.
pub type Drawn = [u8; DRAWN + LANES];

/// A plan is as likely as the product of its pairs' weights.
pub struct Plans {
    lookup: Arc<Lookup>,
    weights: Vec<f64>,
    /// By hand: the sum of those products over its plans.
    totals: Vec<f64>,
    /// By hand, then by round.
    drawn: Vec<OnceLock<Vec<Drawn>>>,
    seed: u64,
}

impl Plans {
    pub fn new(lookup: &Arc<Lookup>, mut weights: Vec<f64>, seed: u64) -> Self {
        // A hand may have nothing left but the worst pair.
        weights.iter_mut().for_each(|weight| *weight = weight.max(1e-6));
        let drawn = (0..=lookup.deck()).map(|_| OnceLock::new()).collect();
        let mut plans = Self { lookup: lookup.clone(), weights, totals: Vec::new(), drawn, seed };
        for hand in 0..=lookup.deck() {
            let total = if is_spent(hand) { 1.0 } else { plans.totals_by_pair(hand).sum() };
            plans.totals.push(total);
        }
        plans
    }

    /// The part of a hand's total that begins with each of its pairs.
    fn totals_by_pair(&self, hand: Slots) -> impl Iterator<Item = f64> {
        let rest = move |pair| self.totals[usize::from(hand ^ self.lookup.slots(pair))];
        self.lookup.pairs_in(hand).iter().map(move |&pair| self.weights[usize::from(pair)] * rest(pair))
    }

    /// By round.
    #[inline]
    pub fn of(&self, hand: Slots) -> &[Drawn] {
        self.drawn[usize::from(hand)].get_or_init(|| self.draw(hand))
    }

    fn draw(&self, hand: Slots) -> Vec<Drawn> {
        let (lookup, rng) = (&self.lookup, &mut stream(self.seed, &[hand.into()]));
        let mut rounds = vec![[0; DRAWN + LANES]; hand.count_ones() as usize / 2];
        let mut mix = Vec::new();
        for plan in 0..DRAWN + LANES {
            let mut left = hand;
            for round in &mut rounds {
                let scale = 1.0 / self.totals[usize::from(left)];
                mix.clear();
                mix.extend(self.totals_by_pair(left).map(|total| total * scale));
                let pair = lookup.pairs_in(left)[pick(&mix, rng)];
                round[plan] = pack(lookup, pair);
                left ^= lookup.slots(pair);
            }
        }
        rounds
    }
}
