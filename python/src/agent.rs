//! A user's function as a player. It answers a view with a move, or with a chance for each.

use dss::check_chances;
use dss::{Pair, Rules, message};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::convert::{self, Any, refusal, shown};
use crate::game::View;

pub fn name(function: &Any) -> String {
    function.getattr("__name__").map_or_else(|_| "function".to_owned(), |name| name.to_string())
}

/// The function's chance for each legal pair. An exception of its own comes back unchanged.
pub fn ask(function: &Any, view: dss::View) -> PyResult<Vec<f64>> {
    let answer = function.call1((View::from(view),))?;
    mix(view, &answer).map_err(|error| convert::blame(function.py(), &name(function), view, error))
}

fn mix(view: dss::View, answer: &Any) -> PyResult<Vec<f64>> {
    let legal = view.hand().pairs();
    let mut mix = vec![0.0; legal.len()];
    for (pair, chance) in by_pair(view, answer)? {
        match legal.binary_search(&pair) {
            Ok(place) => mix[place] += chance,
            // A masked softmax may leave a trace.
            Err(_) if chance.abs() < 1e-6 => {}
            Err(_) => convert::check_legal(view, pair)?,
        }
    }
    check_chances(&mix, legal.len()).map_err(refusal)?;
    Ok(mix)
}

fn by_pair(view: dss::View, answer: &Any) -> PyResult<Vec<(Pair, f64)>> {
    let rules = view.game().rules();
    let unreadable = || refusal(message!("answer-unreadable", found = shown(answer)));
    let chance = |item: &Any| item.extract::<f64>().map_err(|_| unreadable());
    if let Ok(chances) = answer.cast::<PyDict>() {
        return chances.iter().map(|(key, item)| Ok((one_move(rules, &key)?, chance(&item)?))).collect();
    }
    if answer.is_instance_of::<PyString>() || answer.extract::<i64>().is_ok() {
        return Ok(vec![(one_move(rules, answer)?, 1.0)]);
    }
    let items: Vec<_> = answer.try_iter().map_err(|_| unreadable())?.take(100).collect::<PyResult<_>>()?;
    let legal = view.hand().pairs();
    let pairs = match items.len() {
        // No hand has exactly two pairs, so these are cards.
        2 => return Ok(vec![(convert::pair(rules, &items.into_pyobject(answer.py())?)?, 1.0)]),
        count if count == legal.len() => legal,
        count if count == rules.cards().pairs().len() => rules.cards().pairs(),
        // Most likely a batch of one.
        1 => return Err(unreadable()),
        count => return Err(refusal(message!("chances-count", pairs = legal.len(), found = count))),
    };
    pairs.into_iter().zip(items).map(|(pair, item)| Ok((pair, chance(&item)?))).collect()
}

/// A pair, or an action of the environment.
fn one_move(rules: &Rules, given: &Any) -> PyResult<Pair> {
    match given.extract::<i64>() {
        Ok(_) => convert::action(&rules.cards().pairs(), given),
        Err(_) => convert::pair(rules, given),
    }
}
