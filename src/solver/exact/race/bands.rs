//! An entry for every position of a race whose sum of totals is still needed.
//!
//! More points never hurt. So for given hands and a given sum, the value rises with one's own total from 0 to 1,
//! and only the stretch between is stored.

use std::cmp::Ordering;
use std::collections::VecDeque;

use foldhash::HashMap;

use super::check::Entry;
use super::{Hands, RaceSpot};
use crate::game::{Lead, Lookup, is_spent};

/// The entries for a run of own totals. The first also stands for all lower totals, and the last for all higher.
#[derive(Clone, Copy)]
pub struct Band<Entries> {
    pub first_total: i32,
    pub entries: Entries,
}

impl Band<Vec<Entry>> {
    /// The results of the games that end with this sum.
    fn of_results(sum: i32, holder: Ordering) -> Self {
        let first_total = (sum + 1) / 2 - 1;
        let result = |own: i32| Entry::given(Lead { points: own - (sum - own), holder }.share());
        Self { first_total, entries: (first_total..=sum / 2 + 1).map(result).collect() }
    }

    fn borrowed(&self) -> Band<&[Entry]> {
        Band { first_total: self.first_total, entries: &self.entries }
    }
}

impl Band<&[Entry]> {
    #[inline(always)]
    pub fn at(self, total: i32) -> Entry {
        let place = (total - self.first_total).max(0) as usize;
        self.entries[place.min(self.entries.len() - 1)]
    }

    pub fn last_total(self) -> i32 {
        self.first_total + self.entries.len() as i32 - 1
    }
}

/// Where a band is in its [`Layer`].
#[derive(Clone, Copy, Default)]
struct Shelf {
    start: u32,
    len: u16,
    first_total: i16,
}

/// All bands of one sum. They lie end to end, since reading them from memory is most of the work.
#[derive(Default)]
struct Layer {
    /// By the hands' number.
    shelves: Vec<Shelf>,
    entries: Vec<Entry>,
}

impl Layer {
    #[inline]
    fn band(&self, number: usize) -> Band<&[Entry]> {
        let Shelf { start, len, first_total } = self.shelves[number];
        Band { first_total: first_total.into(), entries: &self.entries[start as usize..][..len.into()] }
    }

    fn push(&mut self, number: usize, first_total: i32, entries: impl ExactSizeIterator<Item = Entry>) {
        let (start, len) = (self.entries.len() as u32, entries.len() as u16);
        self.shelves[number] = Shelf { start, len, first_total: first_total as i16 };
        self.entries.extend(entries);
    }
}

/// A state of the tie-break as a place among three.
#[inline(always)]
pub fn kind(holder: Ordering) -> usize {
    (holder as i32 + 1) as usize
}

/// Gives a number to all hands that a race can bring.
pub struct Numbering {
    /// By own hand, once someone has scored: the number that goes with the opponent's first hand, for each [`kind`].
    first_numbers: Vec<[usize; 3]>,
    /// The few that can come about without a point.
    unscored: HashMap<Hands, usize>,
    count: usize,
}

impl Numbering {
    /// `root` is included, even if no game leads to it.
    pub fn new(lookup: &Lookup, root: Hands) -> Self {
        let mut numbering = Self { first_numbers: Vec::new(), unscored: HashMap::default(), count: 0 };
        for hand in 0..=lookup.deck() {
            let mut first_numbers = [0; 3];
            if Hands::sizes(lookup).any(|size| size == hand.count_ones() as usize) {
                for &holder in Hands::holders(lookup) {
                    first_numbers[kind(holder)] = numbering.count;
                    numbering.count += lookup.hands_like(hand);
                }
            }
            numbering.first_numbers.push(first_numbers);
        }
        let deal_starts =
            Hands::holders(lookup).iter().map(|&holder| Hands { holder, ..Hands::full(lookup) });
        let mut waiting: Vec<Hands> = deal_starts.chain([root, root.turned()]).collect();
        while let Some(hands) = waiting.pop() {
            if !hands.scored && !is_spent(hands.mine) && !numbering.unscored.contains_key(&hands) {
                numbering.unscored.insert(hands, numbering.count);
                numbering.count += 1;
                waiting.extend(hands.outcomes(lookup).into_iter().map(|(left, _)| left));
            }
        }
        numbering
    }

    #[inline(always)]
    fn number(&self, lookup: &Lookup, hands: Hands) -> usize {
        if hands.scored {
            self.first_numbers[usize::from(hands.mine)][kind(hands.holder)] + lookup.hand(hands.theirs).rank
        } else {
            self.unscored_number(hands)
        }
    }

    #[cold]
    fn unscored_number(&self, hands: Hands) -> usize {
        self.unscored[&hands]
    }

    /// All hands, from one chair each. Within one sum, a group leads only to earlier groups.
    pub fn groups(&self, lookup: &Lookup) -> Vec<Vec<Hands>> {
        let sizes = Hands::sizes(lookup);
        let unscored = |size| self.unscored.keys().copied().filter(|hands| hands.size() == size).collect();
        let scored = |size: usize| {
            let hands = lookup.hands_of(size);
            let both = itertools::iproduct!(Hands::holders(lookup), hands.clone(), hands);
            both.map(|(&holder, mine, theirs)| Hands { mine, theirs, scored: true, holder }).collect()
        };
        let under_way = sizes.clone().filter(|&size| size < lookup.rules.cards().len());
        let mut groups: Vec<Vec<Hands>> = sizes.map(unscored).chain(under_way.map(scored)).collect();
        for group in &mut groups {
            group.retain(|hands| hands.mine <= hands.theirs);
        }
        groups
    }
}

/// The bands of the current sum, and of the higher sums that one round can reach.
pub struct Bands<'a> {
    pub lookup: &'a Lookup,
    pub target: i32,
    pub sum: i32,
    numbering: &'a Numbering,
    /// By points above the current sum.
    window: VecDeque<Layer>,
    most_points: usize,
    /// By sum, and then by [`kind`].
    results: Vec<[Band<Vec<Entry>>; 3]>,
}

impl<'a> Bands<'a> {
    /// Starts at the lowest sum at which every game is over.
    pub fn new(lookup: &'a Lookup, numbering: &'a Numbering, target: i32) -> Self {
        let points = Hands::full(lookup).outcomes(lookup).into_iter().map(|(_, [own, other])| own + other);
        let most_points = points.fold(0, i32::max);
        Self {
            lookup,
            target,
            sum: 2 * target - 1,
            numbering,
            window: VecDeque::new(),
            most_points: most_points as usize,
            results: (0..2 * target + most_points)
                .map(|sum| [-1, 0, 1].map(|sign: i32| Band::of_results(sum, sign.cmp(&0))))
                .collect(),
        }
    }

    pub fn lower_the_sum(&mut self) {
        self.sum -= 1;
        let unreachable = (self.window.len() > self.most_points).then(|| self.window.pop_back()).flatten();
        let mut layer = unreachable.unwrap_or_default();
        layer.shelves.resize(self.numbering.count, Shelf::default());
        layer.entries.clear();
        self.window.push_front(layer);
    }

    /// The lowest and the highest own total of a game that goes on at the current sum.
    pub fn open_totals(&self) -> (i32, i32) {
        let highest = self.sum.min(self.target - 1);
        (self.sum - highest, highest)
    }

    /// Stores the band of each of these hands, from their own chair and from the other.
    pub fn store(&mut self, group: &[Hands], bands: &[Band<Vec<Entry>>]) {
        let number = |hands| self.numbering.number(self.lookup, hands);
        let layer = &mut self.window[0];
        let mut mirrored = Vec::with_capacity(group.len());
        for (&hands, band) in group.iter().zip(bands) {
            layer.push(number(hands), band.first_total, band.entries.iter().copied());
            if hands.mine != hands.theirs {
                mirrored.push((number(hands.turned()), band.borrowed()));
            }
        }
        // In the order in which they will be read.
        mirrored.sort_unstable_by_key(|&(number, _)| number);
        for (number, band) in mirrored {
            layer.push(
                number,
                self.sum - band.last_total(),
                band.entries.iter().rev().map(|entry| entry.turned()),
            );
        }
    }

    /// The entries that stand for all totals below a band and above it. A player with more points than the band
    /// holds plays on as if they had only that many, and so earns as much.
    pub fn beyond(&self, first_total: i32, entries: &[Entry]) -> [Entry; 2] {
        let they_reach_the_target = self.sum - first_total + 1 == self.target;
        let i_reach_the_target = first_total + entries.len() as i32 == self.target;
        let ceiling = if they_reach_the_target { 0.0 } else { entries[0].ceiling() };
        let floor = if i_reach_the_target { 1.0 } else { entries[entries.len() - 1].floor() };
        [Entry::new(0.0, 0.0, ceiling), Entry::new(1.0, floor, 1.0)]
    }

    /// For a position with the current sum.
    pub fn entry(&self, spot: RaceSpot) -> Entry {
        self.window[0].band(self.numbering.number(self.lookup, spot.hands)).at(spot.totals[0])
    }

    /// For each pair and reply, the band that follows, by the own total before the round.
    pub fn after_each_table(&self, hands: Hands) -> Vec<Band<&[Entry]>> {
        let (lookup, replies) = (self.lookup, self.lookup.pairs_in(hands.theirs));
        let mut after = Vec::with_capacity(replies.len() * replies.len());
        for &pair in lookup.pairs_in(hands.mine) {
            after.extend(replies.iter().map(|&reply| {
                let (left, [own, other]) = hands.after(lookup, pair, reply);
                let band = match self.window.get((own + other) as usize) {
                    Some(layer) if !is_spent(left.mine) => layer.band(self.numbering.number(lookup, left)),
                    Some(layer) if left.scored => layer.band(
                        self.numbering.number(lookup, Hands { holder: left.holder, ..Hands::full(lookup) }),
                    ),
                    _ => self.results[(self.sum + own + other) as usize][kind(left.holder)].borrowed(),
                };
                Band { first_total: band.first_total - own, ..band }
            }));
        }
        after
    }
}
