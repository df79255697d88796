//! `greedy`: the best expected lead this round, with no thought for the next.

use rand::Rng as _;

use crate::chance::{Rng, take_below};
use crate::game::{MAX_PLAYERS, Tables};
use crate::solver::Position;

/// It looks at every table that the opponents can lay, or at this many random ones.
const MAX_TABLES: usize = 784;

/// For each pair, a number in proportion to its expected lead over the average random opponent.
pub(super) fn leads(tables: &Tables, position: &Position, seat: usize, rng: &mut Rng) -> Vec<f64> {
    let own = tables.pairs_in(position.hands[seat]);
    let all = own.len().pow(position.players as u32 - 1);
    let mut leads = vec![0.0; own.len()];
    let table = &mut [0; MAX_PLAYERS][..position.players];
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
            let points = tables.score(table).map(i32::from);
            *lead += f64::from(points[seat] * position.players as i32 - points.iter().sum::<i32>());
        }
    }
    leads
}
