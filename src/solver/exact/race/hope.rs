//! Which of the optimal mixes `expert` plays in a race. Once a race is all but settled, every mix is optimal,
//! and it plays for points in the hope of mistakes.

use super::Hands;
use crate::game::{Lookup, PairId, Slots, is_spent};
use crate::solver::matrix::Matrix;
use crate::solver::matrix::mix::most;

/// The share that a point of lead is taken to be worth against a weak opponent.
const WORTH_OF_A_POINT: f64 = 0.02;

/// A smaller loss may come from the solver's own tolerance.
const NO_LOSS: f64 = 2e-7;

/// The least that each pair earns against an optimal mix.
pub fn shares_of_pairs(matrix: &Matrix, value: f64) -> Vec<f64> {
    let shares = matrix.nearly_least_shares().into_iter();
    shares.map(|share| if share > value - NO_LOSS { value } else { share }).collect()
}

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
    if is_spent(hand) {
        return 0.0;
    }
    // Some pair has the lowest card, or the next lowest if that is the spare one.
    let cards = hand.count_ones() as usize;
    let first_pairs = &lookup.pairs_in(hand)[..if cards % 2 == 1 { 2 * cards - 3 } else { cards - 1 }];
    let total =
        |&pair: &PairId| leads[usize::from(pair)] + best_pairing(lookup, hand ^ lookup.slots(pair), leads);
    most(first_pairs.iter().map(total))
}
