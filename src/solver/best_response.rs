//! The check on the solver: the most that an opponent can take from a policy, over the whole game.
//!
//! It sees only the policy's mixes. It uses no value, matrix or simplex of the solver's.

use super::duel::for_each_pair;
use super::memo::{Memo, Spot};
use crate::game::Tables;

/// The share of the best response to `policy`, which holds `spot`.
pub(super) fn best_response(tables: &Tables, spot: Spot, policy: &(impl Fn(Spot) -> Vec<f64> + Sync)) -> f64 {
    respond(tables, &Memo::new(tables), spot.turned(), policy)
}

/// `spot` is the responder's.
fn respond(tables: &Tables, memo: &Memo, spot: Spot, policy: &(impl Fn(Spot) -> Vec<f64> + Sync)) -> f64 {
    spot.settled(tables).unwrap_or_else(|| {
        memo.get(tables, spot, || {
            let mix = policy(spot.turned());
            let shares = for_each_pair(tables, spot, |_, pair| {
                let played =
                    tables.pairs_in(spot.theirs).iter().zip(&mix).filter(|&(_, &chance)| chance > 0.0);
                played
                    .map(|(&theirs, chance)| {
                        chance * respond(tables, memo, spot.after(tables, pair, theirs), policy)
                    })
                    .sum()
            });
            shares.into_iter().fold(0.0, f64::max)
        })
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::Rules;
    use crate::solver::duel::Duel;

    #[test]
    fn it_exposes_a_weak_policy_and_finds_nothing_in_the_solvers() {
        let tables = Arc::new(Tables::new(&Rules::default()));
        let opening = Spot { mine: 255, theirs: 255, lead: 0 };
        let uniform = |spot: Spot| {
            vec![1.0 / tables.pairs_in(spot.mine).len() as f64; tables.pairs_in(spot.mine).len()]
        };
        assert!((best_response(&tables, opening, &uniform) - 3743.0 / 5040.0).abs() < 1e-12);
        let duel = Duel::new(tables.clone());
        assert!((best_response(&tables, opening, &|spot| duel.mix(spot)) - 0.5).abs() < 1e-12);
        assert!(duel.mix_against_random(opening) > 0.638, "{}", duel.mix_against_random(opening));
    }
}
