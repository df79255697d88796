//! The positions that can follow one in its deal, with a place for the entry of each.

use std::sync::OnceLock;

use super::bands::kind;
use super::check::Entry;
use super::{Hands, RaceSpot};
use crate::error::Result;
use crate::game::{Lookup, Slots};
use crate::parallel;
use crate::progress::Progress;

/// The points that each player has scored since the first position.
pub type Gain = [i32; 2];

/// The gains with which some hands can be reached while the game goes on.
pub struct Node {
    pub hands: Hands,
    /// A bit for each gain, by one's own and then the other's. Beside each word is the count of the bits before it.
    words: Box<[(u64, usize)]>,
    words_in_row: usize,
    /// In the order of [`Self::gains`], once they are solved.
    pub entries: OnceLock<Vec<Entry>>,
}

impl Node {
    fn new(hands: Hands, [most_own, most_other]: Gain) -> Self {
        let words_in_row = most_other as usize / 64 + 1;
        let words = vec![(0, 0); (most_own as usize + 1) * words_in_row].into();
        Self { hands, words, words_in_row, entries: OnceLock::new() }
    }

    #[inline(always)]
    fn word_of(&self, [own, other]: Gain) -> usize {
        own as usize * self.words_in_row + other as usize / 64
    }

    #[inline(always)]
    fn add(&mut self, gain: Gain) {
        self.words[self.word_of(gain)].0 |= 1 << (gain[1] & 63);
    }

    fn count_bits(&mut self) {
        let mut count = 0;
        for (bits, before) in &mut self.words {
            *before = count;
            count += bits.count_ones() as usize;
        }
    }

    pub fn gains(&self) -> Vec<Gain> {
        let (last_bits, before) = self.words[self.words.len() - 1];
        let mut gains = Vec::with_capacity(before + last_bits.count_ones() as usize);
        for (own, row) in (0..).zip(self.words.chunks_exact(self.words_in_row)) {
            for (first, &(mut bits, _)) in (0..).step_by(64).zip(row) {
                while bits != 0 {
                    gains.push([own, first + bits.trailing_zeros() as i32]);
                    bits &= bits - 1;
                }
            }
        }
        gains
    }

    /// Where a gain is among [`Self::gains`].
    #[inline(always)]
    pub fn place(&self, gain: Gain) -> usize {
        let (bits, before) = self.words[self.word_of(gain)];
        before + (bits & ((1 << (gain[1] & 63)) - 1)).count_ones() as usize
    }
}

/// The nodes of one round, by the rank of one's own hand and then by [`slot`].
pub struct Layer(Vec<Vec<Option<Box<Node>>>>);

/// Hands may have been scored with or not, and the tie-break has three states.
const KINDS: usize = 6;

#[inline(always)]
fn slot(lookup: &Lookup, hands: Hands) -> usize {
    let row = 3 * usize::from(hands.scored) + kind(hands.holder);
    row * lookup.hands_like(hands.theirs) + lookup.hand(hands.theirs).rank
}

impl Layer {
    pub fn of_root(lookup: &Lookup, hands: Hands) -> Self {
        let mut node = Node::new(hands, [0, 0]);
        node.add([0, 0]);
        let mut rows: Vec<Vec<_>> = (0..lookup.hands_like(hands.mine)).map(|_| Vec::new()).collect();
        let row = &mut rows[lookup.hand(hands.mine).rank];
        row.resize_with(slot(lookup, hands), || None);
        row.push(Some(Box::new(node)));
        Self(rows)
    }

    /// Neighbours share their own hand, and so most of what follows them.
    pub fn nodes(&self) -> Vec<&Node> {
        self.0.iter().flatten().flatten().map(|node| &**node).collect()
    }

    /// `None` if the game is over wherever these hands come about.
    #[inline(always)]
    pub fn node(&self, lookup: &Lookup, hands: Hands) -> Option<&Node> {
        self.0[lookup.hand(hands.mine).rank].get(slot(lookup, hands))?.as_deref()
    }

    /// The layer one round on, whose hands have `size` cards.
    pub fn next(&self, lookup: &Lookup, root: RaceSpot, size: usize, progress: Progress) -> Result<Self> {
        let target = lookup.race_target().expect("a race");
        let room = root.totals.map(|total| target - total);
        let with_gains = |row: &Vec<Option<Box<Node>>>| {
            row.iter().flatten().map(|node| (node.hands, node.gains())).collect()
        };
        let parents: Vec<Vec<(Hands, Vec<Gain>)>> = self.0.iter().map(with_gains).collect();

        let row_of = |&mine: &Slots| {
            let mut row: Vec<Option<Box<Node>>> = Vec::new();
            if mine & !root.hands.mine != 0 {
                return Ok(row);
            }
            row.resize_with(KINDS * lookup.hands_like(mine), || None);
            let most_gain = |left: Hands| {
                let played = [root.hands.mine ^ left.mine, root.hands.theirs ^ left.theirs];
                [0, 1].map(|seat| lookup.hand(played[seat]).sum.min(room[seat] - 1))
            };
            for &pair in lookup.pairs_in(root.hands.mine ^ mine) {
                for (hands, gains) in &parents[lookup.hand(mine | lookup.slots(pair)).rank] {
                    for &reply in lookup.pairs_in(hands.theirs) {
                        let (left, points) = hands.after(lookup, pair, reply);
                        let node = &mut row[slot(lookup, left)];
                        for &[own, other] in gains {
                            let gain = [own + points[0], other + points[1]];
                            if gain[0] < room[0] && gain[1] < room[1] {
                                node.get_or_insert_with(|| Box::new(Node::new(left, most_gain(left))))
                                    .add(gain);
                            }
                        }
                    }
                }
            }
            row.iter_mut().flatten().for_each(|node| node.count_bits());
            Ok(row)
        };
        parallel::try_map(&Vec::from_iter(lookup.hands_of(size)), progress, row_of).map(Self)
    }
}
