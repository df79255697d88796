//! Finds the best pairing in heats, at a fraction of the cost of rating every pairing well.

use itertools::Itertools;
use rand::Rng as _;

use super::Order;
use super::sampled::Sampler;
use crate::chance::stream;
use crate::error::Result;
use crate::game::{Lookup, Plan};
use crate::progress::{Progress, Stages};
use crate::rating::{Rating, Tally};

/// One in this many goes on from a heat.
const THINNING: usize = 4;

/// Asked for this many games, a heat may cost as much as a default sweep. Fewer games allow it less.
const GAMES_FOR_A_FULL_HEAT: u64 = 200_000;

/// The rating of the pairing that wins the heats, from at least `games` games.
pub fn best_pairing(
    lookup: &Lookup,
    players: usize,
    games: u64,
    seed: u64,
    progress: Progress,
) -> Result<Rating> {
    let mut rivals = lookup.rules.cards().pairings();
    let in_default_sweep =
        Sampler::new(lookup, players, &rivals, Order::Random).default_samples() * rivals.len() as u64;
    let in_a_heat = in_default_sweep * games / GAMES_FOR_A_FULL_HEAT;

    let mut stages = Stages::new(progress, u64::from(rivals.len().ilog(THINNING)) + 2);
    let mut seeds = stream(seed, &[]);
    let mut rate = |plans: &[Plan], samples: u64| -> Result<Vec<Rating>> {
        let tallies = Sampler::new(lookup, players, plans, Order::Random).run(
            samples,
            seeds.next_u64(),
            &stages.next(),
        )?;
        Ok(tallies.into_iter().map(Tally::sampled).collect())
    };
    let mut wanted = games / 2;
    while rivals.len() > 1 {
        let ratings = rate(&rivals, (in_a_heat / rivals.len() as u64).clamp(1, wanted))?;
        let going_on = rivals.len().div_ceil(THINNING);
        let ranked = rivals.into_iter().zip(ratings).sorted_by(|(_, a), (_, b)| b.share.total_cmp(&a.share));
        rivals = ranked.take(going_on).map(|(plan, _)| plan).collect();
        // The closer the rivals, the more games it takes to part them.
        wanted *= 2;
    }
    // Fresh games, since the winner of a heat was also lucky in it.
    let final_games = (in_a_heat / 8).clamp(4 * games, 16 * games);
    Ok(rate(&rivals, final_games)?[0])
}
