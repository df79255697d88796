//! Exact ties, comebacks and early results, for two random players in one deal.
//!
//! Once it is fixed which cards each seat keeps for the late rounds, the early and the late leads are independent.

use itertools::Itertools;

use crate::game::{Lookup, PairId, Slots, TieBreak, is_spent};
use crate::parallel;

/// What a part of the deal adds to a lead: so much for each point, and so much for holding the tie-break in that part.
/// The sign of the two parts' sum then says who wins.
#[derive(Clone, Copy)]
struct Weights {
    point: i32,
    tie_break: i32,
}

/// Of the early and the late part.
fn weights(lookup: &Lookup) -> [Weights; 2] {
    match lookup.rules.tie_break() {
        TieBreak::None => [Weights { point: 1, tie_break: 0 }; 2],
        TieBreak::Latest => [1, 2].map(|tie_break| Weights { point: 4, tie_break }),
    }
}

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

    /// All the ways of these parts, each after a round in which the first hand gained so many points.
    fn merged<'a>(parts: impl Iterator<Item = (i32, &'a Self)> + Clone, weights: Weights) -> Self {
        let (lowest, end) = parts.clone().fold((i32::MAX, i32::MIN), |(lowest, end), (gain, part)| {
            let moved = weights.point * gain + part.lowest;
            (lowest.min(moved), end.max(moved + part.ways.len() as i32))
        });
        let (lowest, end) = (lowest - weights.tie_break, end + weights.tie_break);
        let mut ways = vec![0; (end - lowest) as usize];
        for (gain, part) in parts {
            let lead = weights.point * gain;
            let moved = &mut ways[(lead + part.lowest - lowest) as usize..];
            moved.iter_mut().zip(&part.ways).for_each(|(sum, ways)| *sum += ways);
            // This round has the tie-break only if all that follow are level, and only they give a lead of 0.
            if weights.tie_break > 0
                && let Some(level) = part.ways.get(-part.lowest as usize)
            {
                ways[(lead - lowest) as usize] -= level;
                ways[(lead + weights.tie_break * gain.signum() - lowest) as usize] += level;
            }
        }
        Self { lowest, ways }
    }
}

/// The leads of `own` against every hand of its size, by that hand's rank.
fn leads(lookup: &Lookup, own: Slots, weights: Weights) -> Vec<LeadCounts> {
    let hands = lookup.hands_of(own.count_ones() as usize);
    if is_spent(own) {
        return hands.map(|_| LeadCounts { lowest: 0, ways: vec![1] }).collect();
    }
    let mut openings = lookup.pairs_in(own);
    if lookup.rounds_just_add_up() && own.count_ones().is_multiple_of(2) {
        // The lowest card is laid in some round, which may as well be the first.
        openings = &openings[..own.count_ones() as usize - 1];
    }
    let openings: Vec<(PairId, _)> =
        openings.iter().map(|&pair| (pair, leads(lookup, own ^ lookup.slots(pair), weights))).collect();
    let against = |other: Slots| {
        let parts = itertools::iproduct!(&openings, lookup.pairs_in(other)).map(|((pair, rest), &reply)| {
            (lookup.lead(*pair, reply), &rest[lookup.hand(other ^ lookup.slots(reply)).rank])
        });
        LeadCounts::merged(parts, weights)
    };
    hands.map(against).collect()
}

/// The part of all games that `count` counts, from the early and the late leads of each way to keep cards for
/// `late_rounds`.
fn part(
    lookup: &Lookup,
    late_rounds: usize,
    count: &(dyn Fn(&LeadCounts, &LeadCounts) -> u64 + Sync),
) -> f64 {
    let late_cards = 2 * late_rounds + usize::from(lookup.rules.has_spare_card());
    let [early, late] = weights(lookup);
    let counts = parallel::map(&lookup.hands_of(late_cards).collect_vec(), |&own| {
        let (early, late) = (leads(lookup, lookup.deck() ^ own, early), leads(lookup, own, late));
        // Taking a hand from the deck turns the order of hands round.
        early.iter().rev().zip(&late).fold((0, 0), |(picked, all), (early, late)| {
            (picked + count(early, late), all + early.total() * late.total())
        })
    });
    let (picked, all) = counts.into_iter().fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    picked as f64 / all as f64
}

/// The games won by a seat that has the lower total after `rounds` rounds.
pub fn comebacks(lookup: &Lookup, rounds: usize) -> f64 {
    let [Weights { tie_break, .. }, _] = weights(lookup);
    part(lookup, lookup.rules.rounds_per_deal() - rounds, &|early, late| {
        let turned = |(lead, ways): (i32, u64)| {
            let turning = late.each().filter(|(more, _)| lead * (lead + more) < 0);
            ways * turning.map(|(_, ways)| ways).sum::<u64>()
        };
        early.each().filter(|(lead, _)| lead.abs() > tie_break).map(turned).sum()
    })
}

/// The games whose result no play in the last two rounds could change.
pub fn settled(lookup: &Lookup) -> f64 {
    part(lookup, 2, &|early, late| {
        let is_settled =
            |&(lead, _): &(i32, u64)| late.each().map(|(more, _)| (lead + more).signum()).all_equal();
        early.each().filter(is_settled).map(|(_, ways)| ways * late.total()).sum()
    })
}

pub fn ties(lookup: &Lookup) -> f64 {
    part(lookup, 2, &|early, late| {
        let levelled = |(lead, ways): (i32, u64)| {
            ways * late.each().find(|(more, _)| lead + more == 0).map_or(0, |(_, ways)| ways)
        };
        early.each().map(levelled).sum()
    })
}
