//! Three players under the standard rules, whose solution is shipped.

use std::sync::{Arc, OnceLock};

use quick_cache::sync::Cache;

use super::{Policy, remembered};
use crate::error::Result;
use crate::game::{Lookup, PairId, Rules};
use crate::progress::{Meter, Progress};
use crate::solver::appraisal::{Accuracy, Appraisal};
use crate::solver::exact::{Play, Trio, WholeGame, play, trio_exploitability};
use crate::solver::matrix::mix::dot;
use crate::solver::position::Position;
use crate::solver::shipped::{LEAN, SolvedTrio};

pub struct TrioPolicy {
    lookup: Arc<Lookup>,
    solved: OnceLock<SolvedTrio>,
    plays: Cache<Trio, Arc<Play>>,
}

/// For a seat of a canonical position.
pub fn rate_trio_play(lookup: &Lookup, trio: Trio, play: &Play, seat: usize) -> Appraisal {
    let (mix, shares) = (&play.mixes[seat], &play.shares[seat]);
    Appraisal::new(lookup, trio.hands[seat], Accuracy::Bounded, dot(mix, shares), mix, shares)
}

impl TrioPolicy {
    pub fn new(lookup: &Arc<Lookup>) -> Self {
        Self { lookup: lookup.clone(), solved: OnceLock::new(), plays: Cache::new(8192) }
    }

    fn solved(&self) -> &SolvedTrio {
        self.solved.get_or_init(|| SolvedTrio::new(&self.lookup))
    }

    /// For a canonical position. Solving a round again gives the mixes that were stored, before their rounding.
    fn play(&self, trio: Trio) -> Arc<Play> {
        let ending = |trio| WholeGame::ending(&self.lookup, trio, LEAN);
        if trio.hand_size() <= 4 {
            return Arc::new(ending(trio));
        }
        let worth_of = |next: Trio| match next.hand_size() {
            4 => ending(next).worth,
            _ => self.solved().second_round(next).expect("it follows the opening").worth,
        };
        let solve = || Ok(Arc::new(play(&self.lookup, trio, LEAN, &worth_of)));
        remembered(&self.plays, trio, solve).expect("nothing cancels it")
    }
}

impl Policy for TrioPolicy {
    fn covers(&self, position: &Position) -> bool {
        // The shipped solution has no opening in which someone has a head start.
        let is_shipped = |trio: Trio| {
            trio.hands[0] != self.lookup.deck() || trio.canonical().0 == Trio::opening(&self.lookup)
        };
        position.players == 3 && self.lookup.rules == Rules::default() && is_shipped(position.trio())
    }

    fn mix(&self, position: &Position, seat: usize, _: Progress) -> Result<Vec<f64>> {
        let (trio, places) = position.trio().canonical();
        Ok(match self.solved().second_round(trio) {
            Some(stored) => stored.mixes[places[seat]].clone(),
            None => self.play(trio).mixes[places[seat]].clone(),
        })
    }

    fn rate(&self, position: &Position, seat: usize, _: Progress) -> Result<Appraisal> {
        let (trio, places) = position.trio().canonical();
        Ok(rate_trio_play(&self.lookup, trio, &self.play(trio), places[seat]))
    }

    /// The opening was checked when the solution was generated. Any other position is checked now.
    fn rate_and_check(&self, position: &Position, progress: Progress) -> Result<Appraisal> {
        let trio = position.trio();
        let bound = if trio.hands[0] == self.lookup.deck() {
            Meter::new(progress, 1).advance(1).map(|()| self.solved().bound)
        } else {
            trio_exploitability(&self.lookup, trio, &|trio| self.play(trio).mixes.clone(), progress)
        };
        Ok(self.rate(position, 0, progress)?.checked(bound?))
    }

    fn outlook(&self, position: &Position, table: &[PairId], seat: usize) -> Option<f64> {
        if position.hand_size() == 2 {
            return None;
        }
        let (next, places) = position.trio().after(&self.lookup, [table[0], table[1], table[2]]).canonical();
        let stored = self.solved().second_round(next).map(|stored| stored.worth);
        Some(stored.unwrap_or_else(|| self.play(next).worth).shares[places[seat]].into())
    }
}
