//! The rules of a round as look-up tables, for code that scores millions of them.
//!
//! Under every division, a seat's points follow from its own pair and the set of values that
//! survive The Same: who holds the other survivors makes no difference to it. Under `split`, its repeated
//! cards then add what their numbers of copies leave them.

use super::round::Laid;
use super::{Division, Hand, MAX_PLAYERS, Pair, Points, Rules, Same, TieBreak};
use crate::limits::MAX_DECK;

/// A pair's place among the deck's pairs, ascending.
pub(crate) type PairId = u8;

/// A set of cards, with a bit for each place in the deck.
pub(crate) type Slots = u16;

/// Whether a hand's deal is over: it is empty, or holds only the spare card.
#[inline(always)]
pub(crate) fn is_spent(hand: Slots) -> bool {
    hand & hand.wrapping_sub(1) == 0
}

pub(crate) struct Lookup {
    pub rules: Rules,
    pairs: Vec<Pair>,
    /// As long as any `PairId` can reach, which spares the hot loops a bounds check.
    slots: [Slots; 256],
    places: [[u8; 2]; 256],
    /// By survivors, then own pair.
    points: Vec<u8>,
    /// By place, then by number of copies: what a repeated card is worth. Padded like `slots`.
    repeated: [[u8; 8]; 16],
    /// Both seats' points at a table of two. Only this table knows `legacy`, where seats differ.
    duels: Vec<[u8; 2]>,
    /// By set of cards.
    hands: Vec<HandFacts>,
    /// By size: how many hands there are.
    hand_counts: [usize; MAX_DECK + 1],
}

pub(crate) struct HandFacts {
    /// The pairs that it can lay, ascending.
    pub pairs: Box<[PairId]>,
    /// Its place among the hands of its size.
    pub rank: usize,
    /// The most that it can score in all.
    pub sum: i32,
    /// The most that it can score in one round.
    pub best_pair: u16,
}

impl Lookup {
    pub fn new(rules: &Rules) -> Self {
        // A new key or division goes here once a seat's points are known to follow from its pair and the survivors,
        // and the result from the `Standing`.
        let Rules {
            cards: _,
            same,
            division,
            protect_partner: _,
            forfeit: _,
            target: _,
            tie_break: _,
            legacy: _,
        } = *rules;
        let (Division::Smallest | Division::Coprime | Division::None) = division;

        let pairs = rules.cards.pairs();
        let duel = |one, other| rules.score(&[one, other]).map(|round| [round.points[0], round.points[1]]);
        let duels = itertools::iproduct!(&pairs, &pairs)
            .map(|(&one, &other)| duel(one, other).expect("the deck's pairs"));
        let mut lookup = Self {
            rules: *rules,
            duels: duels.collect(),
            pairs,
            slots: [0; 256],
            places: [[0; 2]; 256],
            points: Vec::new(),
            repeated: [[0; 8]; 16],
            hands: Vec::new(),
            hand_counts: [0; MAX_DECK + 1],
        };
        for id in 0..lookup.pairs.len() {
            let slots = lookup.slots_of(Hand::new(lookup.pairs[id].cards()).expect("a pair's cards"));
            lookup.slots[id] = slots;
            lookup.places[id] = [slots.trailing_zeros() as u8, slots.ilog2() as u8];
        }

        let deck: Vec<u8> = rules.cards.cards().collect();
        for (worths, &card) in lookup.repeated.iter_mut().zip(&deck) {
            for (copies, worth) in worths.iter_mut().enumerate().take(MAX_PLAYERS + 1).skip(2) {
                *worth = same.worth(card, copies as u8);
            }
        }
        for hand in 0..=lookup.deck() {
            let cards = deck
                .iter()
                .enumerate()
                .filter(|(place, _)| hand >> place & 1 == 1)
                .map(|(_, &card)| u16::from(card));
            let count = &mut lookup.hand_counts[hand.count_ones() as usize];
            lookup.hands.push(HandFacts {
                pairs: (0..lookup.pairs.len() as PairId)
                    .filter(|&id| lookup.slots[usize::from(id)] & !hand == 0)
                    .collect(),
                rank: *count,
                sum: cards.clone().skip(hand.count_ones() as usize % 2).sum::<u16>().into(),
                best_pair: cards.rev().take(2).sum(),
            });
            *count += 1;
        }
        let (mut left, mut steps) = (Vec::new(), Vec::new());
        for (survivors, id) in itertools::iproduct!(0..=lookup.deck(), 0..lookup.pairs.len()) {
            let own = lookup.slots[id];
            if own & survivors == 0 {
                lookup.points.push(0);
                continue;
            }
            left.clear();
            steps.clear();
            let places = (0..deck.len()).filter(|place| survivors >> place & 1 == 1);
            left.extend(places.map(|place| Laid::new(usize::from(own >> place & 1 == 0), deck[place])));
            rules.divide(&mut left, &mut steps);
            lookup.points.push(rules.add_up(&left, 0, &mut steps));
        }
        lookup
    }

    /// Whether the game is one deal that the highest sum of points wins, whatever the order of its rounds.
    #[inline]
    pub fn rounds_just_add_up(&self) -> bool {
        self.race_target().is_none() && self.rules.tie_break == TieBreak::None
    }

    /// The finish line, if the game is a race.
    #[inline]
    pub fn race_target(&self) -> Option<i32> {
        self.rules.target.map(i32::from)
    }

    /// A full hand.
    pub fn deck(&self) -> Slots {
        (1 << self.rules.cards.len()) - 1
    }

    pub fn pair_count(&self) -> usize {
        self.pairs.len()
    }

    pub fn id(&self, pair: Pair) -> PairId {
        self.pairs.binary_search(&pair).expect("a pair of the deck") as PairId
    }

    pub fn ids(&self, pairs: &[Pair]) -> Vec<PairId> {
        pairs.iter().map(|&pair| self.id(pair)).collect()
    }

    #[inline]
    pub fn slots(&self, id: PairId) -> Slots {
        self.slots[usize::from(id)]
    }

    /// Where a pair's cards are in the deck.
    #[inline]
    pub fn places(&self, id: PairId) -> [usize; 2] {
        self.places[usize::from(id)].map(usize::from)
    }

    pub fn slots_of(&self, hand: Hand) -> Slots {
        self.rules
            .cards
            .cards()
            .enumerate()
            .map(|(place, card)| Slots::from(hand.contains(card)) << place)
            .sum()
    }

    pub fn cards_of(&self, hand: Slots) -> Hand {
        let cards = self.rules.cards.cards().enumerate().filter(|(place, _)| hand >> place & 1 == 1);
        Hand::new(cards.map(|(_, card)| card)).expect("cards of the deck")
    }

    pub fn pair(&self, id: PairId) -> Pair {
        self.pairs[usize::from(id)]
    }

    #[inline]
    pub fn hand(&self, hand: Slots) -> &HandFacts {
        &self.hands[usize::from(hand)]
    }

    /// Every hand of this size, by rank.
    pub fn hands_of(&self, size: usize) -> impl Iterator<Item = Slots> + Clone + use<> {
        (0..=self.deck()).filter(move |hand| hand.count_ones() as usize == size)
    }

    /// How many hands have this one's size.
    pub fn hands_like(&self, hand: Slots) -> usize {
        self.hand_counts[hand.count_ones() as usize]
    }

    #[inline]
    pub fn pairs_in(&self, hand: Slots) -> &[PairId] {
        &self.hand(hand).pairs
    }

    #[inline]
    pub fn duel(&self, one: PairId, other: PairId) -> [u8; 2] {
        self.duels[usize::from(one) * self.pairs.len() + usize::from(other)]
    }

    /// How many more points `one` scores than `other`, at a table of two.
    #[inline]
    pub fn lead(&self, one: PairId, other: PairId) -> i32 {
        let [gain, loss] = self.duel(one, other).map(i32::from);
        gain - loss
    }

    /// Whether [`Self::points_by_pair`] is all that a pair scores.
    #[inline]
    pub fn only_survivors_score(&self) -> bool {
        match self.rules.same {
            Same::Discard => true,
            Same::Split => false,
        }
    }

    /// What each pair's surviving cards score when these values survive. Not for `legacy`.
    #[inline]
    pub fn points_by_pair(&self, survivors: Slots) -> &[u8] {
        &self.points[usize::from(survivors) * self.pairs.len()..][..self.pairs.len()]
    }

    #[inline(always)]
    pub fn score(&self, table: &[PairId]) -> Points {
        let mut points = Points::default();
        if let [one, other] = *table {
            [points[0], points[1]] = self.duel(one, other);
            return points;
        }
        let laid = table.iter().fold(Pile::default(), |pile, &id| pile.with(self.slots(id)));
        if !self.only_survivors_score() {
            return self.score_with_repeats(table, laid.survivors());
        }
        let by_pair = self.points_by_pair(laid.survivors());
        // Gathered in a register: bytes stored one by one would stall the wide load that follows.
        let packed =
            table.iter().rev().fold(0, |packed, &id| packed << 8 | u64::from(by_pair[usize::from(id)]));
        packed.to_le_bytes()
    }

    #[inline(always)]
    fn score_with_repeats(&self, table: &[PairId], survivors: Slots) -> Points {
        // Four bits for each place.
        let mut copies = 0_u64;
        for &id in table {
            let [low, high] = self.places(id);
            copies += 1 << (4 * low % 64) | 1 << (4 * high % 64);
        }
        let worth = |place: usize| self.repeated[place % 16][(copies >> (4 * place % 64)) as usize % 8];
        let by_pair = self.points_by_pair(survivors);
        let mut packed = 0_u64;
        for &id in table.iter().rev() {
            let ([low, high], of_survivors) = (self.places(id), by_pair[usize::from(id)]);
            // A survivor is worth at least 1, unless its player forfeits.
            let forfeits = self.rules.forfeit && self.slots(id) & survivors != 0 && of_survivors == 0;
            let points = if forfeits { 0 } else { of_survivors + worth(low) + worth(high) };
            packed = packed << 8 | u64::from(points);
        }
        packed.to_le_bytes()
    }
}

/// The Same, on sets of cards.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pile {
    once: Slots,
    twice: Slots,
}

impl Pile {
    #[inline]
    pub fn with(self, pair: Slots) -> Self {
        Self { once: self.once | pair, twice: self.twice | self.once & pair }
    }

    #[inline]
    pub fn survivors(self) -> Slots {
        self.once & !self.twice
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::Rng;

    use super::*;
    use crate::chance::{stream, take_below};
    use crate::testing::random_rules;

    fn assert_same_points(lookup: &Lookup, table: &[Pair]) {
        let plain = lookup.rules.score(table).unwrap().points;
        assert_eq!(lookup.score(&lookup.ids(table))[..table.len()], plain, "{table:?} {:?}", lookup.rules);
    }

    #[test]
    fn every_table_of_two_to_four_scores_as_the_plain_rules() {
        for (preset, most) in [("standard", 4), ("forfeit", 4), ("split", 4), ("original", 3), ("legacy", 2)]
        {
            let lookup = Lookup::new(&Rules::preset(preset).unwrap());
            for players in 2..=most {
                for table in std::iter::repeat_n(lookup.pairs.clone(), players).multi_cartesian_product() {
                    assert_same_points(&lookup, &table);
                }
            }
        }
    }

    #[test]
    fn random_tables_under_random_rules_score_as_the_plain_rules() {
        let mut rng = stream(1, &[]);
        for _ in 0..150 {
            let lookup = Lookup::new(&random_rules(&mut rng, 4..=12));
            for players in (2..=6).cycle().take(1500) {
                let mut bits = rng.next_u64();
                let table = (0..players).map(|_| lookup.pairs[take_below(&mut bits, lookup.pair_count())]);
                assert_same_points(&lookup, &table.collect_vec());
            }
        }
    }
}
