//! A whole race, solved from the finish backwards, one sum of the totals at a time.

use super::bands::{Band, Bands, Numbering};
use super::check::Entry;
use super::{Hands, RaceSpot};
use crate::error::Result;
use crate::game::Lookup;
use crate::limits::MAX_SOLVED_HAND;
use crate::parallel;
use crate::progress::{Meter, Progress, quietly};
use crate::solver::matrix::Matrix;
use crate::solver::matrix::solver::MatrixSolver;

/// A share this near to 0 or 1 ends its band.
const SETTLED: f64 = 1e-12;

/// The positions of a race that takes about a second to solve.
const MAX_SMALL_RACE: u64 = 3_000_000;

/// Hands whose bands one thread solves between two reports of progress.
const PIECE: usize = 16;

fn pairs_of_hands(lookup: &Lookup) -> u64 {
    let pairs: u64 = Hands::sizes(lookup).map(|size| (lookup.hands_of(size).count() as u64).pow(2)).sum();
    pairs * Hands::holders(lookup).len() as u64
}

/// How many positions a race to `target` has, counting each from one chair.
pub fn positions(lookup: &Lookup, target: i32) -> u64 {
    pairs_of_hands(lookup) * (target * (target + 1) / 2) as u64
}

/// Whether the rules are a race that is solved whenever two players' position is asked about.
pub fn is_small_race(lookup: &Lookup) -> bool {
    lookup.rules.cards().len() <= MAX_SOLVED_HAND
        && lookup.race_target().is_some_and(|target| positions(lookup, target) <= MAX_SMALL_RACE)
}

/// About how many of them are in memory at once: a band for each sum that one round can reach.
pub fn positions_held(lookup: &Lookup, target: i32) -> u64 {
    let deck = lookup.hand(lookup.deck());
    let sums = 2 * target.min(deck.best_pair.into());
    pairs_of_hands(lookup) * (sums * target.min(deck.sum) / 2) as u64
}

pub struct Induction<'a> {
    bands: Bands<'a>,
}

impl Induction<'_> {
    /// Solves and checks every position down to the sum of `root`'s totals. `visit` sees each sum once it is done.
    pub fn run(
        lookup: &Lookup,
        target: i32,
        root: RaceSpot,
        progress: Progress,
        visit: &mut dyn FnMut(&Induction),
    ) -> Result<()> {
        let numbering = Numbering::new(lookup, root.hands);
        let groups = numbering.groups(lookup);
        let mut induction = Induction { bands: Bands::new(lookup, &numbering, target) };

        let sums = root.totals[0] + root.totals[1]..2 * target - 1;
        // A rough guess at a sum's work: its open totals, until they are more than a band holds.
        let work = |sum: i32| (target - (sum - target + 1).abs()).min(30) as u64;
        let meter = Meter::new(progress, sums.clone().map(work).sum::<u64>() * groups.len() as u64);
        for sum in sums.rev() {
            induction.bands.lower_the_sum();
            for group in &groups {
                let solve = |piece: &&[Hands]| {
                    meter.advance(0)?;
                    Ok(Vec::from_iter(piece.iter().map(|&hands| induction.solve_and_check(hands))))
                };
                let solved = parallel::try_map(&Vec::from_iter(group.chunks(PIECE)), &quietly, solve)?;
                induction.bands.store(group, &Vec::from_iter(solved.into_iter().flatten()));
                meter.advance(work(sum))?;
            }
            visit(&induction);
        }
        Ok(())
    }

    pub fn sum(&self) -> i32 {
        self.bands.sum
    }

    /// The totals of every game that goes on at this sum.
    pub fn open_totals(&self) -> Vec<[i32; 2]> {
        let (lowest, highest) = self.bands.open_totals();
        (lowest..=highest).map(|own| [own, self.sum() - own]).collect()
    }

    pub fn value(&self, spot: RaceSpot) -> f64 {
        self.bands.entry(spot).value
    }

    /// The value after each pair and reply.
    pub fn matrix(&self, spot: RaceSpot) -> Matrix {
        let after = self.bands.after_each_table(spot.hands);
        let cells = after.iter().map(|band| band.at(spot.totals[0]).value).collect();
        Matrix { size: after.len().isqrt(), cells }
    }

    /// The most that a best response takes from either chair's mixes, beyond the value.
    pub fn exploitability(&self, spot: RaceSpot) -> f64 {
        self.bands.entry(spot).exploitability()
    }

    fn solve_and_check(&self, hands: Hands) -> Band<Vec<Entry>> {
        let after = self.bands.after_each_table(hands);
        let size = after.len().isqrt();
        let (lowest, highest) = self.bands.open_totals();
        let (lost, won) = unsettled(&after, size);
        let mut first_total = lost.clamp(lowest, highest);
        let last_total = won.clamp(lowest, highest);

        let mut solver = MatrixSolver::new(size);
        let mut entries = Vec::with_capacity((last_total - first_total) as usize + 3);
        let totals = first_total..=last_total;
        for total in totals {
            for (cell, band) in solver.matrix.cells.iter_mut().zip(&after) {
                *cell = band.at(total).value;
            }
            let value = solver.solve();
            // Of the lost positions only the last is kept, for the mix with which the opponent wins.
            if value <= SETTLED {
                first_total = total;
                entries.clear();
            }
            entries.push(Entry::checked(value, &solver.rows, &solver.columns, |cell| after[cell].at(total)));
            if value >= 1.0 - SETTLED {
                break;
            }
        }
        let [below, above] = self.bands.beyond(first_total, &entries);
        entries.insert(0, below);
        entries.push(above);
        Band { first_total: first_total - 1, entries }
    }
}

/// The highest own total at which one reply beats every pair, and the lowest at which one pair beats every reply.
fn unsettled(after: &[Band<&[Entry]>], size: usize) -> (i32, i32) {
    let mut lost_by_reply = vec![i32::MAX; size];
    let mut won = i32::MAX;
    for row in after.chunks_exact(size) {
        won = won.min(row.iter().map(|band| band.last_total()).fold(i32::MIN, i32::max));
        for (lost, band) in lost_by_reply.iter_mut().zip(row) {
            *lost = band.first_total.min(*lost);
        }
    }
    (lost_by_reply.into_iter().fold(i32::MIN, i32::max), won)
}
