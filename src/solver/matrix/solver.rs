//! The simplex method for the hundreds of millions of small games in a race. Sizes are fixed and rows are
//! padded, so that each step is a few vector instructions. Every answer is checked against its matrix.

use std::array::from_fn;

use super::mix::{dot, greater, least, lesser, most};
use super::{Matrix, vectorised};

/// The widest accepted gap between what the two mixes guarantee.
const TOLERANCE: f64 = 1e-10;

/// Shares and costs that differ by less than this count as equal.
const TIE: f64 = 1e-13;

/// Entries up to this size are never pivots. A game that rounding spoils under one limit is tried under the next.
const PIVOT_LIMITS: [f64; 6] = [1e-9, 1e-7, 1e-11, 1e-5, 1e-8, 1e-10];

/// The most that [`Matrix::leaning_mix`] gives up.
const SLIGHT: f64 = 1e-9;

/// Solves one matrix after another, with no allocation.
pub struct MatrixSolver {
    /// The game to solve next.
    pub matrix: Matrix,
    /// The mixes of the game solved last.
    pub rows: Vec<f64>,
    pub columns: Vec<f64>,
}

impl MatrixSolver {
    pub fn new(size: usize) -> Self {
        Self::of(Matrix { size, cells: vec![0.0; size * size] })
    }

    pub fn of(matrix: Matrix) -> Self {
        let size = matrix.size;
        Self { matrix, rows: vec![1.0; size], columns: vec![1.0; size] }
    }

    /// Returns the value.
    pub fn solve(&mut self) -> f64 {
        // The sizes are the numbers of pairs in a hand.
        let value = match self.matrix.size {
            1 => Some(self.matrix.cells[0]),
            3 => vectorised!(self.in_floats::<3, 4>()),
            6 => vectorised!(self.in_floats::<6, 8>()),
            10 => vectorised!(self.in_floats::<10, 12>()),
            15 => vectorised!(self.in_floats::<15, 16>()),
            21 => vectorised!(self.in_floats::<21, 24>()),
            28 => vectorised!(self.in_floats::<28, 28>()),
            36 => self.in_floats::<36, 36>(),
            45 => vectorised!(self.in_floats::<45, 48>()),
            _ => None,
        };
        value.unwrap_or_else(|| {
            let careful = self.matrix.solve();
            (self.rows, self.columns) = (careful.rows, careful.columns);
            careful.value
        })
    }

    /// For `M` choices, padded to `W`.
    #[inline(always)]
    fn in_floats<const M: usize, const W: usize>(&mut self) -> Option<f64> {
        let cells: &[[f64; M]; M] = self.matrix.cells.as_chunks().0.try_into().expect("a square");
        let (mut row_floors, mut column_tops) = ([1.0; M], [0.0; M]);
        for row in 0..M {
            for column in 0..M {
                row_floors[row] = lesser(row_floors[row], cells[row][column]);
                column_tops[column] = greater(column_tops[column], cells[row][column]);
            }
        }
        let (mut low, mut high) = (most(row_floors), least(column_tops));
        let (rows, columns) = (&mut self.rows[..M], &mut self.columns[..M]);
        rows.fill(0.0);
        columns.fill(0.0);
        rows[row_floors.iter().position(|&floor| floor == low)?] = 1.0;
        columns[column_tops.iter().position(|&top| top == high)?] = 1.0;
        if high - low <= 10.0 * TIE {
            return Some((low + high) / 2.0);
        }

        let (bottom, top) = (least(row_floors), most(column_tops));
        for attempt in 0..2 * PIVOT_LIMITS.len() {
            // From the other chair the same game rounds differently.
            let turned = attempt % 2 == 1;
            let mut tableau = Tableau::<M, W>::new(cells, bottom, top, turned);
            tableau.optimise(PIVOT_LIMITS[attempt / 2]);
            let (row_mix, column_mix) = tableau.mixes(turned);
            let (floor, ceiling) = guarantees(cells, &row_mix, &column_mix);
            if floor > low {
                low = floor;
                rows.copy_from_slice(&row_mix);
            }
            if ceiling < high {
                high = ceiling;
                columns.copy_from_slice(&column_mix);
            }
            if high - low <= TOLERANCE {
                return Some((low + high) / 2.0);
            }
        }
        None
    }
}

impl Matrix {
    /// A mix of rows that is optimal to within 1e-9, and favours the rows with a higher `liking`.
    pub fn leaning_mix(&self, liking: &[f64]) -> Vec<f64> {
        let lowest = least(liking.iter().copied());
        let scale = SLIGHT / (most(liking.iter().copied()) - lowest).max(SLIGHT);
        let mut solver = MatrixSolver::of(self.clone());
        for (row, liking) in solver.matrix.cells.chunks_exact_mut(self.size).zip(liking) {
            for cell in row {
                // Shrunk first, so that the cell stays a share.
                *cell = *cell * (1.0 - SLIGHT) + scale * (liking - lowest);
            }
        }
        solver.solve();
        solver.rows
    }

    /// As [`Self::least_shares`], for a matrix whose near ties would send that to slow fractions.
    pub fn nearly_least_shares(&self) -> Vec<f64> {
        let turned = self.turned();
        let least_share = |row: &[f64]| {
            let harm: Vec<f64> = row.iter().map(|share| -share).collect();
            dot(row, &turned.leaning_mix(&harm))
        };
        self.rows().map(least_share).collect()
    }
}

/// The highest of some numbers, compared four at a time.
#[inline(always)]
fn highest<const W: usize>(numbers: &[f64; W]) -> f64 {
    let mut lanes = [f64::MIN; 4];
    for four in numbers.as_chunks::<4>().0 {
        for lane in 0..4 {
            lanes[lane] = greater(lanes[lane], four[lane]);
        }
    }
    greater(greater(lanes[0], lanes[2]), greater(lanes[1], lanes[3]))
}

/// Each number carries its place in its last six bits, so that finding the highest takes no branch.
#[inline(always)]
fn place_of_highest<const W: usize>(mut numbers: [f64; W]) -> usize {
    for (place, number) in numbers.iter_mut().enumerate() {
        *number = f64::from_bits(number.to_bits() & !63 | place as u64);
    }
    (highest(&numbers).to_bits() & 63) as usize
}

/// The least that the rows' mix earns, and the most that the columns' mix allows.
#[inline(always)]
fn guarantees<const M: usize>(cells: &[[f64; M]; M], rows: &[f64; M], columns: &[f64; M]) -> (f64, f64) {
    let (mut by_column, mut by_row) = ([0.0; M], [0.0; M]);
    for one in 0..M {
        for other in 0..M {
            by_column[other] += rows[one] * cells[one][other];
            by_row[other] += columns[one] * cells[other][one];
        }
    }
    if (by_column[0] + by_row[0]).is_finite() { (least(by_column), most(by_row)) } else { (0.0, 1.0) }
}

/// Maximises the sum of `x` where `A x ≤ 1` and `x ≥ 0`, in the condensed form of [`super::simplex`].
struct Tableau<const M: usize, const W: usize> {
    cells: [[f64; W]; M],
    /// By column: how much its variable would add to the sum.
    gains: [f64; W],
    /// By row.
    values: [f64; W],
    /// `x` is numbered from 0, and the slacks from `M`.
    column_labels: [usize; M],
    row_labels: [usize; M],
}

impl<const M: usize, const W: usize> Tableau<M, W> {
    /// Stretches the shares from `bottom` to `top` over 1 to 2, so that a nearly settled game keeps its digits.
    #[inline(always)]
    fn new(shares: &[[f64; M]; M], bottom: f64, top: f64, turned: bool) -> Self {
        let scale = 1.0 / (top - bottom);
        let mut cells = [[0.0; W]; M];
        for row in 0..M {
            for column in 0..M {
                let share = if turned { top - shares[column][row] } else { shares[row][column] - bottom };
                cells[row][column] = 1.0 + scale * share;
            }
        }
        Self {
            cells,
            gains: from_fn(|column| if column < M { 1.0 } else { 0.0 }),
            values: [1.0; W],
            column_labels: from_fn(|column| column),
            row_labels: from_fn(|row| M + row),
        }
    }

    /// Stops early if rounding leads it astray; the caller's check then fails.
    #[inline(always)]
    fn optimise(&mut self, pivot_limit: f64) {
        for _ in 0..8 * M {
            let column = place_of_highest(self.gains);
            if column >= M || self.gains[column] <= TIE {
                return;
            }
            let mut entries = [0.0; W];
            for (entry, row) in entries.iter_mut().zip(&self.cells) {
                *entry = row[column];
            }
            let row = self.leaving(&entries, pivot_limit);
            if row >= M || entries[row] <= pivot_limit {
                return;
            }
            self.pivot(row, column, &entries);
        }
    }

    /// The row that limits a column first. Among near ties it takes the largest pivot, which rounds least (Harris).
    #[inline(always)]
    fn leaving(&self, entries: &[f64; W], pivot_limit: f64) -> usize {
        let mut speeds = [0.0; W];
        for row in 0..W {
            let entry = if entries[row] > pivot_limit { entries[row] } else { 0.0 };
            speeds[row] = entry / (self.values[row] + TIE);
        }
        let fastest = highest(&speeds);
        let mut tied = [0.0; W];
        for row in 0..W {
            tied[row] = if entries[row] >= fastest * self.values[row] { entries[row] } else { -1.0 };
        }
        place_of_highest(tied)
    }

    #[inline(always)]
    fn pivot(&mut self, row: usize, column: usize, entries: &[f64; W]) {
        let inverse = 1.0 / entries[row];
        // Multiplying by this blanks the column. Storing one cell would stall the wide loads that follow.
        let mut others = [0.0; W];
        let mut pivot_row = [0.0; W];
        for place in 0..W {
            others[place] = if place == column { 0.0 } else { 1.0 };
            pivot_row[place] = (self.cells[row][place] * others[place] + (1.0 - others[place])) * inverse;
        }
        for (cells, entry) in self.cells.iter_mut().zip(entries) {
            for place in 0..W {
                cells[place] = cells[place] * others[place] - entry * pivot_row[place];
            }
        }
        self.cells[row] = pivot_row;

        let (gain, step) = (self.gains[column], self.values[row] * inverse);
        for place in 0..W {
            self.gains[place] = self.gains[place] * others[place] - gain * pivot_row[place];
            let left = greater(0.0, self.values[place] - entries[place] * step);
            self.values[place] = if place == row { step } else { left };
        }
        std::mem::swap(&mut self.column_labels[column], &mut self.row_labels[row]);
    }

    /// The mix of the game's rows, and that of its columns.
    #[inline(always)]
    fn mixes(&self, turned: bool) -> ([f64; M], [f64; M]) {
        let mut weights = [[0.0; M]; 2];
        let by_label = weights.as_flattened_mut();
        for place in 0..M {
            let (basic, other) = (self.row_labels[place], self.column_labels[place]);
            by_label[basic] = if basic < M { self.values[place] } else { 0.0 };
            by_label[other] = if other < M { 0.0 } else { greater(0.0, -self.gains[place]) };
        }
        for mix in &mut weights {
            let scale = 1.0 / mix.iter().sum::<f64>();
            mix.iter_mut().for_each(|weight| *weight *= scale);
        }
        let [x, prices] = weights;
        if turned { (x, prices) } else { (prices, x) }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::awkward;
    use super::*;
    use crate::chance::stream;

    #[test]
    fn it_finds_equilibria_among_ties_and_near_ties() {
        let mut rng = stream(8, &[]);
        for (size, count) in
            [(1, 5), (3, 3000), (6, 3000), (10, 500), (15, 500), (21, 50), (28, 50), (36, 10), (45, 10)]
        {
            for jitter in [0.0, 1e-16, 1e-3].into_iter().cycle().take(count) {
                let mut solver = MatrixSolver::of(awkward(&mut rng, size, jitter));
                let value = solver.solve();
                assert!(solver.matrix.guarantee(&solver.rows) >= value - TOLERANCE);
                assert!(1.0 - solver.matrix.turned().guarantee(&solver.columns) <= value + TOLERANCE);
                assert!((solver.rows.iter().sum::<f64>() - 1.0).abs() < 1e-12);
            }
        }
    }

    #[test]
    fn a_slight_lean_finds_the_least_shares() {
        let mut rng = stream(9, &[]);
        for size in [6, 15].into_iter().cycle().take(200) {
            let matrix = awkward(&mut rng, size, 0.0);
            for (quick, careful) in matrix.nearly_least_shares().iter().zip(matrix.least_shares()) {
                assert!((quick - careful).abs() < 1e-6, "{quick} {careful} {matrix:?}");
            }
        }
    }
}
