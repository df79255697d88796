//! Two players in one deal, solved exactly.

use std::sync::{Arc, Mutex};

use super::Policy;
use crate::error::Result;
use crate::game::{Lookup, PairId};
use crate::limits::MAX_SOLVED_HAND;
use crate::progress::{Progress, Stages};
use crate::solver::appraisal::{Accuracy, Appraisal};
use crate::solver::exact::{Duel, Spot, best_response};
use crate::solver::position::Position;

/// Only decks of over ten cards, whose positions are too many to keep, ever reach this.
const MAX_BYTES: usize = 200_000_000;

pub struct DuelPolicy {
    lookup: Arc<Lookup>,
    duel: Mutex<Arc<Duel>>,
}

impl DuelPolicy {
    pub fn new(lookup: &Arc<Lookup>) -> Self {
        Self { lookup: lookup.clone(), duel: Mutex::new(Arc::new(Duel::new(lookup.clone()))) }
    }

    fn duel(&self) -> Arc<Duel> {
        let mut duel = self.duel.lock().expect("nothing panics while holding it");
        if self.lookup.rules.cards().len() > MAX_SOLVED_HAND && duel.bytes() > MAX_BYTES {
            *duel = Arc::new(Duel::new(self.lookup.clone()));
        }
        duel.clone()
    }

    /// What `expert` earns in the first seat against a random opponent.
    pub fn expert_against_random(&self, position: &Position) -> f64 {
        self.duel().mix_against_random(position.spot(0))
    }

    fn appraise(&self, duel: &Duel, spot: Spot, progress: Progress) -> Result<Appraisal> {
        let (mix, matrix) = (duel.mix_in_pieces(spot, progress)?, duel.matrix(spot));
        let (value, shares) = (duel.value(spot), matrix.least_shares());
        Ok(Appraisal::new(&self.lookup, spot.mine, Accuracy::Exact, value, &mix, &shares)
            .with_guarantees(&matrix))
    }
}

impl Policy for DuelPolicy {
    fn covers(&self, position: &Position) -> bool {
        position.is_solved_duel(&self.lookup)
    }

    fn mix(&self, position: &Position, seat: usize, progress: Progress) -> Result<Vec<f64>> {
        let spot = position.spot(seat);
        // An opening is solved only once, but the second round of a larger deck is solved in every game.
        if spot.size() + 1 >= MAX_SOLVED_HAND && spot.mine != self.lookup.deck() {
            self.duel().plain_mix(spot, progress)
        } else {
            self.duel().mix_in_pieces(spot, progress)
        }
    }

    fn rate(&self, position: &Position, seat: usize, progress: Progress) -> Result<Appraisal> {
        self.appraise(&self.duel(), position.spot(seat), progress)
    }

    fn rate_and_check(&self, position: &Position, progress: Progress) -> Result<Appraisal> {
        let (duel, spot, mut stages) = (self.duel(), position.spot(0), Stages::new(progress, 3));
        let appraisal = self.appraise(&duel, spot, &stages.next_several(2))?;
        let taken = best_response(&self.lookup, spot, &|spot| duel.mix(spot), &stages.next())?;
        // A best response below the value would show a wrong value, so that counts too.
        Ok(appraisal.checked((taken - duel.value(spot.turned())).abs()))
    }

    fn rate_against_random(&self, position: &Position, progress: Progress) -> Result<Option<Appraisal>> {
        let spot = position.spot(0);
        let shares = self.duel().shares_against_random_in_pieces(spot, progress)?;
        Ok(Some(Appraisal::of_best_reply(&self.lookup, spot.mine, Accuracy::Exact, shares)))
    }

    fn outlook(&self, position: &Position, table: &[PairId], seat: usize) -> Option<f64> {
        Some(self.duel().value(position.spot(seat).after(&self.lookup, table[seat], table[1 - seat])))
    }
}
