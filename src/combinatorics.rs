//! Counts of ways to choose and to seat.

use itertools::Itertools;

/// The ways to take `taken` of `from` things.
pub(crate) fn choose(from: usize, taken: usize) -> u128 {
    (0..taken).fold(1, |ways, done| ways * (from - done) as u128 / (done as u128 + 1))
}

/// The ways to fill `seats` from `kinds` of thing, if the order of the seats means nothing.
pub(crate) fn unordered_tables(kinds: usize, seats: usize) -> u128 {
    choose(kinds + seats - 1, seats)
}

/// How many tables one unordered table stands for. Equal things must lie side by side in it.
pub(crate) fn seatings<T: PartialEq>(table: &[T]) -> u64 {
    let factorial = |n: usize| (1..=n as u64).product::<u64>();
    factorial(table.len()) / table.iter().dedup_with_count().map(|(n, _)| factorial(n)).product::<u64>()
}
