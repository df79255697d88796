//! `solve --full`: the whole remaining game from nothing, with no shipped data and no lean.

use super::appraisal::Appraisal;
use super::exact::{Induction, RaceSpot, Trio, WholeGame, positions, positions_held, trio_exploitability};
use super::matrix::solver::MatrixSolver;
use super::policy::{rate_race_matrix, rate_trio_play};
use super::position::Position;
use crate::error::Result;
use crate::game::Lookup;
use crate::limits::{MAX_SOLVED_HAND, MAX_TRIO_HAND};
use crate::progress::{Progress, Stages};
use crate::refuse;

/// Just above what `original` has.
const MAX_RACE_POSITIONS: u64 = 470_000_000;

/// Likewise. They take about 1.5 GB.
const MAX_POSITIONS_HELD: u64 = 100_000_000;

/// The first seat's checked appraisal, for any position but a duel that is solved anyway.
pub(super) fn solve_in_full(lookup: &Lookup, position: &Position, progress: Progress) -> Result<Appraisal> {
    match (position.players, lookup.race_target()) {
        (2, Some(target)) => solve_race(lookup, position.race_spot(0), target, progress),
        (players, Some(_)) => refuse!("full-race-players", players = players),
        (3, None) if position.hand_size() as usize <= MAX_TRIO_HAND => {
            solve_trio(lookup, position.trio(), progress)
        }
        (players, None) => refuse!("full-too-big", players = players, cards = position.hand_size()),
    }
}

fn solve_race(lookup: &Lookup, spot: RaceSpot, target: i32, progress: Progress) -> Result<Appraisal> {
    // Points that both players have only bring the finish nearer.
    let common = spot.totals[0].min(spot.totals[1]);
    let (spot, target) =
        (RaceSpot { totals: spot.totals.map(|total| total - common), ..spot }, target - common);
    let (size, cards) = (positions(lookup, target), lookup.rules.cards().len());
    if size > MAX_RACE_POSITIONS || cards > MAX_SOLVED_HAND {
        let millions = |count: u64| count.div_ceil(1_000_000);
        refuse!(
            "full-race-too-big",
            cards = cards,
            size = millions(size),
            limit = millions(MAX_RACE_POSITIONS)
        );
    }
    if positions_held(lookup, target) > MAX_POSITIONS_HELD {
        refuse!("full-race-too-wide");
    }
    let mut found = None;
    Induction::run(lookup, target, spot, progress, &mut |induction| {
        if induction.sum() == spot.totals[0] + spot.totals[1] {
            found = Some((MatrixSolver::of(induction.matrix(spot)), induction.exploitability(spot)));
        }
    })?;
    let (mut round, exploitability) = found.expect("the induction ends at the position's sum");
    round.solve();
    Ok(rate_race_matrix(lookup, spot, &round.matrix, &round.rows).checked(exploitability))
}

fn solve_trio(lookup: &Lookup, trio: Trio, progress: Progress) -> Result<Appraisal> {
    let (trio, places) = trio.canonical();
    let mut stages = Stages::new(progress, 10);
    let game = WholeGame::solve(lookup, trio, 0.0, &stages.next_several(9))?;
    let exploitability = trio_exploitability(lookup, trio, &|trio| game.play(trio).mixes, &stages.next())?;
    Ok(rate_trio_play(lookup, trio, &game.play(trio), places[0]).checked(exploitability))
}
