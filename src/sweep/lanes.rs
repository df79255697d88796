//! Deals 32 random plans of eight cards at once, one to each byte of a vector.

use fearless_simd::{prelude::*, u8x16, u8x32, u16x16, u64x4};
use rand::Rng as _;

use crate::chance::Rng;

pub(super) const LANES: u64 = 32;

/// One byte for each of 32 games. A set of cards has a bit for each place in the deck.
pub(super) type Lanes<S> = u8x32<S>;

/// Sixteen bytes that one instruction looks up for all lanes.
pub(super) type Lookup = [u8; 16];

pub(super) fn lookup(entry: impl Fn(usize) -> usize) -> Lookup {
    std::array::from_fn(|index| entry(index) as u8)
}

#[inline(always)]
pub(super) fn look_up<S: Simd>(table: &Lookup, index: Lanes<S>) -> Lanes<S> {
    Lanes::block_splat(u8x16::load_array_ref(index.simd, table)).swizzle_dyn_within_blocks(index)
}

/// All ones in the lanes where two sets share no card.
#[inline(always)]
pub(super) fn apart<S: Simd>(one: Lanes<S>, other: Lanes<S>) -> Lanes<S> {
    (one & other).simd_eq(0).to_vector().bitcast()
}

/// Four xoshiro256++ generators side by side.
pub(super) struct Generators<S: Simd>([u64x4<S>; 4]);

impl<S: Simd> Generators<S> {
    #[inline(always)]
    pub fn new(simd: S, rng: &mut Rng) -> Self {
        let words: [[u64; 4]; 4] = std::array::from_fn(|_| std::array::from_fn(|_| rng.next_u64()));
        let load = |word| u64x4::load_array(simd, words[word]);
        Self([load(0), load(1), load(2), load(3)])
    }

    #[inline(always)]
    fn next(&mut self) -> u16x16<S> {
        let [a, b, c, d] = self.0;
        let sum = a + d;
        let (c, d) = (c ^ a, d ^ b);
        self.0 = [a ^ d, b ^ c, c ^ (b << 17), d << 45 | d >> 19];
        ((sum << 23 | sum >> 41) + a).bitcast()
    }
}

/// Takes a digit below `base` from each lane's bits, as `chance::take_below` does.
#[inline(always)]
fn take_digit<S: Simd>(bits: &mut [u16x16<S>; 2], base: u16) -> Lanes<S> {
    let mut digits = *bits;
    for (digits, bits) in digits.iter_mut().zip(bits) {
        let mut lanes = bits.to_array();
        for lane in &mut lanes {
            *lane = ((u32::from(*lane) * u32::from(base)) >> 16) as u16;
        }
        *digits = u16x16::load_array(bits.simd, lanes);
        *bits *= base;
    }
    (digits[0] | digits[1] << 8).bitcast()
}

/// Makes a plan from three digits: 14 × 15 × 12 = 2,520.
///
/// A plan gives each card a round of two bits, kept as two sets of cards, `x` and `y`. The second
/// digit pairs up the cards above the lowest two. The first picks the lowest card's partner. What is
/// left picks one of the 24 orders of the rounds, which are the invertible affine maps of two bits.
pub(super) struct Dealer {
    pairing: [Lookup; 2],
    partner: Lookup,
    /// For each of the two new bits: whether it takes `x`, whether it takes `y`, and whether it is flipped.
    order: [[Lookup; 3]; 2],
}

impl Dealer {
    pub fn new() -> Self {
        let pairings = crate::Hand::new(2..8).expect("six places").pairings();
        let set = |pairing: usize, round: usize| {
            pairings[pairing % 15].pairs()[round].cards().map(|place| 1 << place).iter().sum::<usize>()
        };
        let maps = [[1, 2], [2, 1], [1, 3], [3, 1], [2, 3], [3, 2]];
        let order = |bit: usize| {
            let takes = |old: usize| lookup(|digit| 255 * (maps[digit % 6][bit] >> old & 1));
            [takes(0), takes(1), lookup(|digit| 255 * (digit / [7, 6][bit] % 2))]
        };
        Self {
            pairing: [0, 1].map(|bit| lookup(|digit| set(digit, bit) | set(digit, 2))),
            partner: lookup(|digit| 2 << (digit % 7)),
            order: [order(0), order(1)],
        }
    }

    /// A uniformly random plan in each lane, as a pair for each round.
    #[inline(always)]
    pub fn deal<S: Simd>(&self, generators: &mut Generators<S>) -> [Lanes<S>; 4] {
        loop {
            let mut bits = [generators.next(), generators.next()];
            let digits = [take_digit(&mut bits, 14), take_digit(&mut bits, 15), take_digit(&mut bits, 12)];
            // 65,536 is 26 × 2,520 + 16. Redrawing those 16 makes every plan equally likely (Lemire).
            if !bits[0].min(bits[1]).simd_lt(16).any_true() {
                return self.plan(digits);
            }
        }
    }

    #[inline(always)]
    fn plan<S: Simd>(&self, [first, second, third]: [Lanes<S>; 3]) -> [Lanes<S>; 4] {
        // The lowest card's partner trades places with the second card, whose bits are both 0.
        let partner = look_up(&self.partner, first);
        let (x, y) = (look_up(&self.pairing[0], second), look_up(&self.pairing[1], second));
        let (x, y) = (x ^ ((partner ^ 2) & !apart(x, partner)), y ^ ((partner ^ 2) & !apart(y, partner)));
        let [new_x, new_y] = &self.order;
        let (x, y) = (
            (x & look_up(&new_x[0], third)) ^ (y & look_up(&new_x[1], third)) ^ look_up(&new_x[2], first),
            (x & look_up(&new_y[0], third)) ^ (y & look_up(&new_y[1], third)) ^ look_up(&new_y[2], third),
        );
        [x & y, x & !y, y & !x, !(x | y)]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use fearless_simd::{Level, dispatch};
    use rand::SeedableRng;

    use super::*;
    use crate::chance::stream;

    #[test]
    fn the_digits_make_every_plan_once() {
        let dealer = Dealer::new();
        let mut plans = HashSet::new();
        for digits in itertools::iproduct!(0..14, 0..15, 0..12) {
            let plan = dispatch!(Level::new(), simd => {
                dealer.plan(<[u8; 3]>::from(digits).map(|digit| Lanes::splat(simd, digit))).map(|pair| pair[0])
            });
            assert!(plan.iter().all(|pair| pair.count_ones() == 2));
            assert_eq!(plan.iter().fold(0, |cards, pair| cards | pair), 255);
            plans.insert(plan);
        }
        assert_eq!(plans.len(), 2520);
    }

    #[test]
    fn accepted_bits_give_all_digits_equally_often() {
        let mut counts = std::collections::HashMap::new();
        for draw in 0..=u16::MAX {
            dispatch!(Level::new(), simd => {
                let mut bits = [u16x16::splat(simd, draw); 2];
                let digits = [14, 15, 12].map(|base| take_digit(&mut bits, base)[1]);
                *counts.entry(digits).or_insert(0) += u32::from(bits[0][0] >= 16);
            });
        }
        assert_eq!(counts.len(), 2520);
        assert!(counts.values().all(|&count| count == 26));
    }

    #[test]
    fn each_generator_is_xoshiro() {
        dispatch!(Level::new(), simd => {
            let mut generators = Generators::new(simd, &mut stream(7, &[]));
            let state: Vec<u8> = generators.0.iter().flat_map(|word| word[2].to_le_bytes()).collect();
            let mut plain = Rng::from_seed(state.try_into().unwrap());
            for _ in 0..100 {
                assert_eq!(generators.next().bitcast::<u64x4<_>>()[2], plain.next_u64());
            }
        });
    }
}
