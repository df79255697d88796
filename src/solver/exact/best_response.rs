//! The check on the solver: the most that an opponent can take from a policy, over the whole game.
//!
//! It sees only the policy's mixes. It uses no value, matrix or simplex of the solver's.

use super::duel::for_each_pair;
use super::memo::{Memo, Spot};
use crate::error::Result;
use crate::game::{Lookup, PairId};
use crate::parallel;
use crate::progress::Progress;
use crate::solver::matrix::mix::most;

type Mixes<'a> = &'a (dyn Fn(Spot) -> Vec<f64> + Sync);

/// The share of the best response to `policy`, which holds `spot`.
pub fn best_response(lookup: &Lookup, spot: Spot, policy: Mixes, progress: Progress) -> Result<f64> {
    let (responder, own) = (Responder { lookup, memo: Memo::new(lookup), policy }, spot.turned());
    if let Some(share) = own.settled(lookup) {
        return Ok(share);
    }
    let (pairs, mix) = (lookup.pairs_in(own.mine), policy(spot));
    parallel::try_map(pairs, progress, |&pair| Ok(responder.share_of(own, pair, &mix))).map(most)
}

/// Each `spot` here is from the responder's chair.
struct Responder<'a> {
    lookup: &'a Lookup,
    memo: Memo,
    policy: Mixes<'a>,
}

impl Responder<'_> {
    fn best_share(&self, spot: Spot) -> f64 {
        let work_out = || {
            let mix = (self.policy)(spot.turned());
            let shares = for_each_pair(self.lookup, spot, |_, pair| self.share_of(spot, pair, &mix));
            shares.into_iter().fold(0.0, f64::max)
        };
        spot.settled(self.lookup).unwrap_or_else(|| self.memo.get(self.lookup, spot, work_out))
    }

    /// What a pair earns against the policy's `mix`, with the best response afterwards.
    fn share_of(&self, spot: Spot, pair: PairId, mix: &[f64]) -> f64 {
        let mut share = 0.0;
        for (&theirs, &chance) in self.lookup.pairs_in(spot.theirs).iter().zip(mix) {
            if chance > 0.0 {
                share += chance * self.best_share(spot.after(self.lookup, pair, theirs));
            }
        }
        share
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::solver::exact::Duel;
    use crate::{Rules, quietly};

    #[test]
    fn it_exposes_a_weak_policy_and_finds_nothing_in_the_solvers() {
        let lookup = Arc::new(Lookup::new(&Rules::default()));
        let opening = Spot { mine: 255, theirs: 255, lead: Default::default() };
        let uniform = |spot: Spot| {
            vec![1.0 / lookup.pairs_in(spot.mine).len() as f64; lookup.pairs_in(spot.mine).len()]
        };
        assert!(
            (best_response(&lookup, opening, &uniform, &quietly).unwrap() - 3743.0 / 5040.0).abs() < 1e-12
        );
        let duel = Duel::new(lookup.clone());
        assert!(
            (best_response(&lookup, opening, &|spot| duel.mix(spot), &quietly).unwrap() - 0.5).abs() < 1e-12
        );
        assert!(duel.mix_against_random(opening) > 0.638, "{}", duel.mix_against_random(opening));
    }
}
