//! An equilibrium for three players in one deal, by backward induction.

mod check;
mod round;
mod whole;

pub use check::exploitability;
pub use round::{Play, Worth, play};
pub use whole::WholeGame;

use std::array::from_fn;

use crate::game::{Lookup, PairId, Slots};

/// The largest hand that is solved.
pub const MAX_TRIO_HAND: u32 = 8;

/// A position of three players in one deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Trio {
    pub hands: [Slots; 3],
    pub totals: [u16; 3],
}

impl Trio {
    pub fn opening(lookup: &Lookup) -> Self {
        Self { hands: [lookup.deck(); 3], totals: [0; 3] }
    }

    pub fn hand_size(self) -> u32 {
        self.hands[0].count_ones()
    }

    #[inline]
    pub fn after(self, lookup: &Lookup, table: [PairId; 3]) -> Self {
        let points = lookup.score(&table);
        Self {
            hands: from_fn(|seat| self.hands[seat] ^ lookup.slots(table[seat])),
            totals: from_fn(|seat| self.totals[seat] + u16::from(points[seat])),
        }
    }

    /// The one form of all positions that play alike, and where each seat went in it.
    #[inline]
    pub fn canonical(self) -> (Self, [usize; 3]) {
        let lowest = self.totals.into_iter().fold(u16::MAX, u16::min);
        let ranks: [_; 3] = from_fn(|seat| (self.hands[seat], self.totals[seat], seat));
        let places = ranks.map(|own| ranks.iter().filter(|&&other| other < own).count());
        let mut sorted = self;
        for (seat, place) in places.into_iter().enumerate() {
            sorted.hands[place] = self.hands[seat];
            sorted.totals[place] = self.totals[seat] - lowest;
        }
        (sorted, places)
    }

    /// For each seat, the first that is placed exactly as it is.
    fn twins(self) -> [usize; 3] {
        let placing = |seat: usize| (self.hands[seat], self.totals[seat]);
        from_fn(|seat| (0..seat).find(|&other| placing(other) == placing(seat)).unwrap_or(seat))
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

/// Each seat's share of a game that ends with these totals.
#[inline]
fn result(totals: [u16; 3]) -> [f64; 3] {
    let top = totals.into_iter().fold(0, u16::max);
    let wins = totals.map(|total| u8::from(total == top));
    let share = [1.0, 0.5, 1.0 / 3.0][usize::from(wins[0] + wins[1] + wins[2]) - 1];
    wins.map(|win| f64::from(win) * share)
}
