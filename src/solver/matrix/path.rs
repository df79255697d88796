//! An equilibrium of a game of one choice among three seats, found by following a path.
//!
//! Each seat gets a reward, of weight `barrier`, for the logarithm of every chance in its mix. Under a heavy
//! weight all play evenly. As it falls to 0, the equilibrium moves along a curve that ends at one of the
//! game's own. The curve can double back, so steps go by its length, each corrected by Newton's method.
//! Only arithmetic and square roots are used, so every processor finds the same mixes.

use std::array::from_fn;

use super::mix::{dot, most, normalised};

/// A number for each move of each seat.
pub type BySeat<const N: usize, const M: usize> = [[f64; M]; N];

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

/// It stops once no seat can gain more than this.
const GAP: f64 = 2e-4;

/// Below this weight, it looks whether the mixes are good enough.
const LIGHT: f64 = 3e-3;

/// The longest step, in logarithms, and how near the curve a point must be. If it loses the curve, it
/// starts again with more care.
const PACES: [Pace; 4] = [
    Pace { stride: 1.5, near: 0.2, steps: 150 },
    Pace { stride: 0.7, near: 0.02, steps: 600 },
    Pace { stride: 0.3, near: 1e-3, steps: 3000 },
    Pace { stride: 0.1, near: 1e-5, steps: 10_000 },
];

struct Pace {
    stride: f64,
    near: f64,
    steps: usize,
}

/// `W` is at least `3 × M + 3`: a column for each chance, one for the barrier, and two right-hand sides.
pub struct ThreeSeats<'a, const M: usize, const W: usize> {
    /// Each seat's share, by the table's number.
    pub shares: &'a [[f64; 3]],
    /// Added to what each move earns.
    pub bonuses: BySeat<3, M>,
    /// For each seat, the first that is placed alike.
    pub twins: [usize; 3],
}

#[derive(Clone, Copy)]
struct Point<const M: usize> {
    mixes: BySeat<3, M>,
    barrier: f64,
}

/// A change in the logarithm of each chance, and then in that of the barrier.
type Way<const W: usize> = [f64; W];

/// e^x, roughly. A step need not be exact, since the next correction mends it.
#[inline(always)]
fn growth(x: f64) -> f64 {
    let up = 1.0 + x.abs() * (1.0 + x.abs() * (0.5 + x.abs() / 6.0));
    if x < 0.0 { 1.0 / up } else { up }
}

#[inline(always)]
fn longest_part(way: &[f64]) -> f64 {
    if way.iter().all(|part| part.is_finite()) { most(way.iter().map(|part| part.abs())) } else { f64::MAX }
}

/// What each move earns against the other seats' mixes.
#[inline(always)]
pub fn earnings<const M: usize>(shares: &[[f64; 3]], mixes: &BySeat<3, M>) -> BySeat<3, M> {
    let mut earned = [[0.0; M]; 3];
    for (table, shares) in shares[..M * M * M].iter().enumerate() {
        let [a, b, c] = moves::<3, M>(table);
        earned[0][a] += shares[0] * mixes[1][b] * mixes[2][c];
        earned[1][b] += shares[1] * mixes[0][a] * mixes[2][c];
        earned[2][c] += shares[2] * mixes[0][a] * mixes[1][b];
    }
    earned
}

impl<const M: usize, const W: usize> ThreeSeats<'_, M, W> {
    const BARRIER: usize = 3 * M;
    const RESIDUAL: usize = 3 * M + 1;
    const ONWARD: usize = 3 * M + 2;

    /// The best mixes found. The best response that checks a whole game would show any that fall short.
    #[inline(always)]
    pub fn equilibrium(&self) -> BySeat<3, M> {
        let even = [[1.0 / M as f64; M]; 3];
        let mut best = (self.gap(&even), even);
        for pace in &PACES {
            if best.0 > GAP {
                self.follow(pace, &mut best);
            }
        }
        best.1
    }

    /// The most that any seat gains by leaving its mix.
    #[inline(always)]
    fn gap(&self, mixes: &BySeat<3, M>) -> f64 {
        let earned = earnings(self.shares, mixes);
        most((0..3).map(|seat| {
            let worth: [f64; M] = from_fn(|own| earned[seat][own] + self.bonuses[seat][own]);
            most(worth) - dot(&worth, &mixes[seat])
        }))
    }

    #[inline(always)]
    fn follow(&self, pace: &Pace, best: &mut (f64, BySeat<3, M>)) {
        let start = Point { mixes: [[1.0 / M as f64; M]; 3], barrier: 3.0 / M as f64 };
        let mut way: Way<W> = from_fn(|part| if part == Self::BARRIER { -1.0 } else { 0.0 });
        let (mut on_curve, mut point) = (start, start);
        let (mut stride, mut corrections) = (pace.stride, 0);
        for _ in 0..pace.steps {
            let (correction, onward) = self.newton(&point, &way);
            let distance = longest_part(&correction);
            if distance > pace.near && distance < 0.8 && corrections < 4 {
                point = self.moved(&point, &correction, 1.0);
                corrections += 1;
                continue;
            }
            // After a sharp turn it may be on another part of the curve.
            let cosine = dot(&way, &onward) / (dot(&way, &way) * dot(&onward, &onward)).sqrt();
            if distance <= pace.near && cosine > 0.7 {
                on_curve = self.moved(&point, &correction, 1.0);
                let length = longest_part(&onward);
                way = onward.map(|part| part / length);
                stride = pace.stride.min(stride * if corrections < 2 { 2.0 } else { 1.0 });
                if on_curve.barrier < LIGHT {
                    let mixes = Self::without_barrier(&on_curve);
                    let gap = self.gap(&mixes);
                    if gap < best.0 {
                        *best = (gap, mixes);
                    }
                }
            } else {
                stride /= 2.0;
            }
            let lost = stride < 1e-4 || !(1e-13..100.0).contains(&on_curve.barrier);
            if lost || best.0 <= GAP {
                return;
            }
            point = self.moved(&on_curve, &way, stride);
            corrections = 0;
        }
    }

    /// Drops the chances that only the barrier holds up. They fall as fast as it does, and the others stay.
    #[inline(always)]
    fn without_barrier(point: &Point<M>) -> BySeat<3, M> {
        let kept = |chance: f64| if chance * chance > point.barrier { chance } else { 0.0 };
        point.mixes.map(|mix| normalised(mix.map(kept)))
    }

    #[inline(always)]
    fn moved(&self, from: &Point<M>, way: &Way<W>, stride: f64) -> Point<M> {
        let mut mixes = from.mixes;
        for (seat, mix) in mixes.iter_mut().enumerate() {
            *mix = normalised(from_fn(|own| mix[own] * growth(stride * way[seat * M + own])));
        }
        // Rounding must not set seats that are placed alike on different ways.
        let mixes = self.twins.map(|twin| mixes[twin]);
        Point { mixes, barrier: from.barrier * growth(stride * way[Self::BARRIER]) }
    }

    /// The step onto the curve at right angles to `way`, and the curve's direction there.
    #[inline(always)]
    fn newton(&self, point: &Point<M>, way: &Way<W>) -> (Way<W>, Way<W>) {
        let mut rows = self.equations(point);
        rows[Self::BARRIER] = *way;
        rows[Self::BARRIER][Self::ONWARD] = 1.0;
        let unknowns = 3 * M + 1;
        eliminate(&mut rows[..unknowns]);
        let solution = |side| from_fn(|part| if part < unknowns { rows[part][side] } else { 0.0 });
        (solution(Self::RESIDUAL), solution(Self::ONWARD))
    }

    /// On the curve, all of a seat's moves are worth the same once the barrier is counted, and its chances add up
    /// to 1. A row has the slopes of one such equation, and by how much the point misses it.
    #[inline(always)]
    fn equations(&self, &Point { mixes, barrier }: &Point<M>) -> [[f64; W]; W] {
        let mut rows = [[0.0; W]; W];
        for (table, shares) in self.shares[..M * M * M].iter().enumerate() {
            let [a, b, c] = moves::<3, M>(table);
            let places = [a, M + b, 2 * M + c];
            let chances = [mixes[0][a], mixes[1][b], mixes[2][c]];
            for (seat, one, other) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
                let earned = shares[seat] * chances[one] * chances[other];
                rows[places[seat]][places[one]] += earned;
                rows[places[seat]][places[other]] += earned;
            }
        }
        for (seat, mix) in mixes.iter().enumerate() {
            let rows = &mut rows[seat * M..][..M];
            let mut likeliest = 0;
            for (own, row) in rows.iter_mut().enumerate() {
                let earned: f64 = row[(seat + 1) % 3 * M..][..M].iter().sum();
                let reward = barrier / mix[own];
                row[seat * M + own] = -reward;
                row[Self::BARRIER] = reward;
                row[Self::RESIDUAL] = -(earned + self.bonuses[seat][own] + reward);
                likeliest = if mix[own] > mix[likeliest] { own } else { likeliest };
            }
            // Each move is compared with the likeliest, whose row is then free for the sum of the chances.
            let compared = rows[likeliest];
            for row in rows.iter_mut() {
                *row = from_fn(|column| row[column] - compared[column]);
            }
            rows[likeliest][seat * M..][..M].copy_from_slice(mix);
        }
        rows
    }
}

/// Gauss-Jordan elimination. The columns past the square end as the solutions.
#[inline(always)]
fn eliminate<const W: usize>(rows: &mut [[f64; W]]) {
    for column in 0..rows.len() {
        let (mut largest, mut size) = (column, 0.0);
        for (place, row) in rows.iter().enumerate().skip(column) {
            if row[column].abs() > size {
                (largest, size) = (place, row[column].abs());
            }
        }
        let mut pivot_row = rows[largest];
        rows[largest] = rows[column];
        let inverse = 1.0 / pivot_row[column];
        pivot_row.iter_mut().for_each(|cell| *cell *= inverse);
        for row in rows.iter_mut() {
            let factor = row[column];
            for (cell, pivot) in row.iter_mut().zip(&pivot_row) {
                *cell -= factor * pivot;
            }
        }
        rows[column] = pivot_row;
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::chance::stream;

    #[test]
    fn random_games_get_an_equilibrium() {
        let mut rng = stream(3, &[]);
        for _ in 0..2000 {
            let shares: Vec<[f64; 3]> = (0..27).map(|_| normalised(from_fn(|_| rng.random()))).collect();
            let game = ThreeSeats::<3, 12> { shares: &shares, bonuses: [[0.0; 3]; 3], twins: [0, 1, 2] };
            assert!(game.gap(&game.equilibrium()) <= GAP, "{shares:?}");
        }
    }
}
