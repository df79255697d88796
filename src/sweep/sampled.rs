//! Deals and plays random games, in fixed blocks that any thread may take.

use std::sync::Mutex;

use itertools::Itertools;
use rand::Rng as _;

use super::kernel::{Job, Kernel};
use super::{Order, PlanIds, plan_ids};
use crate::chance::{Rng, stream, take_below};
use crate::error::Result;
use crate::game::{Lookup, PairId, Plan, Standing, with_players};
use crate::parallel;
use crate::progress::Progress;
use crate::rating::{Tally, round_down};

/// The default sample lays about this many pairs: a second or two on two cores.
const DEFAULT_PAIRS: u64 = 1_000_000_000;

/// How many times faster the vector kernel lays a pair than the look-up does, roughly. It is best at one deal of eight
/// low cards, and half as fast with a ninth or a tie-break.
const BEST_KERNEL_GAIN: u64 = 16;
const KERNEL_GAIN: u64 = 2;

pub(super) struct Sampler<'a> {
    lookup: &'a Lookup,
    players: usize,
    rows: Vec<PlanIds>,
    /// Whether the first seat lays its pairs in a fresh order each deal.
    shuffled: bool,
    pairings: Vec<PlanIds>,
    orders: Vec<PlanIds>,
    kernel: Option<Kernel>,
}

impl<'a> Sampler<'a> {
    pub fn new(lookup: &'a Lookup, players: usize, plans: &[Plan], order: Order) -> Self {
        let ids = |plans: &[Plan]| plans.iter().map(|plan| plan_ids(lookup, plan)).collect();
        let rounds = lookup.rules.rounds_per_deal();
        let padded = |order: Vec<u8>| std::array::from_fn(|round| order.get(round).copied().unwrap_or(0));
        Self {
            lookup,
            players,
            rows: ids(plans),
            shuffled: order.is_shuffled(lookup),
            pairings: ids(&lookup.rules.cards().pairings()),
            orders: (0..rounds as u8).permutations(rounds).map(padded).collect(),
            kernel: Kernel::new(&lookup.rules),
        }
    }

    fn gain(&self) -> u64 {
        let rules = &self.lookup.rules;
        match &self.kernel {
            None => 1,
            Some(_)
                if rules.target().is_some()
                    || rules.rounds_per_deal() > 4
                    || rules.cards().highest() > 15 =>
            {
                KERNEL_GAIN
            }
            Some(_) if rules.has_spare_card() || !self.lookup.rounds_just_add_up() => BEST_KERNEL_GAIN / 2,
            Some(_) => BEST_KERNEL_GAIN,
        }
    }

    /// A round number of games for each row. It follows from counted work, so it is the same on every machine.
    pub fn default_samples(&self) -> u64 {
        const TRIALS: u64 = 200;
        let (_, rounds) = self.play_by_lookup(self.rows[0], TRIALS, &mut stream(0, &[]));
        let pairs = DEFAULT_PAIRS * self.gain();
        let samples =
            (pairs * TRIALS / (rounds * (self.players * self.rows.len()) as u64)).clamp(10, 10_000_000);
        round_down(samples)
    }

    pub fn run(&self, samples: u64, seed: u64, progress: Progress) -> Result<Vec<Tally>> {
        // Long enough to hide the cost of seeding, and short enough to cancel promptly.
        let block_size = match self.gain() {
            gain @ ..=KERNEL_GAIN => gain << 13,
            gain => gain << 14,
        };
        let blocks = samples.div_ceil(block_size);
        let tallies = Mutex::new(vec![Tally::default(); self.rows.len()]);
        parallel::each(self.rows.len() * blocks as usize, progress, &|piece| {
            let (row, block) = (piece / blocks as usize, piece as u64 % blocks);
            let games = (samples - block * block_size).min(block_size);
            let played = self.play(self.rows[row], games, &mut stream(seed, &[row as u64, block]));
            let tally = &mut tallies.lock().expect("no thread panics")[row];
            *tally = tally.merged(played);
            Ok(())
        })?;
        Ok(tallies.into_inner().expect("no thread panics"))
    }

    fn play(&self, plan: PlanIds, games: u64, rng: &mut Rng) -> Tally {
        match &self.kernel {
            Some(kernel) => {
                let plan = &plan.map(|pair| self.lookup.slots(pair))[..self.lookup.rules.rounds_per_deal()];
                let job = Job { players: self.players, plan, shuffled: self.shuffled, games };
                kernel.play(fearless_simd::Level::new(), &job, rng)
            }
            None => self.play_by_lookup(plan, games, rng).0,
        }
    }

    /// Also returns how many rounds were played.
    fn play_by_lookup(&self, plan: PlanIds, games: u64, rng: &mut Rng) -> (Tally, u64) {
        with_players!(self.players, N => {
            let (mut tally, mut rounds) = (Tally::default(), 0);
            for _ in 0..games {
                tally.0[self.play_game::<N>(&plan, rng, &mut rounds).winners_with(0, N)] += 1;
            }
            (tally, rounds)
        })
    }

    #[inline(always)]
    fn play_game<const N: usize>(&self, plan: &PlanIds, rng: &mut Rng, rounds_played: &mut u64) -> Standing {
        let rules = self.lookup.rules;
        let rounds = rules.rounds_per_deal();
        let mut standing = Standing::default();
        loop {
            let seats: [(&PlanIds, &PlanIds); N] = std::array::from_fn(|seat| {
                if seat == 0 && !self.shuffled {
                    return (plan, &self.orders[0]);
                }
                let mut bits = rng.next_u64();
                let order = &self.orders[take_below(&mut bits, self.orders.len())];
                (
                    if seat == 0 { plan } else { &self.pairings[take_below(&mut bits, self.pairings.len())] },
                    order,
                )
            });
            for round in 0..rounds.min(8) {
                let table: [PairId; N] =
                    std::array::from_fn(|seat| seats[seat].0[usize::from(seats[seat].1[round] % 8)]);
                *rounds_played += 1;
                if standing.add(&rules, self.lookup.score(&table), round + 1 == rounds) {
                    return standing;
                }
            }
        }
    }
}
