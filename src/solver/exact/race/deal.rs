//! One position of a race, solved to the end of its deal.

use super::check::Entry;
use super::ending::Ending;
use super::reached::{Gain, Layer, Node};
use super::{DealStarts, Hands, RaceSpot};
use crate::error::Result;
use crate::game::Lookup;
use crate::parallel;
use crate::progress::{Progress, Stages};
use crate::solver::matrix::solver::MatrixSolver;
use crate::solver::matrix::{Matrix, vectorised};

/// Nodes that one thread solves between two reports of progress.
const PIECE: usize = 16;

/// A position, with all that can follow it in its deal solved and checked.
pub struct Deal {
    /// By pair and reply.
    after: Vec<Entry>,
}

/// What every position of the deal is solved from.
struct Solving<'a> {
    lookup: &'a Lookup,
    starts: &'a DealStarts,
    root: RaceSpot,
}

impl Deal {
    pub fn solve(lookup: &Lookup, starts: &DealStarts, root: RaceSpot, progress: Progress) -> Result<Self> {
        if root.hands.size() <= Ending::MAX_HAND {
            let values = Ending::new(lookup, starts, root.hands).matrix(root.totals).cells;
            return Ok(Self { after: values.into_iter().map(Entry::given).collect() });
        }
        // A layer for each later round that has a choice.
        let sizes = Vec::from_iter((3..=root.hands.size() - 2).rev().step_by(2));
        let mut stages = Stages::new(progress, 5 * sizes.len() as u64);
        let mut layers = vec![Layer::of_root(lookup, root.hands)];
        for &size in &sizes {
            layers.push(layers[layers.len() - 1].next(lookup, root, size, &stages.next())?);
        }

        let solving = Solving { lookup, starts, root };
        let mut later: Option<Layer> = None;
        for layer in layers.drain(1..).rev() {
            let nodes = layer.nodes();
            let pieces = Vec::from_iter(nodes.chunks(PIECE));
            parallel::each(pieces.len(), &stages.next_several(4), &|piece| {
                for node in pieces[piece] {
                    node.entries.get_or_init(|| solving.entries(node, later.as_ref()));
                }
                Ok(())
            })?;
            later = Some(layer);
        }
        Ok(Self { after: solving.after_each_table(root.hands, &[[0, 0]], &later.expect("a later round")) })
    }

    /// The value after each pair and reply.
    pub fn matrix(&self) -> Matrix {
        Matrix { size: self.after.len().isqrt(), cells: self.after.iter().map(|entry| entry.value).collect() }
    }

    /// What a best response takes within this deal, if the position is played by `mix`.
    pub fn exploitability(&self, mix: &[f64]) -> f64 {
        let mut solver = MatrixSolver::of(self.matrix());
        Entry::checked(solver.solve(), mix, &solver.columns, |cell| self.after[cell]).exploitability()
    }
}

impl Solving<'_> {
    fn totals(&self, [own, other]: Gain) -> [i32; 2] {
        [self.root.totals[0] + own, self.root.totals[1] + other]
    }

    fn entries(&self, node: &Node, later: Option<&Layer>) -> Vec<Entry> {
        let gains = node.gains();
        let Some(later) = later else {
            let totals: Vec<_> = gains.into_iter().map(|gain| self.totals(gain)).collect();
            return Ending::new(self.lookup, self.starts, node.hands).entries(&totals);
        };
        let mut solver = MatrixSolver::new(self.lookup.pairs_in(node.hands.mine).len());
        let all = self.after_each_table(node.hands, &gains, later);
        let by_gain = all.chunks_exact(solver.matrix.cells.len());
        let solve = |after: &[Entry]| {
            solver.matrix.cells.iter_mut().zip(after).for_each(|(cell, entry)| *cell = entry.value);
            Entry::checked(solver.solve(), &solver.rows, &solver.columns, |cell| after[cell])
        };
        by_gain.map(solve).collect()
    }

    /// By gain, then by pair and reply.
    fn after_each_table(&self, hands: Hands, gains: &[Gain], later: &Layer) -> Vec<Entry> {
        let outcomes = hands.outcomes(self.lookup);
        let mut after = vec![Entry::given(0.0); gains.len() * outcomes.len()];
        // Finding an entry counts bits, which only newer processors do in one instruction.
        vectorised!(self.look_up(&outcomes, gains, later, &mut after));
        after
    }

    /// It reads one later node at a time, since fetching those from memory is most of the work.
    #[inline(always)]
    fn look_up(&self, outcomes: &[(Hands, Gain)], gains: &[Gain], later: &Layer, after: &mut [Entry]) {
        let solved = |&(left, _): &(Hands, Gain)| {
            later.node(self.lookup, left).and_then(|node| Some((node, &node.entries.get()?[..])))
        };
        let nodes: Vec<_> = outcomes.iter().map(solved).collect();
        for (cell, (&(left, points), node)) in outcomes.iter().zip(nodes).enumerate() {
            for (by_cell, &[own, other]) in after.chunks_exact_mut(outcomes.len()).zip(gains) {
                let gain = [own + points[0], other + points[1]];
                let next = RaceSpot { hands: left, totals: self.totals(gain) };
                by_cell[cell] = match next.result(self.lookup) {
                    Some(share) => Entry::given(share),
                    None => node
                        .map(|(node, entries)| entries[node.place(gain)])
                        .expect("a position that goes on"),
                };
            }
        }
    }
}
