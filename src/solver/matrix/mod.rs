//! Games of one simultaneous choice. Nothing here has a taste: a bot's lean is passed in.
//! This file has the constant-sum games of two seats, `solver` and `three` faster ways for many of them,
//! and `path` and `tensor` the games of more seats.
//!
//! Every answer from floats is checked against the matrix itself. One that fails is found again
//! in exact fractions, where the simplex method is certain to end at an optimum.

pub mod mix;
pub mod path;
mod simplex;
pub mod solver;
pub mod tensor;
pub mod three;

use num_rational::BigRational;

use mix::{dot, least, most};
use simplex::{Number, Tableau};

/// Runs inlined code with the processor's wide vectors, which the compiler then uses by itself. It is compiled twice.
/// Neither way fuses or reorders arithmetic, so both give the same floats.
macro_rules! vectorised {
    ($work:expr) => {{
        #[allow(unused_labels, reason = "other processors have only one way")]
        'done: {
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
                break 'done fearless_simd::Simd::vectorize(
                    avx2,
                    #[inline(always)]
                    || $work,
                );
            }
            $work
        }
    }};
}
pub(super) use vectorised;

/// As `array::from_fn`, which a build without link-time optimisation does not inline, and so does not vectorise.
#[inline(always)]
pub fn by_game<T: Copy + Default, const GAMES: usize>(number_in: impl Fn(usize) -> T) -> [T; GAMES] {
    let mut numbers = [T::default(); GAMES];
    for (game, number) in numbers.iter_mut().enumerate() {
        *number = number_in(game);
    }
    numbers
}

/// The most that an accepted mix may give away.
const TOLERANCE: f64 = 1e-11;

/// The row player's share for each row and column. Both players have as many choices.
#[derive(Clone, Debug)]
pub struct Matrix {
    pub size: usize,
    pub cells: Vec<f64>,
}

pub struct Equilibrium {
    pub value: f64,
    pub rows: Vec<f64>,
    pub columns: Vec<f64>,
    /// The optimum in floats, if they found it.
    tableau: Option<Tableau<f64>>,
}

impl Equilibrium {
    /// False only for a row that no optimal mix plays.
    pub fn may_play(&self, row: &[f64]) -> bool {
        dot(row, &self.columns) >= self.value - 1e-9
    }
}

/// The value of a game in which one row is best whatever is known. Most positions are so, and need no mix.
#[inline]
pub fn saddle_point(size: usize, cell: impl Fn(usize, usize) -> f64) -> Option<f64> {
    let sure = most((0..size).map(|row| least((0..size).map(|column| cell(row, column)))));
    (0..size).any(|column| (0..size).all(|row| cell(row, column) <= sure)).then_some(sure)
}

impl Matrix {
    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.cells.chunks_exact(self.size)
    }

    /// The same game from the other chair.
    pub fn turned(&self) -> Self {
        let cells = itertools::iproduct!(0..self.size, 0..self.size)
            .map(|(row, column)| 1.0 - self.cells[column * self.size + row]);
        Self { size: self.size, cells: cells.collect() }
    }

    /// What each row earns if the opponent knows it.
    pub fn guarantees(&self) -> impl Iterator<Item = f64> {
        self.rows().map(|row| least(row.iter().copied()))
    }

    /// What a mix of rows earns against the best reply.
    pub fn guarantee(&self, mix: &[f64]) -> f64 {
        let mut shares = vec![0.0; self.size];
        for (row, &weight) in self.rows().zip(mix).filter(|&(_, &weight)| weight != 0.0) {
            shares.iter_mut().zip(row).for_each(|(share, cell)| *share += weight * cell);
        }
        // A mix that is not a number must fail the check, not slip past the comparisons.
        if shares[0].is_nan() { f64::NEG_INFINITY } else { least(shares) }
    }

    pub fn value(&self) -> f64 {
        saddle_point(self.size, |row, column| self.cells[row * self.size + column])
            .unwrap_or_else(|| self.solve().value)
    }

    pub fn solve(&self) -> Equilibrium {
        let quick = self.optimum::<f64>().and_then(|tableau| {
            let (rows, columns) = (tableau.primal(), tableau.dual());
            let value = self.guarantee(&rows);
            let sound = self.rows().all(|row| dot(row, &columns) - value <= TOLERANCE);
            sound.then_some(Equilibrium { value, rows, columns, tableau: Some(tableau) })
        });
        quick.unwrap_or_else(|| {
            let tableau = self.exact_optimum();
            Equilibrium {
                value: self.guarantee(&tableau.primal()),
                rows: tableau.primal(),
                columns: tableau.dual(),
                tableau: None,
            }
        })
    }

    /// Among the optimal mixes of rows, one with the greatest `weights · mix`.
    pub fn best_optimal_mix(&self, equilibrium: &Equilibrium, weights: &[f64]) -> Vec<f64> {
        fn refine<T: Number>(mut tableau: Tableau<T>, weights: &[f64]) -> Option<Vec<f64>> {
            tableau.aim_among_optima(weights);
            tableau.optimise().map(|()| tableau.primal())
        }
        let quick = equilibrium.tableau.clone().and_then(|tableau| refine(tableau, weights));
        let sound = quick.filter(|mix| self.guarantee(mix) >= equilibrium.value - TOLERANCE);
        sound.unwrap_or_else(|| refine(self.exact_optimum(), weights).expect("fractions do not round"))
    }

    /// The least that each row earns against any optimal mix of columns.
    pub fn least_shares(&self) -> Vec<f64> {
        let turned = self.turned();
        let equilibrium = turned.solve();
        let least_share = |row: &[f64]| {
            let harm: Vec<f64> = row.iter().map(|share| -share).collect();
            dot(row, &turned.best_optimal_mix(&equilibrium, &harm))
        };
        self.rows().map(least_share).collect()
    }

    /// The row player keeps the opponent's share low. Adding 1 to that share makes it positive.
    fn optimum<T: Number>(&self) -> Option<Tableau<T>> {
        let mut tableau =
            Tableau::new(self.size, self.size, |column, row| 2.0 - self.cells[row * self.size + column]);
        tableau.optimise().map(|()| tableau)
    }

    fn exact_optimum(&self) -> Tableau<BigRational> {
        self.optimum().expect("fractions do not round")
    }
}

#[cfg(test)]
mod tests {
    use microlp::{ComparisonOp, OptimizationDirection, Problem};
    use rand::RngExt;

    use super::*;
    use crate::chance::{Rng, stream};

    /// Few distinct values, repeated rows and columns, and some cells off by `jitter`.
    pub fn awkward(rng: &mut Rng, size: usize, jitter: f64) -> Matrix {
        let (levels, kinds) = (rng.random_range(1..7), rng.random_range(1..=2 * size));
        let base: Vec<f64> =
            (0..kinds * kinds).map(|_| f64::from(rng.random_range(0..=levels)) / f64::from(levels)).collect();
        let [rows, columns] =
            [(); 2].map(|()| (0..size).map(|_| rng.random_range(0..kinds)).collect::<Vec<_>>());
        let cells = itertools::iproduct!(&rows, &columns).map(|(row, column)| base[row * kinds + column]);
        Matrix {
            size,
            cells: cells.map(|cell| (cell - jitter * f64::from(rng.random_range(0..3) / 2)).abs()).collect(),
        }
    }

    /// The most that `weights · mix + bonus × floor` can be, where the mix guarantees `floor`.
    fn by_microlp(matrix: &Matrix, weights: &[f64], bonus: f64, floor: (f64, f64)) -> f64 {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let mix: Vec<_> = weights.iter().map(|&weight| problem.add_var(weight, (0.0, 1.0))).collect();
        let floor = problem.add_var(bonus, floor);
        problem.add_constraint(mix.iter().map(|&row| (row, 1.0)), ComparisonOp::Eq, 1.0);
        for column in 0..matrix.size {
            let terms = mix.iter().zip(matrix.rows()).map(|(&weight, row)| (weight, row[column]));
            problem.add_constraint(terms.chain([(floor, -1.0)]), ComparisonOp::Ge, 0.0);
        }
        problem.solve().unwrap().into_solution().unwrap().objective()
    }

    #[test]
    fn values_and_refined_mixes_agree_with_microlp() {
        let mut rng = stream(4, &[]);
        for size in [2, 3, 6, 15, 28].into_iter().cycle().take(500) {
            let matrix = awkward(&mut rng, size, 0.0);
            let value = matrix.value();
            assert!((value - by_microlp(&matrix, &vec![0.0; size], 1.0, (0.0, 1.0))).abs() < 1e-7);
            let weights: Vec<f64> = (0..size).map(|_| rng.random()).collect();
            let best = dot(&weights, &matrix.best_optimal_mix(&matrix.solve(), &weights));
            assert!(
                (best - by_microlp(&matrix, &weights, 0.0, (value - 1e-12, 1.0))).abs() < 1e-6,
                "{matrix:?}"
            );
        }
    }

    #[test]
    fn ties_and_near_ties_still_give_an_equilibrium() {
        let mut rng = stream(5, &[]);
        let mut by_fractions = 0;
        for (jitter, size, count) in [
            (0.0, 6, 20_000),
            (0.0, 15, 5000),
            (1e-16, 28, 500),
            (1e-16, 45, 100),
            (1e-9, 6, 2000),
            (1e-12, 8, 500),
            (1e-7, 8, 500),
        ] {
            for _ in 0..count {
                let matrix = awkward(&mut rng, size, jitter);
                let equilibrium = matrix.solve();
                by_fractions += usize::from(equilibrium.tableau.is_none());
                let weights: Vec<f64> = (0..size).map(|_| rng.random()).collect();
                let mix = matrix.best_optimal_mix(&equilibrium, &weights);
                assert!(
                    (mix.iter().sum::<f64>() - 1.0).abs() < 1e-12 && mix.iter().all(|&weight| weight >= 0.0)
                );
                assert!(
                    matrix.guarantee(&mix) + matrix.turned().guarantee(&equilibrium.columns) > 1.0 - 3e-11,
                    "{matrix:?}"
                );
            }
        }
        assert!(by_fractions > 0, "the fallback is exercised");
    }
}
