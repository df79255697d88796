//! Perfect play for two players in one deal, by backward induction over matrix games.

use std::array::from_fn;
use std::sync::Arc;

use foldhash::fast::RandomState;
use quick_cache::UnitWeighter;
use quick_cache::sync::DefaultLifecycle;

use super::memo::{Memo, Spot};
use crate::error::Result;
use crate::game::{Lead, Lookup, PairId, Slots, TieBreak};
use crate::limits::{MAX_SOLVED_HAND, MAX_SOLVED_SUM};
use crate::parallel;
use crate::progress::{Meter, Progress, Stages, quietly};
use crate::solver::matrix::Matrix;
use crate::solver::matrix::mix::{dot, most};
use crate::solver::matrix::solver::MatrixSolver;
use crate::solver::matrix::three::value_of_three;

/// From this many cards up, a position has enough game below it to share among threads, and to be worth cancelling.
const BIG_HAND: usize = 7;

/// Whether a duel of such hands is solved exactly.
pub fn is_small_enough(lookup: &Lookup, hand: Slots) -> bool {
    let size = hand.count_ones() as usize;
    size < MAX_SOLVED_HAND || (size == MAX_SOLVED_HAND && lookup.hand(hand).sum <= MAX_SOLVED_SUM)
}

/// A last choice among three, in quarters of a win, by the opponent's choice and then one's own. With three cards
/// it is a pair. With four, where swapping the rounds changes nothing, it is a pairing, and a coin orders its pairs.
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
    if spot.size() >= BIG_HAND {
        parallel::map(&Vec::from_iter(0..pairs.len()), |&place| work(place, pairs[place]))
    } else {
        pairs.iter().enumerate().map(|(place, &pair)| work(place, pair)).collect()
    }
}

/// Works out each of these positions for what that leaves in the memos, on all threads.
fn in_pieces(spots: &[Spot], progress: Progress, work_out: &(dyn Fn(Spot) -> f64 + Sync)) -> Result<()> {
    parallel::each(spots.len(), progress, &|place| {
        work_out(spots[place]);
        Ok(())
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
        if self.is_ending(spot) {
            return value_of_three(
                &self.ending(spot).map(|column| column.map(|quarters| f64::from(quarters) / 4.0)),
            );
        }
        if spot.size() < 8 {
            return MatrixSolver::of(self.matrix(spot)).solve();
        }
        self.find_values_below(spot, &quietly).expect("nothing cancels it");
        self.matrix(spot).value()
    }

    fn is_ending(&self, spot: Spot) -> bool {
        spot.size() == 3 || (spot.size() == 4 && self.lookup.rounds_just_add_up())
    }

    fn ending(&self, spot: Spot) -> Ending {
        let (mine, theirs) = (self.lookup.pairs_in(spot.mine), self.lookup.pairs_in(spot.theirs));
        let gain = |own: usize, other: usize| self.lookup.lead(mine[own], theirs[other]);
        if mine.len() == 3 {
            let halves = |own, other| spot.lead.after(self.lookup.rules.tie_break, gain(own, other)).halves();
            return from_fn(|other| from_fn(|own| 2 * halves(own, other)));
        }
        // With four cards, the pairs left for the last round are the pairs laid, in reverse order.
        let halves = |own: usize, other: usize| {
            spot.lead.after(TieBreak::None, gain(own, other) + gain(5 - own, 5 - other)).halves()
        };
        from_fn(|other| from_fn(|own| halves(own, other) + halves(own, 5 - other)))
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

    /// As [`Self::value`], in pieces that can be cancelled.
    fn value_in_pieces(&self, spot: Spot, progress: Progress) -> Result<f64> {
        let stored = spot.min(spot.turned());
        if spot.size() >= BIG_HAND && self.values.by_lead(&self.lookup, stored).known(stored.lead).is_none() {
            self.find_values_below(spot, progress)?;
            if stored.settled(&self.lookup).is_none() {
                self.values.get(&self.lookup, stored, || self.matrix(stored).value());
            }
        }
        Ok(self.value(spot))
    }

    fn find_values_below(&self, spot: Spot, progress: Progress) -> Result<()> {
        let children: Vec<Spot> = self.children(spot).collect();
        let grouped = if spot.size() > 8 { 9 } else { 0 };
        let mut stages = Stages::new(progress, grouped + 1);
        if grouped > 0 {
            self.find_values_two_rounds_on(&children, &stages.next_several(grouped))?;
        }
        in_pieces(&children, &stages.next(), &|spot| self.value(spot))
    }

    /// There, positions with the same hands can share their look-ups.
    fn find_values_two_rounds_on(&self, children: &[Spot], progress: Progress) -> Result<()> {
        let mut by_own_hand = vec![Vec::new(); usize::from(self.lookup.deck()) + 1];
        for &child in children {
            Meter::new(progress, 1).advance(0)?;
            for spot in self.children(child).filter(|spot| spot.settled(&self.lookup).is_none()) {
                let spot = spot.min(spot.turned());
                by_own_hand[usize::from(spot.mine)].push(spot);
            }
        }
        by_own_hand.retain(|spots| !spots.is_empty());
        parallel::each(by_own_hand.len(), progress, &|place| {
            let mut spots = by_own_hand[place].clone();
            spots.sort_unstable_by_key(|spot| (spot.theirs, spot.lead));
            spots.dedup();
            spots.chunk_by(|one, other| one.theirs == other.theirs).for_each(|alike| self.solve_alike(alike));
            Ok(())
        })
    }

    /// Solves positions that differ only in their leads, which rise.
    fn solve_alike(&self, spots: &[Spot]) {
        let level = Spot { lead: Lead::default(), ..spots[0] };
        let children: Vec<_> = self
            .children(level)
            .map(|child| {
                let is_turned = child.mine > child.theirs;
                let stored = if is_turned { child.turned() } else { child };
                (child, is_turned, self.values.by_lead(&self.lookup, stored))
            })
            .collect();
        let mut solver = MatrixSolver::new(self.lookup.pairs_in(level.mine).len());
        let (tie_break, mut last) = (self.lookup.rules.tie_break, 0.0);
        for &spot in spots {
            last = self.values.get(&self.lookup, spot, || {
                // A greater lead never hurts.
                if last == 1.0 {
                    return 1.0;
                }
                for (cell, (child, is_turned, values)) in solver.matrix.cells.iter_mut().zip(&children) {
                    let lead = spot.lead.after(tie_break, child.lead.points);
                    let known = if *is_turned {
                        values.known(lead.turned()).map(|value| 1.0 - value)
                    } else {
                        values.known(lead)
                    };
                    *cell = known.unwrap_or_else(|| self.value(Spot { lead, ..*child }));
                }
                solver.solve()
            });
        }
    }

    /// As [`Self::mix`], in pieces that can be cancelled.
    pub fn mix_in_pieces(&self, spot: Spot, progress: Progress) -> Result<Vec<f64>> {
        if spot.size() >= BIG_HAND && self.mixes.get(&spot).is_none() {
            let mut stages = Stages::new(progress, 2);
            self.value_in_pieces(spot, &stages.next())?;
            let matrix = self.matrix(spot);
            let equilibrium = matrix.solve();
            let children: Vec<Spot> = self.children(spot).collect();
            let by_pair = children.chunks(matrix.size).zip(matrix.rows());
            let playable = by_pair.filter(|(_, row)| equilibrium.may_play(row));
            let below: Vec<Spot> = playable.flat_map(|(replies, _)| replies).copied().collect();
            in_pieces(&below, &stages.next(), &|spot| self.mix_against_random(spot))?;
        }
        Ok(self.mix(spot))
    }

    /// What each pair earns against a random opponent with the best play afterwards, in pieces that can be cancelled.
    pub fn shares_against_random_in_pieces(&self, spot: Spot, progress: Progress) -> Result<Vec<f64>> {
        let below: Vec<Spot> = self.children(spot).collect();
        in_pieces(&below, progress, &|spot| self.best_against_random(spot))?;
        Ok(self.shares_against_random(spot))
    }

    /// The value after each pair and reply.
    pub fn matrix(&self, spot: Spot) -> Matrix {
        let (mine, theirs) = (self.lookup.pairs_in(spot.mine), self.lookup.pairs_in(spot.theirs));
        let mut cells = Vec::with_capacity(mine.len() * theirs.len());
        for &pair in mine {
            cells.extend(theirs.iter().map(|&reply| self.value(spot.after(&self.lookup, pair, reply))));
        }
        Matrix { size: mine.len(), cells }
    }

    /// Of all optimal mixes, the one that earns most from a random opponent over the rest of the game.
    pub fn mix(&self, spot: Spot) -> Vec<f64> {
        match spot.size() {
            2 => vec![1.0],
            3 => self.play_ending(spot).0.to_vec(),
            _ if self.is_ending(spot) => {
                let [first, second, third] = self.play_ending(spot).0.map(|chance| chance / 2.0);
                vec![first, second, third, third, second, first]
            }
            _ => self.mixes.get(&spot).unwrap_or_else(|| self.mix_with_gain(spot).0),
        }
    }

    /// An optimal mix that weighs no play against a random opponent, which is half the work of [`Self::mix`].
    pub fn plain_mix(&self, spot: Spot, progress: Progress) -> Result<Vec<f64>> {
        self.value_in_pieces(spot, progress)?;
        let matrix = self.matrix(spot);
        let means: Vec<f64> = matrix.rows().map(|row| row.iter().sum::<f64>() / row.len() as f64).collect();
        Ok(matrix.best_optimal_mix(&matrix.solve(), &means))
    }

    #[inline(never)]
    fn mix_with_gain(&self, spot: Spot) -> (Vec<f64>, f64) {
        if spot.size() >= 8 {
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
        let work_out = || {
            if self.is_ending(spot) {
                self.play_ending(spot).1
            } else if self.value(spot) == 1.0 {
                1.0
            } else {
                self.mix_with_gain(spot).1
            }
        };
        spot.settled(&self.lookup)
            .unwrap_or_else(|| self.mix_against_random.get(&self.lookup, spot, work_out))
    }

    fn shares_against_random(&self, spot: Spot) -> Vec<f64> {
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
