//! The value at the start of every deal of a race, from which any position is quick to solve.

use std::cmp::Ordering;

use super::{Hands, Induction, RaceSpot};
use crate::error::Result;
use crate::game::Lookup;
use crate::progress::Progress;

pub struct DealStarts {
    /// The most that a best response was found to take from the start of any deal, beyond its value.
    pub bound: f64,
    pub target: i32,
    /// By own total and then the other, when nobody holds the tie-break.
    pub values: Vec<f64>,
    /// By both players' total: the value for the one who holds it. Empty without a tie-break.
    pub holding: Vec<f64>,
}

impl DealStarts {
    /// Solves and checks the whole race. `visit` sees each sum of the totals once its values are in.
    pub fn solve(
        lookup: &Lookup,
        progress: Progress,
        visit: &mut dyn FnMut(&Induction, &Self),
    ) -> Result<Self> {
        let target = lookup.race_target().expect("a race");
        let can_hold = Hands::holders(lookup).contains(&Ordering::Greater);
        let mut starts = Self {
            bound: 0.0,
            target,
            values: vec![0.0; (target * target) as usize],
            holding: vec![0.0; if can_hold { target as usize } else { 0 }],
        };
        Induction::run(lookup, target, RaceSpot::deal_start(lookup, [0, 0]), progress, &mut |induction| {
            let mut value = |spot: RaceSpot| {
                starts.bound = starts.bound.max(induction.exploitability(spot));
                // Both chairs' values add up to exactly 1.
                0.5 + (induction.value(spot) - induction.value(spot.turned())) / 2.0
            };
            for [own, other] in induction.open_totals() {
                let mut spot = RaceSpot::deal_start(lookup, [own, other]);
                starts.values[(own * target + other) as usize] = value(spot);
                if can_hold && own == other {
                    spot.hands.holder = Ordering::Greater;
                    starts.holding[own as usize] = value(spot);
                }
            }
            visit(induction, &starts);
        })?;
        Ok(starts)
    }

    /// Of a new deal with this position's totals and tie-break.
    #[inline(always)]
    pub fn value(&self, RaceSpot { hands, totals: [own, other] }: RaceSpot) -> f64 {
        match hands.holder {
            Ordering::Greater if own == other => self.holding[own as usize],
            Ordering::Less if own == other => 1.0 - self.holding[own as usize],
            _ => self.values[(own * self.target + other) as usize],
        }
    }
}
