//! A small dense simplex tableau: maximise the sum of `x` where `A x ≤ 1` and `x ≥ 0`, for positive `A`.
//!
//! General solvers take tens of microseconds on a 6×6, and a game has up to a million of them.

use num_rational::BigRational;
use num_traits::{FromPrimitive, Signed, ToPrimitive};

/// Floats are fast; fractions are the way out when floats fail their check.
pub trait Number: Clone + PartialOrd + Signed + FromPrimitive + ToPrimitive {
    /// Entries up to this size are rounding noise, and never pivots.
    const NOISE: f64;

    fn of(value: f64) -> Self {
        Self::from_f64(value).expect("a finite number")
    }
}

impl Number for f64 {
    const NOISE: f64 = 1e-10;
}

impl Number for BigRational {
    const NOISE: f64 = 0.0;
}

/// Costs up to this size count as ties. Payoffs that are equal on paper differ by their rounding.
const TIE: f64 = 1e-12;

/// In condensed form: a row for each basic variable and a column for each other one.
/// The last row holds the costs, and the last column the values.
#[derive(Clone)]
pub struct Tableau<T> {
    cells: Vec<T>,
    rows: usize,
    columns: usize,
    /// The variable of each column, then of each row. `x` comes first, then the slacks.
    labels: Vec<usize>,
    /// Variables held at 0, a bit for each place in `labels`' numbering.
    held: [u64; 3],
}

impl<T: Number> Tableau<T> {
    pub fn new(rows: usize, columns: usize, entry: impl Fn(usize, usize) -> f64) -> Self {
        let mut cells = Vec::with_capacity((rows + 1) * (columns + 1));
        for row in 0..rows {
            cells.extend((0..columns).map(|column| T::of(entry(row, column))));
            cells.push(T::one());
        }
        cells.extend(std::iter::repeat_n(-T::one(), columns));
        cells.push(T::zero());
        Self { cells, rows, columns, labels: (0..rows + columns).collect(), held: [0; 3] }
    }

    fn at(&self, row: usize, column: usize) -> &T {
        &self.cells[row * (self.columns + 1) + column]
    }

    /// Pivots to the optimum. `None` if rounding has led the floats astray.
    pub fn optimise(&mut self) -> Option<()> {
        let patience = 4 * (self.rows + self.columns);
        for pivots in 0.. {
            // The steepest edge is quick but can cycle on ties. Bland's rule, by lowest label, cannot.
            let bland = pivots > patience;
            let Some(column) = self.entering(bland) else { break };
            self.pivot(self.leaving(column, bland)?, column);
            if T::NOISE > 0.0 && pivots > 10 * patience {
                return None;
            }
        }
        Some(())
    }

    fn entering(&self, bland: bool) -> Option<usize> {
        let (tie, mut best) = (T::of(-TIE), None::<usize>);
        for column in 0..self.columns {
            let (cost, label) = (self.at(self.rows, column), self.labels[column]);
            let beats =
                |best: usize| if bland { label < self.labels[best] } else { cost < self.at(self.rows, best) };
            if *cost < tie && self.held[label / 64] >> (label % 64) & 1 == 0 && best.is_none_or(beats) {
                best = Some(column);
            }
        }
        best
    }

    /// The row that limits a column first. Among near ties it takes the largest pivot, which rounds least (Harris).
    fn leaving(&self, column: usize, bland: bool) -> Option<usize> {
        let (noise, slack) = (T::of(T::NOISE), T::of(T::NOISE * 1e-4));
        let rows = (0..self.rows).filter(|&row| *self.at(row, column) > noise);
        let ratio = |row| (self.at(row, self.columns).clone() + slack.clone()) / self.at(row, column).clone();
        let limit = rows.clone().map(ratio).reduce(|a, b| if b < a { b } else { a })?;
        let tied =
            rows.filter(|&row| *self.at(row, self.columns) <= limit.clone() * self.at(row, column).clone());
        if bland {
            tied.min_by_key(|row| self.labels[self.columns + row])
        } else {
            tied.reduce(|a, b| if self.at(b, column) > self.at(a, column) { b } else { a })
        }
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let width = self.columns + 1;
        let (above, rest) = self.cells.split_at_mut(row * width);
        let (pivot_row, below) = rest.split_at_mut(width);
        let inverse = T::one() / std::mem::replace(&mut pivot_row[column], T::one());
        if pivot_row[width - 1] < T::zero() {
            pivot_row[width - 1] = T::zero();
        }
        for cell in pivot_row.iter_mut() {
            *cell = cell.clone() * inverse.clone();
        }
        for other in above.chunks_exact_mut(width).chain(below.chunks_exact_mut(width)) {
            let factor = std::mem::replace(&mut other[column], T::zero());
            for (cell, pivot) in other.iter_mut().zip(&*pivot_row) {
                *cell = cell.clone() - factor.clone() * pivot.clone();
            }
        }
        self.labels.swap(column, self.columns + row);
    }

    /// From an optimum: keeps to the optimal points, and makes `weights · x` the goal among them.
    pub fn aim_among_optima(&mut self, weights: &[f64]) {
        let weight = |label: usize| T::of(weights.get(label).copied().unwrap_or(0.0));
        for column in 0..self.columns {
            let label = self.labels[column];
            self.held[label / 64] |= u64::from(*self.at(self.rows, column) > T::of(TIE)) << (label % 64);
            let gains = (0..self.rows)
                .map(|row| weight(self.labels[self.columns + row]) * self.at(row, column).clone());
            self.cells[self.rows * (self.columns + 1) + column] =
                gains.fold(-weight(label), |cost, gain| cost + gain);
        }
    }

    /// `x`, scaled to add up to 1.
    pub fn primal(&self) -> Vec<f64> {
        as_mix(
            self.columns,
            (0..self.rows).map(|row| (self.labels[self.columns + row], self.at(row, self.columns))),
        )
    }

    /// The prices of the rows, scaled to add up to 1.
    pub fn dual(&self) -> Vec<f64> {
        let price =
            |column: usize| (self.labels[column].wrapping_sub(self.columns), self.at(self.rows, column));
        as_mix(self.rows, (0..self.columns).map(price))
    }
}

/// Entries with a place of `size` or more are slacks, and left out.
fn as_mix<'a, T: Number + 'a>(size: usize, entries: impl Iterator<Item = (usize, &'a T)>) -> Vec<f64> {
    let mut mix = vec![0.0; size];
    for (place, weight) in entries.filter(|&(place, _)| place < size) {
        mix[place] = weight.to_f64().filter(|&weight| weight > 1e-14).unwrap_or(0.0);
    }
    let total: f64 = mix.iter().sum();
    mix.iter_mut().for_each(|weight| *weight /= total);
    mix
}
