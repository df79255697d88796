//! Sums and choices over the pairs of a hand. A *mix* gives each of them a chance.

/// Shares that differ by less than this are equal on paper.
pub const ROUNDING: f64 = 1e-10;

#[inline]
pub fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

// Plain comparisons become one instruction each, which `f64::min` and `f64::max` do not.
#[inline(always)]
pub fn lesser(one: f64, other: f64) -> f64 {
    if other < one { other } else { one }
}

#[inline(always)]
pub fn greater(one: f64, other: f64) -> f64 {
    if other > one { other } else { one }
}

#[inline]
pub fn least(shares: impl IntoIterator<Item = f64>) -> f64 {
    shares.into_iter().fold(f64::INFINITY, lesser)
}

#[inline]
pub fn most(shares: impl IntoIterator<Item = f64>) -> f64 {
    shares.into_iter().fold(f64::NEG_INFINITY, greater)
}

/// Turns what each pair is worth into an even mix of those that are worth most.
pub fn only_the_best<T: AsMut<[f64]>>(mut worth: T) -> T {
    let enough = most(worth.as_mut().iter().copied()) - ROUNDING;
    let chance = 1.0 / worth.as_mut().iter().filter(|&&worth| worth > enough).count() as f64;
    worth.as_mut().iter_mut().for_each(|worth| *worth = if *worth > enough { chance } else { 0.0 });
    worth
}

pub fn uniform(pairs: usize) -> Vec<f64> {
    vec![1.0 / pairs as f64; pairs]
}

/// e^x for x ≤ 0, roughly. It only multiplies, so it is the same on every processor.
#[inline]
pub fn decay(x: f64) -> f64 {
    let base = 1.0 + x / 256.0;
    (0..8).fold(if base > 0.75 { base } else { 0.0 }, |power, _| power * power)
}

/// Turns what each pair is worth into a mix. A pair's chance falls by a factor of e for each
/// `temperature` that it is below the best.
pub fn soft_best(worth: Vec<f64>, temperature: f64) -> Vec<f64> {
    let best = most(worth.iter().copied());
    let weights: Vec<f64> = worth.iter().map(|worth| decay((worth - best) / temperature)).collect();
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}

/// A mix without the pairs that it hardly ever lays. They are mostly left over from a search's first guesses, and with
/// fewer pairs the same positions come up again.
pub fn without_rare(mut mix: Vec<f64>) -> Vec<f64> {
    const RARE: f64 = 0.005;
    mix.iter_mut().filter(|chance| **chance < RARE).for_each(|chance| *chance = 0.0);
    let total: f64 = mix.iter().sum();
    mix.iter_mut().for_each(|chance| *chance /= total);
    mix
}

/// Weights scaled to add up to 1; equal ones if all are 0.
pub fn normalised<const M: usize>(weights: [f64; M]) -> [f64; M] {
    let total: f64 = weights.iter().sum();
    if total > 0.0 { weights.map(|weight| weight * (1.0 / total)) } else { [1.0 / M as f64; M] }
}
