//! An equilibrium for three players in one deal, by backward induction.

mod check;
mod round;
mod whole;

pub use check::exploitability;
pub use round::{Play, Worth, play};
pub use whole::WholeGame;

use std::array::from_fn;
use std::hash::{Hash, Hasher};

use crate::game::{Lookup, PairId, Slots, Standing, is_spent};

/// A position of three players in one deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trio {
    pub hands: [Slots; 3],
    pub standing: Standing<3>,
}

/// As one number, since millions are looked up.
impl Hash for Trio {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let seat = |seat: usize| {
            let (hand, total, outranked) = self.placing(seat);
            u128::from(hand) << 24 | u128::from(total) << 8 | u128::from(outranked)
        };
        state.write_u128(seat(0) << 80 | seat(1) << 40 | seat(2));
    }
}

impl Trio {
    pub fn opening(lookup: &Lookup) -> Self {
        Self { hands: [lookup.deck(); 3], standing: Standing::default() }
    }

    pub fn hand_size(self) -> usize {
        self.hands[0].count_ones() as usize
    }

    #[inline]
    pub fn after(mut self, lookup: &Lookup, table: [PairId; 3]) -> Self {
        let points = lookup.score(&table);
        self.hands = from_fn(|seat| self.hands[seat] ^ lookup.slots(table[seat]));
        self.standing.add(&lookup.rules, from_fn(|seat| points[seat]), is_spent(self.hands[0]));
        self
    }

    /// Each seat's share, where no choice is left.
    #[inline]
    fn result(self, lookup: &Lookup) -> [f64; 3] {
        if is_spent(self.hands[0]) {
            return self.standing.shares();
        }
        self.after(lookup, self.hands.map(|hand| lookup.pairs_in(hand)[0])).standing.shares()
    }

    #[inline(always)]
    fn placing(&self, seat: usize) -> (Slots, u16, u8) {
        (self.hands[seat], self.standing.scores[seat], self.standing.outranked[seat])
    }

    /// The one form of all positions that play alike, and where each seat went in it.
    #[inline]
    pub fn canonical(self) -> (Self, [usize; 3]) {
        let lowest = self.standing.scores.into_iter().fold(u16::MAX, u16::min);
        let ranks: [_; 3] = from_fn(|seat| {
            let (hand, total, outranked) = self.placing(seat);
            u64::from(hand) << 32 | u64::from(total) << 16 | u64::from(outranked) << 8 | seat as u64
        });
        let places = ranks.map(|own| ranks.iter().filter(|&&other| other < own).count());
        let mut sorted = self;
        for (seat, place) in places.into_iter().enumerate() {
            sorted.hands[place] = self.hands[seat];
            sorted.standing.scores[place] = self.standing.scores[seat] - lowest;
            sorted.standing.outranked[place] = self.standing.outranked[seat];
        }
        (sorted, places)
    }

    /// For each seat, the first that is placed exactly as it is.
    fn twins(self) -> [usize; 3] {
        from_fn(|seat| (0..seat).find(|&other| self.placing(other) == self.placing(seat)).unwrap_or(seat))
    }

    /// The canonical positions one round on, ascending.
    pub fn successors(self, lookup: &Lookup) -> Vec<Self> {
        let [first, second, third] = self.hands.map(|hand| lookup.pairs_in(hand).iter().copied());
        let after = |table: (PairId, PairId, PairId)| self.after(lookup, table.into()).canonical().0;
        let mut successors: Vec<Self> = itertools::iproduct!(first, second, third).map(after).collect();
        successors.sort_unstable();
        successors.dedup();
        successors
    }
}
