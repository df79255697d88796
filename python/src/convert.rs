//! Python's values as the library's, and back. Bad input is a `ValueError` with the command line's message.

use std::ops::RangeInclusive;

use dss::text::{Value, excerpt};
use dss::{Hand, Pair, Plan, Seat, message};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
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

/// Cards in any form, as the notation: `"29"`, `(2, 9)` or `[[2, 9], [3, 8]]`. It notes each number in a list.
fn notation(value: &Any, depth: usize, numbers: &mut Vec<u8>) -> PyResult<String> {
    match value.try_iter() {
        Ok(_) if value.is_instance_of::<PyString>() => Ok(value.to_string()),
        Ok(_) if depth > 2 => Err(refusal(message!("cards-nested", found = shown(value)))),
        Ok(parts) => {
            let parts = parts.take(64).map(|part| notation(&part?, depth + 1, numbers));
            Ok(parts.collect::<PyResult<Vec<_>>>()?.join("+"))
        }
        // NumPy's whole numbers are no `int`, but have this method too.
        Err(_) if depth > 0 && value.hasattr("__index__")? => {
            let card: u8 = number("a card", value)?;
            numbers.push(card);
            Ok(card.to_string())
        }
        Err(_) => Ok(value.to_string()),
    }
}

/// Reads cards in any form. Within a list a number is one card, though the notation could read 29 as two.
fn read_cards<T>(
    rules: &dss::Rules,
    value: &Any,
    parse: fn(&dss::Rules, &str) -> Result<T, dss::Error>,
    holds: fn(&T, u8) -> bool,
) -> PyResult<T> {
    let (deck, mut numbers) = (rules.cards(), Vec::new());
    let text = notation(value, 0, &mut numbers)?;
    if let Some(&card) = numbers.iter().find(|&&card| !deck.contains(card)) {
        return Err(refusal(message!("card-unknown", card = card, cards = Value::list(deck.cards()))));
    }
    let numbers = Hand::new(numbers).map_err(refusal)?;
    let read = parse(rules, &text).map_err(refusal)?;
    match numbers.cards().find(|&card| !holds(&read, card)) {
        Some(card) => Err(refusal(message!("item-one-card", card = card, found = shown(value)))),
        None => Ok(read),
    }
}

fn plan_holds(plan: &Plan, card: u8) -> bool {
    plan.pairs().iter().any(|pair| pair.cards().contains(&card))
}

pub fn pair(rules: &dss::Rules, value: &Any) -> PyResult<Pair> {
    match value.extract::<(u8, u8)>() {
        Ok((one, other)) => Pair::new(one, other).map_err(refusal),
        // A number is an action elsewhere, and 23 would mean two different pairs.
        Err(_) if value.extract::<i64>().is_ok() => {
            Err(refusal(message!("pair-not-cards", found = shown(value))))
        }
        Err(_) => read_cards(rules, value, dss::Rules::parse_pair, |pair, card| pair.cards().contains(&card)),
    }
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
    read_cards(rules, value, dss::Rules::parse_hand, |hand, card| hand.contains(card))
}

pub fn plan(rules: &dss::Rules, value: &Any) -> PyResult<Plan> {
    read_cards(rules, value, dss::Rules::parse_plan, plan_holds)
}

pub fn seat(rules: &dss::Rules, value: &Any) -> PyResult<Seat> {
    read_cards(
        rules,
        value,
        dss::Rules::parse_seat,
        |seat, card| matches!(seat, Seat::Plan(plan) if plan_holds(plan, card)),
    )
}

pub fn tuples(pairs: &[Pair]) -> Vec<(u8, u8)> {
    pairs.iter().map(|pair| pair.cards().into()).collect()
}

/// Wider than `u8`, whose lists Python would get as `bytes`.
pub fn cards(hand: Hand) -> Vec<u16> {
    hand.cards().map(u16::from).collect()
}
