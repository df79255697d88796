//! Perfect play for two players in a race.
//!
//! Totals never fall, and a deal without points ends the game, so backward induction over the sum of the totals
//! is exact. [`Induction`] does that for the whole race. Given the values at the start of each deal, a [`Deal`]
//! solves one position quickly.

mod bands;
mod check;
mod deal;
mod hope;
mod induction;

pub use deal::{Deal, DealStarts};
pub use hope::hopeful_mix;
pub use induction::{Induction, positions, positions_held};

use crate::game::{Lookup, PairId, Slots};

/// What a position of a race holds apart from its totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hands {
    pub mine: Slots,
    pub theirs: Slots,
    /// Whether anyone has scored in this deal.
    pub scored: bool,
}

impl Hands {
    pub fn full(lookup: &Lookup) -> Self {
        Self { mine: lookup.deck(), theirs: lookup.deck(), scored: false }
    }

    pub fn size(self) -> u32 {
        self.mine.count_ones()
    }

    fn turned(self) -> Self {
        Self { mine: self.theirs, theirs: self.mine, ..self }
    }

    /// The hands that are left, and each player's points. Empty hands are not dealt again.
    #[inline]
    fn after(self, lookup: &Lookup, mine: PairId, theirs: PairId) -> (Self, [i32; 2]) {
        let points = lookup.duel(mine, theirs);
        let left = Self {
            mine: self.mine ^ lookup.slots(mine),
            theirs: self.theirs ^ lookup.slots(theirs),
            scored: self.scored || points != [0, 0],
        };
        (left, points.map(i32::from))
    }

    /// [`Self::after`] for each pair and reply, in the order of a matrix's cells.
    #[inline]
    fn outcomes(self, lookup: &Lookup) -> Vec<(Self, [i32; 2])> {
        let replies = lookup.pairs_in(self.theirs);
        let mut outcomes = Vec::with_capacity(replies.len() * replies.len());
        for &pair in lookup.pairs_in(self.mine) {
            outcomes.extend(replies.iter().map(|&reply| self.after(lookup, pair, reply)));
        }
        outcomes
    }
}

/// A position of a race, from one chair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RaceSpot {
    pub hands: Hands,
    /// One's own first.
    pub totals: [i32; 2],
}

impl RaceSpot {
    pub fn deal_start(lookup: &Lookup, totals: [i32; 2]) -> Self {
        Self { hands: Hands::full(lookup), totals }
    }

    pub fn turned(self) -> Self {
        Self { hands: self.hands.turned(), totals: [self.totals[1], self.totals[0]] }
    }

    #[inline]
    fn reaching(self, (hands, points): (Hands, [i32; 2])) -> Self {
        Self { hands, totals: [self.totals[0] + points[0], self.totals[1] + points[1]] }
    }

    /// The share, if the game is over.
    #[inline]
    fn result(self, target: i32) -> Option<f64> {
        let [own, other] = self.totals;
        let blank_deal = self.hands.mine == 0 && !self.hands.scored;
        (own >= target || other >= target || blank_deal).then(|| f64::from((own - other).signum() + 1) / 2.0)
    }
}
