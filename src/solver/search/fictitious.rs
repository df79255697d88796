//! `expert`'s mixes where the tables are too many to look at: smoothed fictitious play over playouts.
//!
//! Each seat keeps a running mean of what its pairs earn against the others' mixes, and leans towards
//! the best. The mixes settle where each answers the others.

use super::ByPair;
use super::hand_worths::HandWorths;
use super::lean::Lean;
use super::model::Model;
use super::playout::{Playouts, REPORT_EVERY, mean};
use crate::chance::Rng;
use crate::error::Result;
use crate::progress::{Meter, Progress, Stages};
use crate::solver::Position;
use crate::solver::matrix::mix::{dot, most, soft_best, uniform, without_rare};
use crate::sweep::LANES;

/// Rows of pairs that are laid for one move, which takes a few milliseconds.
const MOVE_WORK: usize = 400_000;

/// A pair that is clearly worse than the best is tried only in one of so many batches.
const SECOND_LOOK: usize = 8;

/// What one seat has found so far. The lists are by pair.
#[derive(Clone)]
struct Learner {
    /// What the lean adds to each.
    bonuses: Vec<f64>,
    /// The worth of the hand that each leaves.
    hand_worths: Vec<f64>,
    /// The seat's share in playouts, and how much its hand matters at that share.
    share: f64,
    openness: f64,
    /// How much more each has earned than the seat's mix did in the same games, and the weight of those games.
    advantages: Vec<f64>,
    weights: Vec<f64>,
    /// Its answer to the latest figures, and the mean of all its answers.
    latest: Vec<f64>,
    mix: Vec<f64>,
}

impl Learner {
    fn new(bonuses: Vec<f64>, hand_worths: Vec<f64>) -> Self {
        let (zeros, even) = (vec![0.0; bonuses.len()], uniform(bonuses.len()));
        Self {
            bonuses,
            hand_worths,
            share: 0.0,
            openness: 0.0,
            advantages: zeros.clone(),
            weights: zeros,
            latest: even.clone(),
            mix: even,
        }
    }

    fn worths(&self) -> impl Iterator<Item = f64> {
        (0..self.mix.len()).map(|place| {
            self.advantages[place] + self.bonuses[place] + self.openness * self.hand_worths[place]
        })
    }

    /// Tries its pairs in batch `number`, from 1. Later batches weigh more, since early ones came from poor mixes.
    fn learn(&mut self, model: &Model, playouts: &mut Playouts, number: usize) {
        let noise = 1.0 / ((number * LANES) as f64).sqrt();
        // While the means are noisy, the mixes stay broad.
        let temperature = f64::max(model.temperature(), 0.7 * noise);
        let clearly_worse = most(self.worths()) - 3.0 * temperature - noise;
        let is_due =
            |&(_, worth): &(usize, f64)| worth >= clearly_worse || number.is_multiple_of(SECOND_LOOK);
        let due = self.worths().enumerate().filter(is_due);
        let tried: Vec<(usize, f64)> =
            due.map(|(place, _)| (place, mean(&playouts.try_pair(place)))).collect();

        let played: f64 = tried.iter().map(|&(place, _)| self.latest[place]).sum();
        let usual = tried.iter().map(|&(place, share)| self.latest[place] * share).sum::<f64>() / played;
        let weight = number as f64;
        for (place, share) in tried {
            self.weights[place] += weight;
            self.advantages[place] += weight / self.weights[place] * (share - usual - self.advantages[place]);
        }
        let step = 2.0 / (number + 1) as f64;
        self.share += step * (usual - self.share);
        self.openness = model.openness(self.share);
        self.latest = soft_best(self.worths().collect(), temperature);
        for (mean, chance) in self.mix.iter_mut().zip(&self.latest) {
            *mean += step * (chance - *mean);
        }
    }
}

impl Model {
    /// How far below the best a pair must be for its chance to fall by a factor of e. A sharper mix only follows the
    /// playouts' own error. That is largest at small tables, with high cards, and with a spare card, which playouts
    /// keep back blindly. The figures were chosen with `cargo bench --bench search`.
    fn temperature(&self) -> f64 {
        let rules = &self.lookup.rules;
        match self.players {
            3 | 4 if rules.has_spare_card() => 0.035,
            5.. if rules.has_spare_card() => 0.018,
            3 => 0.025,
            4 if rules.cards().highest() > 10 => 0.014,
            _ => 0.007,
        }
    }

    /// How many batches of 32 games a move's work pays for. A long game has more moves to search, and gives each less.
    pub fn batches_for(&self, position: &Position) -> usize {
        let rules = &self.lookup.rules;
        let batches = (MOVE_WORK / self.work_of_batch(position)).min(400);
        let is_long = rules.target().is_some() || rules.rounds_per_deal() > 4;
        (if is_long && self.players > 2 { batches * 2 / 5 } else { batches }).max(48)
    }

    /// Rows of pairs that are laid when every seat tries all its pairs, or as many as would take as long.
    pub(super) fn work_of_batch(&self, position: &Position) -> usize {
        let (pairs, rounds) =
            (self.lookup.pairs_in(position.hands[0]).len(), position.hand_size() as usize / 2);
        self.players * pairs * self.players * rounds * if self.scorer.is_vectorised() { 1 } else { 6 }
    }

    /// The mixes after so many batches of 32 games, and each seat's share.
    pub fn fictitious_play(
        &self,
        position: &Position,
        worths: &HandWorths,
        batches: usize,
        rng: &mut Rng,
        progress: Progress,
    ) -> Result<(ByPair, Vec<f64>)> {
        let distinct = position.distinct_seats();
        let mut stages = Stages::new(progress, 5);
        let bonuses = self.bonuses(position, batches.div_ceil(8), rng, &stages.next())?;
        let learner = |(bonuses, &hand)| {
            let worth_left = |&pair| worths.of(hand ^ self.lookup.slots(pair));
            Learner::new(bonuses, self.lookup.pairs_in(hand).iter().map(worth_left).collect())
        };
        let mut learners: Vec<Learner> = bonuses.into_iter().zip(&position.hands).map(learner).collect();
        let mut playouts = self.sensible_playouts(position);
        let mut mixes = vec![uniform(playouts.pairs()); self.players];

        let playing = stages.next_several(4);
        let meter = Meter::new(&playing, batches.div_ceil(REPORT_EVERY) as u64);
        let twins: Vec<usize> = (0..self.players).map(|seat| position.twin(seat)).collect();
        for batch in 0..batches {
            if batch % REPORT_EVERY == 0 {
                meter.advance(1)?;
            }
            playouts.deal(&mixes, rng);
            for &seat in &distinct {
                playouts.turn_to(seat, rng);
                learners[seat].learn(self, &mut playouts, batch + 1);
            }
            for (mix, &twin) in mixes.iter_mut().zip(&twins) {
                mix.copy_from_slice(&learners[twin].latest);
            }
        }
        let seats = || twins.iter().map(|&twin| &learners[twin]);
        // What one seat's hand adds to its share, the others lose.
        let worth = |seat: &Learner| dot(&seat.mix, &seat.hand_worths);
        let all_open: f64 = seats().map(|seat| seat.openness).sum();
        let usual = seats().map(|seat| seat.openness * worth(seat)).sum::<f64>() / all_open.max(1e-9);
        let shares = seats().map(|seat| seat.share + seat.openness * (worth(seat) - usual));
        Ok((seats().map(|seat| without_rare(seat.mix.clone())).collect(), shares.collect()))
    }

    /// What the lean adds to each pair of the distinct seats.
    fn bonuses(
        &self,
        position: &Position,
        batches: usize,
        rng: &mut Rng,
        progress: Progress,
    ) -> Result<ByPair> {
        let pairs = self.lookup.pairs_in(position.hands[0]).len();
        let Some(lean) = Lean::at_table_of(self.players) else {
            return Ok(vec![vec![0.0; pairs]; self.players]);
        };
        let (seats, random_play) = (position.distinct_seats(), vec![uniform(pairs); self.players]);
        let mut shares =
            self.playouts_against_random(position).shares(&seats, &random_play, batches, rng, progress)?;
        for shares in &mut shares {
            let best = most(shares.iter().copied());
            shares.iter_mut().for_each(|share| *share = lean.bonus(*share as f32, best as f32).into());
        }
        Ok(shares)
    }
}
