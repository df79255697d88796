//! One game in a room. Only this file can read a face-down pair.

use serde::{Deserialize, Serialize};

use crate::game::{Game, Pair, Player, Record};
use crate::service::{Code, Refusal, Result, refusal};
use crate::teach::reveal_time;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sitting {
    /// Among the room's games, from 1.
    pub number: u32,
    /// Its link, once it is over.
    pub id: String,
    /// For the bots' and the timer's draws. Anyone who knew it could foresee them.
    pub(super) seed: u64,
    pub record: Record,
    /// This round's pairs, by seat. No one but its own seat may learn of one.
    face_down: Vec<Option<Pair>>,
    /// When the timer plays for those still thinking, in milliseconds since 1970.
    pub(super) deadline: Option<u64>,
    /// Whether a chair has gone since, so that the game's seats are no longer the room's.
    pub(super) reseated: bool,
    /// Whether the host ended it before its last round.
    #[serde(default)]
    pub(super) stopped: bool,
    /// When the pages have finished showing the last reveal, which may be the game before's.
    #[serde(default)]
    pub(super) revealed_until: u64,
}

/// What laying a pair led to.
#[derive(PartialEq)]
pub(super) enum Laying {
    /// The same move had been made already.
    Repeated,
    /// Others have yet to lay.
    FaceDown,
    /// It was the round's last.
    Revealed,
}

impl Sitting {
    pub(super) fn after(last: Option<&Self>, record: Record, id: String, seed: u64) -> Self {
        Self {
            number: last.map_or(1, |last| last.number + 1),
            id,
            seed,
            face_down: vec![None; record.players().len()],
            record,
            deadline: None,
            reseated: false,
            stopped: false,
            revealed_until: last.map_or(0, |last| last.revealed_until),
        }
    }

    pub fn game(&self) -> &Game {
        self.record.game()
    }

    pub fn is_over(&self) -> bool {
        self.stopped || self.game().is_finished()
    }

    /// The current round, or the last.
    pub(super) fn round(&self) -> usize {
        self.game().rounds().len() + usize::from(!self.game().is_finished())
    }

    pub(super) fn has_laid(&self, seat: usize) -> bool {
        self.own_pair(seat).is_some()
    }

    /// Only for the view of the seat itself.
    pub(super) fn own_pair(&self, seat: usize) -> Option<Pair> {
        *self.face_down.get(seat)?
    }

    pub(super) fn take_back(&mut self, seat: usize) {
        if let Some(laid) = self.face_down.get_mut(seat) {
            *laid = None;
        }
    }

    pub(super) fn note_chair_gone(&mut self, seat: usize) {
        self.reseated |= seat < self.game().players();
    }

    /// A game that is over keeps who played it, but takes a corrected name.
    pub(super) fn set_player(&mut self, seat: usize, player: Player) -> Result<()> {
        if !self.reseated && seat < self.game().players() {
            let played_by = if self.is_over() { self.record.players()[seat].seat() } else { player.seat() };
            self.record.set_player(seat, Player::new(player.name(), played_by.clone())?);
        }
        Ok(())
    }

    /// Gives a whole turn of this many seconds. Watching a reveal costs none of it.
    pub(super) fn wind_timer(&mut self, seconds: Option<u16>, now: u64) {
        let start = now.max(self.revealed_until);
        self.deadline = seconds.filter(|_| !self.is_over()).map(|seconds| start + 1000 * u64::from(seconds));
    }

    pub(super) fn stop(&mut self) {
        if !self.is_over() {
            self.stopped = true;
            self.deadline = None;
            self.face_down.fill(None);
        }
    }

    /// Lays a pair face down, and reveals the round if it was the last.
    pub(super) fn lay(&mut self, seat: usize, round: usize, pair: Pair, now: u64) -> Result<Laying> {
        let out_of_turn = || refusal!(Conflict, "move-out-of-turn", game = self.number, round = round);
        let earlier = match round.checked_sub(1).and_then(|index| self.game().rounds().get(index)) {
            Some(revealed) => Some(*revealed.table.get(seat).ok_or_else(out_of_turn)?),
            None if round == self.round() && !self.stopped => self.face_down[seat],
            None => return Err(out_of_turn()),
        };
        match earlier {
            Some(earlier) if earlier == pair => return Ok(Laying::Repeated),
            Some(_) => return Err(refusal!(Conflict, "move-differs", round = round)),
            None => {}
        }
        let legal = self.game().view(seat).check(pair);
        legal.map_err(|cause| Refusal::new(Code::IllegalMove, cause.into_message()))?;
        self.face_down[seat] = Some(pair);

        let Some(table) = self.face_down.iter().copied().collect::<Option<Vec<_>>>() else {
            return Ok(Laying::FaceDown);
        };
        let rules = *self.game().rules();
        self.revealed_until = now + reveal_time(&rules, self.record.play(&table)?);
        self.face_down.fill(None);
        Ok(Laying::Revealed)
    }
}
