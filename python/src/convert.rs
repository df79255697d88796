//! Python's values as the library's, and back. Bad input is a `ValueError` with the command line's message.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use dss::text::{Value, excerpt};
use dss::{Hand, Pair, Plan, message};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyString};
use serde::Serialize;

pub type Any<'py> = Bound<'py, PyAny>;

pub fn refusal(error: impl Into<dss::Error>) -> PyErr {
    PyValueError::new_err(error.into().to_string())
}

/// The dictionaries and lists of the command line's JSON.
pub fn plain<'py>(py: Python<'py>, result: &impl Serialize) -> PyResult<Any<'py>> {
    Ok(pythonize::pythonize(py, &serde_json::json!(result))?)
}

/// A whole number that fits `T`. Python's own error for a negative one would be an `OverflowError`.
pub fn number<T: TryFrom<u64>>(name: &str, value: &Any) -> PyResult<T> {
    let whole = value.extract::<u64>().ok().or_else(|| {
        value.extract::<f64>().ok().filter(|n| n.fract() == 0.0 && (0.0..1e18).contains(n)).map(|n| n as u64)
    });
    let fitting = whole.and_then(|number| T::try_from(number).ok());
    fitting.ok_or_else(|| refusal(message!("number-unfit", name = name, found = shown(value))))
}

pub fn within(name: &str, found: usize, range: RangeInclusive<usize>) -> PyResult<usize> {
    if range.contains(&found) {
        return Ok(found);
    }
    Err(refusal(message!(
        "number-outside",
        name = name,
        least = *range.start(),
        most = *range.end(),
        found = found
    )))
}

/// A value as its user wrote it, with a string's quotes.
pub fn shown(value: &Any) -> String {
    excerpt(&format!("{value:?}"))
}

pub fn optional<T: TryFrom<u64>>(name: &str, value: Option<&Any>) -> PyResult<Option<T>> {
    value.map(|value| number(name, value)).transpose()
}

/// The seed given, or a new one.
pub fn seed(value: Option<&Any>) -> PyResult<u64> {
    Ok(optional("seed", value)?
        .unwrap_or_else(|| getrandom::u32().expect("the system has randomness").into()))
}

pub fn items<'py>(values: Option<&Any<'py>>) -> PyResult<Vec<Any<'py>>> {
    match values {
        // A string would otherwise be taken letter by letter.
        Some(one) if one.is_instance_of::<PyString>() => Ok(vec![one.clone()]),
        Some(values) => values.try_iter()?.collect(),
        None => Ok(Vec::new()),
    }
}

#[pyfunction]
fn jsonable<'py>(value: &Any<'py>) -> PyResult<Any<'py>> {
    let listed = || value.try_iter()?.take(64).collect::<PyResult<Vec<_>>>()?.into_pyobject(value.py());
    value.call_method0("tolist").or_else(|_| listed()).map_err(|_| refusal(message!("rules-not-keys")))
}

/// `Rules`, a preset's name, a file's path or a dictionary of keys. `None` is the standard game.
pub fn rules(value: Option<&Any>) -> PyResult<dss::Rules> {
    let Some(value) = value else { return Ok(dss::Rules::default()) };
    if let Ok(rules) = value.cast::<crate::game::Rules>() {
        return Ok(rules.get().0);
    }
    if value.is_instance_of::<PyDict>() {
        // Through text, so that a NaN is refused rather than read as "no target". Ranges and arrays become lists.
        let (json, options) = (value.py().import("json")?, PyDict::new(value.py()));
        options.set_item("allow_nan", false)?;
        options.set_item("default", wrap_pyfunction!(jsonable, value.py())?)?;
        let text: String = json.call_method("dumps", (value,), Some(&options))?.extract()?;
        let keys = serde_json::from_str(&text).map_err(|_| refusal(message!("rules-not-keys")))?;
        return dss::Rules::from_json(&keys).map_err(refusal);
    }
    let name: PathBuf = value.extract().map_err(|_| refusal(message!("rules-not-keys")))?;
    dss::reading::read_rules(&name).map_err(refusal)
}

/// Cards in any form, as the notation: `"29"`, `(2, 9)` or `[[2, 9], [3, 8]]`.
fn notation(rules: &dss::Rules, value: &Any, depth: usize) -> PyResult<String> {
    match value.try_iter() {
        Ok(parts) if depth < 2 && !value.is_instance_of::<PyString>() => Ok(parts
            .take(64)
            .map(|part| notation(rules, &part?, depth + 1))
            .collect::<PyResult<Vec<_>>>()?
            .join("+")),
        // Within a list a number is one card. The notation would read -2 as 2, and 29 as two cards.
        _ if depth > 0 && value.is_instance_of::<PyInt>() => {
            let (card, deck) = (number("a card", value)?, rules.cards());
            if !deck.contains(card) {
                return Err(refusal(message!(
                    "card-unknown",
                    card = card,
                    cards = Value::list(deck.cards())
                )));
            }
            Ok(card.to_string())
        }
        _ => Ok(value.to_string()),
    }
}

pub fn pair(rules: &dss::Rules, value: &Any) -> PyResult<Pair> {
    match value.extract::<(u8, u8)>() {
        Ok((one, other)) => Pair::new(one, other),
        // A number is an action elsewhere, and 23 would mean two different pairs.
        Err(_) if value.extract::<i64>().is_ok() => {
            Err(message!("pair-not-cards", found = shown(value)).into())
        }
        Err(_) => rules.parse_pair(&notation(rules, value, 0)?),
    }
    .map_err(refusal)
}

/// An action of the environment is a place among `pairs`, all the deck's.
pub fn action(pairs: &[Pair], action: &Any) -> PyResult<Pair> {
    let pair = number::<usize>("an action", action).ok().and_then(|place| pairs.get(place));
    pair.copied()
        .ok_or_else(|| refusal(message!("action-unknown", found = shown(action), last = pairs.len() - 1)))
}

/// Refuses a pair that the view's hand does not hold, by its action too.
pub fn check_legal(view: dss::View, pair: Pair) -> PyResult<()> {
    view.check(pair).map_err(|cause| {
        let rules = view.game().rules();
        match rules.cards().pairs().binary_search(&pair) {
            Ok(action) => refusal(message!(
                "action-illegal",
                action = action,
                pair = rules.write_pair(pair),
                cause = cause.into_message()
            )),
            Err(_) => refusal(cause),
        }
    })
}

/// Says whose move was refused. Python counts seats from 0, so the library's "seat 1" would point at the wrong one.
pub fn blame(py: Python, player: &str, view: dss::View, error: PyErr) -> PyErr {
    if !error.is_instance_of::<PyValueError>(py) {
        return error;
    }
    let (round, cause) = (view.game().rounds().len() + 1, error.value(py).to_string());
    refusal(message!("answer-wrong", player = player, round = round, cause = cause))
}

pub fn table(rules: &dss::Rules, value: &Any) -> PyResult<Vec<Pair>> {
    items(Some(value))?.iter().map(|cards| pair(rules, cards)).collect()
}

pub fn hand(rules: &dss::Rules, value: &Any) -> PyResult<Hand> {
    rules.parse_hand(&notation(rules, value, 0)?).map_err(refusal)
}

pub fn plan(rules: &dss::Rules, value: &Any) -> PyResult<Plan> {
    rules.parse_plan(&notation(rules, value, 0)?).map_err(refusal)
}

pub fn seat(rules: &dss::Rules, value: &Any) -> PyResult<dss::Seat> {
    rules.parse_seat(&notation(rules, value, 0)?).map_err(refusal)
}

pub fn tuples(pairs: &[Pair]) -> Vec<(u8, u8)> {
    pairs.iter().map(|pair| pair.cards().into()).collect()
}

/// Wider than `u8`, whose lists Python would get as `bytes`.
pub fn cards(hand: Hand) -> Vec<u16> {
    hand.cards().map(u16::from).collect()
}
