//! How far the search leans from an equilibrium, towards pairs that beat weak play.
//!
//! With three or more players an equilibrium guarantees nothing, and alone it earns little more from
//! weak players than chance does. The weights were chosen in the arena, on the standard rules.

use super::mix::most;

/// The most share that the lean may give up in one choice, whatever the rules.
const MAX_LEAN: f64 = 0.1;

/// How much a pair's share against weak play counts, beside its share against good play.
pub(super) struct Lean {
    pub random: f64,
    /// Against opponents who make the obvious move: one that is best against random play.
    pub obvious: f64,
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
}

/// Raises the lowest of a seat's bonuses, until no two are further apart than the lean may cost.
pub(super) fn capped<T: AsMut<[f64]>>(mut bonuses: T) -> T {
    let floor = most(bonuses.as_mut().iter().copied()) - MAX_LEAN;
    bonuses.as_mut().iter_mut().for_each(|bonus| *bonus = bonus.max(floor));
    bonuses
}
