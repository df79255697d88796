//! The check on a solved race: best responses to both players' mixes, carried back from the finish.
//!
//! It sees only the mixes and its own earlier bounds. It uses no value, matrix or simplex of the solver's.

use crate::solver::matrix::mix::{least, most};

/// In a hand of ten cards.
const MAX_PAIRS: usize = 45;

/// A position's value, and the bounds that the check found for it. Those are stored by their distance from
/// the value, which single precision holds well enough.
#[derive(Clone, Copy)]
pub struct Entry {
    pub value: f64,
    down: f32,
    up: f32,
}

impl Entry {
    #[inline]
    pub fn new(value: f64, floor: f64, ceiling: f64) -> Self {
        Self { value, down: (value - floor) as f32, up: (ceiling - value) as f32 }
    }

    /// For a value that needs no check.
    #[inline]
    pub fn given(value: f64) -> Self {
        Self { value, down: 0.0, up: 0.0 }
    }

    /// For a position whose two mixes guarantee these shares.
    #[inline]
    pub fn between(floor: f64, ceiling: f64) -> Self {
        Self::new((floor + ceiling) / 2.0, floor, ceiling)
    }

    /// Checks a position that is played by these mixes. `after` has the entry for each pair and reply.
    #[inline]
    pub fn checked(value: f64, own: &[f64], theirs: &[f64], after: impl Fn(usize) -> Self) -> Self {
        let size = own.len();
        let (mut by_reply, mut by_pair) = ([0.0; MAX_PAIRS], [0.0; MAX_PAIRS]);
        let (by_reply, by_pair) = (&mut by_reply[..size], &mut by_pair[..size]);
        for (pair, &chance) in own.iter().enumerate().filter(|&(_, &chance)| chance > 0.0) {
            for (reply, share) in by_reply.iter_mut().enumerate() {
                *share += chance * after(pair * size + reply).floor();
            }
        }
        for (reply, &chance) in theirs.iter().enumerate().filter(|&(_, &chance)| chance > 0.0) {
            for (pair, share) in by_pair.iter_mut().enumerate() {
                *share += chance * after(pair * size + reply).ceiling();
            }
        }
        Self::new(value, least(by_reply.iter().copied()), most(by_pair.iter().copied()))
    }

    /// What one's own mixes earn against a best response.
    #[inline]
    pub fn floor(self) -> f64 {
        self.value - f64::from(self.down)
    }

    /// What a best response earns against the opponent's mixes.
    #[inline]
    pub fn ceiling(self) -> f64 {
        self.value + f64::from(self.up)
    }

    /// The most that a best response takes from either player, beyond the value.
    pub fn exploitability(self) -> f64 {
        // A best response that takes less than the value would show a wrong value, so that counts too.
        self.down.abs().max(self.up.abs()).into()
    }

    pub fn turned(self) -> Self {
        Self { value: 1.0 - self.value, down: self.up, up: self.down }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_poor_mix_shows_in_every_position_that_can_lead_to_it() {
        let pennies = |cell| Entry::given([1.0, 0.0, 0.0, 1.0][cell]);
        let even = [0.5, 0.5];
        assert_eq!(Entry::checked(0.5, &even, &even, pennies).exploitability(), 0.0);
        let poor = Entry::checked(0.5, &[0.75, 0.25], &even, pennies);
        assert_eq!((poor.floor(), poor.turned().ceiling()), (0.25, 0.75));
        let before =
            Entry::checked(0.5, &even, &even, |cell| if cell == 0 { poor } else { Entry::given(0.5) });
        assert_eq!(before.exploitability(), 0.125);
    }
}
