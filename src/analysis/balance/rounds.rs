//! What happens to each card and pair in a round of random play.
//!
//! In any round of a random deal, each seat's pair is any of the deck's, all as likely. So one round stands for all.
//! A pair's fate follows from the copies of its own cards and the other seats' survivors, so tables are counted
//! by those.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use itertools::Itertools;
use serde::Serialize;

use super::counting::tables_by_survivors;
use super::divisions::rounds_with_division;
use super::figure::{Figure, Mean};
use crate::game::{Division, Laid, Pair, Rules, Step};
use crate::parallel;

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

#[cfg_attr(not(feature = "report"), allow(dead_code, reason = "the report reads the rest"))]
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
    /// The part of all rounds.
    pub with_division: Figure,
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
    /// To one of the first seat's cards, at the end of a round with these steps.
    fn to_card(rules: &Rules, Laid { card, worth, divided, .. }: Laid, steps: &[Step]) -> Self {
        let became_one = steps.contains(&Step::BecomesOne { seat: 0, card });
        let points = if steps.contains(&Step::Forfeit { seat: 0 }) { 0 } else { worth };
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

    fn fate(self) -> Fate {
        Fate {
            points: self.points.exact(),
            cancelled: self.cancelled.exact(),
            divides: self.divides.exact(),
            divided: self.divided.exact(),
            intact: self.intact.exact(),
        }
    }
}

/// What becomes of one pair, over all that the other seats can lay.
#[derive(Clone, Copy, Default)]
struct PairMeans {
    cards: [FateMeans; 2],
    both: FateMeans,
    blank: Mean,
}

/// The other seats' tables: by the copies of each of the first seat's cards, and then by their other survivors.
type TablesByCopies = BTreeMap<[u8; 2], Vec<u64>>;

fn tables_by_copies(cards: usize, players: usize) -> TablesByCopies {
    let mut all = TablesByCopies::new();
    // Each other seat lays neither of the two cards, one of them, or both.
    for shared in repeat_n([[0, 0], [0, 1], [1, 0], [1, 1]], players - 1).multi_cartesian_product() {
        let copies = [0, 1].map(|side| 1 + shared.iter().map(|laid| laid[side]).sum::<u8>());
        let other_cards = shared.iter().map(|[low, high]| usize::from(2 - low - high));
        add_to(all.entry(copies).or_default(), &tables_by_survivors(cards - 2, other_cards));
    }
    all
}

fn add_to(sums: &mut Vec<u64>, counts: &[u64]) {
    sums.resize(counts.len(), 0);
    sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
}

/// What The Same leaves a card worth, or `None` if it survives.
type Repeated = Option<u8>;

fn happened(rules: &Rules, pair: Pair, repeated: [Repeated; 2], others: &[u8]) -> [Happened; 2] {
    let own = pair.cards().into_iter().zip(repeated);
    let surviving = own.clone().filter(|(_, worth)| worth.is_none()).map(|(card, _)| Laid::new(0, card));
    // Who holds the other survivors makes no difference to the first seat.
    let mut left = surviving.chain(others.iter().map(|&card| Laid::new(1, card))).collect_vec();
    let mut steps = Vec::new();
    rules.divide(&mut left, &mut steps);
    left.extend(own.filter_map(|(card, worth)| Some(Laid { worth: worth?, ..Laid::new(0, card) })));
    rules.add_up(&left, 0, &mut steps);
    pair.cards().map(|card| {
        let laid = left.iter().find(|laid| laid.card == card).expect("it was put there");
        Happened::to_card(rules, *laid, &steps)
    })
}

fn pair_means(rules: &Rules, pair: Pair, by_copies: &TablesByCopies) -> PairMeans {
    let mut by_worth = BTreeMap::<[Repeated; 2], Vec<u64>>::new();
    for (copies, tables) in by_copies {
        let worth =
            |side: usize| (copies[side] > 1).then(|| rules.same().worth(pair.cards()[side], copies[side]));
        add_to(by_worth.entry([0, 1].map(worth)).or_default(), tables);
    }
    let mut means = PairMeans::default();
    for others in rules.cards().cards().filter(|card| !pair.cards().contains(card)).powerset() {
        for (&repeated, tables) in by_worth.iter().filter(|(_, tables)| tables[others.len()] > 0) {
            let tables = tables[others.len()];
            let [low, high] = happened(rules, pair, repeated, &others);
            let both = Happened::to_pair(low, high);
            means.cards[0].add(low, tables);
            means.cards[1].add(high, tables);
            means.both.add(both, tables);
            means.blank.add(both.points == 0, tables);
        }
    }
    means
}

/// Every figure is exact.
pub fn rounds(rules: &Rules, players: usize) -> Rounds {
    let pairs = rules.cards().pairs();
    let by_copies = tables_by_copies(rules.cards().len(), players);
    let by_pair = parallel::map(&pairs, |&pair| pair_means(rules, pair, &by_copies));

    let mut by_card = BTreeMap::<u8, FateMeans>::new();
    let (mut any_card, mut any_pair, mut blank) =
        (FateMeans::default(), FateMeans::default(), Mean::default());
    for (pair, means) in pairs.iter().zip(&by_pair) {
        for (card, means) in pair.cards().into_iter().zip(means.cards) {
            let sums = by_card.entry(card).or_default();
            *sums = sums.merged(means);
            any_card = any_card.merged(means);
        }
        any_pair = any_pair.merged(means.both);
        blank = blank.merged(means.blank);
    }
    let any_card = any_card.fate();
    Rounds {
        cards: by_card.into_values().map(FateMeans::fate).collect(),
        pairs: by_pair.iter().map(|means| means.both.fate()).collect(),
        cancelled: any_card.cancelled,
        // No card is both.
        cancelled_or_divided: Figure::exact(any_card.cancelled.value + any_card.divided.value),
        blank: blank.exact(),
        quotient: if rules.forfeit() { Figure::exact(0.0) } else { any_pair.divided.exact() },
        with_division: Figure::exact(rounds_with_division(rules, players)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::stream;
    use crate::game::Round;
    use crate::testing::random_rules;

    #[test]
    fn the_counts_agree_with_scoring_every_table() {
        let rng = &mut stream(3, &[]);
        for (players, most_cards) in [(2, 12), (3, 8), (4, 6), (5, 4), (6, 4)].repeat(12) {
            let rules = random_rules(rng, 4..=most_cards);
            let tables = repeat_n(rules.cards().pairs(), players).multi_cartesian_product();
            let all = tables.map(|table| rules.score(&table).unwrap()).collect_vec();
            let agree = |figure: Figure, rounds: &[Round], value: &dyn Fn(&Round) -> u8| {
                let mean =
                    rounds.iter().map(|round| f64::from(value(round))).sum::<f64>() / rounds.len() as f64;
                assert!((figure.value - mean).abs() < 1e-12, "{rules:?} {players}: {figure:?} {mean}");
            };
            let counted = rounds(&rules, players);
            agree(counted.with_division, &all, &|round| round.has_division().into());
            agree(counted.blank, &all, &|round| (round.points[0] == 0).into());
            let is_divided = |step: &Step| matches!(step, Step::Divided { seat: 0, .. });
            for (fate, with_pair) in counted.pairs.iter().zip(all.chunk_by(|a, b| a.table[0] == b.table[0])) {
                agree(fate.points, with_pair, &|round| round.points[0]);
                agree(fate.cancelled, with_pair, &|round| round.worth[0].contains(&0).into());
                agree(fate.divided, with_pair, &|round| round.steps.iter().any(is_divided).into());
            }
        }
    }
}
