//! Work it out: a player's own sum for a revealed round. It never changes the game.

use serde::{Deserialize, Serialize};

use super::Room;
use crate::game::Record;
use crate::service::{Result, TokenHash, refusal};
use crate::teach::{Marking, Needed};
use crate::text::{Lang, texts};
use crate::words::names;

/// How long a page waits for one player's sum, over all their tries.
pub const SUM_SECONDS: u16 = 40;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct WorkOut {
    pub game: u32,
    pub round: usize,
    pub points: u32,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Judged {
    pub right: bool,
    /// The step that a wrong answer missed.
    sentences: Vec<String>,
    #[serde(skip)]
    pub(in crate::service) facts: Vec<Needed>,
}

impl WorkOut {
    /// `earlier` is the game's record, if the room has gone on from it.
    pub fn judge(
        self,
        room: &Room,
        asker: Option<&TokenHash>,
        earlier: Option<&Record>,
        lang: Lang,
    ) -> Result<Judged> {
        let seat = room.own_seat(asker)?;
        let current = room.sitting().filter(|sitting| sitting.number == self.game);
        let (record, seat) = match (current, earlier) {
            (Some(sitting), _) if !sitting.reseated => (Some(&sitting.record), Some(seat)),
            (Some(sitting), _) => (Some(&sitting.record), room.seat_in(&sitting.record, seat)),
            (None, earlier) => (earlier, earlier.and_then(|record| room.seat_in(record, seat))),
        };
        let unrevealed = || refusal!(Conflict, "round-not-revealed", game = self.game, round = self.round);
        let record = record.ok_or_else(unrevealed)?;
        let round = self
            .round
            .checked_sub(1)
            .and_then(|index| record.game().rounds().get(index))
            .ok_or_else(unrevealed)?;
        let seat =
            seat.filter(|&seat| seat < round.table.len()).ok_or_else(|| refusal!(Forbidden, "not-seated"))?;

        let marking = Marking::new(round, seat, self.points);
        let sentences = marking.sentences(record.game().rules(), &names(record));
        Ok(Judged { right: marking.right, sentences: texts(&sentences, lang), facts: marking.facts() })
    }
}

impl Room {
    /// How much longer a reveal may take, in milliseconds. At a shared device, the children answer in turn.
    pub(super) fn time_for_sums(&self) -> u64 {
        let in_turn = self.chairs.iter().filter(|chair| chair.takes_turns()).count().max(1) as u64;
        if self.work_it_out { 1000 * u64::from(SUM_SECONDS) * in_turn } else { 0 }
    }
}
