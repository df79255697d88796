//! The commands as functions. Their `///` comments are their Python docstrings.
#![expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]

use dss::{Against, ArenaOptions, BalanceOptions, Counting, Entrant, SolveOptions, SweepOptions, message};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyRange};

use crate::convert::{self, Any, items, number, optional, plain, refusal, within};
use crate::game::{Game, Record, View};
use crate::rules::read_rules;
use crate::{agent, job};

/// Rates every pairing, or the given plans, against random opponents or another player, as `dss sweep` does.
#[pyfunction]
#[pyo3(signature = (
    *, players = None, rules = None, plans = None, all_orders = false, against = None, samples = None,
    exact = false, top = None, seed = None, threads = None
))]
pub fn sweep<'py>(
    py: Python<'py>,
    players: Option<&Any>,
    rules: Option<&Any>,
    plans: Option<&Any>,
    all_orders: bool,
    against: Option<&Any>,
    samples: Option<&Any>,
    exact: bool,
    top: Option<&Any>,
    seed: Option<&Any>,
    threads: Option<&Any>,
) -> PyResult<Any<'py>> {
    let (rules, top, mut options) = (read_rules(rules)?, optional("top", top)?, SweepOptions::default());
    (options.players, options.seed) =
        (optional("players", players)?.unwrap_or(options.players), convert::seed(seed)?);
    let top = top.map(|top| within("top", top, 1..=1_000_000_000)).transpose()?;
    options.plans = items(plans)?.iter().map(|plan| convert::plan(&rules, plan)).collect::<PyResult<_>>()?;
    options.all_orders = all_orders;
    if let Some(against) = against {
        if against.is_callable() {
            return Err(refusal(message!("against-function")));
        }
        options.against = convert::seat(&rules, against)?;
    }
    options.counting = match (optional("samples", samples)?, exact) {
        (Some(_), true) => return Err(refusal(message!("exact-or-samples"))),
        (Some(samples), false) => Counting::Samples(samples),
        (None, true) => Counting::Exact,
        (None, false) => Counting::Auto,
    };
    let mut sweep =
        job::run(py, optional("threads", threads)?, move |progress| dss::sweep(&rules, &options, progress))?;
    sweep.rows.truncate(top.unwrap_or(usize::MAX));
    plain(py, &sweep)
}

/// Measures how good a game the rules make, as `dss balance` does. It returns `rules`, `seed` and `tables`.
///
/// `players` is a table size or a list of them, all from 2 to 6 by default.
#[pyfunction]
#[pyo3(signature = (*, rules = None, players = None, good_play = false, seed = None, threads = None))]
pub fn balance<'py>(
    py: Python<'py>,
    rules: Option<&Any>,
    players: Option<&Any>,
    good_play: bool,
    seed: Option<&Any>,
    threads: Option<&Any>,
) -> PyResult<Any<'py>> {
    let (rules, mut options) = (read_rules(rules)?, BalanceOptions::default());
    let sizes = match players {
        Some(size) if size.try_iter().is_err() => vec![size.clone()],
        sizes => items(sizes)?,
    };
    options.players = sizes.iter().map(|size| number("players", size)).collect::<PyResult<_>>()?;
    let seed = convert::seed(seed)?;
    (options.seed, options.good_play) = (seed, good_play);
    let measure = move |progress: dss::Progress| dss::balance(&rules, &options, progress);
    let tables = job::run(py, optional("threads", threads)?, measure)?;
    plain(py, &serde_json::json!({"rules": rules, "seed": seed, "tables": tables}))
}

/// Finds the first seat's best play with these hands, `after` some rounds or in the opening, as `dss solve` does.
#[pyfunction]
#[pyo3(signature = (
    hands = None, *, after = None, scores = None, players = None, against = "perfect", full = false, rules = None,
    seed = None, threads = None
))]
pub fn solve<'py>(
    py: Python<'py>,
    hands: Option<&Any>,
    after: Option<&Any>,
    scores: Option<&Any>,
    players: Option<&Any>,
    against: &str,
    full: bool,
    rules: Option<&Any>,
    seed: Option<&Any>,
    threads: Option<&Any>,
) -> PyResult<Any<'py>> {
    let (rules, mut options) = (read_rules(rules)?, SolveOptions::default());
    (options.players, options.seed) = (optional("players", players)?, convert::seed(seed)?);
    options.hands = items(hands)?.iter().map(|hand| convert::hand(&rules, hand)).collect::<PyResult<_>>()?;
    options.scores = items(scores)?.iter().map(|score| number("a score", score)).collect::<PyResult<_>>()?;
    let read_round = |round: &Any| match round.extract::<String>() {
        Ok(text) => rules.parse_table(&text).map_err(refusal),
        Err(_) => convert::table(&rules, round),
    };
    options.after = items(after)?.iter().map(read_round).collect::<PyResult<_>>()?;
    options.full = full;
    options.against = match against.to_lowercase().as_str() {
        "perfect" => Against::Perfect,
        "random" => Against::Random,
        _ => return Err(refusal(message!("against-unknown", found = against))),
    };
    let solve = move |progress: dss::Progress| dss::solve_with_progress(&rules, &options, progress);
    plain(py, &job::run(py, optional("threads", threads)?, solve)?)
}

/// Plays games and rates each seat, as `dss arena` does. A seat may also be a function, as for `exploitability`.
///
/// `games` is 1,000 by default.
#[pyfunction]
#[pyo3(signature = (seats, *, games = None, rules = None, seed = None, threads = None))]
pub fn arena<'py>(
    seats: &Any<'py>,
    games: Option<&Any>,
    rules: Option<&Any>,
    seed: Option<&Any>,
    threads: Option<&Any>,
) -> PyResult<Any<'py>> {
    let (py, given, rules, mut options) =
        (seats.py(), items(Some(seats))?, read_rules(rules)?, ArenaOptions::default());
    (options.games, options.seed) =
        (optional("games", games)?.unwrap_or(options.games), convert::seed(seed)?);
    let seats = given.iter().map(|seat| {
        if seat.is_callable() { Ok(Err(agent::name(seat))) } else { convert::seat(&rules, seat).map(Ok) }
    });
    let seats = seats.collect::<PyResult<Vec<Result<_, String>>>>()?;
    // One thread asks in a fixed order, so a function with a seeded generator of its own repeats.
    let threads = if seats.iter().any(Result::is_err) { Some(1) } else { optional("threads", threads)? };
    let dice = py.import("random")?.call_method1("Random", (options.seed,))?;
    let play = move |progress: dss::Progress, ask: job::Ask| {
        let entrants =
            seats.into_iter().map(|seat| seat.map_or_else(|name| Entrant::Custom(name, ask), Entrant::Seat));
        dss::arena(&rules, &entrants.collect::<Vec<_>>(), &options, progress)
    };
    let draw = |view: View| {
        let (pairs, mix) = (view.inner().hand().pairs(), agent::ask(&given[view.seat], view.inner())?);
        let places = PyRange::new(py, 0, pairs.len() as isize)?;
        Ok(pairs[dice.call_method1("choices", (places, mix))?.get_item(0)?.extract::<usize>()?])
    };
    plain(py, &job::run_asking(py, threads, play, draw)?)
}

/// Rates each move of a game, a record, or a record's dictionary or file, as `dss review` does.
#[pyfunction]
#[pyo3(signature = (game, *, seed = None, threads = None))]
pub fn review<'py>(game: &Any<'py>, seed: Option<&Any>, threads: Option<&Any>) -> PyResult<Any<'py>> {
    let played = match (game.cast::<Game>(), game.cast::<Record>()) {
        (Ok(game), _) => dss::Game::clone(&game.borrow().0),
        (_, Ok(record)) => record.get().0.game().clone(),
        _ if game.is_instance_of::<PyDict>() => {
            let text = game.py().import("json")?.call_method1("dumps", (game,))?;
            Record::from_json(&text.to_string())?.0.game().clone()
        }
        _ => Record::load(game.extract()?)?.0.game().clone(),
    };
    let seed = optional("seed", seed)?.unwrap_or(dss::service::ADVICE_SEED);
    plain(
        game.py(),
        &job::run(game.py(), optional("threads", threads)?, move |progress| {
            dss::review(&played, seed, progress)
        })?,
    )
}
