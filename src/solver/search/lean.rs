//! How far the search leans from an equilibrium, towards pairs that beat weak play.
//!
//! With three or more players an equilibrium guarantees nothing, and alone it earns little more from
//! weak players than chance does. The weights were chosen in the arena, on the standard rules.

use crate::solver::matrix::mix::{decay, most, normalised};
use crate::solver::matrix::tensor::{BySeat, Tensor};

/// The most share that the lean may give up in one choice, whatever the rules.
const MAX_LEAN: f64 = 0.1;

/// An obvious player's chance for a pair falls by a factor of e for each such step below the best share.
const OBVIOUS_TEMPERATURE: f64 = 0.05;

/// How much a pair's share against weak play counts, beside its share against good play.
pub struct Lean {
    pub random: f64,
    /// Against opponents who make the obvious move: one that is best against random play.
    obvious: f64,
}

impl Lean {
    pub const fn at_table_of(players: usize) -> Self {
        match players {
            2 => Self { random: 0.0, obvious: 0.0 },
            // Among three, an equilibrium alone lets a good fixed plan off lightly.
            3 => Self { random: 0.0, obvious: 0.5 },
            _ => Self { random: 0.7, obvious: 0.0 },
        }
    }

    /// What each move of a game of one choice is worth beyond its share, for how it does against weaker players.
    pub fn bonuses<const N: usize, const M: usize>(&self, tensor: &Tensor<N, M>) -> BySeat<N, M> {
        let scratch = &mut Tensor::<N, M>::scratch();
        let against_random = tensor.profile(Tensor::RANDOM_PLAY, scratch).shares;
        let obvious_mixes = against_random.map(|shares| {
            let best = most(shares);
            normalised(shares.map(|share| decay((share - best) / OBVIOUS_TEMPERATURE)))
        });
        let against_obvious = tensor.profile(obvious_mixes, scratch).shares;
        let bonus = |seat: usize, own: usize| {
            self.random * against_random[seat][own] + self.obvious * against_obvious[seat][own]
        };
        std::array::from_fn(|seat| capped(std::array::from_fn(|own| bonus(seat, own))))
    }
}

/// Raises the lowest of a seat's bonuses, until no two are further apart than the lean may cost.
pub fn capped<T: AsMut<[f64]>>(mut bonuses: T) -> T {
    let floor = most(bonuses.as_mut().iter().copied()) - MAX_LEAN;
    bonuses.as_mut().iter_mut().for_each(|bonus| *bonus = bonus.max(floor));
    bonuses
}
