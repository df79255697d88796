//! A room as a state machine. It knows nothing of HTTP, SQL or clocks: callers pass in the time and the dice.
//!
//! Its JSON form is stored, so a new field needs a default and an old one keeps its meaning.

use dss::internal::MAX_PLAYERS;
use dss::{Bot, Game, Pair, Player, Record, Rules, Seat};
use serde::{Deserialize, Serialize};

use super::error::{Answer, Code, Refusal, refusal};
use super::secret::Key;

/// Added to the timer after a reveal, in milliseconds, so that watching it costs no thinking time.
const REVEAL_TIME: u64 = 6000;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Room {
    host: Key,
    /// For the next game.
    pub rules: Rules,
    /// Seconds for each turn.
    pub timer: Option<u16>,
    /// Whether there are hints even when several people play.
    pub hints: bool,
    pub chairs: Vec<Chair>,
    /// The current game, or the last.
    pub sitting: Option<Sitting>,
}

/// A place in a room. It lasts from game to game, and its number is its seat in the next one.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Chair {
    pub name: String,
    pub occupant: Occupant,
    /// Games won or shared, for the running tally.
    pub wins: u32,
    /// Whether the host first sat here.
    pub hosts: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Occupant {
    Person(Key),
    Bot(Bot),
}

/// One game in a room.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Sitting {
    pub number: u32,
    /// Its link, once it is over.
    pub id: String,
    /// For the bots' and the timer's draws. Anyone who knew it could foresee them.
    pub seed: u64,
    pub record: Record,
    /// This round's pairs, by seat. No one but its own seat may learn of one.
    face_down: Vec<Option<Pair>>,
    /// When the timer plays for those still thinking, in milliseconds since 1970.
    pub deadline: Option<u64>,
    /// Whether a chair has gone since, so that the game's seats are no longer the room's.
    pub reseated: bool,
    /// Whether the host ended it before its last round.
    #[serde(default)]
    pub stopped: bool,
}

impl Chair {
    pub fn bot(&self) -> Option<Bot> {
        if let Occupant::Bot(bot) = self.occupant { Some(bot) } else { None }
    }

    pub fn key(&self) -> Option<&Key> {
        if let Occupant::Person(key) = &self.occupant { Some(key) } else { None }
    }

    fn player(&self) -> Answer<Player> {
        Ok(Player::new(&self.name, self.bot().map_or(Seat::Human, Seat::Bot))?)
    }
}

impl Sitting {
    pub fn game(&self) -> &Game {
        self.record.game()
    }

    pub fn is_over(&self) -> bool {
        self.stopped || self.game().is_finished()
    }

    /// The current round, or the last.
    pub fn round(&self) -> usize {
        self.game().rounds().len() + usize::from(!self.game().is_finished())
    }

    pub fn has_laid(&self, seat: usize) -> bool {
        self.face_down.get(seat).is_some_and(Option::is_some)
    }
}

fn checked_name(name: &str) -> Answer<String> {
    let name = name.trim();
    Player::check_name(name)?;
    Ok(name.to_owned())
}

impl Room {
    pub fn new(host: Key) -> Self {
        Self { host, rules: Rules::default(), timer: None, hints: false, chairs: Vec::new(), sitting: None }
    }

    pub fn host(&self) -> &Key {
        &self.host
    }

    pub fn seat_of(&self, key: &Key) -> Option<usize> {
        self.chairs.iter().position(|chair| chair.key() == Some(key))
    }

    pub fn knows(&self, key: &Key) -> bool {
        *key == self.host || self.seat_of(key).is_some()
    }

    pub fn running(&self) -> Option<&Sitting> {
        self.sitting.as_ref().filter(|sitting| !sitting.is_over())
    }

    /// The pair that this key's holder has laid face down.
    pub fn laid_by(&self, key: &Key) -> Option<Pair> {
        self.running()?.face_down[self.seat_of(key)?]
    }

    pub fn gives_hints(&self) -> bool {
        self.hints || self.chairs.iter().filter_map(Chair::key).count() <= 1
    }

    /// The seats that have yet to lay, with their chairs.
    pub fn thinking(&self) -> impl Iterator<Item = (usize, &Chair)> {
        self.chairs
            .iter()
            .enumerate()
            .filter(|&(seat, _)| self.running().is_some_and(|sitting| !sitting.has_laid(seat)))
    }

    pub fn chair(&self, seat: usize) -> Answer<&Chair> {
        self.chairs.get(seat).ok_or_else(|| refusal!(NotFound, "no-such-seat"))
    }

    fn check_between_games(&self) -> Answer<()> {
        self.running().map_or(Ok(()), |_| Err(refusal!(Conflict, "game-running")))
    }

    pub fn set_rules(&mut self, rules: Rules) -> Answer<()> {
        if rules != self.rules {
            self.check_between_games()?;
        }
        rules.check_playable()?;
        self.rules = rules;
        Ok(())
    }

    pub fn set_timer(&mut self, timer: Option<u16>, now: u64) -> Answer<()> {
        if timer.is_some_and(|seconds| !(1..=3600).contains(&seconds)) {
            return Err(refusal!(BadRequest, "timer-out-of-range"));
        }
        self.timer = timer;
        self.wind_timer(now);
        Ok(())
    }

    /// Gives the current round a whole turn from `now`.
    pub fn wind_timer(&mut self, now: u64) {
        let deadline = self.running().and(self.timer).map(|seconds| now + 1000 * u64::from(seconds));
        if let Some(sitting) = &mut self.sitting {
            sitting.deadline = deadline;
        }
    }

    pub fn sit(&mut self, name: &str, occupant: Occupant) -> Answer<usize> {
        let name = checked_name(name)?;
        self.check_between_games()?;
        if self.chairs.len() == MAX_PLAYERS {
            return Err(refusal!(Conflict, "room-full"));
        }
        let hosts = occupant == Occupant::Person(self.host.clone());
        self.chairs.push(Chair { name, occupant, wins: 0, hosts });
        Ok(self.chairs.len() - 1)
    }

    pub fn rename(&mut self, seat: usize, name: &str) -> Answer<()> {
        self.chair(seat)?;
        self.chairs[seat].name = checked_name(name)?;
        self.update_record(seat)
    }

    /// The seat's old token stops working.
    pub fn hand_over(&mut self, seat: usize, occupant: Occupant) -> Answer<()> {
        self.chair(seat)?;
        // A new token must not learn the old one's pair, so its holder chooses again.
        if let (Occupant::Person(_), Some(laid)) =
            (&occupant, self.sitting.as_mut().and_then(|sitting| sitting.face_down.get_mut(seat)))
        {
            *laid = None;
        }
        self.chairs[seat].occupant = occupant;
        self.update_record(seat)
    }

    /// The same person stays, so a pair that is laid stays laid. The host's key cannot change.
    pub fn swap_key(&mut self, old: &Key, new: Key) -> Answer<()> {
        let seat = self.seat_of(old).filter(|_| *old != self.host && !self.knows(&new));
        let seat = seat.ok_or_else(|| refusal!(Conflict, "seat-changed"))?;
        self.chairs[seat].occupant = Occupant::Person(new);
        Ok(())
    }

    /// A game cannot lose a seat, so during one a bot takes it.
    pub fn remove(&mut self, seat: usize) -> Answer<()> {
        self.chair(seat)?;
        if self.running().is_some() {
            return self.hand_over(seat, Occupant::Bot(Bot::Greedy));
        }
        self.chairs.remove(seat);
        if let Some(sitting) = &mut self.sitting {
            sitting.reseated |= seat < sitting.game().players();
        }
        Ok(())
    }

    fn update_record(&mut self, seat: usize) -> Answer<()> {
        if let Some(sitting) =
            self.sitting.as_mut().filter(|sitting| !sitting.reseated && seat < sitting.game().players())
        {
            let player = self.chairs[seat].player()?;
            // A finished game keeps who played it, but takes a corrected name.
            let played_by =
                if sitting.is_over() { sitting.record.players()[seat].seat() } else { player.seat() };
            sitting.record.set_player(seat, Player::new(player.name(), played_by.clone())?);
        }
        Ok(())
    }

    pub fn start(&mut self, id: String, seed: u64, now: u64) -> Answer<u32> {
        self.check_between_games()?;
        if self.chairs.len() < 2 {
            return Err(refusal!(Conflict, "too-few-seats"));
        }
        let record = Record::new(self.rules, self.chairs.iter().map(Chair::player).collect::<Answer<_>>()?)?;
        let number = self.sitting.as_ref().map_or(1, |last| last.number + 1);
        self.sitting = Some(Sitting {
            number,
            id,
            seed,
            record,
            face_down: vec![None; self.chairs.len()],
            deadline: None,
            reseated: false,
            stopped: false,
        });
        self.wind_timer(now);
        Ok(number)
    }

    /// Ends a game without a winner. One that is over already stays as it is.
    pub fn stop(&mut self, game: u32) -> Answer<()> {
        let sitting = self.sitting.as_mut().filter(|sitting| (1..=sitting.number).contains(&game));
        let sitting = sitting.ok_or_else(|| refusal!(NotFound, "no-such-game"))?;
        if game == sitting.number && !sitting.is_over() {
            (sitting.stopped, sitting.deadline) = (true, None);
            sitting.face_down.fill(None);
        }
        Ok(())
    }

    /// Lays a pair face down, and reveals the round if it was the last. The same move again changes nothing.
    pub fn lay(&mut self, seat: usize, game: u32, round: usize, pair: Pair, now: u64) -> Answer<()> {
        let stale = || refusal!(Conflict, "move-out-of-turn", game = game, round = round);
        let sitting = self.sitting.as_mut().filter(|sitting| sitting.number == game).ok_or_else(stale)?;
        let earlier = match round.checked_sub(1).and_then(|index| sitting.game().rounds().get(index)) {
            Some(revealed) => Some(*revealed.table.get(seat).ok_or_else(stale)?),
            None if round == sitting.round() && !sitting.stopped => sitting.face_down[seat],
            None => return Err(stale()),
        };
        if let Some(earlier) = earlier {
            return if earlier == pair {
                Ok(())
            } else {
                Err(refusal!(Conflict, "move-differs", round = round))
            };
        }
        sitting
            .game()
            .view(seat)
            .check(pair)
            .map_err(|cause| Refusal(Code::IllegalMove, cause.into_message()))?;
        sitting.face_down[seat] = Some(pair);

        if let Some(pairs) = sitting.face_down.iter().copied().collect::<Option<Vec<_>>>() {
            sitting.record.play(&pairs)?;
            sitting.face_down.fill(None);
            for winner in sitting.game().winners() {
                self.chairs[winner].wins += 1;
            }
            self.wind_timer(now + REVEAL_TIME);
        }
        Ok(())
    }
}
