//! Answers for any position under one set of rules: exact where possible, and remembered.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock};

use quick_cache::sync::Cache;

use super::Against;
use super::exact::{Duel, MAX_HAND, Play, RaceSpot, Spot, Trio};
use super::matrix::Matrix;
use super::matrix::mix::dot;
use super::position::Position;
use super::search::{Estimate, Lookahead, Model, lookahead};
use super::shipped::{SolvedRace, SolvedTrio};
use crate::chance::{Rng, stream};
use crate::game::{Lookup, Rules, with_players};
use crate::rating::Method;

/// Pairs laid in the playouts for one move.
const MOVE_WORK: usize = 8_000_000;

/// The opening comes in every game but is searched only once, so it gets more.
pub(super) const OPENING_WORK: usize = 60_000_000;

/// Only twelve-card decks, whose positions are too many to keep, ever reach this.
const MAX_DUEL_BYTES: usize = 200_000_000;

pub(crate) struct Analyst {
    pub lookup: Arc<Lookup>,
    pub seed: u64,
    duel: Mutex<Arc<Duel>>,
    /// An answer depends only on the position and the seed, so forgetting one changes no result.
    estimates: Cache<Position, Arc<Estimate>>,
    smooth_mixes: Cache<Position, Arc<Vec<Vec<f64>>>>,
    /// By position and seat.
    smooth_shares: Cache<(Position, usize), Vec<f64>>,
    solved_race: Option<SolvedRace>,
    pub(super) race_matrices: Cache<RaceSpot, Arc<Matrix>>,
    pub(super) solved_trio: OnceLock<SolvedTrio>,
    pub(super) trio_plays: Cache<Trio, Arc<Play>>,
}

/// How a position is answered, with the position in the form that this takes.
#[derive(Clone, Copy)]
pub(super) enum Approach {
    Duel(Spot),
    Race(SolvedRace, RaceSpot),
    Trio(Trio),
    Search,
}

/// No lock is held while it works: a thread that waited for another could be the one that the other needs.
pub(super) fn remembered<K: Eq + Hash, V: Clone>(
    cache: &Cache<K, V>,
    key: K,
    work_out: impl FnOnce() -> V,
) -> V {
    cache.get(&key).unwrap_or_else(|| {
        let value = work_out();
        cache.insert(key, value.clone());
        value
    })
}

impl Analyst {
    pub fn new(rules: &Rules, seed: u64) -> Self {
        let lookup = Arc::new(Lookup::new(rules));
        Self {
            duel: Mutex::new(Arc::new(Duel::new(lookup.clone()))),
            lookup,
            seed,
            estimates: Cache::new(8192),
            smooth_mixes: Cache::new(512),
            smooth_shares: Cache::new(2048),
            solved_race: SolvedRace::of(rules),
            race_matrices: Cache::new(4096),
            solved_trio: OnceLock::new(),
            trio_plays: Cache::new(8192),
        }
    }

    pub(super) fn approach(&self, position: &Position, seat: usize) -> Approach {
        let lookup = &self.lookup;
        if let Some(spot) = position.spot(lookup, seat) {
            return Approach::Duel(spot);
        }
        if let Some((race, spot)) = self.solved_race.zip(position.race_spot(lookup, seat)) {
            return Approach::Race(race, spot);
        }
        // The shipped solution has no opening in which someone has a head start.
        let is_covered =
            |trio: &Trio| trio.hands[0] != lookup.deck() || trio.canonical().0 == Trio::opening(lookup);
        match position.trio(lookup) {
            Some(trio) if SolvedTrio::covers(&lookup.rules) && is_covered(&trio) => Approach::Trio(trio),
            _ => Approach::Search,
        }
    }

    /// How a position's appraisal is found. Three players have many equilibria, so theirs is never exact.
    pub fn method(&self, position: &Position) -> Method {
        match self.approach(position, 0) {
            Approach::Duel(_) | Approach::Race(..) => Method::Exact,
            Approach::Trio(_) | Approach::Search => Method::Search,
        }
    }

    pub(super) fn duel(&self) -> Arc<Duel> {
        let mut duel = self.duel.lock().expect("nothing panics while holding it");
        if duel.bytes() > MAX_DUEL_BYTES {
            *duel = Arc::new(Duel::new(self.lookup.clone()));
        }
        duel.clone()
    }

    /// The mix that `expert` plays.
    pub fn mix(&self, position: &Position, seat: usize) -> Vec<f64> {
        match self.approach(position, seat) {
            // An opening is solved only once, but the second round of twelve cards is solved in every game.
            Approach::Duel(spot) if spot.mine.count_ones() == MAX_HAND && spot.mine != self.lookup.deck() => {
                self.duel().plain_mix(spot)
            }
            Approach::Duel(spot) => self.duel().mix(spot),
            Approach::Race(race, spot) => self.race_mix(race, spot),
            Approach::Trio(trio) => self.trio_mix(trio, seat),
            Approach::Search => {
                let (estimate, places) = self.search(position);
                estimate.mixes[places[seat]].clone()
            }
        }
    }

    /// What `expert` earns in the first seat against a random opponent, where that is exact.
    pub fn expert_against_random(&self, position: &Position) -> Option<f64> {
        position.spot(&self.lookup, 0).map(|spot| self.duel().mix_against_random(spot))
    }

    /// The first of two players' share at the start of a deal, if this is a race whose solution is shipped.
    #[cfg(feature = "report")]
    pub fn race_value(&self, totals: [u16; 2]) -> Option<f64> {
        self.solved_race.map(|race| race.starts.value(totals.map(i32::from)))
    }

    /// The search's answer for the canonical position, and each seat's place in it. All seats read
    /// one answer, so a table of experts searches once, and their mixes answer each other.
    pub(super) fn search(&self, position: &Position) -> (Arc<Estimate>, Vec<usize>) {
        let (position, places) = position.canonical(&self.lookup);
        let estimate = remembered(&self.estimates, position, || {
            let work = if position == Position::opening(&self.lookup, position.players) {
                OPENING_WORK
            } else {
                MOVE_WORK
            };
            Arc::new(with_players!(position.players, N => {
                let model = Model::<N>::new(&self.lookup);
                if lookahead::reaches(&position) {
                    Lookahead::new(&model, Against::Perfect).estimate(&position)
                } else {
                    model.fictitious_play(&position, work, &mut self.stream(&position))
                }
            }))
        });
        (estimate, places)
    }

    /// A seat's mix in the smooth model.
    pub(super) fn smooth_mix(&self, position: &Position, seat: usize) -> Vec<f64> {
        let (position, places) = position.canonical(&self.lookup);
        self.smooth_mixes(&position)[places[seat]].clone()
    }

    /// For a canonical position.
    fn smooth_mixes(&self, position: &Position) -> Arc<Vec<Vec<f64>>> {
        remembered(&self.smooth_mixes, *position, || {
            let rng = &mut self.stream(position);
            Arc::new(
                with_players!(position.players, N => Model::<N>::new(&self.lookup).smooth_mixes(position, rng)),
            )
        })
    }

    /// What each of a seat's pairs earns against the smooth model.
    pub(super) fn smooth_shares(&self, position: &Position, seat: usize) -> Vec<f64> {
        let (position, places) = position.canonical(&self.lookup);
        let seat = position.twin(places[seat]);
        remembered(&self.smooth_shares, (position, seat), || {
            let mixes = self.smooth_mixes(&position);
            // Fresh games: those that shaped the mixes flatter the pairs that they favoured.
            let rng = &mut self.stream(&position);
            rng.jump();
            with_players!(position.players, N => {
                Model::<N>::new(&self.lookup).precise_shares(&position, seat, &mixes, rng)
            })
        })
    }

    /// What each of `seat`'s pairs earns if the other seats play these mixes now, and well afterwards.
    /// `None` where the round is too costly to solve, and only its equilibrium is stored.
    pub fn shares_against(&self, position: &Position, seat: usize, mixes: &[Vec<f64>]) -> Option<Vec<f64>> {
        let Approach::Race(race, spot) = self.approach(position, seat) else {
            return Some(self.estimated_shares_against(position, seat, mixes));
        };
        let matrix = self.stored_round(race, spot).is_none().then(|| self.race_matrix(race, spot))?;
        Some(matrix.rows().map(|row| dot(row, &mixes[1 - seat])).collect())
    }

    fn estimated_shares_against(&self, position: &Position, seat: usize, mixes: &[Vec<f64>]) -> Vec<f64> {
        let (estimate, places) = self.search(position);
        match &estimate.matrix {
            Some(matrix) if places[seat] == 0 => {
                matrix.rows().map(|row| dot(row, &mixes[1 - seat])).collect()
            }
            Some(matrix) => matrix.turned().rows().map(|row| dot(row, &mixes[1 - seat])).collect(),
            None => with_players!(position.players, N => {
                let rng = &mut self.stream(position);
                Model::<N>::new(&self.lookup).shares_against(position, seat, mixes, MOVE_WORK / 10, rng)
            }),
        }
    }

    pub(super) fn stream(&self, position: &Position) -> Rng {
        let piece: Vec<u64> =
            position.hands.iter().chain(&position.standing.scores).map(|&part| part.into()).collect();
        stream(self.seed, &piece)
    }
}
