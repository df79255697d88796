//! What happens to each card and pair in a round of random play.
//!
//! In any round of a random deal, each seat's pair is any of the deck's, all as likely. So one round stands for all.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use serde::Serialize;

use super::figure::{Figure, Mean};
use crate::chance::stream;
use crate::combinatorics::{seatings, unordered_tables};
use crate::game::{Division, Pair, Round, Rules, Step};

/// Every set of pairs is scored up to this many; beyond it, `SAMPLES` random tables are.
const MAX_TABLES: u128 = 20_000_000;
const SAMPLES: u64 = 2_000_000;

/// What becomes of a card, or of at least one card of a pair.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Fate {
    /// Mean points scored.
    pub points: Figure,
    pub cancelled: Figure,
    pub divides: Figure,
    pub divided: Figure,
    /// It scores just its face value.
    pub intact: Figure,
}

pub struct Rounds {
    /// By the deck's cards and pairs, ascending.
    pub cards: Vec<Fate>,
    pub pairs: Vec<Fate>,
    /// Parts of all cards laid.
    pub cancelled: Figure,
    pub cancelled_or_divided: Figure,
    /// Parts of all pairs laid: those that score nothing, and those whose points include a quotient.
    pub blank: Figure,
    pub quotient: Figure,
}

/// A [`Fate`] in one round.
#[derive(Clone, Copy)]
struct Happened {
    points: u8,
    cancelled: bool,
    divides: bool,
    divided: bool,
    intact: bool,
}

impl Happened {
    /// To the lower card of a seat's pair at `side` 0, or the higher at 1.
    fn to_card(rules: &Rules, round: &Round, seat: usize, side: usize) -> Self {
        let card = round.table[seat].cards()[side];
        let worth = round.worth[seat][side];
        let became_one = round.steps.contains(&Step::BecomesOne { seat, card });
        let divided = worth != card && !became_one && !round.is_repeated(card);
        let points = if round.steps.contains(&Step::Forfeit { seat }) { 0 } else { worth };
        Self {
            points,
            cancelled: worth == 0,
            // Under `coprime`, cards divide each other.
            divides: became_one || (divided && rules.division() == Division::Coprime),
            divided,
            intact: points == card,
        }
    }

    fn to_pair(low: Self, high: Self) -> Self {
        Self {
            points: low.points + high.points,
            cancelled: low.cancelled || high.cancelled,
            divides: low.divides || high.divides,
            divided: low.divided || high.divided,
            intact: low.intact && high.intact,
        }
    }
}

/// A [`Fate`] while it is being counted.
#[derive(Clone, Copy, Default)]
struct FateMeans {
    points: Mean,
    cancelled: Mean,
    divides: Mean,
    divided: Mean,
    intact: Mean,
}

impl FateMeans {
    fn add(&mut self, happened: Happened, weight: u64) {
        self.points.add(happened.points, weight);
        self.cancelled.add(happened.cancelled, weight);
        self.divides.add(happened.divides, weight);
        self.divided.add(happened.divided, weight);
        self.intact.add(happened.intact, weight);
    }

    fn merged(self, other: Self) -> Self {
        Self {
            points: self.points.merged(other.points),
            cancelled: self.cancelled.merged(other.cancelled),
            divides: self.divides.merged(other.divides),
            divided: self.divided.merged(other.divided),
            intact: self.intact.merged(other.intact),
        }
    }

    fn fate(self, exact: bool) -> Fate {
        Fate {
            points: self.points.figure(exact),
            cancelled: self.cancelled.figure(exact),
            divides: self.divides.figure(exact),
            divided: self.divided.figure(exact),
            intact: self.intact.figure(exact),
        }
    }
}

/// [`Rounds`] while they are being counted. The last four are means over pairs laid.
struct Counts {
    cards: Vec<FateMeans>,
    pairs: Vec<FateMeans>,
    cards_cancelled: Mean,
    cards_touched: Mean,
    blank: Mean,
    quotient: Mean,
}

impl Counts {
    fn new(deck: &Deck) -> Self {
        Self {
            cards: vec![FateMeans::default(); deck.cards.len()],
            pairs: vec![FateMeans::default(); deck.pairs.len()],
            cards_cancelled: Mean::default(),
            cards_touched: Mean::default(),
            blank: Mean::default(),
            quotient: Mean::default(),
        }
    }

    fn add(&mut self, deck: &Deck, round: &Round, seat: usize, weight: u64) {
        let pair = round.table[seat];
        let [low, high] = [0, 1].map(|side| Happened::to_card(&deck.rules, round, seat, side));
        for (card, happened) in pair.cards().into_iter().zip([low, high]) {
            self.cards[deck.cards.binary_search(&card).expect("a card of the deck")].add(happened, weight);
        }
        let both = Happened::to_pair(low, high);
        self.pairs[deck.pairs.binary_search(&pair).expect("a pair of the deck")].add(both, weight);

        let cancelled = u8::from(low.cancelled) + u8::from(high.cancelled);
        let divided = u8::from(low.divided) + u8::from(high.divided);
        self.cards_cancelled.add(cancelled, weight);
        self.cards_touched.add(cancelled + divided, weight);
        self.blank.add(both.points == 0, weight);
        self.quotient.add(both.divided && !deck.rules.forfeit(), weight);
    }

    fn merged(self, other: Self) -> Self {
        let each =
            |one: Vec<FateMeans>, other| one.into_iter().zip(other).map(|(a, b)| a.merged(b)).collect();
        Self {
            cards: each(self.cards, other.cards),
            pairs: each(self.pairs, other.pairs),
            cards_cancelled: self.cards_cancelled.merged(other.cards_cancelled),
            cards_touched: self.cards_touched.merged(other.cards_touched),
            blank: self.blank.merged(other.blank),
            quotient: self.quotient.merged(other.quotient),
        }
    }

    fn rounds(self, exact: bool) -> Rounds {
        let fates = |means: Vec<FateMeans>| means.into_iter().map(|means| means.fate(exact)).collect();
        let per_card = |per_pair: Mean| {
            let Figure { value, margin } = per_pair.figure(exact);
            Figure { value: value / 2.0, margin: margin / 2.0 }
        };
        Rounds {
            cards: fates(self.cards),
            pairs: fates(self.pairs),
            cancelled: per_card(self.cards_cancelled),
            cancelled_or_divided: per_card(self.cards_touched),
            blank: self.blank.figure(exact),
            quotient: self.quotient.figure(exact),
        }
    }
}

/// The rules with their cards and pairs, ascending. The work is split by the place of one of the pairs, `first`.
struct Deck {
    rules: Rules,
    cards: Vec<u8>,
    pairs: Vec<Pair>,
}

impl Deck {
    /// Every table whose lowest pair is `first`. Seats are interchangeable, so each set of pairs is scored once.
    fn count_all(&self, first: usize, players: usize) -> Counts {
        let mut counts = Counts::new(self);
        for mut table in self.pairs[first..].iter().copied().combinations_with_replacement(players - 1) {
            table.insert(0, self.pairs[first]);
            let round = self.rules.score(&table).expect("pairs of the deck");
            let weight = seatings(&table);
            for seat in 0..players {
                counts.add(self, &round, seat, weight);
            }
        }
        counts
    }

    /// Random tables at which the first seat lays `first`.
    fn count_sample(&self, first: usize, players: usize, seed: u64) -> Counts {
        let rng = &mut stream(seed, &[first as u64]);
        let mut counts = Counts::new(self);
        let mut table = vec![self.pairs[first]; players];
        for _ in 0..SAMPLES / self.pairs.len() as u64 {
            table[1..].fill_with(|| *self.pairs.choose(rng).expect("some pairs"));
            counts.add(self, &self.rules.score(&table).expect("pairs of the deck"), 0, 1);
        }
        counts
    }
}

pub fn rounds(rules: &Rules, players: usize, seed: u64) -> Rounds {
    let deck = Deck { rules: *rules, cards: rules.cards().cards().collect(), pairs: rules.cards().pairs() };
    let exact = unordered_tables(deck.pairs.len(), players) <= MAX_TABLES;
    let count =
        |first| if exact { deck.count_all(first, players) } else { deck.count_sample(first, players, seed) };
    // The pieces differ greatly in size, so each is a job of its own.
    let pieces = (0..deck.pairs.len()).into_par_iter().with_max_len(1).map(count);
    pieces.reduce(|| Counts::new(&deck), Counts::merged).rounds(exact)
}
