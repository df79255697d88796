//! Policies, which give each pair a chance: the user's to be graded, and the bots'. `///` comments are docstrings.

use dss::message;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::convert::{self, Any, optional, refusal};
use crate::game::View;
use crate::rules::{Rules, read_rules};
use crate::{agent, job};

/// What the best response earns from a two-player policy beyond one half. For one deal of up to eight cards.
///
/// The policy takes a view. It returns a pair or an action, or chances: a dictionary by either, or a sequence for
/// `view.legal_pairs` or for `rules.pairs`.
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
        let asked = policy.py().check_signals().and_then(|()| agent::ask(policy, view));
        asked.map_err(|error| failure = Some(error)).ok()
    };
    let graded = dss::exploitability(&read_rules(rules)?, &mut ask);
    graded.map_err(|error| failure.unwrap_or_else(|| refusal(error)))
}

/// The built-in players under one set of rules. Keep it: it remembers what it has solved.
///
/// `seed` decides the playouts behind `habit`'s replies, and is 0 by default.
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
        let (rules, seed) = (read_rules(rules)?, optional("seed", seed)?.unwrap_or(0));
        Ok(Self { bots: dss::Bots::new(&rules, seed).map_err(refusal)?, rules, seed })
    }

    /// How likely `bot` is to lay each legal pair, as a dictionary. It works on the calling thread alone.
    fn mix<'py>(&self, py: Python<'py>, bot: &str, view: &View) -> PyResult<Bound<'py, PyDict>> {
        job::stay_on_this_thread();
        let mix = py.detach(|| self.bots.mix(bot.parse()?, view.inner())).map_err(refusal)?;
        convert::tuples(&view.inner().hand().pairs()).into_iter().zip(mix).into_py_dict(py)
    }

    fn __getnewargs__(&self) -> (Rules, u64) {
        (Rules(self.rules), self.seed)
    }
}
