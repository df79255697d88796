//! The check on three players' mixes: what one seat can add to its share while the others keep to theirs.
//!
//! It sees only the mixes, and plays every round out. It uses no share of the solver's.

use std::array::from_fn;

use dashmap::DashMap;
use foldhash::fast::RandomState;

use super::Trio;
use crate::error::Result;
use crate::game::Lookup;
use crate::parallel;
use crate::progress::{Progress, Stages};
use crate::solver::matrix::mix::{dot, most};

/// Each seat's mix in a canonical position.
type Policy<'a> = &'a (dyn Fn(Trio) -> [Vec<f64>; 3] + Sync);

/// One seat's share of a position.
#[derive(Clone, Copy, Default)]
struct Shares {
    keeping_to_its_mixes: f64,
    at_best: f64,
}

struct Checker<'a> {
    lookup: &'a Lookup,
    policy: Policy<'a>,
    /// By canonical position and seat.
    known: DashMap<(Trio, usize), Shares, RandomState>,
}

pub fn exploitability(lookup: &Lookup, trio: Trio, policy: Policy, progress: Progress) -> Result<f64> {
    let checker = Checker { lookup, policy, known: DashMap::default() };
    let trio = trio.canonical().0;
    let mixes = policy(trio);
    let seats: Vec<usize> = (0..3).filter(|&seat| trio.twins()[seat] == seat).collect();
    let mut stages = Stages::new(progress, seats.len() as u64);
    let mut widest = 0.0_f64;
    for seat in seats {
        let places = Vec::from_iter(0..mixes[seat].len());
        let by_pair = parallel::try_map(&places, &stages.next(), |&own| {
            Ok(checker.after_pair(trio, seat, own, &mixes))
        })?;
        let shares = choose(&by_pair, &mixes[seat]);
        widest = widest.max(shares.at_best - shares.keeping_to_its_mixes);
    }
    Ok(widest)
}

fn choose(by_pair: &[Shares], mix: &[f64]) -> Shares {
    let kept: Vec<f64> = by_pair.iter().map(|shares| shares.keeping_to_its_mixes).collect();
    Shares {
        keeping_to_its_mixes: dot(&kept, mix),
        at_best: most(by_pair.iter().map(|shares| shares.at_best)),
    }
}

impl Checker<'_> {
    fn shares(&self, trio: Trio, seat: usize) -> Shares {
        if trio.hand_size() <= 2 {
            let share = trio.result(self.lookup)[seat];
            return Shares { keeping_to_its_mixes: share, at_best: share };
        }
        let (trio, places) = trio.canonical();
        let seat = trio.twins()[places[seat]];
        if let Some(shares) = self.known.get(&(trio, seat)) {
            return *shares;
        }
        let mixes = (self.policy)(trio);
        let by_pair: Vec<Shares> =
            (0..mixes[seat].len()).map(|own| self.after_pair(trio, seat, own, &mixes)).collect();
        let shares = choose(&by_pair, &mixes[seat]);
        self.known.insert((trio, seat), shares);
        shares
    }

    /// The seat's shares if it lays its pair at place `own`.
    fn after_pair(&self, trio: Trio, seat: usize, own: usize, mixes: &[Vec<f64>; 3]) -> Shares {
        let (left, right) = ((seat + 1) % 3, (seat + 2) % 3);
        let played = |seat: usize| mixes[seat].iter().enumerate().filter(|&(_, &chance)| chance > 0.0);
        let mut mean = Shares::default();
        for ((one, one_chance), (other, other_chance)) in itertools::iproduct!(played(left), played(right)) {
            let mut places = [own; 3];
            (places[left], places[right]) = (one, other);
            let table = from_fn(|seat| self.lookup.pairs_in(trio.hands[seat])[places[seat]]);
            let shares = self.shares(trio.after(self.lookup, table), seat);
            mean.keeping_to_its_mixes += one_chance * other_chance * shares.keeping_to_its_mixes;
            mean.at_best += one_chance * other_chance * shares.at_best;
        }
        mean
    }
}

#[cfg(test)]
mod tests {
    use super::super::WholeGame;
    use super::*;
    use crate::solver::uniform;
    use crate::{Rules, quietly};

    #[test]
    fn it_exposes_random_play_and_finds_little_in_the_solvers() {
        let lookup = Lookup::new(&Rules::from_toml("cards = [2, 3, 4, 6, 8, 9]").unwrap());
        let opening = Trio::opening(&lookup);
        let random = |trio: Trio| trio.hands.map(|hand| uniform(lookup.pairs_in(hand).len()));
        assert!(exploitability(&lookup, opening, &random, &quietly).unwrap() > 0.05);
        let game = WholeGame::solve(&lookup, opening, 0.0, &quietly).unwrap();
        assert!(exploitability(&lookup, opening, &|trio| game.play(trio).mixes, &quietly).unwrap() < 0.001);
    }
}
