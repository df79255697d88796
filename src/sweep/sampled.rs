//! Deals and plays random games, in fixed blocks that any thread may take.

use itertools::Itertools;
use rand::Rng as _;
use rayon::prelude::*;

use super::kernel::{Job, Kernel};
use crate::chance::{Rng, stream, take_below};
use crate::error::Result;
use crate::game::{Lookup, PairId, Plan, Standing, with_players};
use crate::progress::{Meter, Progress};
use crate::rating::Tally;

/// The default sample lays about this many pairs: a second or two on two cores.
const DEFAULT_PAIRS: u64 = 1_000_000_000;

/// How many times faster the vector kernel lays a pair than the tables do, roughly: at its best, and otherwise.
const BEST_KERNEL_GAIN: u64 = 16;
const KERNEL_GAIN: u64 = 2;

/// A deal's pairs by round, padded to a width that moves as one word.
type Deal = [u8; 8];

pub(super) struct Sampler<'a> {
    lookup: &'a Lookup,
    players: usize,
    rows: Vec<Deal>,
    /// Whether the first seat lays its pairs in a fresh order each deal.
    shuffled: bool,
    pairings: Vec<Deal>,
    orders: Vec<Deal>,
    kernel: Option<Kernel>,
}

fn padded(items: Vec<u8>) -> Deal {
    std::array::from_fn(|round| items.get(round).copied().unwrap_or(0))
}

impl<'a> Sampler<'a> {
    pub fn new(lookup: &'a Lookup, players: usize, plans: &[Plan], as_written: bool) -> Self {
        let deals = |plans: &[Plan]| plans.iter().map(|plan| padded(lookup.ids(plan.pairs()))).collect();
        let rounds = lookup.rules.rounds_per_deal();
        Self {
            lookup,
            players,
            rows: deals(plans),
            shuffled: !as_written && lookup.rules.target().is_some(),
            pairings: deals(&lookup.rules.cards().pairings()),
            orders: (0..rounds as u8).permutations(rounds).map(padded).collect(),
            kernel: Kernel::new(&lookup.rules),
        }
    }

    fn gain(&self) -> u64 {
        match &self.kernel {
            Some(kernel) if kernel.is_usual() && self.lookup.rounds_just_add_up() => BEST_KERNEL_GAIN,
            Some(_) => KERNEL_GAIN,
            None => 1,
        }
    }

    /// A round number of games for each row. It follows from counted work, so it is the same on every machine.
    pub fn default_samples(&self) -> u64 {
        const TRIALS: u64 = 200;
        let (_, rounds) = self.play_by_tables(self.rows[0], TRIALS, &mut stream(0, &[]));
        let pairs = DEFAULT_PAIRS * self.gain();
        let samples =
            (pairs * TRIALS / (rounds * (self.players * self.rows.len()) as u64)).clamp(10, 10_000_000);
        let unit = 10_u64.pow(samples.ilog10());
        samples / unit * unit
    }

    pub fn run(&self, samples: u64, seed: u64, progress: Progress) -> Result<Vec<Tally>> {
        // Long enough to hide the cost of seeding, and short enough to cancel promptly.
        let block_size = match self.gain() {
            BEST_KERNEL_GAIN => 1 << 18,
            gain => gain << 13,
        };
        let meter = Meter::new(progress, samples.saturating_mul(self.rows.len() as u64));
        let play_row = |(row, &plan): (usize, &Deal)| {
            let play_block = |block: u64| {
                let games = (samples - block * block_size).min(block_size);
                let tally = self.play(plan, games, &mut stream(seed, &[row as u64, block]));
                meter.advance(games).map(|()| tally)
            };
            let blocks = (0..samples.div_ceil(block_size)).into_par_iter();
            blocks.map(play_block).try_reduce(Tally::default, |one, other| Ok(one.merged(other)))
        };
        self.rows.par_iter().enumerate().map(play_row).collect()
    }

    fn play(&self, plan: Deal, games: u64, rng: &mut Rng) -> Tally {
        match &self.kernel {
            Some(kernel) => {
                let plan = &plan.map(|pair| self.lookup.slots(pair))[..self.lookup.rules.rounds_per_deal()];
                let job = Job { players: self.players, plan, shuffled: self.shuffled, games };
                kernel.play(fearless_simd::Level::new(), &job, rng)
            }
            None => self.play_by_tables(plan, games, rng).0,
        }
    }

    /// Also returns how many rounds were played.
    fn play_by_tables(&self, plan: Deal, games: u64, rng: &mut Rng) -> (Tally, u64) {
        with_players!(self.players, N => {
            let (mut tally, mut rounds) = (Tally::default(), 0);
            for _ in 0..games {
                tally.0[self.play_game::<N>(&plan, rng, &mut rounds).winners_with(0, N)] += 1;
            }
            (tally, rounds)
        })
    }

    #[inline(always)]
    fn play_game<const N: usize>(&self, plan: &Deal, rng: &mut Rng, rounds_played: &mut u64) -> Standing {
        let rules = self.lookup.rules;
        let rounds = rules.rounds_per_deal();
        let mut standing = Standing::default();
        loop {
            let seats: [(&Deal, &Deal); N] = std::array::from_fn(|seat| {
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
