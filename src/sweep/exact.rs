//! Counts every game of one deal without playing each.
//!
//! Fix which cards each opponent holds for the early rounds and which for the late ones. The two parts
//! of the deal are then independent: each is a short list of leads over the opponents, and a game is
//! one entry from each list. [`LeadIndex`] counts those in bulk. Opponents are interchangeable, so
//! each set of splits is counted once, weighted by its seatings.

use std::sync::Mutex;

use fearless_simd::{Level, Simd, dispatch};
use itertools::Itertools;

use super::leads::{INDEX_SIZE, LeadIndex};
use super::part::{Part, Shape};
use super::{Order, PlanIds, plan_ids};
use crate::combinatorics::{choose, seatings, unordered_tables};
use crate::error::Result;
use crate::game::{Lookup, PairId, Plan, Slots, TieBreak, with_players};
use crate::parallel;
use crate::progress::{Meter, Progress, quietly};
use crate::rating::Tally;

/// A plan as it is laid, and the row that its games count for.
type Laid = (PlanIds, u32);

/// Adds, by row, the wins and ties of the games in which the opponents hold these cards for the early rounds.
type Counter<'a> = Box<dyn FnMut(&[Slots], &mut [Tally]) + 'a>;

pub(super) struct Count<'a> {
    lookup: &'a Lookup,
    opponents: usize,
    early_rounds: usize,
    /// Ascending, with none twice.
    rows: Vec<PlanIds>,
    /// By plan that was asked for.
    row_of: Vec<usize>,
    /// Whether a row adds up all the orders of its pairs.
    shuffled: bool,
}

impl<'a> Count<'a> {
    pub fn new(lookup: &'a Lookup, players: usize, plans: &[Plan], order: Order) -> Self {
        // Without a tie-break, the order of one's own rounds changes nothing against random opponents.
        let ids = |plan: &Plan| {
            if lookup.rounds_just_add_up() {
                plan_ids(lookup, &plan.pairing())
            } else {
                plan_ids(lookup, plan)
            }
        };
        let asked = plans.iter().map(ids).collect_vec();
        let rows = asked.iter().copied().sorted().dedup().collect_vec();
        let row_of = asked.iter().map(|plan| rows.partition_point(|row| row < plan)).collect();
        let shuffled = order.is_shuffled(lookup);
        let rounds = lookup.rules.rounds_per_deal();
        let mut count =
            Self { lookup, opponents: players - 1, early_rounds: rounds / 2, rows, row_of, shuffled };
        let steps = count.steps();
        count.early_rounds = rounds.div_ceil(2);
        if count.steps() >= steps {
            count.early_rounds = rounds / 2;
        }
        count
    }

    /// The work, in steps of about one probe of an index.
    pub fn steps(&self) -> u128 {
        let [early, late] = self.shapes();
        let tables = |shape: Shape| choose(shape.cards, 2).pow(self.opponents as u32);
        let plans = self.rows.len() as u128 * self.orders();
        // Plans that begin alike share an index. All orders could be millions, so those are not listed yet.
        let groups = if self.shuffled {
            plans.min(ways(self.lookup.rules.cards().len(), early.rounds))
        } else {
            self.rows.chunk_by(|one, other| one[..early.rounds] == other[..early.rounds]).count() as u128
        };
        let indexes = self.games(early).div_ceil(INDEX_SIZE as u128);
        let clearing = match self.lookup.rules.tie_break() {
            TieBreak::None => 16,
            // It grows with the range of the leads, which this makes wide.
            TieBreak::Latest => (early.level(self.lookup) + late.level(self.lookup)) as u128 / 4,
        };
        let scoring = (tables(early) + tables(late)) * self.own_pairs().len() as u128 / 2;
        let indexing = groups * (self.games(early) + clearing * indexes);
        let probing = plans * indexes * (self.games(late) + 4);
        self.split_sets() * (scoring + indexing + probing) * (self.opponents as u128 + 1) / 4
    }

    pub fn run(&self, progress: Progress) -> Result<Vec<Tally>> {
        let ([early, _], laid) = (self.shapes(), self.laid());
        let groups =
            laid.chunk_by(|one, other| one.0[..early.rounds] == other.0[..early.rounds]).collect_vec();
        let meter = Meter::new(progress, self.split_sets() as u64);
        let split_sets =
            Mutex::new(self.lookup.hands_of(early.cards).combinations_with_replacement(self.opponents));
        let next = || split_sets.lock().expect("no thread panics").next();
        let by_thread = parallel::try_map(&vec![(); rayon::current_num_threads()], &quietly, |()| {
            // A thread that comes too late for any work needs no memory.
            let Some(first) = next() else { return Ok(Vec::new()) };
            let mut counter = with_players!(self.opponents + 1, N => self.counter::<{ N - 1 }>(&groups));
            let mut tallies = vec![Tally::default(); self.rows.len()];
            for splits in [first].into_iter().chain(std::iter::from_fn(next)) {
                counter(&splits, &mut tallies);
                meter.advance(1)?;
            }
            Ok(tallies)
        })?;

        let rules = &self.lookup.rules;
        let all =
            ways(rules.cards().len(), rules.rounds_per_deal()).pow(self.opponents as u32) * self.orders();
        let tally = |&row: &usize| {
            let counted = by_thread.iter().filter_map(|tallies| tallies.get(row).copied());
            counted.fold(Tally::default(), Tally::merged).with_losses(all as u64)
        };
        Ok(self.row_of.iter().map(tally).collect())
    }

    /// Ascending.
    fn laid(&self) -> Vec<Laid> {
        let rounds = self.lookup.rules.rounds_per_deal();
        let mut laid = Vec::new();
        for order in (0..rounds).permutations(rounds).take(self.orders() as usize) {
            let reordered =
                |row: &PlanIds| std::array::from_fn(|round| order.get(round).map_or(0, |&from| row[from]));
            laid.extend(self.rows.iter().map(reordered).zip(0..));
        }
        laid.sort_unstable();
        laid
    }

    /// For one thread, and `K` opponents.
    fn counter<'b, const K: usize>(&'b self, groups: &'b [&'b [Laid]]) -> Counter<'b> {
        let (lookup, shapes) = (self.lookup, self.shapes());
        let [mut early, mut late] = shapes.map(|shape| Part::new(lookup, K, self.own_pairs(), shape));
        let [early_level, late_level] = shapes.map(|shape| shape.level(lookup));
        let mut index = LeadIndex::<K>::new(2 * early_level, early_level + late_level);
        Box::new(move |splits, tallies| {
            early.score(lookup, splits);
            late.score(lookup, &std::array::from_fn::<_, K, _>(|seat| lookup.deck() & !splits[seat]));
            let (parts, seatings) = ([&mut early, &mut late], seatings(splits));
            dispatch!(Level::new(), simd => self.count(simd, groups, parts, &mut index, seatings, tallies));
        })
    }

    #[inline(always)]
    fn count<S: Simd, const K: usize>(
        &self,
        simd: S,
        groups: &[&[Laid]],
        [early, late]: [&mut Part; 2],
        index: &mut LeadIndex<K>,
        seatings: u64,
        tallies: &mut [Tally],
    ) {
        for &group in groups {
            for entries in early.leads(&group[0].0).chunks(INDEX_SIZE) {
                index.fill(simd, entries);
                for (plan, row) in group {
                    let games = index.count(simd, late.leads(&plan[self.early_rounds..]));
                    for (total, games) in tallies[*row as usize].0.iter_mut().zip(games.0) {
                        *total += games * seatings;
                    }
                }
            }
        }
    }

    fn shapes(&self) -> [Shape; 2] {
        let late_rounds = self.lookup.rules.rounds_per_deal() - self.early_rounds;
        let early_cards = self.lookup.rules.cards().len() - 2 * late_rounds;
        [
            Shape { cards: early_cards, rounds: self.early_rounds, is_late: false },
            Shape { cards: 2 * late_rounds, rounds: late_rounds, is_late: true },
        ]
    }

    /// The ways in which the opponents can play a part.
    fn games(&self, shape: Shape) -> u128 {
        ways(shape.cards, shape.rounds).pow(self.opponents as u32)
    }

    /// Of each row.
    fn orders(&self) -> u128 {
        if self.shuffled { (1..=self.lookup.rules.rounds_per_deal() as u128).product() } else { 1 }
    }

    fn own_pairs(&self) -> Vec<PairId> {
        let rounds = self.lookup.rules.rounds_per_deal();
        let is_laid = |pair: &PairId| self.rows.iter().any(|row| row[..rounds].contains(pair));
        (0..self.lookup.pair_count() as PairId).filter(is_laid).collect()
    }

    fn split_sets(&self) -> u128 {
        let splits = choose(self.lookup.rules.cards().len(), self.shapes()[0].cards) as usize;
        unordered_tables(splits, self.opponents)
    }
}

/// The ways in which one seat can play so many rounds from so many cards.
fn ways(cards: usize, rounds: usize) -> u128 {
    (0..rounds).map(|round| choose(cards - 2 * round, 2)).product()
}
