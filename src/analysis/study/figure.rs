//! A number that is exact or carries its interval.

use serde::Serialize;

use crate::rating::{Rating, Z95};

/// A measured number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Figure {
    pub value: f64,
    /// Half its 95% interval: 0 if it is exact, and never 0 otherwise.
    pub margin: f64,
}

impl Figure {
    pub fn exact(value: f64) -> Self {
        Self { value, margin: 0.0 }
    }

    /// Of independent figures.
    pub fn mean(figures: impl IntoIterator<Item = Self>) -> Self {
        let (count, sum, squares) =
            figures.into_iter().fold((0.0, 0.0, 0.0), |(count, sum, squares), Self { value, margin }| {
                (count + 1.0, sum + value, squares + margin * margin)
            });
        Self { value: sum / count, margin: f64::sqrt(squares) / count }
    }

    /// Of an independent figure.
    pub fn less(self, other: Self) -> Self {
        Self {
            value: self.value - other.value,
            margin: (self.margin * self.margin + other.margin * other.margin).sqrt(),
        }
    }

    /// `None` if the intervals overlap. A report makes many comparisons, so a laxer test would often report noise.
    pub fn exceeds(self, other: Self) -> Option<bool> {
        let gap = self.value - other.value;
        (gap.abs() >= self.margin + other.margin).then_some(gap > 1e-12)
    }
}

impl From<Rating> for Figure {
    fn from(rating: Rating) -> Self {
        Self { value: rating.share, margin: rating.margin }
    }
}

/// A running mean of whole numbers. Whole sums add up the same in any order, and so on any thread count.
#[derive(Clone, Copy, Default)]
pub struct Mean {
    count: u64,
    sum: u64,
    squares: u64,
}

impl Mean {
    pub fn add(&mut self, value: impl Into<u64>, weight: u64) {
        let value = value.into();
        *self = self.merged(Self { count: weight, sum: weight * value, squares: weight * value * value });
    }

    pub fn merged(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        }
    }

    pub fn figure(self, exact: bool) -> Figure {
        let (count, value) = (self.count as f64, self.sum as f64 / self.count as f64);
        // The extra term is the doubt that remains when every sample was alike.
        let variance = (self.squares as f64 / count - value * value).max(0.0) + 2.0 / count;
        Figure { value, margin: if exact { 0.0 } else { Z95 * (variance / count).sqrt() } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_intervals_leave_a_comparison_open() {
        let [low, near, far] = [0.30, 0.315, 0.325].map(|value| Figure { value, margin: 0.01 });
        assert_eq!([near.exceeds(low), far.exceeds(low), low.exceeds(far)], [None, Some(true), Some(false)]);
    }
}
