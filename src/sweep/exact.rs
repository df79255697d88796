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

use super::leads::{INDEX_SIZE, LeadIndex};
use super::part::{Part, bias};
use crate::combinatorics::{choose, seatings, unordered_tables};
use crate::error::Result;
use crate::game::{Lookup, PairId, Plan, Slots, with_players};
use crate::progress::{Meter, Progress};
use crate::rating::Tally;

/// Rows that begin with the same pairs, and so share an index: those pairs, then each row's number and late pairs.
type Group = (Vec<PairId>, Vec<(usize, Vec<PairId>)>);

pub(super) struct Count<'a> {
    lookup: &'a Lookup,
    opponents: usize,
    early_rounds: usize,
    groups: Vec<Group>,
}

impl<'a> Count<'a> {
    pub fn new(lookup: &'a Lookup, players: usize, plans: &[Plan]) -> Self {
        let cut_after = |early_rounds| {
            let mut groups = BTreeMap::<_, Vec<_>>::new();
            for (row, plan) in plans.iter().enumerate() {
                // Against random opponents, the order of one's own rounds changes nothing.
                let mut early = lookup.ids(plan.pairing().pairs());
                let late = early.split_off(early_rounds);
                groups.entry(early).or_default().push((row, late));
            }
            Self { lookup, opponents: players - 1, early_rounds, groups: groups.into_iter().collect() }
        };
        let rounds = lookup.rules.rounds_per_deal();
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
        with_players!(self.opponents + 1, N => self.run_against::<{ N - 1 }>(progress))
    }

    fn run_against<const K: usize>(&self, progress: Progress) -> Result<Vec<Tally>> {
        let meter = Meter::new(progress, self.split_sets() as u64);
        let splits = self.lookup.hands_of(2 * self.early_rounds);
        let blank = || vec![Tally::default(); self.rows()];
        let level = Level::new();
        let mut tallies = splits
            .combinations_with_replacement(K)
            .par_bridge()
            .try_fold(
                || Workspace::<K>::new(self),
                |mut workspace, splits| {
                    dispatch!(level, simd => self.count(simd, &splits, &mut workspace));
                    meter.advance(1).map(|()| workspace)
                },
            )
            .map(|workspace| workspace.map(|workspace| workspace.tallies))
            .try_reduce(blank, |one, other| {
                Ok(one.into_iter().zip(other).map(|(a, b)| a.merged(b)).collect())
            })?;

        let all = self.ways(self.lookup.rules.rounds_per_deal()) as u64;
        for Tally(games) in &mut tallies {
            games[0] = all - games.iter().sum::<u64>();
        }
        Ok(tallies)
    }

    /// Adds the wins and ties of the games in which the `K` opponents lay these cards early.
    #[inline(always)]
    fn count<S: Simd, const K: usize>(&self, simd: S, splits: &[Slots], workspace: &mut Workspace<K>) {
        let Workspace { early, late, index, tallies } = workspace;
        let seatings = seatings(splits);
        early.score(self.lookup, std::array::from_fn(|seat| splits[seat]));
        late.score(self.lookup, std::array::from_fn(|seat| self.lookup.deck() & !splits[seat]));
        for (early_pairs, rows) in &self.groups {
            for entries in early.leads(early_pairs).chunks(INDEX_SIZE) {
                index.fill(simd, entries);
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
        self.lookup.rules.rounds_per_deal() - self.early_rounds
    }

    fn rows(&self) -> usize {
        self.groups.iter().map(|(_, rows)| rows.len()).sum()
    }

    fn own_pairs(&self) -> Vec<PairId> {
        let late = self.groups.iter().flat_map(|(_, rows)| rows).flat_map(|(_, late)| late);
        self.groups.iter().flat_map(|(early, _)| early).chain(late).copied().unique().collect()
    }

    fn split_sets(&self) -> u128 {
        let splits = choose(self.lookup.rules.cards().len(), 2 * self.early_rounds) as usize;
        unordered_tables(splits, self.opponents)
    }
}

/// What one thread works in.
struct Workspace<const K: usize> {
    early: Part<K>,
    late: Part<K>,
    index: LeadIndex<K>,
    /// By row.
    tallies: Vec<Tally>,
}

impl<const K: usize> Workspace<K> {
    fn new(count: &Count) -> Self {
        let part = |rounds| Part::new(count.lookup, count.own_pairs(), rounds);
        let bias = usize::from(bias(count.lookup));
        Self {
            early: part(count.early_rounds),
            late: part(count.late_rounds()),
            index: LeadIndex::new(2 * bias * count.early_rounds, bias * count.lookup.rules.rounds_per_deal()),
            tallies: vec![Tally::default(); count.rows()],
        }
    }
}
