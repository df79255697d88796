//! Games of one simultaneous choice among `M` moves for each of `N` seats.

use super::lean::{Lean, capped};
use super::matrix::{Matrix, saddle_point, value_of_three};
use super::mix::{decay, dot, most, only_the_best};
use super::position::Position;

/// How a game of one choice is played: by seat, its mix and what each of its moves earns against the others'.
pub(super) struct Profile<const N: usize, const M: usize> {
    pub mixes: [[f64; M]; N],
    pub shares: [[f64; M]; N],
}

impl<const N: usize, const M: usize> Profile<N, M> {
    pub fn values(&self) -> [f64; N] {
        std::array::from_fn(|seat| dot(&self.mixes[seat], &self.shares[seat]))
    }

    /// The most that any seat gains by leaving its mix.
    fn gap(&self, bonuses: &[[f64; M]; N]) -> f64 {
        most((0..N).flat_map(|seat| self.regrets(seat, &bonuses[seat])))
    }

    /// How much more each move is worth than the seat's mix.
    fn regrets(&self, seat: usize, bonuses: &[f64; M]) -> [f64; M] {
        let worth: [f64; M] = std::array::from_fn(|own| self.shares[seat][own] + bonuses[own]);
        let value = dot(&self.mixes[seat], &worth);
        worth.map(|worth| worth - value)
    }
}

/// The moves that make up a table's number: its digits in base `M`, the first seat's highest.
#[inline(always)]
pub(super) fn moves<const N: usize, const M: usize>(mut table: usize) -> [usize; N] {
    let mut moves = [0; N];
    for digit in moves.iter_mut().rev() {
        (table, *digit) = (table / M, table % M);
    }
    moves
}

pub(super) struct Tensor<const N: usize, const M: usize> {
    /// By seat, then by the other seats' moves, then by its own: its share.
    shares: Vec<[f64; M]>,
}

impl<const N: usize, const M: usize> Tensor<N, M> {
    const OTHERS: usize = M.pow(N as u32 - 1);

    #[inline(always)]
    pub fn new(mut outcome: impl FnMut([usize; N]) -> [f64; N]) -> Self {
        let mut shares = vec![[0.0; M]; N * Self::OTHERS];
        for table in 0..M * Self::OTHERS {
            let moves = moves::<N, M>(table);
            for (seat, share) in outcome(moves).into_iter().enumerate() {
                let others =
                    (0..N).filter(|&other| other != seat).fold(0, |number, other| number * M + moves[other]);
                shares[seat * Self::OTHERS + others][moves[seat]] = share;
            }
        }
        Self { shares }
    }

    /// With two seats, the first one's shares.
    pub fn matrix(&self) -> Matrix {
        Matrix { size: M, cells: (0..M * M).map(|cell| self.shares[cell % M][cell / M]).collect() }
    }

    /// With two seats, the first one's share under perfect play.
    #[inline]
    pub fn value(&self) -> f64 {
        match <&[[f64; 3]; 3]>::try_from(self.shares[..M].as_flattened().as_chunks::<3>().0) {
            Ok(columns) => value_of_three(columns),
            Err(_) => saddle_point(M, |own, other| self.shares[other][own])
                .unwrap_or_else(|| self.matrix().solve().value),
        }
    }

    /// `chances` is working space.
    fn profile(&self, mixes: [[f64; M]; N], chances: &mut [f64]) -> Profile<N, M> {
        let shares = std::array::from_fn(|seat| {
            let mut known = 1;
            chances[0] = 1.0;
            for other in (0..N).filter(|&other| other != seat) {
                for number in (0..known).rev() {
                    let chance = chances[number];
                    chances[number * M..][..M].copy_from_slice(&mixes[other].map(|weight| weight * chance));
                }
                known *= M;
            }
            let mut shares = [0.0; M];
            for (row, chance) in self.shares[seat * Self::OTHERS..][..Self::OTHERS].iter().zip(&*chances) {
                shares = std::array::from_fn(|own| shares[own] + chance * row[own]);
            }
            shares
        });
        Profile { mixes, shares }
    }

    /// The first seat's best reply when the others play at random.
    pub fn against_random(&self) -> Profile<N, M> {
        let mut profile = self.profile([[1.0 / M as f64; M]; N], &mut vec![0.0; Self::OTHERS]);
        profile.mixes[0] = only_the_best(profile.shares[0]);
        profile
    }

    /// What each move is worth beyond its share, for how it does against weaker players.
    fn bonuses(&self, chances: &mut [f64]) -> [[f64; M]; N] {
        let against_random = self.profile([[1.0 / M as f64; M]; N], chances).shares;
        let obvious =
            against_random.map(|shares| normalised(shares.map(|share| decay((share - most(shares)) / 0.05))));
        let against_obvious = self.profile(obvious, chances).shares;
        let lean = Lean::at_table_of(N);
        let bonus = |seat: usize, own: usize| {
            lean.random * against_random[seat][own] + lean.obvious * against_obvious[seat][own]
        };
        std::array::from_fn(|seat| capped(std::array::from_fn(|own| bonus(seat, own))))
    }

    /// An equilibrium for two seats. For more, the nearest to one that predictive regret matching finds:
    /// nothing makes it converge there, so it keeps the best that it has seen.
    pub fn solve(&self, position: &Position, iterations: usize, enough: f64) -> Profile<N, M> {
        let chances = &mut vec![0.0; Self::OTHERS];
        // Seats that are placed alike play alike, or one chair would be better than another.
        let twins: [usize; N] = std::array::from_fn(|seat| position.twin(seat));
        if N == 2 {
            let equilibrium = self.matrix().solve();
            return self.profile(
                twins.map(|twin| {
                    std::array::from_fn(|own| [&equilibrium.rows, &equilibrium.columns][twin][own])
                }),
                chances,
            );
        }
        let (mut regrets, mut sums) = ([[0.0; M]; N], [[0.0; M]; N]);
        let mut mixes = [[1.0 / M as f64; M]; N];
        let bonuses = self.bonuses(chances);
        let mut best: Option<(f64, Profile<N, M>)> = None;
        for iteration in 1..=iterations {
            let profile = self.profile(mixes, chances);
            for seat in 0..N {
                let regret = profile.regrets(seat, &bonuses[seat]);
                let weight = (iteration * iteration) as f64;
                sums[seat] = std::array::from_fn(|own| sums[seat][own] + weight * mixes[seat][own]);
                regrets[seat] = std::array::from_fn(|own| positive(regrets[seat][own] + regret[own]));
                mixes[seat] =
                    normalised(std::array::from_fn(|own| positive(regrets[seat][own] + regret[own])));
            }
            mixes = twins.map(|twin| mixes[twin]);
            let average = (iteration % 8 == 0).then(|| self.profile(sums.map(normalised), chances));
            for candidate in [Some(profile), average].into_iter().flatten() {
                let gap = candidate.gap(&bonuses);
                if gap <= enough {
                    return candidate;
                }
                if best.as_ref().is_none_or(|(least, _)| gap < *least) {
                    best = Some((gap, candidate));
                }
            }
        }
        best.expect("at least one iteration").1
    }
}

fn positive(number: f64) -> f64 {
    if number > 0.0 { number } else { 0.0 }
}

/// Weights scaled to add up to 1; equal ones if all are 0.
fn normalised<const M: usize>(weights: [f64; M]) -> [f64; M] {
    let total: f64 = weights.iter().sum();
    if total > 0.0 { weights.map(|weight| weight * (1.0 / total)) } else { [1.0 / M as f64; M] }
}
