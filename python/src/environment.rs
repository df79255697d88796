//! The hot part of the PettingZoo environment: actions in, observations out. docs/python.md has the layout.

use std::sync::Arc;

use dss::{Pair, TieBreak, message};
use numpy::PyArray1;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::convert::{self, Any, refusal};
use crate::game::{Game, View};

type Dict<'py> = Bound<'py, PyDict>;

fn is_legal(view: dss::View, pair: Pair) -> bool {
    !view.game().is_finished() && pair.cards().iter().all(|&card| view.hand().contains(card))
}

/// `pairs` are all the deck's.
fn observe<'py>(py: Python<'py>, view: dss::View, pairs: &[Pair]) -> PyResult<Dict<'py>> {
    let (game, rules) = (view.game(), view.game().rules());
    let deck: Vec<u8> = rules.cards().cards().collect();
    let seats = || (0..game.players()).map(|step| (view.seat() + step) % game.players());
    let sum = |cards: &[u8]| cards.iter().copied().map(f32::from).sum::<f32>();
    let highest_total =
        rules.target().map_or(sum(&deck), |target| f32::from(target) + sum(&deck[deck.len() - 2..]));
    let this_deal = game.rounds().iter().rev().take(game.rounds().len() % rules.rounds_per_deal());

    let mut features = Vec::with_capacity(game.players() * (deck.len() + 2) + 1);
    for seat in seats() {
        features.extend(deck.iter().map(|&card| f32::from(game.hands()[seat].contains(card))));
    }
    features.extend(seats().map(|seat| f32::from(game.scores()[seat]) / highest_total));
    features.push(f32::from(this_deal.flat_map(|round| &round.points).any(|&points| points > 0)));
    if rules.tie_break() != TieBreak::None {
        features.extend(seats().map(|seat| f32::from(game.outranked()[seat]) / (game.players() - 1) as f32));
    }
    let mask: Vec<i8> = pairs.iter().map(|&pair| is_legal(view, pair).into()).collect();

    let observed = PyDict::new(py);
    observed.set_item(intern!(py, "observation"), PyArray1::from_slice(py, &features))?;
    observed.set_item(intern!(py, "action_mask"), PyArray1::from_slice(py, &mask))?;
    Ok(observed)
}

/// It has the same keys after a reset as after a step, since TorchRL takes them from the reset.
fn info(py: Python<'_>, illegal_action: bool) -> PyResult<Dict<'_>> {
    let info = PyDict::new(py);
    info.set_item(intern!(py, "illegal_action"), illegal_action)?;
    Ok(info)
}

/// What the environment shows an agent with this view: its `observation` and its `action_mask`.
#[pyfunction]
pub fn observation<'py>(py: Python<'py>, view: &View) -> PyResult<Dict<'py>> {
    observe(py, view.inner(), &view.inner().game().rules().cards().pairs())
}

/// Plays a game for `dss_game.env`, which alone uses it.
#[pyclass(module = "dss_game._native")]
pub struct Stepper {
    game: Arc<dss::Game>,
    agents: Vec<Py<PyString>>,
    strict: bool,
    pairs: Vec<Pair>,
}

impl Stepper {
    fn by_agent<'py, T: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        value: impl Fn(usize) -> PyResult<T>,
    ) -> PyResult<Dict<'py>> {
        let values = PyDict::new(py);
        self.agents.iter().enumerate().try_for_each(|(seat, agent)| values.set_item(agent, value(seat)?))?;
        Ok(values)
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Dict<'py>> {
        self.by_agent(py, |seat| observe(py, self.game.view(seat), &self.pairs))
    }

    fn pair_for(&self, actions: &Any, seat: usize) -> PyResult<Pair> {
        let agent = &self.agents[seat];
        let action = actions
            .get_item(agent)
            .map_err(|_| refusal(message!("action-missing", agent = agent.to_string())))?;
        let view = self.game.view(seat);
        let checked = convert::action(&self.pairs, &action).and_then(|pair| {
            if self.strict {
                convert::check_legal(view, pair)?;
            }
            Ok(pair)
        });
        checked.map_err(|error| convert::blame(actions.py(), &agent.to_string(), view, error))
    }
}

#[pymethods]
impl Stepper {
    #[new]
    fn new(game: &Game, agents: Vec<Py<PyString>>, strict: bool) -> Self {
        Self { pairs: game.0.rules().cards().pairs(), game: game.0.clone(), agents, strict }
    }

    #[getter]
    fn game(&self) -> Game {
        Game(self.game.clone())
    }

    fn reset<'py>(&mut self, py: Python<'py>) -> PyResult<(Dict<'py>, Dict<'py>)> {
        self.game = dss::Game::new(*self.game.rules(), self.game.players()).map_err(refusal)?.into();
        Ok((self.observations(py)?, self.by_agent(py, |_| info(py, false))?))
    }

    fn step<'py>(
        &mut self,
        actions: &Any<'py>,
    ) -> PyResult<(Dict<'py>, Dict<'py>, Dict<'py>, Dict<'py>, Dict<'py>)> {
        let py = actions.py();
        let chosen =
            (0..self.agents.len()).map(|seat| self.pair_for(actions, seat)).collect::<PyResult<Vec<_>>>()?;
        let laid = chosen.iter().enumerate().map(|(seat, &pair)| match self.game.view(seat) {
            view if is_legal(view, pair) => pair,
            view => view.hand().pairs()[0],
        });
        let laid: Vec<_> = laid.collect();
        Arc::make_mut(&mut self.game).play(&laid).map_err(refusal)?;

        let (rewards, ended) = (
            self.by_agent(py, |seat| Ok(self.game.share(seat)))?,
            self.by_agent(py, |_| Ok(self.game.is_finished()))?,
        );
        Ok((
            self.observations(py)?,
            rewards,
            ended,
            self.by_agent(py, |_| Ok(false))?,
            self.by_agent(py, |seat| info(py, laid[seat] != chosen[seat]))?,
        ))
    }

    fn __getnewargs__(&self) -> (Game, &[Py<PyString>], bool) {
        (self.game(), &self.agents, self.strict)
    }
}
