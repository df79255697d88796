//! `greedy`: leans towards the pairs that lead most this round, with no thought for the next.
//!
//! It lays each of its cards as readily as any other, and cares only which go together. Bots that all
//! grabbed their highest cards first would cancel each other, and lose to anyone.

use itertools::Itertools;
use rand::Rng as _;

use crate::chance::{Rng, take_below};
use crate::game::{Lookup, MAX_PLAYERS, PairId};
use crate::solver::{Position, soft_best};

/// It looks at every table that the opponents can lay, or at this many random ones.
const MAX_TABLES: usize = 128;

/// A pair's chance falls by a factor of e for each such part of the way from the best lead to the worst.
const TEMPERATURE: f64 = 0.25;

/// Passes that even out the cards' chances.
const PASSES: usize = 12;

pub(super) fn mix(lookup: &Lookup, position: &Position, seat: usize, rng: &mut Rng) -> Vec<f64> {
    let leads = leads(lookup, position, seat, rng);
    let (least, most) = leads.iter().minmax().into_option().expect("a hand has pairs");
    let temperature = TEMPERATURE * f64::from(most - least).max(1.0);
    let mut mix = soft_best(leads.into_iter().map(f64::from).collect(), temperature);
    let pairs = lookup.pairs_in(position.hands[seat]);
    for _ in 0..PASSES {
        even_out(lookup, pairs, &mut mix);
    }
    mix
}

/// Lowers the chances of pairs whose cards are laid often, and raises the others.
fn even_out(lookup: &Lookup, pairs: &[PairId], mix: &mut [f64]) {
    let mut by_card = vec![0.0; lookup.rules.cards().len()];
    for (&pair, chance) in pairs.iter().zip(&*mix) {
        for place in lookup.places(pair) {
            by_card[place] += chance;
        }
    }
    for (&pair, chance) in pairs.iter().zip(&mut *mix) {
        let [low, high] = lookup.places(pair);
        *chance /= f64::sqrt(by_card[low] * by_card[high]);
    }
    let total: f64 = mix.iter().sum();
    mix.iter_mut().for_each(|chance| *chance /= total);
}

/// For each pair, a number in proportion to its expected lead over the average random opponent.
fn leads(lookup: &Lookup, position: &Position, seat: usize, rng: &mut Rng) -> Vec<i32> {
    let own = lookup.pairs_in(position.hands[seat]);
    let all = own.len().pow(position.players as u32 - 1);
    let mut leads = vec![0; own.len()];
    let mut table = [0; MAX_PLAYERS];
    for mut number in 0..all.min(MAX_TABLES) {
        if all > MAX_TABLES {
            number = take_below(&mut rng.next_u64(), all);
        }
        for other in (0..position.players).filter(|&other| other != seat) {
            table[other] = lookup.pairs_in(position.hands[other])[number % own.len()];
            number /= own.len();
        }
        for (lead, &pair) in leads.iter_mut().zip(own) {
            table[seat] = pair;
            *lead += lead_at(lookup, position, table, seat);
        }
    }
    leads
}

/// The sum of a seat's leads over each of the others.
///
/// A choice among four cards settles the last round too, so there it counts both.
fn lead_at(lookup: &Lookup, position: &Position, table: [PairId; MAX_PLAYERS], seat: usize) -> i32 {
    let players = position.players;
    let in_round = |table: [PairId; MAX_PLAYERS]| {
        let points = lookup.score(&table[..players]).map(i32::from);
        points[seat] * players as i32 - points.iter().sum::<i32>()
    };
    if position.hand_size() != 4 {
        return in_round(table);
    }
    let mut last = table;
    for (pair, hand) in last.iter_mut().zip(&position.hands[..players]) {
        *pair = lookup.pairs_in(hand ^ lookup.slots(*pair))[0];
    }
    in_round(table) + in_round(last)
}
