//! Plays 32 one-deal games of eight cards at once, on the best vector instructions at hand.
//!
//! The same code runs on every instruction set and on none, so the counts are identical everywhere.
//! Each round finds what all eight cards are worth, as one set of cards for each binary digit.
//! A seat lays each card once, so it collects those digits all deal and adds them up at the end.

use fearless_simd::{Level, dispatch, prelude::*};

use super::lanes::{Dealer, Generators, LANES, Lanes, Lookup, apart, look_up, lookup};
use crate::chance::Rng;
use crate::game::{Division, Rules, with_players};
use crate::rating::Tally;

/// Binary digits in the highest card, 20.
const MAX_DIGITS: usize = 5;

/// The tables are indexed by the place of S in the deck, which is 8 when no card is left.
pub(super) struct Kernel {
    dealer: Dealer,
    /// The lowest place in the low and in the high half of a set.
    lowest: [Lookup; 2],
    /// The cards that S divides.
    multiples: Lookup,
    /// By digit: the cards whose value has it.
    values: [u8; MAX_DIGITS],
    /// By digit: the cards in which it flips when S divides them. S itself flips to 1.
    flips: [Lookup; MAX_DIGITS],
    /// All ones if the rule is in force.
    protect_partner: u8,
    forfeit: bool,
}

impl Kernel {
    /// `None` for rules that the kernel does not play.
    pub fn new(rules: &Rules) -> Option<Self> {
        let Rules { cards, division, protect_partner, forfeit, target, legacy } = *rules;
        let s_divides = match division {
            Division::Smallest => true,
            Division::None => false,
            Division::Coprime => return None,
        };
        if cards.len() != 8 || target.is_some() || legacy {
            return None;
        }
        let deck: Vec<usize> = cards.cards().map(usize::from).collect();
        let set = |has: &dyn Fn(usize) -> bool| {
            (0..8).filter(|&place| has(deck[place])).map(|place| 1 << place).sum::<usize>()
        };
        // Any S that divides nothing acts as a 1 does.
        let s = |place: usize| deck.get(place).copied().filter(|_| s_divides).unwrap_or(1);
        Some(Self {
            dealer: Dealer::new(),
            lowest: [0, 4].map(|offset| lookup(|half| (half << offset | 256).trailing_zeros() as usize)),
            multiples: lookup(|place| set(&|card| s(place) > 1 && card > s(place) && card % s(place) == 0)),
            values: std::array::from_fn(|digit| set(&|card| card >> digit & 1 == 1) as u8),
            flips: std::array::from_fn(|digit| {
                lookup(|place| set(&|card| (card ^ (card / s(place))) >> digit & 1 == 1))
            }),
            protect_partner: if protect_partner { 255 } else { 0 },
            forfeit,
        })
    }

    /// How `plan`, a set of cards for each round, does in the first seat.
    pub fn play(&self, level: Level, players: usize, plan: [u8; 4], games: u64, rng: &mut Rng) -> Tally {
        // The usual decks get a copy of the loop without the fifth digit and the forfeit.
        if self.values[4] == 0 && !self.forfeit {
            with_players!(players, N => dispatch!(level, simd => self.play_on::<_, N, 4>(simd, plan, games, rng)))
        } else {
            with_players!(players, N => dispatch!(level, simd => self.play_on::<_, N, 5>(simd, plan, games, rng)))
        }
    }

    #[inline(always)]
    fn play_on<S: Simd, const N: usize, const DIGITS: usize>(
        &self,
        simd: S,
        plan: [u8; 4],
        games: u64,
        rng: &mut Rng,
    ) -> Tally {
        let mut generators = Generators::new(simd, rng);
        let zero = Lanes::splat(simd, 0);
        let mut plans = [[zero; 4]; N];
        for (lanes, pair) in plans[0].iter_mut().zip(plan) {
            *lanes = Lanes::splat(simd, pair);
        }
        let mut tally = Tally::default();
        for batch in 0..games.div_ceil(LANES) {
            for plan in &mut plans[1..] {
                *plan = self.dealer.deal(&mut generators);
            }
            let scores = self.scores::<S, N, DIGITS>(&plans);
            let (mut top, mut winners) = (scores[0], zero + 1);
            for &score in &scores[1..] {
                top = top.max(score);
                winners -= score.simd_eq(scores[0]).to_vector().bitcast::<Lanes<S>>();
            }
            let wanted = (1 << (games - batch * LANES).min(LANES)) - 1;
            let on_top = top.simd_eq(scores[0]).to_bitmask() & wanted;
            for count in 1..=N {
                tally.0[count] +=
                    u64::from((winners.simd_eq(count as u8).to_bitmask() & on_top).count_ones());
            }
        }
        tally.0[0] = games - tally.0.iter().sum::<u64>();
        tally
    }

    /// Each seat's total after a deal.
    #[inline(always)]
    fn scores<S: Simd, const N: usize, const DIGITS: usize>(
        &self,
        plans: &[[Lanes<S>; 4]; N],
    ) -> [Lanes<S>; N] {
        let zero = Lanes::splat(plans[0][0].simd, 0);
        let mut worth = [[zero; DIGITS]; 4];
        let mut divided = [zero; 4];
        for round in 0..4 {
            let (mut once, mut twice) = (zero, zero);
            for plan in plans {
                twice |= once & plan[round];
                once |= plan[round];
            }
            let left = once ^ twice;
            let s = left & (zero - left);
            let place = look_up(&self.lowest[0], left & 15).min(look_up(&self.lowest[1], left >> 4));
            let mut pair_of_s = zero;
            for plan in plans {
                pair_of_s |= plan[round] & !apart(plan[round], s);
            }
            divided[round] = left & look_up(&self.multiples, place) & !(pair_of_s & self.protect_partner);
            let changed = divided[round] | s & !apart(divided[round], divided[round]);
            for (digit, worth) in worth[round].iter_mut().enumerate() {
                *worth = (left & self.values[digit]) ^ (changed & look_up(&self.flips[digit], place));
            }
        }

        let mut scores = [zero; N];
        for (score, plan) in scores.iter_mut().zip(plans) {
            let mut scoring = *plan;
            if DIGITS == MAX_DIGITS && self.forfeit {
                for (pair, divided) in scoring.iter_mut().zip(divided) {
                    *pair &= apart(*pair, divided);
                }
            }
            for digit in (0..DIGITS).rev() {
                let mut cards = zero;
                for round in 0..4 {
                    cards |= scoring[round] & worth[round][digit];
                }
                *score = *score + *score + cards.count_ones();
            }
        }
        scores
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::chance::stream;
    use crate::game::{Pair, Tables};
    use crate::testing::random_rules;

    fn kernels() -> Vec<(Rules, Kernel)> {
        let mut rng = stream(2, &[]);
        let presets = ["standard", "forfeit"].map(|name| Rules::preset(name).unwrap());
        let rules = presets.into_iter().chain(std::iter::repeat_with(|| random_rules(&mut rng, 8..=8)));
        rules.filter_map(|rules| Some((rules, Kernel::new(&rules)?))).take(40).collect()
    }

    #[test]
    fn every_table_of_two_to_four_scores_as_the_plain_rules() {
        for (index, (rules, kernel)) in kernels().into_iter().enumerate() {
            let tables = Tables::new(&rules);
            for players in 2..=if index < 2 { 4 } else { 3 } {
                for table in std::iter::repeat_n(rules.cards().pairs(), players).multi_cartesian_product() {
                    let points = with_players!(players, N => dispatch!(Level::new(), simd => {
                        let plan = |seat: usize| [tables.slots(tables.id(table[seat])) as u8, 0, 0, 0];
                        let plans = std::array::from_fn(|seat| plan(seat).map(|pair| Lanes::splat(simd, pair)));
                        kernel.scores::<_, N, 5>(&plans).map(|score| score[0]).to_vec()
                    }));
                    assert_eq!(points, rules.score(&table).unwrap().points, "{table:?} {rules:?}");
                }
            }
        }
    }

    #[test]
    fn the_tally_is_that_of_the_same_deals_under_the_plain_rules() {
        let own = [0b1000_0001, 0b0100_0010, 0b0000_1100, 0b0011_0000];
        for ((rules, kernel), players) in itertools::iproduct!(&kernels(), 2..=6) {
            let deck = rules.cards().cards().collect_vec();
            let pair =
                |set: u8| Pair::new(deck[set.trailing_zeros() as usize], deck[set.ilog2() as usize]).unwrap();
            let mut expected = Tally::default();
            dispatch!(Level::new(), simd => {
                let mut generators = Generators::new(simd, &mut stream(3, &[]));
                for lanes in [32; 9].into_iter().chain([12]) {
                    let plans = (1..players).map(|_| kernel.dealer.deal(&mut generators)).collect_vec();
                    for lane in 0..lanes {
                        let mut game = crate::Game::new(*rules, players).unwrap();
                        for round in 0..4 {
                            let table = [own[round]].into_iter().chain(plans.iter().map(|plan| plan[round][lane]));
                            game.play(&table.map(pair).collect_vec()).unwrap();
                        }
                        expected.0[if game.winners().contains(&0) { game.winners().len() } else { 0 }] += 1;
                    }
                }
            });
            for level in [Level::new(), Level::baseline(), Level::fallback()] {
                assert_eq!(
                    kernel.play(level, players, own, 300, &mut stream(3, &[])),
                    expected,
                    "{rules:?} {level:?}"
                );
            }
        }
    }
}
