//! Counts every game of one deal without playing each.
//!
//! Fix which cards each opponent lays in the early rounds and which in the late ones. The two parts
//! of the deal are then independent: each is a short list of leads over the opponents, and a game is
//! one entry from each list. [`LeadIndex`] counts those in bulk. Opponents are interchangeable, so
//! each set of splits is counted once, weighted by its seatings.

use std::collections::BTreeMap;

use fearless_simd::{Level, Simd, dispatch};
use itertools::Itertools;
use rayon::prelude::*;

use super::leads::{INDEX_SIZE, LeadIndex, Leads};
use crate::combinatorics::{choose, seatings, unordered_tables};
use crate::error::Result;
use crate::game::{PairId, Pile, Plan, Slots, Tables, with_players};
use crate::progress::{Meter, Progress};
use crate::rating::Tally;

/// Rows that begin with the same pairs, and so share an index: those pairs, then each row's number and late pairs.
type Group = (Vec<PairId>, Vec<(usize, Vec<PairId>)>);

pub(super) struct Count<'a> {
    tables: &'a Tables,
    opponents: usize,
    early_rounds: usize,
    groups: Vec<Group>,
}

impl<'a> Count<'a> {
    pub fn new(tables: &'a Tables, players: usize, plans: &[Plan]) -> Self {
        let cut_after = |early_rounds| {
            let mut groups = BTreeMap::<_, Vec<_>>::new();
            for (row, plan) in plans.iter().enumerate() {
                // Against random opponents, the order of one's own rounds changes nothing.
                let mut early = tables.ids(plan.pairing().pairs());
                let late = early.split_off(early_rounds);
                groups.entry(early).or_default().push((row, late));
            }
            Self { tables, opponents: players - 1, early_rounds, groups: groups.into_iter().collect() }
        };
        let rounds = tables.rules.rounds_per_deal();
        std::cmp::min_by_key(cut_after(rounds / 2), cut_after(rounds.div_ceil(2)), Self::steps)
    }

    /// The work, in steps of about one probe of an index.
    pub fn steps(&self) -> u128 {
        let tables = |rounds: usize| choose(2 * rounds, 2).pow(self.opponents as u32);
        let (early, late) = (self.early_rounds, self.late_rounds());
        let indexes = self.ways(early).div_ceil(INDEX_SIZE as u128);
        let scoring = (tables(early) + tables(late)) * self.own_pairs().len() as u128 / 2;
        let indexing = self.groups.len() as u128 * (self.ways(early) + 16 * indexes);
        let probing = self.rows() as u128 * indexes * (self.ways(late) + 4);
        self.split_sets() * (scoring + indexing + probing) * (self.opponents as u128 + 1) / 4
    }

    pub fn run(&self, progress: Progress) -> Result<Vec<Tally>> {
        let meter = Meter::new(progress, self.split_sets() as u64);
        let splits = self.tables.hands_of(2 * self.early_rounds);
        let blank = || vec![Tally::default(); self.rows()];
        let workspace = || (Part::new(self, self.early_rounds), Part::new(self, self.late_rounds()), blank());
        let level = Level::new();
        let mut tallies = splits
            .combinations_with_replacement(self.opponents)
            .par_bridge()
            .try_fold(workspace, |(mut early, mut late, mut tallies), splits| {
                with_players!(self.opponents + 1, N => dispatch!(level, simd => {
                    self.count::<_, { N - 1 }>(simd, &splits, &mut early, &mut late, &mut tallies)
                }));
                meter.advance(1).map(|()| (early, late, tallies))
            })
            .map(|workspace| workspace.map(|(.., tallies)| tallies))
            .try_reduce(blank, |one, other| {
                Ok(one.into_iter().zip(other).map(|(a, b)| a.merged(b)).collect())
            })?;

        let all = self.ways(self.tables.rules.rounds_per_deal()) as u64;
        for Tally(games) in &mut tallies {
            games[0] = all - games.iter().sum::<u64>();
        }
        Ok(tallies)
    }

    /// Adds the wins and ties of the games in which the `K` opponents lay these cards early.
    #[inline(always)]
    fn count<S: Simd, const K: usize>(
        &self,
        simd: S,
        splits: &[Slots],
        early: &mut Part,
        late: &mut Part,
        tallies: &mut [Tally],
    ) {
        let seatings = seatings(splits);
        early.score::<K>(self.tables, std::array::from_fn(|seat| splits[seat]));
        late.score::<K>(self.tables, std::array::from_fn(|seat| self.tables.deck() & !splits[seat]));
        let level = usize::from(early.bias) * self.tables.rules.rounds_per_deal();
        let mut index = LeadIndex::<K>::new(2 * usize::from(early.bias) * self.early_rounds, level);
        for (early_pairs, rows) in &self.groups {
            for entries in early.leads(early_pairs).chunks(INDEX_SIZE) {
                index.fill(entries);
                for (row, late_pairs) in rows {
                    let games = index.count(simd, late.leads(late_pairs));
                    for (total, games) in tallies[*row].0.iter_mut().zip(games.0) {
                        *total += games * seatings;
                    }
                }
            }
        }
    }

    /// The ways in which the opponents can play this many rounds, from just enough cards.
    fn ways(&self, rounds: usize) -> u128 {
        (1..=rounds).map(|left| choose(2 * left, 2)).product::<u128>().pow(self.opponents as u32)
    }

    fn late_rounds(&self) -> usize {
        self.tables.rules.rounds_per_deal() - self.early_rounds
    }

    fn rows(&self) -> usize {
        self.groups.iter().map(|(_, rows)| rows.len()).sum()
    }

    fn own_pairs(&self) -> Vec<PairId> {
        let late = self.groups.iter().flat_map(|(_, rows)| rows).flat_map(|(_, late)| late);
        self.groups.iter().flat_map(|(early, _)| early).chain(late).copied().unique().collect()
    }

    fn split_sets(&self) -> u128 {
        let splits = choose(self.tables.rules.cards().len(), 2 * self.early_rounds) as usize;
        unordered_tables(splits, self.opponents)
    }
}

/// The early or the late rounds of a deal. A *showing* is one pair from each opponent.
struct Part {
    own_pairs: Vec<PairId>,
    /// Added to each round's lead, so that it is never negative.
    bias: u8,
    /// By round, then by way for the opponents to play these rounds: their showing.
    showings: Vec<Vec<u32>>,
    showing_count: usize,
    /// By own pair, then showing.
    round_leads: Vec<Leads>,
    leads: Vec<Leads>,
}

impl Part {
    fn new(count: &Count, rounds: usize) -> Self {
        let tables = count.tables;
        // Any hand of this size has the same shape, so the lowest cards stand for all.
        let pairs = tables.pairs_in((1 << (2 * rounds)) - 1);
        let is_plan = |plan: &Vec<usize>| {
            plan.iter().fold(0, |used, &i| used | tables.slots(pairs[i])).count_ones() as usize == 2 * rounds
        };
        let plans = (0..pairs.len()).permutations(rounds).filter(is_plan).collect_vec();
        let showings = (0..rounds).map(|round| {
            (0..count.opponents).fold(vec![0], |showings, _| {
                let next = itertools::iproduct!(showings, &plans);
                next.map(|(showing, plan)| showing * pairs.len() as u32 + plan[round] as u32).collect()
            })
        });
        let showings = showings.collect_vec();
        let showing_count = pairs.len().pow(count.opponents as u32);
        Self {
            own_pairs: count.own_pairs(),
            bias: tables.hand(tables.deck()).best_pair as u8,
            round_leads: vec![0; tables.pair_count() * showing_count],
            leads: vec![0; showings[0].len()],
            showings,
            showing_count,
        }
    }

    /// Scores every own pair against every showing from these hands.
    #[inline(always)]
    fn score<const K: usize>(&mut self, tables: &Tables, hands: [Slots; K]) {
        let pairs = hands.map(|hand| tables.pairs_in(hand));
        let every_byte = Leads::MAX / 255;
        let mut picks = [0; K];
        for showing in 0..self.showing_count {
            let theirs: [PairId; K] = std::array::from_fn(|seat| pairs[seat][picks[seat]]);
            let pile = theirs.iter().fold(Pile::default(), |pile, &id| pile.with(tables.slots(id)));
            for &own in &self.own_pairs {
                let (mine, others) = if K == 1 {
                    let [mine, other] = tables.duel(own, theirs[0]);
                    (mine, Leads::from(other))
                } else {
                    let points = tables.points_by_pair(pile.with(tables.slots(own)).survivors());
                    let others = theirs
                        .iter()
                        .fold(0, |packed, &id| packed << 8 | Leads::from(points[usize::from(id)]));
                    (points[usize::from(own)], others)
                };
                self.round_leads[usize::from(own) * self.showing_count + showing] =
                    every_byte * Leads::from(mine + self.bias) - others;
            }
            for pick in picks.iter_mut().rev() {
                *pick = if *pick + 1 == pairs[0].len() { 0 } else { *pick + 1 };
                if *pick > 0 {
                    break;
                }
            }
        }
    }

    /// The leads that these own pairs take, for every way that the opponents can play these rounds.
    #[inline(always)]
    fn leads(&mut self, own: &[PairId]) -> &[Leads] {
        let against = |round: usize| {
            &self.round_leads[usize::from(own[round]) * self.showing_count..][..self.showing_count]
        };
        if own.len() == 2 {
            // With four cards, the pairs left over are the pairs laid, in reverse order: no look-up is needed.
            for ((lead, first), second) in self.leads.iter_mut().zip(against(0)).zip(against(1).iter().rev())
            {
                *lead = first + second;
            }
            return &self.leads;
        }
        self.leads.fill(0);
        for (round, showings) in self.showings.iter().enumerate() {
            let against = against(round);
            for (lead, &showing) in self.leads.iter_mut().zip(showings) {
                *lead += against[showing as usize];
            }
        }
        &self.leads
    }
}
