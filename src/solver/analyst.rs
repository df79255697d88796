//! Answers for any position under one set of rules, from the best [`Policy`] that covers it.

use std::sync::Arc;

use super::appraisal::Appraisal;
use super::policy::{DuelPolicy, Policy, RacePolicy, SearchPolicy, TrioPolicy};
use super::position::Position;
use crate::chance::pick;
use crate::error::Result;
use crate::game::{Lookup, Pair, Rules};
use crate::progress::{Progress, quietly};

/// No lock is held while it works, so the first question about a game should not be asked on many threads at once:
/// each would solve the game for itself.
pub(crate) struct Analyst {
    pub lookup: Arc<Lookup>,
    pub seed: u64,
    duel: DuelPolicy,
    race: RacePolicy,
    trio: TrioPolicy,
    search: SearchPolicy,
}

impl Analyst {
    pub fn new(rules: &Rules, seed: u64) -> Self {
        let lookup = Arc::new(Lookup::new(rules));
        Self {
            duel: DuelPolicy::new(&lookup),
            race: RacePolicy::new(&lookup),
            trio: TrioPolicy::new(&lookup),
            search: SearchPolicy::new(&lookup, seed),
            lookup,
            seed,
        }
    }

    /// For grading the search: it then answers every position, with nothing shipped.
    pub fn only_search(&mut self) {
        self.search.is_from_nothing = true;
    }

    pub(super) fn policy(&self, position: &Position) -> &dyn Policy {
        let best_first: [&dyn Policy; 4] = [&self.duel, &self.race, &self.trio, &self.search];
        let mut allowed = best_first.into_iter().skip(if self.search.is_from_nothing { 3 } else { 0 });
        allowed.find(|policy| policy.covers(position)).expect("the search covers all")
    }

    /// Whether `expert` plays perfectly from here.
    pub fn is_exact(&self, position: &Position) -> bool {
        self.duel.covers(position) || self.race.covers(position)
    }

    /// The most that a seat can add to its share among experts, if the game is solved from here.
    pub fn exploitability(&self, position: &Position, progress: Progress) -> Result<Option<f64>> {
        self.policy(position).exploitability(position, progress)
    }

    /// The mix that `expert` plays.
    pub fn mix(&self, position: &Position, seat: usize, progress: Progress) -> Result<Vec<f64>> {
        self.policy(position).mix(position, seat, progress)
    }

    /// A seat's share and its moves, when the other seats play well.
    pub fn rate(&self, position: &Position, seat: usize, progress: Progress) -> Result<Appraisal> {
        self.policy(position).rate(position, seat, progress)
    }

    /// The first seat's share and its moves, when the other seats play at random.
    pub(super) fn rate_against_random(&self, position: &Position, progress: Progress) -> Result<Appraisal> {
        match self.policy(position).rate_against_random(position, progress)? {
            Some(appraisal) => Ok(appraisal),
            None => Ok(self.search.rate_against_random(position, progress)?.expect("the search answers all")),
        }
    }

    /// A seat's share once this table is laid: from the solution where that is quick, and otherwise an estimate.
    pub fn outlook(&self, position: &Position, table: &[Pair], seat: usize) -> f64 {
        let table = self.lookup.ids(table);
        let ask = |policy: &dyn Policy| policy.outlook(position, &table, seat);
        ask(self.policy(position)).or_else(|| ask(&self.search)).expect("the search answers all")
    }

    /// What each of `seat`'s pairs earns if the other seats play these mixes now, and well afterwards.
    /// `None` where only the round's equilibrium is at hand.
    pub fn shares_against(&self, position: &Position, seat: usize, mixes: &[Vec<f64>]) -> Option<Vec<f64>> {
        self.policy(position).shares_against(position, seat, mixes)
    }

    /// Tables that the seats could lay, drawn from the mixes that their appraisals expect.
    pub fn likely_tables(&self, position: &Position, count: usize) -> Vec<Vec<Pair>> {
        let rate = |seat| self.rate(position, seat, &quietly).expect("nothing cancels it").moves;
        let by_seat: Vec<_> = (0..position.players).map(rate).collect();
        let mixes: Vec<Vec<f64>> =
            by_seat.iter().map(|moves| moves.iter().map(|rated| rated.probability).collect()).collect();
        let rng = &mut position.stream(self.seed);
        let mut table =
            || by_seat.iter().zip(&mixes).map(|(moves, mix)| moves[pick(mix, rng)].cards).collect();
        (0..count).map(|_| table()).collect()
    }

    /// What `expert` earns in the first seat against a random opponent, where that is exact.
    pub fn expert_against_random(&self, position: &Position) -> Option<f64> {
        self.duel.covers(position).then(|| self.duel.expert_against_random(position))
    }

    /// The first of two players' share at the start of a deal, if this is a race whose solution is shipped.
    #[cfg(any(test, feature = "report"))]
    pub fn race_value(&self, totals: [u16; 2]) -> Option<f64> {
        self.race.shipped_value(totals)
    }
}
