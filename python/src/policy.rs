//! Policies, which give each pair a chance: the user's to be graded, and the bots'. `///` comments are docstrings.

use dss::message;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Any, optional, refusal};
use crate::game::View;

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
    if !policy.is_callable() {
        return Err(refusal(message!(
            "policy-not-function",
            found = dss::text::excerpt(&policy.to_string())
        )));
    }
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
