//! `habit`: expects each opponent to play as in the earlier deals, and answers that.

use crate::error::Result;
use crate::game::View;
use crate::progress::Progress;
use crate::solver::{Analyst, Position, ROUNDING, only_the_best};

pub(super) fn mix(
    analyst: &Analyst,
    position: &Position,
    view: View,
    progress: Progress,
) -> Result<Vec<f64>> {
    let game = view.game();
    let per_deal = game.rules().rounds_per_deal();
    let same_round_earlier = game.rounds().iter().skip(game.rounds().len() % per_deal).step_by(per_deal);
    let mut learnt = false;
    let expected = (0..game.players()).map(|seat| {
        // The equilibrium counts as one observation, so a single sighting does not take over.
        let mut counts = analyst.mix(position, seat, progress)?;
        let pairs = game.hands()[seat].pairs();
        for place in
            same_round_earlier.clone().filter_map(|round| pairs.binary_search(&round.table[seat]).ok())
        {
            counts[place] += 1.0;
            learnt |= seat != view.seat();
        }
        let total: f64 = counts.iter().sum();
        Ok(counts.into_iter().map(|count| count / total).collect())
    });
    let expected: Vec<Vec<f64>> = expected.collect::<Result<_>>()?;
    let own = analyst.mix(position, view.seat(), progress)?;
    Ok(match learnt.then(|| analyst.shares_against(position, view.seat(), &expected)).flatten() {
        // If what it has learnt makes no difference, as in a race that is settled, it plays as `expert` does.
        Some(shares) if shares.iter().any(|share| (share - shares[0]).abs() > ROUNDING) => {
            only_the_best(shares)
        }
        _ => own,
    })
}
