//! The game as the search sees it at one size of table: one deal, and then a guess at the rest of a race.

use std::sync::{Arc, OnceLock};

use super::outcome::Finish;
use super::plans::Plans;
use super::playout::Later;
use crate::chance::stream;
use crate::game::Lookup;
use crate::progress::quietly;
use crate::solver::Position;
use crate::solver::matrix::mix::{soft_best, uniform};
use crate::sweep::RoundScorer;

pub struct Model {
    pub lookup: Arc<Lookup>,
    pub players: usize,
    pub(super) scorer: RoundScorer,
    pub(super) finish: Finish,
    pub(super) random_plans: Plans,
    sensible_plans: OnceLock<Plans>,
    pub(super) seed: u64,
}

impl Model {
    pub fn new(lookup: &Arc<Lookup>, players: usize, seed: u64) -> Self {
        Self {
            lookup: lookup.clone(),
            players,
            scorer: RoundScorer::new(lookup),
            finish: Finish::new(lookup, players),
            random_plans: Plans::new(lookup, uniform(lookup.pair_count()), seed),
            sensible_plans: OnceLock::new(),
            seed,
        }
    }

    /// How good players go on in a playout: they tend to keep together the cards that do well together. Playouts that
    /// went on at random would see little harm in breaking up such a pair.
    pub(super) fn sensible_plans(&self) -> &Plans {
        const BATCHES: usize = 256;
        /// A pair's weight falls by a factor of e for each such part of an even share that it earns less as an opening.
        const TEMPERATURE: f64 = 0.1;
        self.sensible_plans.get_or_init(|| {
            let (lookup, rng) = (&self.lookup, &mut stream(self.seed, &[]));
            let opening = Position::opening(lookup, self.players);
            let random_play = vec![uniform(lookup.pair_count()); self.players];
            let later = Later { own: &self.random_plans, others: &self.random_plans };
            let shares = self.playouts(&opening, later).shares(&[0], &random_play, BATCHES, rng, &quietly);
            let shares = shares.expect("nothing cancels it").swap_remove(0);
            Plans::new(lookup, soft_best(shares, TEMPERATURE / self.players as f64), self.seed)
        })
    }
}
