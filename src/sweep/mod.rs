//! Rates plans against opponents who play at random.

mod best;
mod exact;
mod kernel;
mod leads;
mod part;
#[cfg(feature = "app")]
mod post;
mod sampled;

use serde::Serialize;

use crate::error::Result;
use crate::game::{Lookup, Plan, Rules};
use crate::progress::Progress;
use crate::rating::{Method, Rating, Tally, check_games};
use crate::refuse;
use crate::text::grouped;
pub(crate) use best::best_pairing;
use exact::Count;
#[cfg(feature = "app")]
pub use post::post_output;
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
    fn always_samples(self, can_be_counted: bool) -> bool {
        matches!((self, can_be_counted), (Self::Samples(_), _) | (Self::Auto, false))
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
    /// Exact or sampled.
    pub counting: Counting,
    /// Decides the sampled games.
    pub seed: u64,
}

impl Default for SweepOptions {
    fn default() -> Self {
        Self { players: 2, plans: Vec::new(), counting: Counting::Auto, seed: 0 }
    }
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
    let mut sweep = unranked(rules, options, max_samples, progress)?;
    sweep.rows.sort_by(|a, b| b.rating.share.total_cmp(&a.rating.share));
    Ok(sweep)
}

/// A share's place among rows that are best first, from 1. Equal shares get equal ranks.
#[cfg(feature = "report")]
pub fn rank(rows: &[SweepRow], share: f64) -> usize {
    1 + rows.partition_point(|row| row.rating.share > share)
}

/// Every pairing's exact rating, if that takes at most this many steps.
pub(crate) fn count_if_quick(
    lookup: &Lookup,
    players: usize,
    max_steps: u128,
    progress: Progress,
) -> Result<Option<Vec<Rating>>> {
    if !lookup.rounds_just_add_up() {
        return Ok(None);
    }
    let count = Count::new(lookup, players, &lookup.rules.cards().pairings());
    if count.steps() > max_steps {
        return Ok(None);
    }
    Ok(Some(count.run(progress)?.into_iter().map(Tally::exact).collect()))
}

/// The rows in the order of their plans.
fn unranked(rules: &Rules, options: &SweepOptions, max_samples: u64, progress: Progress) -> Result<Sweep> {
    let &SweepOptions { players, counting, seed, .. } = options;
    rules.check_players(players)?;
    options.plans.iter().try_for_each(|plan| rules.check_plan(plan))?;
    let as_written = !options.plans.is_empty();
    let plans = if as_written { options.plans.clone() } else { rules.cards().pairings() };
    let lookup = Lookup::new(rules);

    let (method, ratings): (_, Vec<_>) = match exact_count(&lookup, players, &plans, counting)? {
        Some(count) => (Method::Exact, count.run(progress)?.into_iter().map(Tally::exact).collect()),
        None => {
            let sampler = Sampler::new(&lookup, players, &plans, as_written);
            let samples = match counting {
                Counting::Samples(samples) => samples,
                _ => sampler.default_samples().min(max_samples),
            };
            check_games(samples)?;
            (Method::Sampled, sampler.run(samples, seed, progress)?.into_iter().map(Tally::sampled).collect())
        }
    };
    let rows = plans.into_iter().zip(ratings).map(|(plan, rating)| SweepRow { plan, rating }).collect();
    Ok(Sweep { rules: *rules, players, method, seed: (method == Method::Sampled).then_some(seed), rows })
}

/// The exact count to make, or `None` to sample.
fn exact_count<'a>(
    lookup: &'a Lookup,
    players: usize,
    plans: &[Plan],
    counting: Counting,
) -> Result<Option<Count<'a>>> {
    if counting.always_samples(lookup.rounds_just_add_up()) {
        return Ok(None);
    }
    if !lookup.rounds_just_add_up() {
        refuse!("sweep-race-exact");
    }
    let count = Count::new(lookup, players, plans);
    match (counting, count.steps()) {
        (Counting::Auto, steps) => Ok((steps <= DEFAULT_STEPS).then_some(count)),
        (_, ..=MAX_STEPS) => Ok(Some(count)),
        (_, steps) => refuse!("sweep-too-big", steps = grouped(steps), limit = grouped(MAX_STEPS)),
    }
}
