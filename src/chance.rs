//! Seeded randomness that is the same on every processor and thread count.

use rand::{Rng as _, RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;

pub(crate) type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// The stream for one fixed piece of work, such as `[row, block]`, whichever thread takes it.
pub(crate) fn stream(seed: u64, piece: &[u64]) -> Rng {
    let scramble = |key: u64| SplitMix64::seed_from_u64(key).next_u64();
    Rng::seed_from_u64(piece.iter().fold(scramble(seed), |key, &part| scramble(key ^ part)))
}

/// Takes a number below `bound` out of 64 random bits, and leaves the rest for the next call.
/// The bias is the product of the bounds over 2^64, far below what 10^12 games can show.
#[inline]
pub(crate) fn take_below(bits: &mut u64, bound: usize) -> usize {
    let product = u128::from(*bits) * bound as u128;
    *bits = product as u64;
    (product >> 64) as usize
}

/// Draws a place from chances that add up to 1.
pub(crate) fn pick(mix: &[f64], rng: &mut Rng) -> usize {
    let mut left: f64 = rng.random();
    let reached = mix.iter().position(|chance| {
        left -= chance;
        left < 0.0
    });
    // Rounding can leave the sum just short of the draw.
    reached.or_else(|| mix.iter().rposition(|&chance| chance > 0.0)).expect("a mix plays something")
}
