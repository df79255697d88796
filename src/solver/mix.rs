//! Sums and choices over the pairs of a hand. A *mix* gives each of them a chance.

/// Shares that differ by less than this are equal on paper.
pub(crate) const ROUNDING: f64 = 1e-10;

pub(super) fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

// Plain comparisons become one instruction each, which `f64::min` and `f64::max` do not.
pub(super) fn least(shares: impl IntoIterator<Item = f64>) -> f64 {
    shares.into_iter().fold(f64::INFINITY, |a, b| if b < a { b } else { a })
}

pub(super) fn most(shares: impl IntoIterator<Item = f64>) -> f64 {
    shares.into_iter().fold(f64::NEG_INFINITY, |a, b| if b > a { b } else { a })
}

/// Turns what each pair is worth into an even mix of those that are worth most.
pub(crate) fn only_the_best<T: AsMut<[f64]>>(mut worth: T) -> T {
    let enough = most(worth.as_mut().iter().copied()) - ROUNDING;
    let chance = 1.0 / worth.as_mut().iter().filter(|&&worth| worth > enough).count() as f64;
    worth.as_mut().iter_mut().for_each(|worth| *worth = if *worth > enough { chance } else { 0.0 });
    worth
}
