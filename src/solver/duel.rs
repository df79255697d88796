//! Perfect play for two players in one deal, by backward induction over matrix games.

use std::sync::Arc;

use rayon::prelude::*;

use super::matrix::{Matrix, dot, most, value_of_three};
use super::memo::{Memo, Spot, share_of};
use crate::game::{PairId, Tables};

/// The largest hand that is solved exactly.
pub(super) const MAX_HAND: u32 = 10;

pub(super) struct Duel {
    tables: Arc<Tables>,
    values: Memo,
    mix_against_random: Memo,
    best_against_random: Memo,
}

/// Maps a position's pairs, on several threads if there is much game left below them.
pub(super) fn for_each_pair(
    tables: &Tables,
    spot: Spot,
    work: impl Fn(usize, PairId) -> f64 + Sync,
) -> Vec<f64> {
    let pairs = tables.pairs_in(spot.mine);
    if spot.mine.count_ones() >= 8 {
        pairs.par_iter().enumerate().map(|(place, &pair)| work(place, pair)).collect()
    } else {
        pairs.iter().enumerate().map(|(place, &pair)| work(place, pair)).collect()
    }
}

impl Duel {
    pub fn new(tables: Arc<Tables>) -> Self {
        let memo = || Memo::new(&tables);
        Self { values: memo(), mix_against_random: memo(), best_against_random: memo(), tables }
    }

    pub fn bytes(&self) -> usize {
        self.values.bytes() + self.mix_against_random.bytes() + self.best_against_random.bytes()
    }

    /// The share under perfect play.
    #[inline]
    pub fn value(&self, spot: Spot) -> f64 {
        if let Some(share) = spot.settled(&self.tables) {
            return share;
        }
        // Only one of the two chairs is solved and stored.
        let turn = spot > spot.turned();
        let spot = if turn { spot.turned() } else { spot };
        let value = self.values.get(&self.tables, spot, || self.solve(spot));
        if turn { 1.0 - value } else { value }
    }

    #[inline(never)]
    fn solve(&self, spot: Spot) -> f64 {
        if spot.mine.count_ones() == MAX_HAND {
            self.solve_in_order(spot);
        }
        if spot.mine.count_ones() >= 8 {
            for_each_pair(&self.tables, spot, |_, pair| self.mean_reply(spot, pair, |next| self.value(next)));
        }
        let matrix = self.matrix(spot);
        if spot.mine.count_ones() > 4 {
            return matrix.value();
        }
        // Swapping the last two rounds changes nothing, so a player may as well choose a pairing and toss a coin.
        let cell = |row: usize, column: usize| {
            (matrix.cells[6 * row + column] + matrix.cells[6 * row + 5 - column]) * 0.5
        };
        value_of_three(&[0, 1, 2].map(|column| [0, 1, 2].map(|row| cell(row, column))))
    }

    /// Solves the positions two rounds below, sorted. Neighbours then read the same cache lines,
    /// which in the order of play are far apart.
    fn solve_in_order(&self, spot: Spot) {
        let children = |spot: Spot| {
            let tables =
                itertools::iproduct!(self.tables.pairs_in(spot.mine), self.tables.pairs_in(spot.theirs));
            tables.map(move |(&pair, &reply)| spot.after(&self.tables, pair, reply))
        };
        let mut below: Vec<Spot> =
            children(spot).flat_map(children).map(|spot| spot.min(spot.turned())).collect();
        below.par_sort_unstable();
        below.dedup();
        below.into_par_iter().for_each(|spot| _ = self.value(spot));
    }

    /// The value after each pair and reply.
    pub fn matrix(&self, spot: Spot) -> Matrix {
        let (mine, theirs) = (self.tables.pairs_in(spot.mine), self.tables.pairs_in(spot.theirs));
        let mut cells = Vec::with_capacity(mine.len() * theirs.len());
        match (<&[PairId; 6]>::try_from(mine), <&[PairId; 6]>::try_from(theirs)) {
            // With four cards, the pairs left for the last round are the pairs laid, in reverse order.
            (Ok(mine), Ok(theirs)) => {
                let gains = mine
                    .map(|pair| theirs.map(|reply| spot.after(&self.tables, pair, reply).lead - spot.lead));
                let gains = gains.as_flattened();
                cells.extend(
                    gains.iter().zip(gains.iter().rev()).map(|(now, last)| share_of(spot.lead + now + last)),
                );
            }
            _ if mine.len() == 1 => cells.push(self.value(spot)),
            _ => {
                for &pair in mine {
                    cells.extend(
                        theirs.iter().map(|&reply| self.value(spot.after(&self.tables, pair, reply))),
                    );
                }
            }
        }
        Matrix { size: mine.len(), cells }
    }

    /// Of all optimal mixes, the one that earns most from a random opponent over the rest of the game.
    pub fn mix(&self, spot: Spot) -> Vec<f64> {
        self.mix_with_gain(spot).0
    }

    #[inline(never)]
    fn mix_with_gain(&self, spot: Spot) -> (Vec<f64>, f64) {
        if spot.mine.count_ones() >= 8 {
            // Solves the positions below on all threads.
            self.value(spot);
        }
        let matrix = self.matrix(spot);
        let equilibrium = matrix.solve();
        let gains = for_each_pair(&self.tables, spot, |place, pair| {
            let row = &matrix.cells[place * matrix.size..][..matrix.size];
            if spot.mine.count_ones() <= 4 {
                row.iter().sum::<f64>() / row.len() as f64
            } else if dot(row, &equilibrium.columns) < equilibrium.value - 1e-9 {
                // No optimal mix plays this pair, so what it would gain does not matter.
                0.0
            } else {
                self.mean_reply(spot, pair, |next| self.mix_against_random(next))
            }
        });
        let mix = matrix.best_optimal_mix(&equilibrium, &gains);
        let gain = dot(&mix, &gains);
        (mix, gain)
    }

    /// What [`Self::mix`] earns against a random opponent.
    pub fn mix_against_random(&self, spot: Spot) -> f64 {
        match spot.settled(&self.tables) {
            Some(share) => share,
            None if self.value(spot) == 1.0 => 1.0,
            None => self.mix_against_random.get(&self.tables, spot, || self.mix_with_gain(spot).1),
        }
    }

    /// What each pair earns against a random opponent, with the best play afterwards.
    pub fn shares_against_random(&self, spot: Spot) -> Vec<f64> {
        if let Some(share) = spot.settled(&self.tables) {
            return vec![share; self.tables.pairs_in(spot.mine).len()];
        }
        let best = |next: Spot| {
            let work_out = || most(self.shares_against_random(next));
            next.settled(&self.tables)
                .unwrap_or_else(|| self.best_against_random.get(&self.tables, next, work_out))
        };
        for_each_pair(&self.tables, spot, |_, pair| self.mean_reply(spot, pair, best))
    }

    fn mean_reply(&self, spot: Spot, pair: PairId, worth: impl Fn(Spot) -> f64) -> f64 {
        let replies = self.tables.pairs_in(spot.theirs);
        replies.iter().map(|&reply| worth(spot.after(&self.tables, pair, reply))).sum::<f64>()
            / replies.len() as f64
    }
}
