//! Counts the wins and ties among all sums of an early and a late lead, 256 sums at a time.

use fearless_simd::{prelude::*, u8x32};

use crate::game::MAX_PLAYERS;
use crate::rating::Tally;

/// The biased lead over each opponent, in [`lead_bits`] each.
pub(super) type Leads = u64;

/// Under a tie-break, three rounds of the highest cards give biased leads below this.
const LEAD_LIMIT: usize = 1 << 13;

/// Five opponents leave a bit fewer, but with them no part of three rounds could be counted anyway.
pub(super) const fn lead_bits(opponents: usize) -> usize {
    LEAD_LIMIT.ilog2() as usize - opponents / 5
}

pub(super) const INDEX_SIZE: usize = 256;

#[inline(always)]
fn lead_over<const K: usize>(leads: Leads, opponent: usize) -> usize {
    (leads >> (lead_bits(K) * opponent)) as usize % (1 << lead_bits(K))
}

/// A bit for each entry of the index.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Entries([u8; INDEX_SIZE / 8]);

const NONE: Entries = Entries([0; INDEX_SIZE / 8]);

/// One opponent's sets of entries. The few more than the leads need keep the opponents apart in the cache.
const SETS: usize = LEAD_LIMIT + 24;

/// Up to 256 early leads over `K` opponents.
pub(super) struct LeadIndex<const K: usize> {
    /// By opponent, then by late lead plus one: the entries that end level with that opponent or ahead.
    /// The set before it is therefore the entries that end ahead.
    not_behind: Vec<Entries>,
    /// The sum of an early and a late lead that means a shared place.
    level: usize,
    /// The last set in use.
    last: usize,
}

impl<const K: usize> LeadIndex<K> {
    /// For early leads of at most `largest`.
    pub fn new(largest: usize, level: usize) -> Self {
        let largest_late = 2 * level - largest;
        assert!(largest.max(largest_late) < 1 << lead_bits(K));
        Self { not_behind: vec![NONE; K * SETS], level, last: largest_late.max(level) + 1 }
    }

    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, entries: &[Leads]) {
        let level = self.level;
        let not_behind: &mut [[_; SETS]; K] =
            self.not_behind.as_chunks_mut().0.first_chunk_mut().expect("its size");
        for sets in not_behind.iter_mut() {
            sets[..=self.last].fill(NONE);
        }
        // Neighbours often share a lead, so giving them different bytes keeps each store from waiting on the last.
        for (bit, entries) in entries.chunks(INDEX_SIZE / 8).enumerate() {
            for (byte, &entry) in (0..INDEX_SIZE / 8).zip(entries) {
                for (opponent, sets) in not_behind.iter_mut().enumerate() {
                    let least_late = (level + 1).saturating_sub(lead_over::<K>(entry, opponent));
                    sets[least_late % LEAD_LIMIT].0[byte] |= 1 << (bit % 8);
                }
            }
        }
        for sets in not_behind {
            let mut so_far = u8x32::splat(simd, 0);
            for set in &mut sets[..=self.last] {
                so_far |= u8x32::load_array_ref(simd, &set.0);
                set.0 = so_far.to_array();
            }
        }
    }

    /// The wins and ties among all entries with all these late leads. Losses are not counted.
    #[inline(always)]
    pub fn count<S: Simd>(&self, simd: S, late: &[Leads]) -> Tally {
        let not_behind = self.not_behind.as_chunks().0.first_chunk().expect("its size");
        let zero = u8x32::splat(simd, 0);
        // By n: games on top with at least n opponents level.
        let mut games = [0; MAX_PLAYERS + 1];
        // A byte gains at most 8 for each lead, so it holds the sum of 31.
        for late in late.chunks(31) {
            let mut sums = [zero; MAX_PLAYERS];
            for &leads in late {
                let sets = Self::on_top(simd, not_behind, leads);
                for n in 0..=K {
                    sums[n] += sets[n].count_ones();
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

    /// By n: the entries that end on top after these late leads, with at least n opponents level.
    #[inline(always)]
    fn on_top<S: Simd>(simd: S, not_behind: &[[Entries; SETS]; K], leads: Leads) -> [u8x32<S>; MAX_PLAYERS] {
        let mut on_top = u8x32::splat(simd, u8::MAX);
        // By n: entries that are ahead of all but at most n opponents.
        let mut ahead_but = [on_top; K];
        for (opponent, sets) in not_behind.iter().enumerate() {
            let lead = lead_over::<K>(leads, opponent);
            on_top &= u8x32::load_array_ref(simd, &sets[lead + 1].0);
            let ahead = u8x32::load_array_ref(simd, &sets[lead].0);
            for n in (1..=opponent).rev() {
                ahead_but[n] = ahead_but[n] & ahead | ahead_but[n - 1];
            }
            ahead_but[0] &= ahead;
        }
        let mut sets = [on_top; MAX_PLAYERS];
        for n in 0..K {
            sets[n + 1] &= !ahead_but[n];
        }
        sets
    }
}
