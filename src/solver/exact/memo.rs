//! A number for each two-player position, filled in as positions are met, from any thread.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::game::{Lead, Lookup, PairId, Slots};

/// A two-player position in one deal, from one chair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub mine: Slots,
    pub theirs: Slots,
    pub lead: Lead,
}

impl Spot {
    #[inline]
    pub fn turned(self) -> Self {
        Self { mine: self.theirs, theirs: self.mine, lead: self.lead.turned() }
    }

    /// The cards in each hand.
    #[inline]
    pub fn size(self) -> usize {
        self.mine.count_ones() as usize
    }

    #[inline]
    pub fn after(self, lookup: &Lookup, mine: PairId, theirs: PairId) -> Self {
        Self {
            mine: self.mine ^ lookup.slots(mine),
            theirs: self.theirs ^ lookup.slots(theirs),
            lead: self.lead.after(lookup.rules.tie_break, lookup.lead(mine, theirs)),
        }
    }

    /// The share, if no play can change it: nobody scores more than the sum of their hand.
    #[inline]
    pub fn settled(self, lookup: &Lookup) -> Option<f64> {
        let (mine, theirs) = (lookup.hand(self.mine), lookup.hand(self.theirs));
        let lead = match (&mine.pairs[..], &theirs.pairs[..]) {
            (&[mine], &[theirs]) => self.after(lookup, mine, theirs).lead,
            _ if self.lead.points > theirs.sum || -self.lead.points > mine.sum => self.lead,
            ([], _) => self.lead,
            _ => return None,
        };
        Some(lead.share())
    }
}

type Lazy<T> = OnceLock<Box<[T]>>;

/// By own hand, then the other hand, then the lead. Two threads may both work out a position,
/// but they get the same number.
pub struct Memo {
    hands: Box<[Lazy<Lazy<AtomicU64>>]>,
    cells: AtomicUsize,
}

fn blank<T: Default>(size: usize) -> Box<[T]> {
    std::iter::repeat_with(T::default).take(size).collect()
}

impl Memo {
    pub fn new(lookup: &Lookup) -> Self {
        Self { hands: blank(usize::from(lookup.deck()) + 1), cells: AtomicUsize::new(0) }
    }

    pub fn bytes(&self) -> usize {
        8 * self.cells.load(Relaxed)
    }

    /// The numbers for two hands, at every lead that does not settle the game.
    #[inline]
    pub fn by_lead(&self, lookup: &Lookup, spot: Spot) -> ByLead<'_> {
        let (mine, theirs) = (lookup.hand(spot.mine), lookup.hand(spot.theirs));
        let by_their_hand =
            self.hands[usize::from(spot.mine)].get_or_init(|| blank(lookup.hands_like(spot.mine)));
        let cells = by_their_hand[theirs.rank].get_or_init(|| {
            let size = (mine.sum + theirs.sum + 3) as usize;
            self.cells.fetch_add(size, Relaxed);
            blank(size)
        });
        ByLead { cells, lowest: -mine.sum }
    }

    /// The number for a position that is not settled.
    #[inline]
    pub fn get(&self, lookup: &Lookup, spot: Spot, work_out: impl FnOnce() -> f64) -> f64 {
        let numbers = self.by_lead(lookup, spot);
        numbers.known(spot.lead).unwrap_or_else(|| {
            let number = work_out();
            numbers.store(spot.lead, number);
            number
        })
    }
}

pub struct ByLead<'a> {
    /// Stored inverted, so that a blank cell is no number.
    cells: &'a [AtomicU64],
    lowest: i32,
}

impl ByLead<'_> {
    /// Level totals have three places, by who holds the tie-break.
    #[inline]
    fn place(&self, Lead { points, holder }: Lead) -> usize {
        (points - self.lowest + 1 + points.signum() + holder as i32) as usize
    }

    #[inline]
    pub fn known(&self, lead: Lead) -> Option<f64> {
        let bits = self.cells.get(self.place(lead))?.load(Relaxed);
        (bits != 0).then(|| f64::from_bits(!bits))
    }

    #[inline]
    fn store(&self, lead: Lead, number: f64) {
        self.cells[self.place(lead)].store(!number.to_bits(), Relaxed);
    }
}
