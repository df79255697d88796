//! Rates plans against opponents who play at random.

mod best;
mod exact;
mod kernel;
mod leads;
#[cfg(feature = "app")]
mod legacy_output;
mod part;
mod sampled;

use itertools::Itertools;
use serde::Serialize;

use crate::error::Result;
use crate::game::{Lookup, PairId, Plan, Rules};
use crate::limits::MAX_ORDERED_DECK;
use crate::progress::Progress;
use crate::rating::{Method, Rating, Tally, check_games};
use crate::refuse;
use crate::text::grouped;
pub(crate) use best::best_pairing;
use exact::Count;
#[cfg(feature = "app")]
pub use legacy_output::legacy_output;
use sampled::Sampler;

/// An exact count is the default up to this many steps: about half a minute on two cores.
const DEFAULT_STEPS: u128 = 12_000_000_000;

/// The largest exact count: about five minutes on two cores.
const MAX_STEPS: u128 = 120_000_000_000;

/// Whether to count every game or to sample some.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Counting {
    /// Exact where that is quick, and otherwise a few seconds' worth of samples.
    #[default]
    Auto,
    /// Exact, or an error if the job is too big.
    Exact,
    /// This many games for each row.
    Samples(u64),
}

impl Counting {
    /// Whether it samples however small the job is.
    fn always_samples(self, rules: &Rules) -> bool {
        matches!((self, rules.target()), (Self::Samples(_), _) | (Self::Auto, Some(_)))
    }
}

/// What [`sweep`] rates, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepOptions {
    /// Seats at the table, 2 by default.
    pub players: usize,
    /// Plans to play as written in every deal. If empty, every pairing is rated.
    pub plans: Vec<Plan>,
    /// Whether to rate every order of those plans' pairs, or of every pairing, in a row of its own. For decks of up to
    /// ten cards. Order matters only in a race or under a tie-break, where a pairing is otherwise laid in random order.
    pub all_orders: bool,
    /// Exact or sampled.
    pub counting: Counting,
    /// Decides the sampled games.
    pub seed: u64,
}

impl Default for SweepOptions {
    fn default() -> Self {
        Self { players: 2, plans: Vec::new(), all_orders: false, counting: Counting::Auto, seed: 0 }
    }
}

impl SweepOptions {
    /// What each row plays.
    fn rows(&self, rules: &Rules) -> Result<(Vec<Plan>, Order)> {
        let deck = rules.cards();
        let given = !self.plans.is_empty();
        if !self.all_orders {
            return Ok(if given {
                (self.plans.clone(), Order::AsWritten)
            } else {
                (deck.pairings(), Order::Random)
            });
        }
        if deck.len() > MAX_ORDERED_DECK {
            refuse!("orders-too-many", limit = MAX_ORDERED_DECK, cards = deck.len());
        }
        let pairings =
            if given { self.plans.iter().map(Plan::pairing).unique().collect() } else { deck.pairings() };
        Ok((pairings.iter().flat_map(orders_of).collect(), Order::AsWritten))
    }
}

/// Every plan with these pairs.
pub(crate) fn orders_of(pairing: &Plan) -> impl Iterator<Item = Plan> {
    let orders = pairing.pairs().iter().map(|pair| pair.cards()).permutations(pairing.pairs().len());
    orders.map(|pairs| Plan::from_cards(pairs.as_flattened()).expect("a plan's own pairs"))
}

/// How the first seat lays a row's pairs in each deal.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    AsWritten,
    Random,
}

impl Order {
    /// Where order cannot matter, a random one is not worth its cost.
    fn is_shuffled(self, lookup: &Lookup) -> bool {
        self == Self::Random && !lookup.rounds_just_add_up()
    }
}

/// A plan's pairs by round, padded to a width that moves as one word.
type PlanIds = [PairId; 8];

fn plan_ids(lookup: &Lookup, plan: &Plan) -> PlanIds {
    std::array::from_fn(|round| plan.pairs().get(round).map_or(0, |&pair| lookup.id(pair)))
}

/// The result of [`sweep`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sweep {
    /// The rules played.
    pub rules: Rules,
    /// Seats at the table.
    pub players: usize,
    /// Exact or sampled.
    pub method: Method,
    /// The seed, if games were sampled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// Best first.
    pub rows: Vec<SweepRow>,
}

/// One plan or pairing, and how it did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SweepRow {
    /// What the first seat played.
    pub plan: Plan,
    /// How it did.
    #[serde(flatten)]
    pub rating: Rating,
}

/// Rates every pairing, or the given plans, against random opponents, on rayon's current pool.
///
/// ```
/// let rules = dss::Rules::default();
/// let best = &dss::sweep(&rules, &Default::default(), &dss::quietly)?.rows[0];
/// assert_eq!(rules.write_pairs(best.plan.pairs()), "29 38 45 67");
/// assert_eq!((best.rating.wins, best.rating.games), (1207, 2520));
/// # Ok::<(), dss::Error>(())
/// ```
pub fn sweep(rules: &Rules, options: &SweepOptions, progress: Progress) -> Result<Sweep> {
    sweep_within(rules, options, u64::MAX, progress)
}

/// As [`sweep`], with at most this many sampled games a row unless the options name a number.
pub(crate) fn sweep_within(
    rules: &Rules,
    options: &SweepOptions,
    max_samples: u64,
    progress: Progress,
) -> Result<Sweep> {
    unranked(rules, options, max_samples, progress).map(ranked)
}

fn ranked(mut sweep: Sweep) -> Sweep {
    sweep.rows.sort_by(|a, b| b.rating.share.total_cmp(&a.rating.share));
    sweep
}

/// A share's place among rows that are best first, from 1. Equal shares get equal ranks.
#[cfg(feature = "report")]
pub fn rank(rows: &[SweepRow], share: f64) -> usize {
    1 + rows.partition_point(|row| row.rating.share > share)
}

/// What a reader must be told of how pairings are played under these rules.
#[cfg(feature = "report")]
pub fn pairing_notes(rules: &Rules) -> Vec<crate::text::Message> {
    let notes = [
        rules.has_spare_card().then(|| crate::message!("sweep-spare")),
        (!Lookup::new(rules).rounds_just_add_up()).then(|| crate::message!("sweep-shuffled")),
    ];
    notes.into_iter().flatten().collect()
}

/// The exact sweep of every pairing, if that takes at most this many steps.
pub(crate) fn count_if_quick(
    lookup: &Lookup,
    players: usize,
    max_steps: u128,
    progress: Progress,
) -> Result<Option<Sweep>> {
    if lookup.rules.target().is_some() {
        return Ok(None);
    }
    let pairings = lookup.rules.cards().pairings();
    let count = Count::new(lookup, players, &pairings, Order::Random);
    if count.steps() > max_steps {
        return Ok(None);
    }
    let rows = rows(pairings, count.run(progress)?, Tally::exact);
    Ok(Some(ranked(Sweep { rules: lookup.rules, players, method: Method::Exact, seed: None, rows })))
}

fn rows(plans: Vec<Plan>, tallies: Vec<Tally>, rate: fn(Tally) -> Rating) -> Vec<SweepRow> {
    plans.into_iter().zip(tallies).map(|(plan, tally)| SweepRow { plan, rating: rate(tally) }).collect()
}

/// The rows in the order of their plans.
fn unranked(rules: &Rules, options: &SweepOptions, max_samples: u64, progress: Progress) -> Result<Sweep> {
    let &SweepOptions { players, counting, seed, .. } = options;
    rules.check_players(players)?;
    options.plans.iter().try_for_each(|plan| rules.check_plan(plan))?;
    let (plans, order) = options.rows(rules)?;
    let lookup = Lookup::new(rules);

    let (method, rows) = match exact_count(&lookup, players, &plans, order, counting)? {
        Some(count) => (Method::Exact, rows(plans, count.run(progress)?, Tally::exact)),
        None => {
            let sampler = Sampler::new(&lookup, players, &plans, order);
            let samples = match counting {
                Counting::Samples(samples) => samples,
                _ => sampler.default_samples().min(max_samples),
            };
            check_games(samples)?;
            (Method::Sampled, rows(plans, sampler.run(samples, seed, progress)?, Tally::sampled))
        }
    };
    Ok(Sweep { rules: *rules, players, method, seed: (method == Method::Sampled).then_some(seed), rows })
}

/// The exact count to make, or `None` to sample.
fn exact_count<'a>(
    lookup: &'a Lookup,
    players: usize,
    plans: &[Plan],
    order: Order,
    counting: Counting,
) -> Result<Option<Count<'a>>> {
    if counting.always_samples(&lookup.rules) {
        return Ok(None);
    }
    if lookup.rules.target().is_some() {
        refuse!("sweep-race-exact");
    }
    let count = Count::new(lookup, players, plans, order);
    match (counting, count.steps()) {
        (Counting::Auto, steps) => Ok((steps <= DEFAULT_STEPS).then_some(count)),
        (_, ..=MAX_STEPS) => Ok(Some(count)),
        (_, steps) => refuse!("sweep-too-big", steps = grouped(steps), limit = grouped(MAX_STEPS)),
    }
}
