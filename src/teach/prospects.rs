//! All that can become of one pair in the next round, as `Rules::score` tells it.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::game::{Lookup, MAX_PLAYERS, Pair, PairId, Pile, Round, Step, View};

/// Tables at which the same values survive The Same and the pair's cards have as many copies, so that it fares alike.
pub(super) struct Case {
    /// One of them, with the pair in the first seat.
    round: Round,
    /// How many there are.
    pub tables: u64,
}

pub(super) struct Prospects {
    pub pair: Pair,
    pub cases: Vec<Case>,
}

/// Ways for the seats so far to lay: one of them, and their number.
#[derive(Clone, Copy)]
struct Ways {
    table: [PairId; MAX_PLAYERS],
    count: u64,
}

impl Prospects {
    pub fn new(lookup: &Lookup, view: View, pair: Pair) -> Self {
        let (hands, own) = (view.game().hands(), lookup.id(pair));
        let alone = Ways { table: [own; MAX_PLAYERS], count: 1 };
        // Six players can lay a billion tables, but those make only thousands of different piles.
        let mut piles = HashMap::from_iter([((Pile::default().with(lookup.slots(own)), [1, 1]), alone)]);
        let others = (0..hands.len()).filter(|&seat| seat != view.seat());
        for (place, seat) in (1..).zip(others) {
            for ((pile, copies), ways) in std::mem::take(&mut piles) {
                for &reply in lookup.pairs_in(lookup.slots_of(hands[seat])) {
                    let mut table = ways.table;
                    table[place] = reply;
                    let laid = lookup.pair(reply).cards();
                    let copies =
                        [0, 1].map(|side| copies[side] + u8::from(laid.contains(&pair.cards()[side])));
                    let grown = piles
                        .entry((pile.with(lookup.slots(reply)), copies))
                        .or_insert(Ways { table, count: 0 });
                    grown.count += ways.count;
                }
            }
        }

        let mut by_survivors = BTreeMap::new();
        for ((pile, copies), ways) in piles {
            by_survivors.entry((pile.survivors(), copies)).or_insert(Ways { count: 0, ..ways }).count +=
                ways.count;
        }
        let cases = by_survivors.into_values().map(|ways| {
            let table: Vec<Pair> = ways.table[..hands.len()].iter().map(|&id| lookup.pair(id)).collect();
            Case { round: lookup.rules.score(&table).expect("pairs of the deck"), tables: ways.count }
        });
        Self { pair, cases: cases.collect() }
    }
}

/// Each `card` is one of the pair's.
impl Case {
    pub fn points(&self) -> u8 {
        self.round.points[0]
    }

    pub fn worth(&self, card: u8) -> u8 {
        let [low, _] = self.round.table[0].cards();
        self.round.worth[0][usize::from(card != low)]
    }

    pub fn is_repeated(&self, card: u8) -> bool {
        self.round.is_repeated(card)
    }

    pub fn is_protected(&self, card: u8) -> bool {
        self.round
            .steps
            .iter()
            .any(|step| matches!(*step, Step::Protected { seat: 0, card: own, .. } if own == card))
    }

    pub fn is_divided(&self, card: u8) -> bool {
        self.round
            .steps
            .iter()
            .any(|step| matches!(*step, Step::Divided { seat: 0, card: own, .. } if own == card))
    }

    /// The others' cards that it divides as S.
    pub fn divided_by(&self, card: u8) -> impl Iterator<Item = u8> {
        let is_s = self.round.steps.contains(&Step::Smallest { seat: 0, card });
        self.round.steps.iter().filter_map(move |step| match *step {
            Step::Divided { seat: 1.., card, .. } if is_s => Some(card),
            _ => None,
        })
    }
}
