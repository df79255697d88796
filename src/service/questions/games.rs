//! Where a game's moves have led.

use serde::{Deserialize, Serialize};

use super::Question;
use crate::game::{Game, Hand, Pair, Record, Round, Rules};
use crate::service::Result;
use crate::service::limits::check_reviewable;
use crate::text::Lang;

/// A revealed round, without its steps.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Played {
    table: Vec<Pair>,
    points: Vec<u8>,
}

impl Played {
    pub(super) fn of(round: &Round) -> Self {
        Self { table: round.table.clone(), points: round.points.clone() }
    }

    pub(in crate::service) fn all(game: &Game) -> Vec<Self> {
        game.rounds().iter().map(Self::of).collect()
    }
}

/// A [`Game`], for a page.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameState {
    rules: Rules,
    hands: Vec<Hand>,
    scores: Vec<u16>,
    rounds: Vec<Played>,
    finished: bool,
    winners: Vec<usize>,
    tie_break_holders: Vec<usize>,
    /// If it was won on the tie-break: the round, from 1, back to which that had to count.
    tie_break_round: Option<usize>,
    spare_cards: Vec<u8>,
    /// Whether a review would be given, and so may be offered.
    reviewable: bool,
}

impl GameState {
    pub(super) fn of(game: &Game) -> Self {
        Self {
            rules: *game.rules(),
            hands: game.hands().to_vec(),
            scores: game.scores().to_vec(),
            rounds: Played::all(game),
            finished: game.is_finished(),
            winners: game.winners(),
            tie_break_holders: game.tie_break_holders(),
            tie_break_round: game.tie_break_round(),
            spare_cards: game.spare_cards(),
            reviewable: check_reviewable(game).is_ok(),
        }
    }
}

/// A record's JSON. It is read late, so that a refusal is in the asker's language.
#[derive(Deserialize)]
pub struct GivenRecord(serde_json::Value);

impl GivenRecord {
    pub fn read(&self) -> Result<Record> {
        Ok(Record::from_fields(&self.0)?)
    }
}

/// Asks where its moves lead.
impl Question for GivenRecord {
    type Reply = GameState;

    fn answer(self, _: Lang) -> Result<GameState> {
        Ok(GameState::of(self.read()?.game()))
    }
}

/// A room's game that is over. A page shows this for as long as it likes, whatever the room does next.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ending {
    game_id: String,
    #[cfg_attr(test, ts(as = "crate::game::RecordFile"))]
    record: Record,
    state: GameState,
}

impl Ending {
    pub fn new(game_id: String, record: Record) -> Self {
        Self { game_id, state: GameState::of(record.game()), record }
    }
}
