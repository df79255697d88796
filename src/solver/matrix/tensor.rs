//! Games of one simultaneous choice among `M` moves for each of `N` seats.

use std::array::from_fn;

use super::mix::{dot, most, normalised, only_the_best};
use super::three::value_of_three;
use super::{Matrix, saddle_point};

/// A number for each move of each seat.
pub type BySeat<const N: usize, const M: usize> = [[f64; M]; N];

/// How a game of one choice is played.
pub struct Profile<const N: usize, const M: usize> {
    pub mixes: BySeat<N, M>,
    /// What each move earns against the other seats' mixes.
    pub shares: BySeat<N, M>,
}

/// How long regret matching goes on.
#[derive(Clone, Copy)]
pub struct Effort {
    pub iterations: usize,
    /// It stops early once no seat can gain more than this.
    pub gap: f64,
}

impl<const N: usize, const M: usize> Profile<N, M> {
    pub fn values(&self) -> [f64; N] {
        from_fn(|seat| dot(&self.mixes[seat], &self.shares[seat]))
    }

    /// The most that any seat gains by leaving its mix.
    fn gap(&self, bonuses: &BySeat<N, M>) -> f64 {
        most((0..N).flat_map(|seat| self.regrets(seat, &bonuses[seat])))
    }

    /// How much more each move is worth than the seat's mix.
    fn regrets(&self, seat: usize, bonuses: &[f64; M]) -> [f64; M] {
        let worth: [f64; M] = from_fn(|own| self.shares[seat][own] + bonuses[own]);
        let value = dot(&self.mixes[seat], &worth);
        worth.map(|worth| worth - value)
    }
}

/// The moves that make up a table's number: its digits in base `M`, the first seat's highest.
#[inline(always)]
pub fn moves<const N: usize, const M: usize>(mut table: usize) -> [usize; N] {
    let mut moves = [0; N];
    for digit in moves.iter_mut().rev() {
        *digit = table % M;
        table /= M;
    }
    moves
}

pub struct Tensor<const N: usize, const M: usize> {
    /// By seat, then by the other seats' moves as one number, then by its own move: its share.
    shares: Vec<[f64; M]>,
}

impl<const N: usize, const M: usize> Tensor<N, M> {
    /// The ways in which all seats but one can move.
    const OTHERS: usize = M.pow(N as u32 - 1);

    pub const RANDOM_PLAY: BySeat<N, M> = [[1.0 / M as f64; M]; N];

    #[inline(always)]
    pub fn new(mut outcome: impl FnMut([usize; N]) -> [f64; N]) -> Self {
        let mut shares = vec![[0.0; M]; N * Self::OTHERS];
        for table in 0..M * Self::OTHERS {
            let moves = moves::<N, M>(table);
            for (seat, share) in outcome(moves).into_iter().enumerate() {
                let mut others = 0;
                for other in (0..N).filter(|&other| other != seat) {
                    others = others * M + moves[other];
                }
                shares[seat * Self::OTHERS + others][moves[seat]] = share;
            }
        }
        Self { shares }
    }

    /// With two seats, the first one's shares.
    pub fn matrix(&self) -> Matrix {
        let cells = itertools::iproduct!(0..M, 0..M).map(|(own, other)| self.shares[other][own]);
        Matrix { size: M, cells: cells.collect() }
    }

    /// With two seats, the first one's share under perfect play.
    #[inline]
    pub fn value(&self) -> f64 {
        if M == 3 {
            return value_of_three(&from_fn(|other| from_fn(|own| self.shares[other][own])));
        }
        saddle_point(M, |own, other| self.shares[other][own]).unwrap_or_else(|| self.matrix().solve().value)
    }

    /// Working space for [`Self::profile`].
    pub fn scratch() -> Vec<f64> {
        vec![0.0; Self::OTHERS]
    }

    /// What every move earns when the seats play these mixes.
    pub fn profile(&self, mixes: BySeat<N, M>, scratch: &mut [f64]) -> Profile<N, M> {
        let shares = from_fn(|seat| {
            Self::find_chances(&mixes, seat, scratch);
            let rows = &self.shares[seat * Self::OTHERS..][..Self::OTHERS];
            let mut shares = [0.0; M];
            for (row, chance) in rows.iter().zip(&*scratch) {
                shares = from_fn(|own| shares[own] + chance * row[own]);
            }
            shares
        });
        Profile { mixes, shares }
    }

    /// The chance of each way in which the seats other than `seat` can move.
    #[inline(always)]
    fn find_chances(mixes: &BySeat<N, M>, seat: usize, chances: &mut [f64]) {
        chances[0] = 1.0;
        let mut known = 1;
        for other in (0..N).filter(|&other| other != seat) {
            // Backwards, so that each chance is read before its place is written over.
            for number in (0..known).rev() {
                let chance = chances[number];
                let split = mixes[other].map(|weight| weight * chance);
                chances[number * M..][..M].copy_from_slice(&split);
            }
            known *= M;
        }
    }

    /// The first seat's best reply when the others play at random.
    pub fn against_random(&self) -> Profile<N, M> {
        let mut profile = self.profile(Self::RANDOM_PLAY, &mut Self::scratch());
        profile.mixes[0] = only_the_best(profile.shares[0]);
        profile
    }

    /// An equilibrium of two seats. Each seat plays as its twin does.
    pub fn solve_for_two(&self, twins: [usize; N]) -> Profile<N, M> {
        let equilibrium = self.matrix().solve();
        let mixes = [equilibrium.rows, equilibrium.columns];
        self.profile(twins.map(|twin| from_fn(|own| mixes[twin][own])), &mut Self::scratch())
    }

    /// The nearest to an equilibrium that predictive regret matching finds, when each move is worth its share
    /// and its bonus. Nothing makes it converge among three or more, so it keeps the best that it has seen.
    pub fn match_regrets(&self, twins: [usize; N], bonuses: &BySeat<N, M>, effort: Effort) -> Profile<N, M> {
        let scratch = &mut Self::scratch();
        let mut learners = [Learner::<M>::new(); N];
        let mut mixes = Self::RANDOM_PLAY;
        let mut best: Option<(f64, Profile<N, M>)> = None;
        for iteration in 1..=effort.iterations {
            let latest = self.profile(mixes, scratch);
            for (seat, learner) in learners.iter_mut().enumerate() {
                mixes[seat] = learner.learn(iteration, &mixes[seat], &latest.regrets(seat, &bonuses[seat]));
            }
            mixes = twins.map(|twin| mixes[twin]);

            let average = (iteration % 8 == 0).then(|| self.profile(learners.map(Learner::average), scratch));
            for candidate in [Some(latest), average].into_iter().flatten() {
                let gap = candidate.gap(bonuses);
                if gap <= effort.gap {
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

/// One seat's part in regret matching.
#[derive(Clone, Copy)]
struct Learner<const M: usize> {
    /// By move: how much more it would have earned so far, but never less than nothing.
    regrets: [f64; M],
    /// The mixes played so far, the later ones weighing more.
    played: [f64; M],
}

impl<const M: usize> Learner<M> {
    fn new() -> Self {
        Self { regrets: [0.0; M], played: [0.0; M] }
    }

    /// Takes in the regrets of playing `mix`, and returns the mix to play next.
    #[inline(always)]
    fn learn(&mut self, iteration: usize, mix: &[f64; M], regrets: &[f64; M]) -> [f64; M] {
        let weight = (iteration * iteration) as f64;
        self.played = from_fn(|own| self.played[own] + weight * mix[own]);
        self.regrets = from_fn(|own| positive(self.regrets[own] + regrets[own]));
        // It predicts that the same regrets will come once more.
        normalised(from_fn(|own| positive(self.regrets[own] + regrets[own])))
    }

    fn average(self) -> [f64; M] {
        normalised(self.played)
    }
}

fn positive(number: f64) -> f64 {
    if number > 0.0 { number } else { 0.0 }
}
