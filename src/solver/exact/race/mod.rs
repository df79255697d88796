//! Perfect play for two players in a race.
//!
//! Totals never fall, and a deal without points ends the game, so backward induction over the sum of the totals
//! is exact. [`Induction`] does that for the whole race. Given the values at the start of each deal, a [`Deal`]
//! solves one position quickly.

mod bands;
mod check;
mod deal;
mod ending;
mod hope;
mod induction;
mod reached;
mod starts;

use std::cmp::Ordering;

pub use deal::Deal;
pub use hope::{hopeful_mix, shares_of_pairs};
pub use induction::{Induction, is_small_race, positions, positions_held};
pub use starts::DealStarts;

use crate::game::{Lead, Lookup, PairId, Slots, TieBreak, is_spent};

/// What a position of a race holds apart from its totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hands {
    pub mine: Slots,
    pub theirs: Slots,
    /// Whether anyone has scored in this deal.
    pub scored: bool,
    /// Who holds the tie-break if the totals are equal, as in a [`Lead`]. Otherwise it makes no difference.
    pub holder: Ordering,
}

impl Hands {
    pub fn full(lookup: &Lookup) -> Self {
        Self { mine: lookup.deck(), theirs: lookup.deck(), scored: false, holder: Ordering::Equal }
    }

    /// The states that the tie-break can have.
    fn holders(lookup: &Lookup) -> &'static [Ordering] {
        match lookup.rules.tie_break() {
            TieBreak::None => &[Ordering::Equal],
            TieBreak::Latest => &[Ordering::Less, Ordering::Equal, Ordering::Greater],
        }
    }

    /// The sizes that a hand has before a round, ascending.
    fn sizes(lookup: &Lookup) -> impl Iterator<Item = usize> + Clone + use<> {
        let cards = lookup.rules.cards().len();
        (2 + cards % 2..=cards).step_by(2)
    }

    pub fn size(self) -> usize {
        self.mine.count_ones() as usize
    }

    fn turned(self) -> Self {
        Self { mine: self.theirs, theirs: self.mine, holder: self.holder.reverse(), ..self }
    }

    /// The hands that are left, and each player's points. Spent hands are not dealt again.
    #[inline(always)]
    fn after(self, lookup: &Lookup, mine: PairId, theirs: PairId) -> (Self, [i32; 2]) {
        let [own, other] = lookup.duel(mine, theirs);
        let points = [i32::from(own), i32::from(other)];
        let left = Self {
            mine: self.mine ^ lookup.slots(mine),
            theirs: self.theirs ^ lookup.slots(theirs),
            scored: self.scored || points != [0, 0],
            holder: lookup.rules.tie_break.holder_after(self.holder, points[0] - points[1]),
        };
        (left, points)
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    #[inline(always)]
    fn reaching(self, (hands, points): (Hands, [i32; 2])) -> Self {
        Self { hands, totals: [self.totals[0] + points[0], self.totals[1] + points[1]] }
    }

    /// The share, if the game is over.
    #[inline(always)]
    fn result(self, lookup: &Lookup) -> Option<f64> {
        let Self { hands, totals: [own, other] } = self;
        let is_over = lookup.rules.ends(own.max(other) as u16, is_spent(hands.mine), hands.scored);
        is_over.then(|| Lead { points: own - other, holder: hands.holder }.share())
    }
}
