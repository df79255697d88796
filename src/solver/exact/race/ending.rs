//! The last choice of a deal in a race. Nine in ten of a deal's positions are such, so they have their own way.

use std::array::from_fn;

use super::check::Entry;
use super::{DealStarts, Hands, RaceSpot};
use crate::game::{Lookup, TieBreak, is_spent};
use crate::solver::matrix::solver::MatrixSolver;
use crate::solver::matrix::three::{LANES, guarantees_of_three};
use crate::solver::matrix::{Matrix, vectorised};

/// Hands that are left, and the points scored on the way to them.
type Step = (Hands, [i32; 2]);

pub struct Ending<'a> {
    lookup: &'a Lookup,
    starts: &'a DealStarts,
    hands: Hands,
    /// By pair and reply: where that round leads, and where the deal ends.
    outcomes: Vec<[Step; 2]>,
}

impl<'a> Ending<'a> {
    /// The largest hand that has only one choice left.
    pub const MAX_HAND: usize = 4;

    pub fn new(lookup: &'a Lookup, starts: &'a DealStarts, hands: Hands) -> Self {
        let to_the_end = |(left, points): Step| {
            if is_spent(left.mine) {
                return [(left, points); 2];
            }
            let (end, [own, other]) =
                left.after(lookup, lookup.pairs_in(left.mine)[0], lookup.pairs_in(left.theirs)[0]);
            [(left, points), (end, [points[0] + own, points[1] + other])]
        };
        Self { lookup, starts, hands, outcomes: hands.outcomes(lookup).into_iter().map(to_the_end).collect() }
    }

    #[inline(always)]
    fn value(&self, totals: [i32; 2], [next, end]: [Step; 2]) -> f64 {
        let spot = RaceSpot { hands: self.hands, totals };
        let result = spot.reaching(next).result(self.lookup);
        result.unwrap_or_else(|| self.value_at_end(spot.reaching(end)))
    }

    #[inline(always)]
    fn value_at_end(&self, end: RaceSpot) -> f64 {
        end.result(self.lookup).unwrap_or_else(|| self.starts.value(end))
    }

    /// The value after each pair and reply.
    pub fn matrix(&self, totals: [i32; 2]) -> Matrix {
        let cells: Vec<f64> = self.outcomes.iter().map(|&outcome| self.value(totals, outcome)).collect();
        Matrix { size: cells.len().isqrt(), cells }
    }

    /// The solved and checked position at each of these totals.
    pub fn entries(&self, all_totals: &[[i32; 2]]) -> Vec<Entry> {
        let most = self
            .outcomes
            .iter()
            .fold([0, 0], |most, [(_, points), _]| from_fn(|seat| points[seat].max(most[seat])));
        let has_pairings = self.hands.size() == 4 && self.lookup.rules.tie_break() == TieBreak::None;
        let order_is_free = |totals: [i32; 2]| {
            has_pairings && (0..2).all(|seat| totals[seat] + most[seat] < self.starts.target)
        };

        let mut entries = vec![Entry::given(0.0); all_totals.len()];
        let (free, others): (Vec<usize>, Vec<usize>) =
            (0..all_totals.len()).partition(|&place| order_is_free(all_totals[place]));
        for places in free.chunks(LANES) {
            let totals = from_fn(|lane| all_totals[places[lane.min(places.len() - 1)]]);
            for (&place, entry) in places.iter().zip(vectorised!(self.by_pairings(totals))) {
                entries[place] = entry;
            }
        }
        let mut solver = MatrixSolver::new(self.outcomes.len().isqrt());
        for place in others {
            for (cell, &outcome) in solver.matrix.cells.iter_mut().zip(&self.outcomes) {
                *cell = self.value(all_totals[place], outcome);
            }
            let (value, cells) = (solver.solve(), &solver.matrix.cells);
            entries[place] =
                Entry::checked(value, &solver.rows, &solver.columns, |cell| Entry::given(cells[cell]));
        }
        entries
    }

    /// Where the game must last both rounds, their order changes nothing. A player may then as well choose one of
    /// three pairings and toss a coin. With four cards, the pair that goes with the one at `place` is at `5 - place`.
    #[inline(always)]
    fn by_pairings(&self, totals: [[i32; 2]; LANES]) -> [Entry; LANES] {
        let outcomes: &[[Step; 2]; 36] = self.outcomes[..].try_into().expect("six pairs in each hand");
        let mut cells = [[[0.0; LANES]; 3]; 3];
        for (own, row) in cells.iter_mut().enumerate() {
            for (other, cell) in row.iter_mut().enumerate() {
                let ends = [outcomes[6 * own + other][1], outcomes[6 * own + 5 - other][1]];
                for (cell, &totals) in cell.iter_mut().zip(&totals) {
                    let spot = RaceSpot { hands: self.hands, totals };
                    *cell = (self.value_at_end(spot.reaching(ends[0]))
                        + self.value_at_end(spot.reaching(ends[1])))
                        / 2.0;
                }
            }
        }
        let (floors, ceilings) = guarantees_of_three(&cells);
        from_fn(|lane| Entry::between(floors[lane], ceilings[lane]))
    }
}
