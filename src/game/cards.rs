//! Pairs, hands and plans. A card is just its value.

use itertools::Itertools;
use serde::{Deserialize, Serialize, Serializer};

use crate::error::{Error, Result};
use crate::refuse;

pub(crate) const MAX_CARD: u8 = 99;

/// The highest card that record format 1 can hold.
pub(super) const MAX_LOW_CARD: u8 = 20;

/// The two cards that one player lays in a round. In JSON it is `[2,9]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(as = "[u8; 2]"))]
#[serde(try_from = "[u8; 2]")]
pub struct Pair([u8; 2]);

impl Pair {
    /// Two different cards from 1 to 99, in either order.
    pub fn new(one: u8, other: u8) -> Result<Self> {
        Hand::new([one, other])?;
        Ok(Self([one.min(other), one.max(other)]))
    }

    /// The smaller card, then the larger.
    pub fn cards(self) -> [u8; 2] {
        self.0
    }
}

impl TryFrom<[u8; 2]> for Pair {
    type Error = Error;

    fn try_from([one, other]: [u8; 2]) -> Result<Self> {
        Self::new(one, other)
    }
}

/// A set of cards. In JSON it is an ascending list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "Vec<u8>"))]
pub struct Hand(u128);

impl Hand {
    /// Different cards from 1 to 99, in any order.
    pub fn new(cards: impl IntoIterator<Item = u8>) -> Result<Self> {
        let mut hand = Self(0);
        for card in cards {
            if !(1..=MAX_CARD).contains(&card) {
                refuse!("card-out-of-range", card = card);
            }
            if hand.contains(card) {
                refuse!("card-repeated", card = card);
            }
            hand.0 |= 1 << card;
        }
        Ok(hand)
    }

    /// How many cards it holds.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds this card.
    pub fn contains(self, card: u8) -> bool {
        card <= MAX_CARD && self.0 >> card & 1 == 1
    }

    /// Its cards, ascending.
    pub fn cards(self) -> impl Iterator<Item = u8> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let card = left.trailing_zeros() as u8;
            left &= left.checked_sub(1)?;
            Some(card)
        })
    }

    /// Its highest card, or 0 if it has none.
    pub(crate) fn highest(self) -> u8 {
        self.0.checked_ilog2().unwrap_or(0) as u8
    }

    /// Every pair that it can lay, ascending.
    pub fn pairs(self) -> Vec<Pair> {
        self.cards().array_combinations().map(Pair).collect()
    }

    pub(crate) fn without(self, Pair([low, high]): Pair) -> Self {
        Self(self.0 & !(1 << low | 1 << high))
    }

    /// Every way to pair up the cards, each with its pairs ascending. Of an odd number, one card is left out.
    pub(crate) fn pairings(self) -> Vec<Plan> {
        if self.len() % 2 == 1 {
            return self.cards().flat_map(|spare| Self(self.0 ^ 1 << spare).pairings()).sorted().collect();
        }
        if self.is_empty() {
            return vec![Plan(Vec::new())];
        }
        let with_smallest_card = self.pairs().into_iter().take(self.len() - 1);
        with_smallest_card
            .flat_map(|first| {
                let rests = self.without(first).pairings().into_iter();
                rests.map(move |rest| Plan([first].into_iter().chain(rest.0).collect()))
            })
            .collect()
    }
}

impl Serialize for Hand {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cards())
    }
}

/// A hand's pairs in the order that they are laid. [`Rules::parse_plan`](crate::Rules::parse_plan) makes one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Plan(Vec<Pair>);

impl Plan {
    /// Takes the cards two by two.
    pub(crate) fn from_cards(cards: &[u8]) -> Result<Self> {
        cards.iter().tuples().map(|(&one, &other)| Pair::new(one, other)).collect::<Result<_>>().map(Self)
    }

    /// One pair for each round of a deal.
    pub fn pairs(&self) -> &[Pair] {
        &self.0
    }

    /// The same pairs, ascending.
    pub(crate) fn pairing(&self) -> Self {
        Self(self.0.iter().copied().sorted().collect())
    }
}
