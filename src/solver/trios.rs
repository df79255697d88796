//! The analyst's answers for three players under the standard rules, whose solution is shipped.

use std::sync::Arc;

use super::analyst::remembered;
use super::appraisal::Source;
use super::exact::{Play, Trio, WholeGame, Worth, play, trio_exploitability};
use super::matrix::mix::dot;
use super::shipped::{LEAN, SolvedTrio};
use super::{Analyst, Appraisal};
use crate::error::Result;
use crate::progress::{Meter, Progress};

impl Analyst {
    fn solved_trio(&self) -> &SolvedTrio {
        self.solved_trio.get_or_init(|| SolvedTrio::new(&self.lookup))
    }

    /// For a canonical position. Solving a round again gives the mixes that were stored, before their rounding.
    fn trio_play(&self, trio: Trio) -> Arc<Play> {
        let ending = |trio| WholeGame::ending(&self.lookup, trio, LEAN);
        if trio.hand_size() <= 4 {
            return Arc::new(ending(trio));
        }
        let worth_of = |next: Trio| match next.hand_size() {
            4 => ending(next).worth,
            _ => self.solved_trio().second_round(next).expect("it follows the opening").worth,
        };
        remembered(&self.trio_plays, trio, || Arc::new(play(&self.lookup, trio, LEAN, &worth_of)))
    }

    pub(super) fn trio_mix(&self, trio: Trio, seat: usize) -> Vec<f64> {
        let (trio, places) = trio.canonical();
        match self.solved_trio().second_round(trio) {
            Some(stored) => stored.mixes[places[seat]].clone(),
            None => self.trio_play(trio).mixes[places[seat]].clone(),
        }
    }

    fn trio_worth(&self, trio: Trio) -> Worth {
        let (trio, places) = trio.canonical();
        let stored = self.solved_trio().second_round(trio).map(|stored| stored.worth);
        stored.unwrap_or_else(|| self.trio_play(trio).worth).for_places(places)
    }

    pub(super) fn trio_share(&self, trio: Trio, seat: usize) -> f64 {
        self.trio_worth(trio).shares[seat].into()
    }

    pub(super) fn rate_in_trio(&self, trio: Trio, seat: usize) -> Appraisal {
        let (trio, places) = trio.canonical();
        self.rate_play(trio, &self.trio_play(trio), places[seat])
    }

    pub(super) fn rate_play(&self, trio: Trio, play: &Play, seat: usize) -> Appraisal {
        let (mix, shares) = (&play.mixes[seat], &play.shares[seat]);
        self.appraisal(trio.hands[seat], Source::Lookahead, dot(mix, shares), mix, shares)
    }

    /// The opening's was checked when the solution was generated. Any other position is checked now.
    pub(super) fn exploitability_of_trio(&self, trio: Trio, progress: Progress) -> Result<f64> {
        if trio.hands[0] == self.lookup.deck() {
            return Meter::new(progress, 1).advance(1).map(|()| self.solved_trio().bound);
        }
        trio_exploitability(&self.lookup, trio, &|trio| self.trio_play(trio).mixes.clone(), progress)
    }
}
