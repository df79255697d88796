//! `solve --full`: the whole remaining game from nothing, with no shipped data and no lean.

use super::exact::{
    Induction, MAX_HAND, MAX_TRIO_HAND, RaceSpot, Trio, WholeGame, positions, positions_held,
    trio_exploitability,
};
use super::matrix::solver::MatrixSolver;
use super::{Analyst, Appraisal, Position};
use crate::error::Result;
use crate::progress::{Progress, Stages};
use crate::refuse;

/// Just above what `original` has.
const MAX_RACE_POSITIONS: u64 = 470_000_000;

/// Likewise. They take about 1.5 GB.
const MAX_POSITIONS_HELD: u64 = 100_000_000;

impl Analyst {
    /// The first seat's appraisal and its exploitability, for any position but a duel in one deal.
    pub(super) fn solve_in_full(&self, position: &Position, progress: Progress) -> Result<(Appraisal, f64)> {
        let lookup = &self.lookup;
        if let Some((spot, target)) = position.race_spot(lookup, 0).zip(lookup.race_target()) {
            return self.solve_whole_race(spot, target, progress);
        }
        match position.trio(lookup) {
            Some(trio) if trio.hand_size() <= MAX_TRIO_HAND => self.solve_whole_trio(trio, progress),
            None if position.players > 2 && !lookup.rounds_just_add_up() => {
                refuse!("full-race-players", players = position.players)
            }
            _ => refuse!("full-too-big", players = position.players, cards = position.hand_size()),
        }
    }

    fn solve_whole_race(&self, spot: RaceSpot, target: i32, progress: Progress) -> Result<(Appraisal, f64)> {
        // Points that both players have only bring the finish nearer.
        let common = spot.totals[0].min(spot.totals[1]);
        let (spot, target) =
            (RaceSpot { totals: spot.totals.map(|total| total - common), ..spot }, target - common);
        let (size, cards) = (positions(&self.lookup, target), self.lookup.deck().count_ones());
        if size > MAX_RACE_POSITIONS || cards > MAX_HAND {
            let millions = |count: u64| count.div_ceil(1_000_000);
            refuse!(
                "full-race-too-big",
                cards = cards,
                size = millions(size),
                limit = millions(MAX_RACE_POSITIONS)
            );
        }
        if positions_held(&self.lookup, target) > MAX_POSITIONS_HELD {
            refuse!("full-race-too-wide");
        }
        let mut found = None;
        Induction::run(&self.lookup, target, spot, progress, |induction| {
            if induction.sum() == spot.totals[0] + spot.totals[1] {
                found = Some((MatrixSolver::of(induction.matrix(spot)), induction.exploitability(spot)));
            }
        })?;
        let (mut round, exploitability) = found.expect("the induction ends at the position's sum");
        round.solve();
        Ok((self.rate_race_matrix(spot, &round.matrix, &round.rows), exploitability))
    }

    fn solve_whole_trio(&self, trio: Trio, progress: Progress) -> Result<(Appraisal, f64)> {
        let (trio, places) = trio.canonical();
        let mut stages = Stages::new(progress, 10);
        let game = WholeGame::solve(&self.lookup, trio, 0.0, &stages.next_several(9))?;
        let exploitability =
            trio_exploitability(&self.lookup, trio, &|trio| game.play(trio).mixes, &stages.next())?;
        Ok((self.rate_play(trio, &game.play(trio), places[0]), exploitability))
    }
}
