//! `greedy`: the best expected lead this round, with no thought for the next.
//!
//! A choice among four cards settles the last round too, so there it counts both. Without that it
//! does no better than chance: its exact share against `random` is 0.4994.

use rand::Rng as _;

use crate::chance::{Rng, take_below};
use crate::game::{MAX_PLAYERS, PairId, Tables};
use crate::solver::Position;

/// It looks at every table that the opponents can lay, or at this many random ones.
const MAX_TABLES: usize = 784;

/// For each pair, a number in proportion to its expected lead over the average random opponent.
pub(super) fn leads(tables: &Tables, position: &Position, seat: usize, rng: &mut Rng) -> Vec<f64> {
    let own = tables.pairs_in(position.hands[seat]);
    let all = own.len().pow(position.players as u32 - 1);
    let mut leads = vec![0.0; own.len()];
    let table = &mut [0; MAX_PLAYERS][..position.players];
    let lead_at = |table: &[PairId]| {
        let points = tables.score(table).map(i32::from);
        f64::from(points[seat] * position.players as i32 - points.iter().sum::<i32>())
    };
    for mut number in 0..all.min(MAX_TABLES) {
        if all > MAX_TABLES {
            number = take_below(&mut rng.next_u64(), all);
        }
        for other in (0..position.players).filter(|&other| other != seat) {
            table[other] = tables.pairs_in(position.hands[other])[number % own.len()];
            number /= own.len();
        }
        for (lead, &pair) in leads.iter_mut().zip(own) {
            table[seat] = pair;
            *lead += lead_at(table);
            if position.hand_size() == 4 {
                let rest = |seat: usize| tables.pairs_in(position.hands[seat] ^ tables.slots(table[seat]))[0];
                *lead += lead_at(&(0..position.players).map(rest).collect::<Vec<_>>());
            }
        }
    }
    leads
}
