//! One position of a race, solved to the end of its deal.

use fearless_simd::{Level, dispatch};
use foldhash::HashMap;
use rayon::prelude::*;

use super::check::Entry;
use super::{Hands, RaceSpot};
use crate::error::Result;
use crate::game::Lookup;
use crate::progress::{Meter, Progress};
use crate::solver::matrix::Matrix;
use crate::solver::matrix::solver::MatrixSolver;

/// Above what a player scores in a deal of any race whose solution is shipped.
const MAX_GAIN: usize = 64;

/// The value at the start of a deal, for all totals.
#[derive(Clone, Copy)]
pub struct DealStarts<'a> {
    pub target: i32,
    /// Little-endian floats, by own total and then the other.
    pub values: &'a [[u8; 8]],
}

impl DealStarts<'_> {
    #[inline]
    pub fn value(self, [own, other]: [i32; 2]) -> f64 {
        f64::from_le_bytes(self.values[(own * self.target + other) as usize])
    }
}

/// The points with which some hands can be reached, and an entry for each.
struct Gains {
    /// By own gain: a bit for each gain of the opponent.
    reached: [u64; MAX_GAIN],
    /// By own gain: where its entries begin.
    first_places: [u16; MAX_GAIN],
    entries: Vec<Entry>,
}

impl Gains {
    fn none() -> Box<Self> {
        Box::new(Self { reached: [0; MAX_GAIN], first_places: [0; MAX_GAIN], entries: Vec::new() })
    }

    /// In the order of `entries`.
    fn list(&self) -> Vec<[i32; 2]> {
        let mut gains = Vec::new();
        for (own, mut others) in (0..).zip(self.reached) {
            while others != 0 {
                gains.push([own, others.trailing_zeros() as i32]);
                others &= others - 1;
            }
        }
        gains
    }

    fn set_entries(&mut self, entries: Vec<Entry>) {
        self.entries = entries;
        for own in 1..MAX_GAIN {
            self.first_places[own] = self.first_places[own - 1] + self.reached[own - 1].count_ones() as u16;
        }
    }

    #[inline(always)]
    fn entry(&self, [own, other]: [i32; 2]) -> Entry {
        let lower = self.reached[own as usize] & ((1 << other) - 1);
        self.entries[usize::from(self.first_places[own as usize]) + lower.count_ones() as usize]
    }
}

type Layer = HashMap<Hands, Box<Gains>>;

/// All that can follow one position in its deal, solved and checked.
pub struct Deal<'a> {
    lookup: &'a Lookup,
    starts: DealStarts<'a>,
    root: RaceSpot,
    solved: Layer,
}

impl<'a> Deal<'a> {
    pub fn solve(
        lookup: &'a Lookup,
        starts: DealStarts<'a>,
        root: RaceSpot,
        progress: Progress,
    ) -> Result<Self> {
        let mut first = Gains::none();
        first.reached[0] = 1;
        let mut layers = vec![Layer::from_iter([(root.hands, first)])];
        // The last round has no choice, and so needs no layer.
        for _ in 2..root.hands.size() / 2 {
            layers.push(next_layer(lookup, &layers[layers.len() - 1]));
        }

        let mut deal = Self { lookup, starts, root, solved: Layer::default() };
        let meter = Meter::new(progress, layers.iter().map(|layer| layer.len() as u64).sum());
        for layer in layers.into_iter().rev() {
            let mut layer = Vec::from_iter(layer);
            // Neighbours then share most of what follows them.
            layer.sort_unstable_by_key(|(hands, _)| (hands.mine, hands.theirs));
            layer.par_chunks_mut(32).try_for_each(|piece| {
                for (hands, gains) in piece.iter_mut() {
                    gains.set_entries(deal.entries(*hands, &gains.list()));
                }
                meter.advance(piece.len() as u64)
            })?;
            deal.solved.extend(layer);
        }
        Ok(deal)
    }

    fn entries(&self, hands: Hands, gains: &[[i32; 2]]) -> Vec<Entry> {
        let outcomes = self.outcomes(hands);
        let mut solver = MatrixSolver::new(outcomes.len().isqrt());
        let mut after = vec![Entry::given(0.0); outcomes.len()];
        let level = Level::new();
        let entry = |&gain| {
            let spot = self.root.reaching((hands, gain));
            if let Some(share) = spot.result(self.starts.target) {
                return Entry::given(share);
            }
            // Looking an entry up counts bits, which only newer processors do in one instruction.
            dispatch!(level, _simd => self.look_up(spot, &outcomes, &mut after, &mut solver.matrix.cells));
            Entry::checked(solver.solve(), &solver.rows, &solver.columns, |cell| after[cell])
        };
        gains.iter().map(entry).collect()
    }

    #[inline(always)]
    fn look_up(&self, spot: RaceSpot, outcomes: &[Outcome], entries: &mut [Entry], values: &mut [f64]) {
        for place in 0..outcomes.len() {
            entries[place] = self.entry_after(spot, &outcomes[place]);
            values[place] = entries[place].value;
        }
    }

    fn outcomes(&self, hands: Hands) -> Vec<Outcome<'_>> {
        let outcome = |(left, points): (Hands, [i32; 2])| {
            let then = match (self.lookup.pairs_in(left.mine), self.lookup.pairs_in(left.theirs)) {
                ([], []) => Then::End((left, [0, 0])),
                (&[mine], &[theirs]) => Then::End(left.after(self.lookup, mine, theirs)),
                _ => Then::Choice(&self.solved[&left]),
            };
            Outcome { left, points, then }
        };
        hands.outcomes(self.lookup).into_iter().map(outcome).collect()
    }

    #[inline(always)]
    fn entry_after(&self, spot: RaceSpot, outcome: &Outcome) -> Entry {
        let next = spot.reaching((outcome.left, outcome.points));
        match outcome.then {
            Then::Choice(gains) => {
                gains.entry([next.totals[0] - self.root.totals[0], next.totals[1] - self.root.totals[1]])
            }
            Then::End(last_round) => {
                let (end, target) = (next.reaching(last_round), self.starts.target);
                let result = next.result(target).or_else(|| end.result(target));
                Entry::given(result.unwrap_or_else(|| self.starts.value(end.totals)))
            }
        }
    }

    fn after_each_table(&self) -> Vec<Entry> {
        self.outcomes(self.root.hands).iter().map(|outcome| self.entry_after(self.root, outcome)).collect()
    }

    /// The value after each pair and reply.
    pub fn matrix(&self) -> Matrix {
        let cells: Vec<f64> = self.after_each_table().iter().map(|entry| entry.value).collect();
        Matrix { size: cells.len().isqrt(), cells }
    }

    /// What a best response takes within this deal, if the position is played by `mix`.
    pub fn exploitability(&self, mix: &[f64]) -> f64 {
        let (after, mut solver) = (self.after_each_table(), MatrixSolver::of(self.matrix()));
        Entry::checked(solver.solve(), mix, &solver.columns, |cell| after[cell]).exploitability()
    }
}

/// Where one pair and reply lead.
struct Outcome<'a> {
    left: Hands,
    points: [i32; 2],
    then: Then<'a>,
}

enum Then<'a> {
    Choice(&'a Gains),
    /// The deal ends with these hands and further points.
    End((Hands, [i32; 2])),
}

fn next_layer(lookup: &Lookup, layer: &Layer) -> Layer {
    // Each thread's piece reaches nearly all hands, so more pieces would only add to the merging.
    let layer: Vec<_> = layer.iter().map(|(&hands, gains)| (hands, &**gains)).collect();
    let pieces = layer.par_chunks(layer.len().div_ceil(rayon::current_num_threads().min(4)));
    pieces.map(|piece| reached_from(lookup, piece)).reduce_with(merged).unwrap_or_default()
}

fn reached_from(lookup: &Lookup, piece: &[(Hands, &Gains)]) -> Layer {
    let mut next = Layer::default();
    for (hands, gains) in piece {
        let rows: Vec<_> = gains.reached.into_iter().enumerate().filter(|&(_, others)| others != 0).collect();
        for (left, points) in hands.outcomes(lookup) {
            let reached = &mut next.entry(left).or_insert_with(Gains::none).reached;
            for &(own, others) in &rows {
                reached[own + points[0] as usize] |= others << points[1];
            }
        }
    }
    next
}

fn merged(mut one: Layer, other: Layer) -> Layer {
    for (hands, gains) in other {
        let reached = &mut one.entry(hands).or_insert_with(Gains::none).reached;
        reached.iter_mut().zip(gains.reached).for_each(|(bits, more)| *bits |= more);
    }
    one
}
