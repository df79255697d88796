//! Counts the wins and ties among all sums of an early and a late lead, 256 sums at a time.

use fearless_simd::{prelude::*, u8x32};

use crate::game::MAX_PLAYERS;
use crate::rating::Tally;

/// One byte for the biased lead over each opponent. Three rounds of the highest cards still fit.
pub(super) type Leads = u64;

pub(super) const INDEX_SIZE: usize = 256;

/// A bit for each entry of the index.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Entries([u8; INDEX_SIZE / 8]);

const NONE: Entries = Entries([0; INDEX_SIZE / 8]);

/// Up to 256 early leads over `K` opponents.
pub(super) struct LeadIndex<const K: usize> {
    /// By opponent, then by late lead plus one: the entries that end level with that opponent or ahead.
    /// The set before it is therefore the entries that end ahead.
    not_behind: [[Entries; 257]; K],
    /// The sum of an early and a late lead that means equal totals.
    level: usize,
    /// The last set in use.
    last: usize,
}

impl<const K: usize> LeadIndex<K> {
    /// For early leads of at most `largest`.
    #[inline(always)]
    pub fn new(largest: usize, level: usize) -> Self {
        let largest_late = 2 * level - largest;
        Self { not_behind: [[NONE; 257]; K], level, last: largest_late.max(level) + 1 }
    }

    #[inline(always)]
    pub fn fill(&mut self, entries: &[Leads]) {
        for sets in &mut self.not_behind {
            sets[..=self.last].fill(NONE);
        }
        // Neighbours often share a lead, so visiting them apart keeps each store from waiting on the last.
        for bit in 0..8 {
            for (byte, entry) in entries.iter().skip(bit).step_by(8).enumerate() {
                for (sets, early) in self.not_behind.iter_mut().zip(entry.to_le_bytes()) {
                    let least_late = (self.level + 1).saturating_sub(early.into());
                    sets[least_late % 256].0[byte % 32] |= 1 << bit;
                }
            }
        }
        for sets in &mut self.not_behind {
            let mut so_far = NONE;
            for set in &mut sets[..=self.last] {
                so_far = Entries(std::array::from_fn(|byte| so_far.0[byte] | set.0[byte]));
                *set = so_far;
            }
        }
    }

    /// The wins and ties among all entries with all these late leads. Losses are not counted.
    #[inline(always)]
    pub fn count<S: Simd>(&self, simd: S, late: &[Leads]) -> Tally {
        let zero = u8x32::splat(simd, 0);
        // By n: games on top with at least n opponents level.
        let mut games = [0; MAX_PLAYERS + 1];
        // A byte gains at most 8 for each lead, so it holds the sum of 31.
        for late in late.chunks(31) {
            let mut sums = [zero; MAX_PLAYERS];
            for leads in late {
                let mut on_top = !zero;
                // By n: entries that are ahead of all but at most n opponents.
                let mut ahead_but = [!zero; K];
                for (opponent, sets) in self.not_behind.iter().enumerate() {
                    let lead = usize::from(leads.to_le_bytes()[opponent]);
                    on_top &= u8x32::load_array_ref(simd, &sets[lead + 1].0);
                    let ahead = u8x32::load_array_ref(simd, &sets[lead].0);
                    for n in (1..=opponent).rev() {
                        ahead_but[n] = ahead_but[n] & ahead | ahead_but[n - 1];
                    }
                    ahead_but[0] &= ahead;
                }
                sums[0] += on_top.count_ones();
                for n in 0..K {
                    sums[n + 1] += (on_top & !ahead_but[n]).count_ones();
                }
            }
            for n in 0..=K {
                games[n] += u64::from(sums[n].pairwise_widening_add().reduce_sum());
            }
        }
        Tally(std::array::from_fn(
            |winners| if winners == 0 { 0 } else { games[winners - 1] - games[winners] },
        ))
    }
}
