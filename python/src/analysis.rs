//! The commands as functions.  Their `///` comments are their Python docstrings.
#![expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]

use dss::{Against, ArenaOptions, Counting, Entrant, SolveOptions, SweepOptions, message};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Any, items, number, optional, plain, refusal};
use crate::game::{Game, Record, View};
use crate::job;

/// Scores one table, as `dss round` does.
#[pyfunction]
#[pyo3(signature = (table, *, rules = None))]
pub fn round<'py>(table: &Any<'py>, rules: Option<&Any>) -> PyResult<Any<'py>> {
    let rules = convert::rules(rules)?;
    let round = plain(table.py(), &rules.score(&convert::table(&rules, table)?).map_err(refusal)?)?;
    round.set_item("rules", plain(table.py(), &rules)?)?;
    Ok(round)
}

/// Rates every pairing, or the given plans, against random opponents, as `dss sweep` does.
#[pyfunction]
#[pyo3(signature = (*, players = None, rules = None, plans = None, samples = None, exact = false, top = None, seed = None, threads = None))]
pub fn sweep<'py>(
    py: Python<'py>,
    players: Option<&Any>,
    rules: Option<&Any>,
    plans: Option<&Any>,
    samples: Option<&Any>,
    exact: bool,
    top: Option<&Any>,
    seed: Option<&Any>,
    threads: Option<&Any>,
) -> PyResult<Any<'py>> {
    let (rules, top, mut options) = (convert::rules(rules)?, optional("top", top)?, SweepOptions::default());
    (options.players, options.seed) =
        (optional("players", players)?.unwrap_or(options.players), convert::seed(seed)?);
    options.plans = items(plans)?.iter().map(|plan| convert::plan(&rules, plan)).collect::<PyResult<_>>()?;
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

/// Finds the best play for the first hand, or for the opening, as `dss solve` does.
#[pyfunction]
#[pyo3(signature = (hands = None, *, scores = None, players = None, against = "perfect", rules = None, seed = None, threads = None))]
pub fn solve<'py>(
    py: Python<'py>,
    hands: Option<&Any>,
    scores: Option<&Any>,
    players: Option<&Any>,
    against: &str,
    rules: Option<&Any>,
    seed: Option<&Any>,
    threads: Option<&Any>,
) -> PyResult<Any<'py>> {
    let (rules, mut options) = (convert::rules(rules)?, SolveOptions::default());
    (options.players, options.seed) = (optional("players", players)?, convert::seed(seed)?);
    options.hands = items(hands)?.iter().map(|hand| convert::hand(&rules, hand)).collect::<PyResult<_>>()?;
    options.scores = items(scores)?.iter().map(|score| number("a score", score)).collect::<PyResult<_>>()?;
    options.against = match against.to_lowercase().as_str() {
        "perfect" => Against::Perfect,
        "random" => Against::Random,
        _ => return Err(refusal(message!("against-unknown", found = against))),
    };
    plain(py, &job::run(py, optional("threads", threads)?, move |_| dss::solve(&rules, &options))?)
}

/// Plays games and rates each seat, as `dss arena` does. A seat may also be a function from a view to a pair.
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
        (seats.py(), items(Some(seats))?, convert::rules(rules)?, ArenaOptions::default());
    (options.games, options.seed) =
        (optional("games", games)?.unwrap_or(options.games), convert::seed(seed)?);
    let name = |function: &Any| {
        function.getattr("__name__").map_or_else(|_| "function".to_owned(), |name| name.to_string())
    };
    let seats = given.iter().map(|seat| {
        if seat.is_callable() { Ok(Err(name(seat))) } else { convert::seat(&rules, seat).map(Ok) }
    });
    let seats = seats.collect::<PyResult<Vec<Result<_, String>>>>()?;
    // One thread asks in a fixed order, so a function with a seeded generator of its own repeats.
    let threads = if seats.iter().any(Result::is_err) { Some(1) } else { optional("threads", threads)? };
    let play = move |progress: dss::Progress, ask: job::Ask| {
        let entrants =
            seats.into_iter().map(|seat| seat.map_or_else(|name| Entrant::Custom(name, ask), Entrant::Seat));
        dss::arena(&rules, &entrants.collect::<Vec<_>>(), &options, progress)
    };
    plain(py, &job::run_asking(py, threads, play, |view| chosen(&rules, &given[view.seat].call1((view,))?))?)
}

/// Rates each move of a game, a record or a record's file, as `dss review` does.
#[pyfunction]
#[pyo3(signature = (game, *, seed = None, threads = None))]
pub fn review<'py>(game: &Any<'py>, seed: Option<&Any>, threads: Option<&Any>) -> PyResult<Any<'py>> {
    let played = match (game.cast::<Game>(), game.cast::<Record>()) {
        (Ok(game), _) => dss::Game::clone(&game.borrow().0),
        (_, Ok(record)) => record.get().0.game().clone(),
        _ => Record::load(game.extract()?)?.0.game().clone(),
    };
    let seed = convert::seed(seed)?;
    plain(
        game.py(),
        &job::run(game.py(), optional("threads", threads)?, move |progress| {
            dss::review(&played, seed, progress)
        })?,
    )
}

/// What a function in the arena returned: a pair, or an action of the environment.
fn chosen(rules: &dss::Rules, given: &Any) -> PyResult<dss::Pair> {
    match given.extract() {
        Ok(action) => convert::action(&rules.cards().pairs(), action),
        Err(_) if given.is_instance_of::<PyDict>() => {
            Err(refusal(message!("pair-not-cards", found = dss::text::excerpt(&given.to_string()))))
        }
        Err(_) => convert::pair(rules, given),
    }
}

/// The chance of each legal pair, from a dictionary by pair, or a list for the legal pairs or for all the deck's.
fn chances(view: dss::View, given: &Any) -> PyResult<Vec<f64>> {
    let (rules, legal) = (view.game().rules(), view.hand().pairs());
    let by_pair: Vec<(dss::Pair, f64)> = match given.cast::<PyDict>() {
        Ok(dictionary) => dictionary
            .iter()
            .map(|(pair, chance)| Ok((convert::pair(rules, &pair)?, chance.extract()?)))
            .collect::<PyResult<_>>()?,
        Err(_) => {
            let listed = given
                .try_iter()?
                .take(100)
                .map(|chance| chance?.extract())
                .collect::<PyResult<Vec<f64>>>()?;
            if listed.len() == legal.len() || listed.len() != rules.cards().pairs().len() {
                return Ok(listed);
            }
            rules.cards().pairs().into_iter().zip(listed).collect()
        }
    };
    let mut mix = vec![0.0; legal.len()];
    for (pair, chance) in by_pair {
        match legal.binary_search(&pair) {
            Ok(place) => mix[place] += chance,
            // A masked softmax may leave a trace.
            Err(_) if chance.abs() < 1e-6 => {}
            Err(_) => view.check(pair).map_err(refusal)?,
        }
    }
    Ok(mix)
}

/// What the best response earns from a two-player policy beyond one half. For one deal of up to eight cards.
///
/// The policy takes a view and returns chances: a dictionary by pair, or a sequence for `view.legal_pairs`
/// or for `rules.pairs`.
#[pyfunction]
#[pyo3(signature = (policy, *, rules = None))]
pub fn exploitability(policy: &Any, rules: Option<&Any>) -> PyResult<f64> {
    let mut failure = None;
    let mut ask = |view: dss::View| {
        let asked =
            policy.py().check_signals().and_then(|()| chances(view, &policy.call1((View::from(view),))?));
        asked.map_err(|error| failure = Some(error)).ok()
    };
    let graded = dss::exploitability(&convert::rules(rules)?, &mut ask);
    graded.map_err(|error| failure.unwrap_or_else(|| refusal(error)))
}

/// The built-in players under one set of rules. Keep it: it remembers what it has solved.
#[pyclass(module = "dss_game", frozen)]
pub struct Bots {
    bots: dss::Bots,
    rules: dss::Rules,
    seed: u64,
}

#[pymethods]
impl Bots {
    #[new]
    #[pyo3(signature = (rules = None, seed = None))]
    fn new(rules: Option<&Any>, seed: Option<&Any>) -> PyResult<Self> {
        let (rules, seed) = (convert::rules(rules)?, optional("seed", seed)?.unwrap_or(0));
        Ok(Self { bots: dss::Bots::new(&rules, seed).map_err(refusal)?, rules, seed })
    }

    /// How likely `bot` is to lay each of `view.legal_pairs`.
    fn mix(&self, py: Python, bot: &str, view: &View) -> PyResult<Vec<f64>> {
        py.detach(|| self.bots.mix(bot.parse()?, view.inner())).map_err(refusal)
    }

    fn __getnewargs__(&self) -> (crate::game::Rules, u64) {
        (crate::game::Rules(self.rules), self.seed)
    }
}
