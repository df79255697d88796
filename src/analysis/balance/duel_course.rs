//! Exact ties, comebacks and early results, for two random players in one deal.
//!
//! Once it is fixed which cards each seat keeps for the late rounds, the early and the late leads are independent.

use itertools::Itertools;
use rayon::prelude::*;

use crate::game::{Lookup, PairId, Slots};

/// How many ways of playing two hands out give the first one each lead.
struct LeadCounts {
    lowest: i32,
    ways: Vec<u32>,
}

impl LeadCounts {
    fn each(&self) -> impl Iterator<Item = (i32, u64)> {
        (self.lowest..)
            .zip(&self.ways)
            .filter(|&(_, &ways)| ways > 0)
            .map(|(lead, &ways)| (lead, ways.into()))
    }

    fn total(&self) -> u64 {
        self.each().map(|(_, ways)| ways).sum()
    }

    /// All the ways of these parts, each moved by a lead of its own.
    fn merged<'a>(parts: impl Iterator<Item = (i32, &'a Self)> + Clone) -> Self {
        let (lowest, end) = parts.clone().fold((i32::MAX, i32::MIN), |(lowest, end), (lead, part)| {
            (lowest.min(lead + part.lowest), end.max(lead + part.lowest + part.ways.len() as i32))
        });
        let mut ways = vec![0; (end - lowest) as usize];
        for (lead, part) in parts {
            let moved = &mut ways[(lead + part.lowest - lowest) as usize..];
            moved.iter_mut().zip(&part.ways).for_each(|(sum, ways)| *sum += ways);
        }
        Self { lowest, ways }
    }
}

/// The leads of `own` against every hand of its size, by that hand's rank.
fn leads(lookup: &Lookup, own: Slots) -> Vec<LeadCounts> {
    if own == 0 {
        return vec![LeadCounts { lowest: 0, ways: vec![1] }];
    }
    // The order of the rounds changes no lead, so the lowest card may as well go first.
    let openings = lookup.pairs_in(own)[..own.count_ones() as usize - 1].iter();
    let openings: Vec<(PairId, _)> =
        openings.map(|&pair| (pair, leads(lookup, own ^ lookup.slots(pair)))).collect();
    let against = |other: Slots| {
        LeadCounts::merged(itertools::iproduct!(&openings, lookup.pairs_in(other)).map(
            |((pair, rest), &reply)| {
                (lookup.lead(*pair, reply), &rest[lookup.hand(other ^ lookup.slots(reply)).rank])
            },
        ))
    };
    lookup.hands_of(own.count_ones() as usize).map(against).collect()
}

/// The part of all games that `count` counts, from the early and the late leads of each way to keep `late_cards`.
fn part(lookup: &Lookup, late_cards: usize, count: impl Fn(&LeadCounts, &LeadCounts) -> u64 + Sync) -> f64 {
    let (picked, all) = (lookup.hands_of(late_cards).collect_vec().into_par_iter())
        .map(|own| {
            let (early, late) = (leads(lookup, lookup.deck() ^ own), leads(lookup, own));
            // Taking a hand from the deck turns the order of hands round.
            early.iter().rev().zip(&late).fold((0, 0), |(picked, all), (early, late)| {
                (picked + count(early, late), all + early.total() * late.total())
            })
        })
        .reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    picked as f64 / all as f64
}

/// The games won by a seat that is behind after `rounds` rounds.
pub fn comebacks(lookup: &Lookup, rounds: usize) -> f64 {
    part(lookup, lookup.rules.cards().len() - 2 * rounds, |early, late| {
        let turned = |(lead, ways): (i32, u64)| {
            let turning = late.each().filter(|(more, _)| lead * (lead + more) < 0);
            ways * turning.map(|(_, ways)| ways).sum::<u64>()
        };
        early.each().map(turned).sum()
    })
}

/// The games whose result no play in the last two rounds could change.
pub fn settled(lookup: &Lookup) -> f64 {
    part(lookup, 4, |early, late| {
        let is_settled =
            |&(lead, _): &(i32, u64)| late.each().map(|(more, _)| (lead + more).signum()).all_equal();
        early.each().filter(is_settled).map(|(_, ways)| ways * late.total()).sum()
    })
}

pub fn ties(lookup: &Lookup) -> f64 {
    part(lookup, 4, |early, late| {
        let levelled = |(lead, ways): (i32, u64)| {
            ways * late.each().find(|(more, _)| lead + more == 0).map_or(0, |(_, ways)| ways)
        };
        early.each().map(levelled).sum()
    })
}
