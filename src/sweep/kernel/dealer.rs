//! Deals 32 random plans at once, one to each lane.

use fearless_simd::prelude::*;

use super::batch::{Batch, Batches};
use super::generators::Generators;
use super::lanes::{ByteTable, Cards, Lanes, SetTable, byte_table, bytes_of, look_up, yes_where};

/// Makes a plan of eight cards from three digits: 14 × 15 × 12 = 2,520.
///
/// A plan gives each card a round of two bits, kept as two sets of cards, `x` and `y`. The second
/// digit pairs up the cards above the lowest two. The first picks the lowest card's partner. What is
/// left picks one of the 24 orders of the rounds, which are the invertible affine maps of two bits.
pub(super) struct Dealer {
    pairing: [ByteTable; 2],
    partner: ByteTable,
    /// For each of the two new bits: whether it takes `x`, whether it takes `y`, and whether it is flipped.
    order: [[ByteTable; 3]; 2],
    /// The card at a place.
    card: SetTable,
}

impl Dealer {
    pub fn new() -> Self {
        let pairings = crate::Hand::new(2..8).expect("six places").pairings();
        let set = |pairing: usize, round: usize| {
            pairings[pairing % 15].pairs()[round].cards().map(|place| 1 << place).iter().sum::<usize>()
        };
        let maps = [[1, 2], [2, 1], [1, 3], [3, 1], [2, 3], [3, 2]];
        let order = |bit: usize| {
            let takes = |old: usize| byte_table(&|digit| 255 * (maps[digit % 6][bit] >> old & 1));
            [takes(0), takes(1), byte_table(&|digit| 255 * (digit / [7, 6][bit] % 2))]
        };
        Self {
            pairing: [0, 1].map(|bit| byte_table(&|digit| set(digit, bit) | set(digit, 2))),
            partner: byte_table(&|digit| 2 << (digit % 7)),
            order: [order(0), order(1)],
            card: SetTable::new(&|place| 1 << place),
        }
    }

    /// Gives each opponent a uniformly random plan. In a race, the games that have ended keep the plans they have.
    pub fn deal<S: Simd, const ROUNDS: usize, const BYTES: usize>(
        &self,
        batches: &mut Batches<S>,
        is_race: bool,
    ) {
        batches.each(
            #[inline(always)]
            move |batch, players| {
                for seat in 1..players {
                    let plan = self.plan::<S, ROUNDS, BYTES>(&mut batch.generators);
                    lay(batch, seat, plan, is_race);
                }
            },
        );
    }

    /// Four rounds in one byte are a deck of eight cards, and in two bytes one of nine. Five rounds are one of ten.
    #[inline(always)]
    fn plan<S: Simd, const ROUNDS: usize, const BYTES: usize>(
        &self,
        generators: &mut Generators<S>,
    ) -> [Cards<S, BYTES>; ROUNDS] {
        let lowest_eight = self.plan_of_eight(generators.digits([14, 15, 12]));
        let mut plan = [Cards::none(lowest_eight[0].simd); ROUNDS];
        for round in 0..4 {
            plan[round].0[0] = lowest_eight[round];
        }
        if const { ROUNDS == 5 } {
            let [ninth, tenth] = generators.digits([9, 10]);
            plan[ROUNDS - 1] = self.add_ninth(&mut plan, ninth);
            self.add_tenth(&mut plan, tenth);
        } else if const { BYTES == 2 } {
            self.add_ninth(&mut plan, generators.digits([9])[0]);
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

    /// The ninth card takes the place of the card that the digit picks, which is returned as the one left over.
    #[inline(always)]
    fn add_ninth<S: Simd, const ROUNDS: usize, const BYTES: usize>(
        &self,
        plan: &mut [Cards<S, BYTES>; ROUNDS],
        digit: Lanes<S>,
    ) -> Cards<S, BYTES> {
        let picked: Cards<S, BYTES> = self.card.at(digit);
        let ninth = Lanes::splat(digit.simd, bytes_of(1 << 8)[1]);
        for pair in &mut plan[..4] {
            let kept = pair.0[0] & !picked.0[0];
            pair.0[BYTES - 1] = ninth & !yes_where(kept.simd_eq(pair.0[0]));
            pair.0[0] = kept;
        }
        picked
    }

    /// The tenth card takes the place of the card that the digit picks, which joins the card in the last round.
    #[inline(always)]
    fn add_tenth<S: Simd, const ROUNDS: usize, const BYTES: usize>(
        &self,
        plan: &mut [Cards<S, BYTES>; ROUNDS],
        digit: Lanes<S>,
    ) {
        let picked = self.card.at(digit);
        let tenth = Lanes::splat(digit.simd, bytes_of(1 << 9)[1]);
        for pair in plan.iter_mut() {
            let is_unchanged = (*pair & picked).is_empty();
            *pair = pair.without(picked);
            pair.0[BYTES - 1] |= tenth & !is_unchanged;
        }
        plan[ROUNDS - 1] |= picked;
    }
}

/// Has the first seat lay these pairs in a uniformly random order, as [`Dealer::deal`] does for the others.
pub(super) fn shuffle<S: Simd, const ROUNDS: usize>(
    batches: &mut Batches<S>,
    pairs: &SetTable,
    is_race: bool,
) {
    batches.each(
        #[inline(always)]
        move |batch, _| {
            let order = order_from::<S, ROUNDS>(batch.generators.digits([2, 3, 4, 5]));
            let mut plan = [Cards::<S>::none(order[0].simd); ROUNDS];
            for round in 0..ROUNDS {
                plan[round] = pairs.at(order[round]);
            }
            lay(batch, 0, plan, is_race);
        },
    );
}

#[inline(always)]
fn lay<S: Simd, const ROUNDS: usize, const BYTES: usize>(
    batch: &mut Batch<S>,
    seat: usize,
    plan: [Cards<S, BYTES>; ROUNDS],
    is_race: bool,
) {
    for (table, mut pair) in batch.tables.iter_mut().zip(plan) {
        if is_race {
            pair = pair.only_if(batch.playing) | table.pairs[seat].first().unless(batch.playing);
        }
        table.pairs[seat].set(pair);
    }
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
    use std::collections::{HashMap, HashSet};

    use fearless_simd::{Level, dispatch};
    use itertools::Itertools;

    use super::*;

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

    /// How often each plan of nine or ten cards is made, over all digits. The last digit runs along the lanes.
    #[inline(always)]
    fn count_plans<const ROUNDS: usize>(simd: impl Simd) -> HashMap<[u16; ROUNDS], usize> {
        let (dealer, lanes) = (Dealer::new(), |digit| Lanes::splat(simd, digit));
        let mut plans = Vec::new();
        for (a, b, c, d) in itertools::iproduct!(0..14, 0..15, 0..12, 0..9) {
            let mut plan = [Cards::<_, 2>::none(simd); ROUNDS];
            for (pair, cards) in plan.iter_mut().zip(dealer.plan_of_eight([a, b, c].map(lanes))) {
                pair.0[0] = cards;
            }
            let left_over = dealer.add_ninth(&mut plan, lanes(d));
            if ROUNDS == 5 {
                plan[ROUNDS - 1] = left_over;
                dealer.add_tenth(&mut plan, Lanes::from_fn(simd, |lane| lane as u8 % 10));
            }
            plans.extend((0..if ROUNDS == 5 { 10 } else { 1 }).map(|lane| plan.map(|pair| pair.lane(lane))));
        }
        plans.into_iter().counts()
    }

    #[test]
    fn the_digits_make_every_plan_of_nine_cards_once() {
        let counts = dispatch!(Level::baseline(), simd => count_plans::<4>(simd));
        assert_eq!(counts.len(), 22_680);
        for (plan, count) in counts {
            assert!(count == 1 && plan.iter().all(|pair| pair.count_ones() == 2 && *pair < 1 << 9));
            assert_eq!(plan.iter().fold(0, |cards, pair| cards | pair).count_ones(), 8);
        }
    }

    #[test]
    fn a_fifth_round_makes_every_plan_of_ten_cards_equally_often() {
        let counts = dispatch!(Level::baseline(), simd => count_plans::<5>(simd));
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
}
