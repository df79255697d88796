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

/// Five means for each card, five for each pair, and then the four overall.
struct Counts(Vec<Mean>);

impl Counts {
    fn add(&mut self, rules: &Rules, pairs: &[Pair], round: &Round, seat: usize, weight: u64) {
        let forfeits = round.steps.contains(&Step::Forfeit { seat });
        let [low, high] = [0, 1].map(|side| {
            let (card, worth) = (round.table[seat].cards()[side], round.worth[seat][side]);
            let is_one = round.steps.contains(&Step::BecomesOne { seat, card });
            let divided = worth > 0 && worth != card && !is_one;
            // Under `coprime`, cards divide each other.
            let divides = is_one || (divided && rules.division() == Division::Coprime);
            let points = if forfeits { 0 } else { worth };
            let fate = [points, (worth == 0).into(), divides.into(), divided.into(), (points == card).into()];
            self.add_at(5 * rules.cards().cards().take_while(|&other| other < card).count(), &fate, weight);
            fate
        });
        let place =
            rules.cards().len() + pairs.binary_search(&round.table[seat]).expect("a pair of the deck");
        self.add_at(
            5 * place,
            &[low[0] + high[0], low[1] | high[1], low[2] | high[2], low[3] | high[3], low[4] & high[4]],
            weight,
        );
        let (cancelled, divided) = (low[1] + high[1], low[3] + high[3]);
        self.add_at(
            self.0.len() - 4,
            &[
                cancelled,
                cancelled + divided,
                (round.points[seat] == 0).into(),
                (divided > 0 && !forfeits).into(),
            ],
            weight,
        );
    }

    fn add_at(&mut self, place: usize, values: &[u8], weight: u64) {
        self.0[place..].iter_mut().zip(values).for_each(|(mean, &value)| mean.add(value, weight));
    }
}

pub fn rounds(rules: &Rules, players: usize, seed: u64) -> Rounds {
    let pairs = rules.cards().pairs();
    let blank = || Counts(vec![Mean::default(); 5 * (rules.cards().len() + pairs.len()) + 4]);
    let exact = unordered_tables(pairs.len(), players) <= MAX_TABLES;
    let score = |table: &[Pair]| rules.score(table).expect("pairs of the deck");
    let count = |first: usize| {
        let mut counts = blank();
        if exact {
            // Seats are interchangeable, so each set of pairs is scored once, weighted by its seatings.

            for mut table in pairs[first..].iter().copied().combinations_with_replacement(players - 1) {
                table.insert(0, pairs[first]);
                let seatings = seatings(&table);
                let round = score(&table);
                (0..players).for_each(|seat| counts.add(rules, &pairs, &round, seat, seatings));
            }
        } else {
            let rng = &mut stream(seed, &[first as u64]);
            for _ in 0..SAMPLES / pairs.len() as u64 {
                let others =
                    std::iter::repeat_with(|| *pairs.choose(rng).expect("some pairs")).take(players - 1);
                counts.add(
                    rules,
                    &pairs,
                    &score(&[pairs[first]].into_iter().chain(others).collect_vec()),
                    0,
                    1,
                );
            }
        }
        counts
    };
    let merge = |one: Counts, other: Counts| {
        Counts(one.0.into_iter().zip(other.0).map(|(a, b)| a.merged(b)).collect())
    };
    let mut figures = (0..pairs.len())
        .into_par_iter()
        .with_max_len(1)
        .map(count)
        .reduce(blank, merge)
        .0
        .into_iter()
        .map(|mean| mean.figure(exact));

    let mut fates = |count: usize| {
        let fates = figures.by_ref().take(5 * count).tuples();
        fates
            .map(|(points, cancelled, divides, divided, intact)| Fate {
                points,
                cancelled,
                divides,
                divided,
                intact,
            })
            .collect()
    };
    let (cards, pairs) = (fates(rules.cards().len()), fates(pairs.len()));
    let (cancelled, touched, blank, quotient) = figures.collect_tuple().expect("the four overall");
    let per_card = |per_pair: Figure| Figure { value: per_pair.value / 2.0, margin: per_pair.margin / 2.0 };
    Rounds {
        cards,
        pairs,
        cancelled: per_card(cancelled),
        cancelled_or_divided: per_card(touched),
        blank,
        quotient,
    }
}
