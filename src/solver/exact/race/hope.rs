//! Which of the optimal mixes `expert` plays in a race. Once a race is all but settled, every mix is optimal,
//! and it plays for points in the hope of mistakes.

use super::Hands;
use crate::game::{Lookup, PairId, Slots};
use crate::solver::matrix::Matrix;
use crate::solver::matrix::mix::most;

/// The share that a point of lead is taken to be worth against a weak opponent.
const WORTH_OF_A_POINT: f64 = 0.02;

pub fn hopeful_mix(lookup: &Lookup, hands: Hands, matrix: &Matrix) -> Vec<f64> {
    let replies = lookup.pairs_in(hands.theirs);
    let mean_lead = |pair: PairId| {
        f64::from(replies.iter().map(|&reply| lookup.lead(pair, reply)).sum::<i32>()) / replies.len() as f64
    };
    let leads: Vec<f64> = (0..lookup.pair_count() as PairId).map(mean_lead).collect();
    let liking = |(&pair, shares): (&PairId, &[f64])| {
        let lead = leads[usize::from(pair)] + best_pairing(lookup, hands.mine ^ lookup.slots(pair), &leads);
        shares.iter().sum::<f64>() / shares.len() as f64 + WORTH_OF_A_POINT * lead
    };
    let likings: Vec<f64> = lookup.pairs_in(hands.mine).iter().zip(matrix.rows()).map(liking).collect();
    matrix.leaning_mix(&likings)
}

/// The highest sum of `leads` that the hand can be paired for.
fn best_pairing(lookup: &Lookup, hand: Slots, leads: &[f64]) -> f64 {
    if hand == 0 {
        return 0.0;
    }
    let with_lowest_card = &lookup.pairs_in(hand)[..hand.count_ones() as usize - 1];
    let total =
        |&pair: &PairId| leads[usize::from(pair)] + best_pairing(lookup, hand ^ lookup.slots(pair), leads);
    most(with_lowest_card.iter().map(total))
}
