//! Perfect play for two players in one deal, by backward induction over matrix games.

use std::sync::Arc;

use foldhash::fast::RandomState;
use quick_cache::UnitWeighter;
use quick_cache::sync::DefaultLifecycle;
use rayon::prelude::*;

use super::memo::{Memo, Spot};
use crate::error::Result;
use crate::game::{Lookup, PairId, Slots};
use crate::progress::{Meter, Progress, quietly};
use crate::solver::matrix::mix::{dot, most};
use crate::solver::matrix::solver::MatrixSolver;
use crate::solver::matrix::{Matrix, value_of_three};

/// The largest hand that is solved exactly.
pub const MAX_HAND: u32 = 10;

/// Time and memory grow with the number of leads that can arise, so a hand of that size may add up to no more than
/// the cards 11 to 20 do.
const MAX_SUM: i32 = 155;

/// Whether a duel of such hands is solved exactly.
pub fn is_small_enough(lookup: &Lookup, hand: Slots) -> bool {
    hand.count_ones() < MAX_HAND || (hand.count_ones() == MAX_HAND && lookup.hand(hand).sum <= MAX_SUM)
}

/// The last two rounds, in quarters of a win, by the opponent's pairing and then one's own. Swapping
/// those rounds changes nothing, so a player may as well choose one of three pairings and toss a coin.
type Ending = [[u8; 3]; 3];

/// The standard hasher would cost a twentieth of a solve.
type Cache<Key, Value> = quick_cache::sync::Cache<Key, Value, UnitWeighter, RandomState>;

fn cache<Key: Eq + std::hash::Hash, Value: Clone>(size: usize) -> Cache<Key, Value> {
    Cache::with(size, size as u64, UnitWeighter, RandomState::default(), DefaultLifecycle::default())
}

pub struct Duel {
    lookup: Arc<Lookup>,
    values: Memo,
    mix_against_random: Memo,
    best_against_random: Memo,
    /// The mixes found while weighing gains, which the check and the bots then ask for.
    mixes: Cache<Spot, Vec<f64>>,
    /// The mix and gain of each ending. Many positions share one.
    endings: Cache<Ending, ([f64; 3], f64)>,
}

/// Maps a position's pairs, on several threads if there is much game left below them.
pub fn for_each_pair(lookup: &Lookup, spot: Spot, work: impl Fn(usize, PairId) -> f64 + Sync) -> Vec<f64> {
    let pairs = lookup.pairs_in(spot.mine);
    if spot.mine.count_ones() >= 8 {
        pairs.par_iter().enumerate().map(|(place, &pair)| work(place, pair)).collect()
    } else {
        pairs.iter().enumerate().map(|(place, &pair)| work(place, pair)).collect()
    }
}

/// Works out each of these positions for what that leaves in the memos, on all threads.
fn in_pieces(spots: &[Spot], progress: Progress, work_out: impl Fn(Spot) -> f64 + Sync) -> Result<()> {
    let meter = Meter::new(progress, spots.len() as u64);
    spots.par_chunks(spots.len() / 4096 + 1).try_for_each(|piece| {
        // After the last round there is no position left.
        for &spot in piece.iter().filter(|spot| spot.mine != 0) {
            work_out(spot);
        }
        meter.advance(piece.len() as u64)
    })
}

impl Duel {
    pub fn new(lookup: Arc<Lookup>) -> Self {
        let memo = || Memo::new(&lookup);
        Self {
            values: memo(),
            mix_against_random: memo(),
            best_against_random: memo(),
            mixes: cache(200_000),
            endings: cache(100_000),
            lookup,
        }
    }

    pub fn bytes(&self) -> usize {
        self.values.bytes()
            + self.mix_against_random.bytes()
            + self.best_against_random.bytes()
            + 250 * self.mixes.len()
    }

    /// The share under perfect play.
    #[inline]
    pub fn value(&self, spot: Spot) -> f64 {
        if let Some(share) = spot.settled(&self.lookup) {
            return share;
        }
        // Only one of the two chairs is solved and stored.
        let turn = spot > spot.turned();
        let spot = if turn { spot.turned() } else { spot };
        let value = self.values.get(&self.lookup, spot, || self.solve(spot));
        if turn { 1.0 - value } else { value }
    }

    #[inline(never)]
    fn solve(&self, spot: Spot) -> f64 {
        if spot.mine.count_ones() == MAX_HAND {
            self.find_values_below(spot, &quietly).expect("nothing cancels it");
        }
        if spot.mine.count_ones() >= 8 {
            for_each_pair(&self.lookup, spot, |_, pair| self.mean_reply(spot, pair, |next| self.value(next)));
        }
        match spot.mine.count_ones() {
            4 => value_of_three(
                &self.ending(spot).map(|column| column.map(|quarters| f64::from(quarters) / 4.0)),
            ),
            6 => MatrixSolver::of(self.matrix(spot)).solve(),
            _ => self.matrix(spot).value(),
        }
    }

    fn ending(&self, spot: Spot) -> Ending {
        let (mine, theirs) = (self.lookup.pairs_in(spot.mine), self.lookup.pairs_in(spot.theirs));
        let gain = |own: usize, other: usize| self.lookup.lead(mine[own], theirs[other]);
        // With four cards, the pairs left for the last round are the pairs laid, in reverse order.
        let halves = |own: usize, other: usize| {
            ((spot.lead + gain(own, other) + gain(5 - own, 5 - other)).signum() + 1) as u8
        };
        std::array::from_fn(|other| std::array::from_fn(|own| halves(own, other) + halves(own, 5 - other)))
    }

    fn play_ending(&self, spot: Spot) -> ([f64; 3], f64) {
        let ending = self.ending(spot);
        self.endings.get(&ending).unwrap_or_else(|| {
            let matrix = Matrix {
                size: 3,
                cells: (0..9).map(|cell| f64::from(ending[cell % 3][cell / 3]) / 4.0).collect(),
            };
            let gains: Vec<f64> = matrix.rows().map(|row| row.iter().sum::<f64>() / 3.0).collect();
            let mix = matrix.best_optimal_mix(&matrix.solve(), &gains);
            let played = ([mix[0], mix[1], mix[2]], dot(&mix, &gains));
            self.endings.insert(ending, played);
            played
        })
    }

    /// The positions one round on.
    fn children(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        let tables = itertools::iproduct!(self.lookup.pairs_in(spot.mine), self.lookup.pairs_in(spot.theirs));
        tables.map(move |(&pair, &reply)| spot.after(&self.lookup, pair, reply))
    }

    /// Does nearly all the work of [`Self::value`], in pieces that can be cancelled.
    pub fn find_values_below(&self, spot: Spot, progress: Progress) -> Result<()> {
        let children: Vec<Spot> = self.children(spot).collect();
        if spot.mine.count_ones() < MAX_HAND {
            return in_pieces(&children, progress, |spot| self.value(spot));
        }
        // Two rounds on, where positions with the same hands can share their look-ups.
        let mut below: Vec<Spot> = children
            .par_iter()
            .flat_map_iter(|&child| self.children(child))
            .filter(|spot| spot.settled(&self.lookup).is_none())
            .map(|spot| spot.min(spot.turned()))
            .collect();
        below.par_sort_unstable_by_key(|spot| (spot.mine, spot.theirs, spot.lead));
        below.dedup();
        let meter = Meter::new(progress, below.len() as u64);
        below.par_chunk_by(|one, other| (one.mine, one.theirs) == (other.mine, other.theirs)).try_for_each(
            |alike| {
                self.solve_alike(alike);
                meter.advance(alike.len() as u64)
            },
        )
    }

    /// Solves positions of six cards that differ only in their leads, which rise.
    fn solve_alike(&self, spots: &[Spot]) {
        let level = Spot { lead: 0, ..spots[0] };
        let children: Vec<_> = self
            .children(level)
            .map(|child| {
                let is_turned = child.mine > child.theirs;
                let stored = if is_turned { child.turned() } else { child };
                (child, is_turned, self.values.by_lead(&self.lookup, stored))
            })
            .collect();
        let mut solver = MatrixSolver::new(self.lookup.pairs_in(level.mine).len());
        let mut last = 0.0;
        for &spot in spots {
            last = self.values.get(&self.lookup, spot, || {
                // A greater lead never hurts.
                if last == 1.0 {
                    return 1.0;
                }
                for (cell, (child, is_turned, values)) in solver.matrix.cells.iter_mut().zip(&children) {
                    let lead = spot.lead + child.lead;
                    let known = if *is_turned {
                        values.known(-lead).map(|value| 1.0 - value)
                    } else {
                        values.known(lead)
                    };
                    *cell = known.unwrap_or_else(|| self.value(Spot { lead, ..*child }));
                }
                solver.solve()
            });
        }
    }

    /// Does nearly all the work of [`Self::mix`], likewise.
    pub fn find_mixes_below(&self, spot: Spot, progress: Progress) -> Result<()> {
        let matrix = self.matrix(spot);
        let equilibrium = matrix.solve();
        let children: Vec<Spot> = self.children(spot).collect();
        let by_pair = children.chunks(matrix.size).zip(matrix.rows());
        let playable = by_pair.filter(|(_, row)| equilibrium.may_play(row));
        let below: Vec<Spot> = playable.flat_map(|(replies, _)| replies).copied().collect();
        in_pieces(&below, progress, |spot| self.mix_against_random(spot))
    }

    /// Does nearly all the work of [`Self::shares_against_random`], likewise.
    pub fn find_best_against_random_below(&self, spot: Spot, progress: Progress) -> Result<()> {
        let below: Vec<Spot> = self.children(spot).collect();
        in_pieces(&below, progress, |spot| self.best_against_random(spot))
    }

    /// The value after each pair and reply.
    pub fn matrix(&self, spot: Spot) -> Matrix {
        let (mine, theirs) = (self.lookup.pairs_in(spot.mine), self.lookup.pairs_in(spot.theirs));
        // After the last round there is no position left to value.
        if mine.len() == 1 {
            return Matrix { size: 1, cells: vec![self.value(spot)] };
        }
        let mut cells = Vec::with_capacity(mine.len() * theirs.len());
        for &pair in mine {
            cells.extend(theirs.iter().map(|&reply| self.value(spot.after(&self.lookup, pair, reply))));
        }
        Matrix { size: mine.len(), cells }
    }

    /// Of all optimal mixes, the one that earns most from a random opponent over the rest of the game.
    pub fn mix(&self, spot: Spot) -> Vec<f64> {
        match spot.mine.count_ones() {
            2 => vec![1.0],
            4 => {
                let [first, second, third] = self.play_ending(spot).0.map(|chance| chance / 2.0);
                vec![first, second, third, third, second, first]
            }
            _ => self.mixes.get(&spot).unwrap_or_else(|| self.mix_with_gain(spot).0),
        }
    }

    /// An optimal mix that weighs no play against a random opponent, which is half the work of [`Self::mix`].
    pub fn plain_mix(&self, spot: Spot) -> Vec<f64> {
        self.value(spot);
        let matrix = self.matrix(spot);
        let means: Vec<f64> = matrix.rows().map(|row| row.iter().sum::<f64>() / row.len() as f64).collect();
        matrix.best_optimal_mix(&matrix.solve(), &means)
    }

    #[inline(never)]
    fn mix_with_gain(&self, spot: Spot) -> (Vec<f64>, f64) {
        if spot.mine.count_ones() >= 8 {
            // Solves the positions below on all threads.
            self.value(spot);
        }
        let matrix = self.matrix(spot);
        let equilibrium = matrix.solve();
        let gains = for_each_pair(&self.lookup, spot, |place, pair| {
            let row = &matrix.cells[place * matrix.size..][..matrix.size];
            if equilibrium.may_play(row) {
                self.mean_reply(spot, pair, |next| self.mix_against_random(next))
            } else {
                0.0
            }
        });
        let mix = matrix.best_optimal_mix(&equilibrium, &gains);
        let gain = dot(&mix, &gains);
        self.mixes.insert(spot, mix.clone());
        (mix, gain)
    }

    /// What [`Self::mix`] earns against a random opponent.
    pub fn mix_against_random(&self, spot: Spot) -> f64 {
        let work_out = || match spot.mine.count_ones() {
            4 => self.play_ending(spot).1,
            _ if self.value(spot) == 1.0 => 1.0,
            _ => self.mix_with_gain(spot).1,
        };
        spot.settled(&self.lookup)
            .unwrap_or_else(|| self.mix_against_random.get(&self.lookup, spot, work_out))
    }

    /// What each pair earns against a random opponent, with the best play afterwards.
    pub fn shares_against_random(&self, spot: Spot) -> Vec<f64> {
        if let Some(share) = spot.settled(&self.lookup) {
            return vec![share; self.lookup.pairs_in(spot.mine).len()];
        }
        let best = |next| self.best_against_random(next);
        for_each_pair(&self.lookup, spot, |_, pair| self.mean_reply(spot, pair, best))
    }

    #[inline]
    fn best_against_random(&self, spot: Spot) -> f64 {
        let work_out = || most(self.shares_against_random(spot));
        spot.settled(&self.lookup)
            .unwrap_or_else(|| self.best_against_random.get(&self.lookup, spot, work_out))
    }

    fn mean_reply(&self, spot: Spot, pair: PairId, worth: impl Fn(Spot) -> f64) -> f64 {
        let replies = self.lookup.pairs_in(spot.theirs);
        replies.iter().map(|&reply| worth(spot.after(&self.lookup, pair, reply))).sum::<f64>()
            / replies.len() as f64
    }
}
