//! Games, views and records. Their `///` comments are their Python docstrings.

use std::path::PathBuf;
use std::sync::Arc;

use dss::words::default_name;
use dss::{Lang, Player, Seat, message};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{self, Any, cards, items, optional, plain, refusal, tuples};
use crate::rules::{Rules, read_rules};

type Table = Vec<(u8, u8)>;

/// A game as everyone sees it. It takes whole rounds, so it never holds a face-down pair.
// Shared with its views, and copied when it changes while one is alive.
#[pyclass(module = "dss_game", eq)]
#[derive(PartialEq)]
pub struct Game(pub Arc<dss::Game>);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (players = None, rules = None, rounds = None))]
    fn new(players: Option<&Any>, rules: Option<&Any>, rounds: Option<&Any>) -> PyResult<Self> {
        let rules = read_rules(rules)?;
        let mut game = dss::Game::new(rules, optional("players", players)?.unwrap_or(2)).map_err(refusal)?;
        for table in items(rounds)? {
            game.play(&convert::table(&rules, &table)?).map_err(refusal)?;
        }
        Ok(Self(game.into()))
    }

    /// Reveals and scores a pair for each seat, and returns the round with its `points` and `steps`.
    fn play<'py>(&mut self, table: &Any<'py>) -> PyResult<Any<'py>> {
        let pairs = convert::table(self.0.rules(), table)?;
        plain(table.py(), Arc::make_mut(&mut self.0).play(&pairs).map_err(refusal)?)
    }

    /// What a seat knows. Seats count from 0.
    fn view(&self, seat: &Any) -> PyResult<View> {
        let seat = convert::within("seat", convert::number("seat", seat)?, 0..=self.0.players() - 1)?;
        Ok(View { game: self.0.clone(), seat })
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(*self.0.rules())
    }

    #[getter]
    fn players(&self) -> usize {
        self.0.players()
    }

    #[getter]
    fn hands(&self) -> Vec<Vec<u16>> {
        self.0.hands().iter().copied().map(cards).collect()
    }

    #[getter]
    fn scores(&self) -> &[u16] {
        self.0.scores()
    }

    /// For each revealed round, every seat's pair.
    #[getter]
    fn rounds(&self) -> Vec<Table> {
        self.0.rounds().iter().map(|round| tuples(&round.table)).collect()
    }

    #[getter]
    fn finished(&self) -> bool {
        self.0.is_finished()
    }

    /// The seats with the highest total, less those that lose a tie-break; none until the end.
    #[getter]
    fn winners(&self) -> Vec<usize> {
        self.0.winners()
    }

    /// Each seat's share: 1 for a win, 1/k for a tie among k, and 0 for a loss or until the end.
    #[getter]
    fn shares(&self) -> Vec<f64> {
        (0..self.0.players()).map(|seat| self.0.share(seat)).collect()
    }

    fn __getnewargs__(&self) -> (usize, Rules, Vec<Table>) {
        (self.players(), self.rules(), self.rounds())
    }

    fn __repr__(&self) -> String {
        format!("<Game after {} rounds, scores {:?}>", self.0.rounds().len(), self.0.scores())
    }
}

/// What one seat knows when it chooses. It stays as it is when the game goes on.
#[pyclass(module = "dss_game", frozen, eq)]
#[derive(PartialEq)]
pub struct View {
    game: Arc<dss::Game>,
    #[pyo3(get)]
    pub seat: usize,
}

impl View {
    pub fn inner(&self) -> dss::View<'_> {
        self.game.view(self.seat)
    }
}

impl From<dss::View<'_>> for View {
    fn from(view: dss::View) -> Self {
        Self { game: view.game().clone().into(), seat: view.seat() }
    }
}

#[pymethods]
impl View {
    #[getter]
    fn game(&self) -> Game {
        Game(self.game.clone())
    }

    #[getter]
    fn rules(&self) -> Rules {
        self.game().rules()
    }

    #[getter]
    fn hand(&self) -> Vec<u16> {
        cards(self.inner().hand())
    }

    /// The pairs that this seat can lay, ascending.
    #[getter]
    fn legal_pairs(&self) -> Table {
        if self.game.is_finished() { Vec::new() } else { tuples(&self.inner().hand().pairs()) }
    }

    #[getter]
    fn hands(&self) -> Vec<Vec<u16>> {
        self.game().hands()
    }

    #[getter]
    fn scores(&self) -> &[u16] {
        self.game.scores()
    }

    #[getter]
    fn rounds(&self) -> Vec<Table> {
        self.game().rounds()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Game>().getattr("view")?, (self.game(), self.seat)).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        format!("<View of seat {}, hand {:?}, scores {:?}>", self.seat, self.hand(), self.scores())
    }
}

/// A game with its players, as `dss play --save` writes it.
#[pyclass(module = "dss_game", frozen, eq)]
#[derive(PartialEq)]
pub struct Record(pub dss::Record);

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game, names = None, seats = None))]
    fn new(game: &Game, names: Option<Vec<String>>, seats: Option<&Any>) -> PyResult<Self> {
        let (rules, count) = (*game.0.rules(), game.0.players());
        let seats = match seats {
            Some(_) => {
                items(seats)?.iter().map(|seat| convert::seat(&rules, seat)).collect::<PyResult<_>>()?
            }
            None => vec![Seat::Human; count],
        };
        let names = names.unwrap_or_else(|| {
            (0..seats.len()).map(|place| default_name(&seats, place).text(Lang::En)).collect()
        });
        if (names.len(), seats.len()) != (count, count) {
            return Err(refusal(message!("players-differ", players = count)));
        }
        let build = || {
            let players = names.iter().zip(seats).map(|(name, seat)| Player::new(name, seat));
            let mut record = dss::Record::new(rules, players.collect::<Result<_, _>>()?)?;
            game.0.rounds().iter().try_for_each(|round| record.play(&round.table).map(drop))?;
            Ok::<_, dss::Error>(Self(record))
        };
        build().map_err(refusal)
    }

    #[staticmethod]
    pub fn load(path: PathBuf) -> PyResult<Self> {
        dss::reading::read_record(&path).map(Self).map_err(refusal)
    }

    #[staticmethod]
    pub fn from_json(text: &str) -> PyResult<Self> {
        dss::Record::from_json(text).map(Self).map_err(refusal)
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    #[getter]
    fn game(&self) -> Game {
        Game(self.0.game().clone().into())
    }

    #[getter]
    fn names(&self) -> Vec<&str> {
        self.0.players().iter().map(Player::name).collect()
    }

    #[getter]
    fn seats(&self) -> Vec<String> {
        self.0.players().iter().map(|player| self.0.game().rules().write_seat(player.seat())).collect()
    }

    fn __getnewargs__(&self) -> (Game, Vec<&str>, Vec<String>) {
        (self.game(), self.names(), self.seats())
    }
}
