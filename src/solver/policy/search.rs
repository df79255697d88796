//! Any position, estimated.

use std::sync::{Arc, OnceLock};

use quick_cache::sync::Cache;

use super::{Policy, remembered};
use crate::error::Result;
use crate::game::{Lookup, MAX_PLAYERS, PairId};
use crate::progress::{Meter, Progress, Stages, quietly};
use crate::solver::appraisal::{Accuracy, Appraisal};
use crate::solver::exact::shares_of_pairs;
use crate::solver::matrix::mix::dot;
use crate::solver::position::Position;
use crate::solver::search::lookahead::{self, Estimate};
use crate::solver::search::{Against, ByPair, Model, Opening};
use crate::solver::shipped::shipped_opening;

const LOOKED_AHEAD: Accuracy = Accuracy::Estimated { is_sampled: false };
const SAMPLED: Accuracy = Accuracy::Estimated { is_sampled: true };

/// Another seed would find another equilibrium, whose tie rate can be several points away. With one seed, `expert`
/// is one player, and every sample of its games measures the same thing.
const MIX_SEED: u64 = 0;

/// All seats read one answer for a position, so a table of experts searches once, and their mixes answer each other.
pub struct SearchPolicy {
    lookup: Arc<Lookup>,
    /// For the playouts behind a rating.
    seed: u64,
    /// Whether to leave out the shipped openings.
    pub is_from_nothing: bool,
    /// By number of players.
    models: [OnceLock<Model>; MAX_PLAYERS + 1],
    openings: Cache<usize, Arc<Opening>>,
    /// These are all by canonical position. Last choices are many and cheap, and must not crowd the others out.
    last_choices: Cache<Position, Arc<Estimate>>,
    looks_ahead: Cache<Position, Arc<Estimate>>,
    mixes: Cache<Position, Arc<ByPair>>,
    smooth_mixes: Cache<Position, Arc<ByPair>>,
    /// And by seat.
    smooth_shares: Cache<(Position, usize), Vec<f64>>,
}

impl SearchPolicy {
    pub fn new(lookup: &Arc<Lookup>, seed: u64) -> Self {
        Self {
            lookup: lookup.clone(),
            seed,
            is_from_nothing: false,
            models: Default::default(),
            openings: Cache::new(64),
            last_choices: Cache::new(8192),
            looks_ahead: Cache::new(8192),
            mixes: Cache::new(8192),
            smooth_mixes: Cache::new(512),
            smooth_shares: Cache::new(2048),
        }
    }

    fn model(&self, position: &Position) -> &Model {
        self.models[position.players].get_or_init(|| Model::new(&self.lookup, position.players, MIX_SEED))
    }

    /// The look-ahead's answer for the canonical position, and each seat's place in it.
    fn look_ahead(&self, position: &Position, progress: Progress) -> Result<(Arc<Estimate>, Vec<usize>)> {
        let (position, places) = position.canonical(&self.lookup);
        let cache = if position.hand_size() <= 4 { &self.last_choices } else { &self.looks_ahead };
        let look = || lookahead::estimate(self.model(&position), &position, Against::Perfect, progress);
        Ok((remembered(cache, position, || look().map(Arc::new))?, places))
    }

    /// A seat's mix in the smooth model, and what each of its pairs earns against that model.
    fn smooth(&self, position: &Position, seat: usize, progress: Progress) -> Result<(Vec<f64>, Vec<f64>)> {
        let (position, places) = position.canonical(&self.lookup);
        let (model, mut stages) = (self.model(&position), Stages::new(progress, 2));
        let (shaping, rating) = (stages.next(), stages.next());
        let mixes = remembered(&self.smooth_mixes, position, || {
            model.smooth_mixes(&position, &mut position.stream(self.seed), &shaping).map(Arc::new)
        })?;
        let twin = position.twin(places[seat]);
        let shares = remembered(&self.smooth_shares, (position, twin), || {
            // Fresh games: those that shaped the mixes flatter the pairs that they favoured.
            let rng = &mut position.stream(self.seed);
            rng.jump();
            model.precise_shares(&position, twin, &mixes, rng, &rating)
        })?;
        Ok((mixes[places[seat]].clone(), shares))
    }
}

impl Policy for SearchPolicy {
    fn covers(&self, _: &Position) -> bool {
        true
    }

    fn mix(&self, position: &Position, seat: usize, progress: Progress) -> Result<Vec<f64>> {
        if lookahead::reaches(position) {
            let (estimate, places) = self.look_ahead(position, progress)?;
            return Ok(estimate.mixes[places[seat]].clone());
        }
        let (model, (position, places)) = (self.model(position), position.canonical(&self.lookup));
        let opening = remembered(&self.openings, position.players, || {
            let shipped = shipped_opening(&self.lookup, position.players).filter(|_| !self.is_from_nothing);
            shipped.map_or_else(|| model.opening(progress), Ok).map(Arc::new)
        })?;
        if position == Position::opening(&self.lookup, position.players) {
            return Ok(opening.mix.clone());
        }
        let mixes = remembered(&self.mixes, position, || {
            let (batches, rng) = (model.batches_for(&position), &mut position.stream(MIX_SEED));
            Ok(Arc::new(model.fictitious_play(&position, &opening.hand_worths, batches, rng, progress)?.0))
        })?;
        Ok(mixes[places[seat]].clone())
    }

    fn rate(&self, position: &Position, seat: usize, progress: Progress) -> Result<Appraisal> {
        let (accuracy, (mix, shares)) = if lookahead::reaches(position) {
            let (estimate, places) = self.look_ahead(position, progress)?;
            // An opponent who has lost anyway may play anything, and one such mix would excuse a blunder.
            let shares = match estimate.matrix_of(places[seat]) {
                Some(matrix) => shares_of_pairs(&matrix, matrix.value()),
                None => estimate.shares[places[seat]].clone(),
            };
            (LOOKED_AHEAD, (estimate.mixes[places[seat]].clone(), shares))
        } else {
            (SAMPLED, self.smooth(position, seat, progress)?)
        };
        Meter::new(progress, 1).advance(1)?;
        Ok(Appraisal::new(&self.lookup, position.hands[seat], accuracy, dot(&mix, &shares), &mix, &shares))
    }

    fn exploitability(&self, _: &Position, _: Progress) -> Result<Option<f64>> {
        Ok(None)
    }

    fn rate_against_random(&self, position: &Position, progress: Progress) -> Result<Option<Appraisal>> {
        let model = self.model(position);
        let (accuracy, shares) = if lookahead::reaches(position) {
            (
                LOOKED_AHEAD,
                lookahead::estimate(model, position, Against::Random, progress)?.shares.swap_remove(0),
            )
        } else {
            (SAMPLED, model.shares_against_random(position, &mut position.stream(self.seed), progress)?)
        };
        Ok(Some(Appraisal::of_best_reply(&self.lookup, position.hands[0], accuracy, shares)))
    }

    fn outlook(&self, position: &Position, table: &[PairId], seat: usize) -> Option<f64> {
        let places = position.places_of(&self.lookup, table);
        Some(self.model(position).shares_after(position, &places, &mut position.stream(self.seed))[seat])
    }

    fn shares_against(&self, position: &Position, seat: usize, mixes: &[Vec<f64>]) -> Option<Vec<f64>> {
        if position.players > 2 || !lookahead::reaches(position) {
            return Some(self.model(position).shares_against(
                position,
                seat,
                mixes,
                &mut position.stream(self.seed),
            ));
        }
        let (estimate, places) = self.look_ahead(position, &quietly).ok()?;
        Some(estimate.matrix_of(places[seat])?.rows().map(|row| dot(row, &mixes[1 - seat])).collect())
    }
}
