//! Deals 32 random plans at once, one to each lane.

use fearless_simd::{prelude::*, u16x16, u64x4};
use rand::Rng as _;

use super::lanes::{Cards, Lanes, Lookup, SetLookup, look_up, lookup, yes_where};
use crate::chance::Rng;

/// The rounds of the smallest plan that is dealt. Larger ones grow from it.
pub(super) const MIN_ROUNDS: usize = 4;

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

    /// A digit below each base in each lane, with all their combinations equally likely.
    #[inline(always)]
    fn digits<const COUNT: usize>(&mut self, bases: [u16; COUNT]) -> [Lanes<S>; COUNT] {
        loop {
            let (digits, is_fair) = take_digits([self.next(), self.next()], bases);
            if is_fair {
                return digits;
            }
        }
    }
}

/// Also says whether every lane's bits may be used. The few that would favour some digits are drawn again (Lemire).
#[inline(always)]
fn take_digits<S: Simd, const COUNT: usize>(
    mut bits: [u16x16<S>; 2],
    bases: [u16; COUNT],
) -> ([Lanes<S>; COUNT], bool) {
    let mut digits = [Lanes::splat(bits[0].simd, 0); COUNT];
    let mut combinations = 1;
    for (digit, base) in digits.iter_mut().zip(bases) {
        *digit = take_digit(&mut bits, base);
        combinations *= u32::from(base);
    }
    let spare = ((1 << 16) % combinations) as u16;
    (digits, !bits[0].min(bits[1]).simd_lt(spare).any_true())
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

/// Makes a plan of eight cards from three digits: 14 × 15 × 12 = 2,520.
///
/// A plan gives each card a round of two bits, kept as two sets of cards, `x` and `y`. The second
/// digit pairs up the cards above the lowest two. The first picks the lowest card's partner. What is
/// left picks one of the 24 orders of the rounds, which are the invertible affine maps of two bits.
pub(super) struct Dealer {
    pairing: [Lookup; 2],
    partner: Lookup,
    /// For each of the two new bits: whether it takes `x`, whether it takes `y`, and whether it is flipped.
    order: [[Lookup; 3]; 2],
    /// The card at a place.
    card: SetLookup,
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
            card: SetLookup::new(|place| 1 << place),
        }
    }

    /// A uniformly random plan in each lane, as a pair for each round.
    #[inline(always)]
    pub fn deal<S: Simd, const ROUNDS: usize, const BYTES: usize>(
        &self,
        generators: &mut Generators<S>,
    ) -> [Cards<S, BYTES>; ROUNDS] {
        let lowest_eight = self.plan_of_eight(generators.digits([14, 15, 12]));
        let mut plan = [Cards::splat(lowest_eight[0].simd, 0); ROUNDS];
        for (pair, cards) in plan.iter_mut().zip(lowest_eight) {
            pair.0[0] = cards;
        }
        for round in MIN_ROUNDS..ROUNDS {
            let cards = 2 * round as u16;
            self.add_round(&mut plan[..=round], generators.digits([cards + 1, cards + 2]));
        }
        plan
    }

    #[inline(always)]
    fn plan_of_eight<S: Simd>(&self, [first, second, third]: [Lanes<S>; 3]) -> [Lanes<S>; 4] {
        // The lowest card's partner trades places with the second card, whose bits are both 0.
        let partner = look_up(&self.partner, first);
        let (x, y) = (look_up(&self.pairing[0], second), look_up(&self.pairing[1], second));
        let x = x ^ ((partner ^ 2) & !yes_where((x & partner).simd_eq(0)));
        let y = y ^ ((partner ^ 2) & !yes_where((y & partner).simd_eq(0)));
        let [new_x, new_y] = &self.order;
        let (x, y) = (
            (x & look_up(&new_x[0], third)) ^ (y & look_up(&new_x[1], third)) ^ look_up(&new_x[2], first),
            (x & look_up(&new_y[0], third)) ^ (y & look_up(&new_y[1], third)) ^ look_up(&new_y[2], third),
        );
        [x & y, x & !y, y & !x, !(x | y)]
    }

    /// Lays the next two cards of the deck in a last round. Each then trades places with the card that its digit picks.
    #[inline(always)]
    fn add_round<S: Simd, const BYTES: usize>(&self, plan: &mut [Cards<S, BYTES>], digits: [Lanes<S>; 2]) {
        let simd = digits[0].simd;
        let (last, earlier) = plan.split_last_mut().expect("a plan has rounds");
        let first_place = 2 * earlier.len();
        *last = Cards::splat(simd, 3 << first_place);
        for (place, digit) in (first_place..).zip(digits) {
            let other = self.card.at(digit);
            let both = other ^ Cards::splat(simd, 1 << place);
            for pair in earlier.iter_mut() {
                *pair ^= both.unless((*pair & other).is_empty());
            }
            *last ^= both.only_if((*last & other).is_empty());
        }
    }
}

/// The rounds of a deal in a uniformly random order in each lane.
#[inline(always)]
pub(super) fn shuffle<S: Simd, const ROUNDS: usize>(generators: &mut Generators<S>) -> [Lanes<S>; ROUNDS] {
    order_from(generators.digits([2, 3, 4, 5]))
}

/// Each round after the first trades places with the one that its digit picks (Fisher and Yates).
#[inline(always)]
fn order_from<S: Simd, const ROUNDS: usize>(digits: [Lanes<S>; 4]) -> [Lanes<S>; ROUNDS] {
    let simd = digits[0].simd;
    let mut order = [Lanes::splat(simd, 0); ROUNDS];
    for round in 1..ROUNDS {
        let new = Lanes::splat(simd, round as u8);
        order[round] = new;
        for earlier in 0..round {
            let picked = digits[round - 1].simd_eq(earlier as u8);
            order[round] = picked.select(order[earlier], order[round]);
            order[earlier] = picked.select(new, order[earlier]);
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use fearless_simd::{Level, dispatch};
    use itertools::Itertools;
    use rand::SeedableRng;

    use super::*;
    use crate::chance::stream;

    #[test]
    fn the_digits_make_every_plan_once() {
        let dealer = Dealer::new();
        let mut plans = HashSet::new();
        for digits in itertools::iproduct!(0..14, 0..15, 0..12) {
            let plan = dispatch!(Level::new(), simd => {
                dealer.plan_of_eight(<[u8; 3]>::from(digits).map(|digit| Lanes::splat(simd, digit))).map(|pair| pair[0])
            });
            assert!(plan.iter().all(|pair| pair.count_ones() == 2));
            assert_eq!(plan.iter().fold(0, |cards, pair| cards | pair), 255);
            plans.insert(plan);
        }
        assert_eq!(plans.len(), 2520);
    }

    #[test]
    fn a_fifth_round_makes_every_plan_of_ten_cards_equally_often() {
        let dealer = Dealer::new();
        let plans = itertools::iproduct!(0..14, 0..15, 0..12, 0..9, 0..10).map(|(a, b, c, d, e)| {
            dispatch!(Level::new(), simd => {
                let lanes = |digit| Lanes::splat(simd, digit);
                let mut plan = [Cards::<_, 2>::splat(simd, 0); 5];
                for (pair, cards) in plan.iter_mut().zip(dealer.plan_of_eight([a, b, c].map(lanes))) {
                    pair.0[0] = cards;
                }
                dealer.add_round(&mut plan, [d, e].map(lanes));
                plan.map(|pair| pair.lane(0))
            })
        });
        let counts = plans.counts();
        assert_eq!(counts.len(), 113_400);
        for (plan, count) in counts {
            assert!(count == 2 && plan.iter().all(|pair| pair.count_ones() == 2));
            assert_eq!(plan.iter().sum::<u16>(), 1023);
        }
    }

    #[test]
    fn the_digits_make_every_order_once() {
        let orders = itertools::iproduct!(0..2, 0..3, 0..4, 0..5).map(|digits| {
            dispatch!(Level::new(), simd => {
                let digits = <[u8; 4]>::from(digits).map(|digit| Lanes::splat(simd, digit));
                order_from::<_, 5>(digits).map(|round| round[0]).to_vec()
            })
        });
        assert!(orders.sorted().eq((0..5).permutations(5)));
    }

    #[test]
    fn accepted_bits_give_all_digits_equally_often() {
        for (bases, combinations) in [([14, 15, 12], 2520), ([9, 10, 1], 90), ([6, 4, 5], 120)] {
            let accepted = (0..=u16::MAX).filter_map(|draw| {
                dispatch!(Level::new(), simd => {
                    let (digits, is_fair) = take_digits([u16x16::splat(simd, draw); 2], bases);
                    is_fair.then_some(digits.map(|digit| digit[1]))
                })
            });
            let counts = accepted.counts();
            assert_eq!(counts.len(), combinations);
            assert!(counts.values().all(|&count| count == 65_536 / combinations));
        }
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
