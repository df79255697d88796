//! How far the search leans from an equilibrium, towards pairs that beat weak play.
//!
//! With three or more players an equilibrium guarantees nothing, and alone it earns little more from random players
//! than chance does. docs/analysis.md has what `expert` earns, and what it gives away.

/// The most share that the lean may give up in one choice, whatever the rules.
const MAX_COST: f32 = 0.03;

#[derive(Clone, Copy)]
pub struct Lean {
    /// How much a pair's share against random play counts, beside its share against good play.
    pub weight: f32,
}

impl Lean {
    /// Two players have none, since their equilibrium is a guarantee.
    pub fn at_table_of(players: usize) -> Option<Self> {
        match players {
            2 => None,
            3 => Some(Self { weight: 0.15 }),
            _ => Some(Self { weight: 0.3 }),
        }
    }

    /// What a pair is worth beyond its share, from what it and the seat's best pair earn against random play.
    #[inline(always)]
    pub fn bonus(self, share: f32, best: f32) -> f32 {
        let bonus = self.weight * (share - best);
        if bonus > -MAX_COST { bonus } else { -MAX_COST }
    }
}
