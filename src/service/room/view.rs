//! What one person sees of a room. Every route and socket sends this and nothing else of it.

use serde::Serialize;

use super::{Room, Settings, Sitting};
use crate::game::{Bot, Game, Hand, Pair};
use crate::service::questions::Played;
use crate::service::{Absence, TokenHash, World};

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoomView {
    #[cfg_attr(test, ts(type = "\"view\""))]
    r#type: &'static str,
    #[serde(flatten)]
    settings: Settings,
    /// Its number, if it is a table of a class.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    table: Option<usize>,
    seats: Vec<SeatView>,
    /// Whether the seats have yet to play together under these rules, or their game was stopped.
    lobby: bool,
    game: u32,
    round: usize,
    finished: bool,
    scores: Vec<u16>,
    hands: Vec<Hand>,
    rounds: Vec<Played>,
    winners: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<usize>>", optional))]
    tie_break_holders: Vec<usize>,
    game_id: Option<String>,
    milliseconds_left: Option<u64>,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    own: Option<OwnView>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SeatView {
    name: String,
    bot: Option<Bot>,
    wins: u32,
    ready: bool,
}

/// The fields that only a token's holder gets.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::service) struct OwnView {
    host: bool,
    seat: Option<usize>,
    hand: Option<Hand>,
    laid: Option<Pair>,
    may_hint: bool,
}

/// Who is not there just now.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Presence {
    #[cfg_attr(test, ts(type = "\"presence\""))]
    r#type: &'static str,
    away: Vec<usize>,
    host_away: bool,
}

impl Room {
    pub fn view(&self, holder: Option<&TokenHash>, now: u64) -> RoomView {
        let sitting = self.sitting();
        let game = sitting.map(Sitting::game);
        let ended = sitting.filter(|sitting| sitting.is_over());
        let seats = self.chairs.iter().enumerate().map(|(seat, chair)| SeatView {
            name: chair.name.clone(),
            bot: chair.bot(),
            wins: chair.wins,
            ready: sitting.is_some_and(|sitting| sitting.has_laid(seat)),
        });
        RoomView {
            r#type: "view",
            settings: self.settings(),
            table: self.table,
            seats: seats.collect(),
            lobby: self.game_of_these_seats().is_none(),
            game: sitting.map_or(0, |sitting| sitting.number),
            round: sitting.map_or(0, Sitting::round),
            finished: ended.is_some(),
            scores: game.map_or_else(|| vec![0; self.chairs.len()], |game| game.scores().to_vec()),
            hands: game.map(|game| game.hands().to_vec()).unwrap_or_default(),
            rounds: game.map(Played::all).unwrap_or_default(),
            winners: game.map(Game::winners).unwrap_or_default(),
            tie_break_holders: game.map(Game::tie_break_holders).unwrap_or_default(),
            game_id: ended.map(|sitting| sitting.id.clone()),
            milliseconds_left: self.deadline().map(|deadline| deadline.saturating_sub(now)),
            own: holder.map(|holder| self.own_view(holder)),
        }
    }

    /// The current or last game, unless it was stopped or the seats or the rules have changed since.
    fn game_of_these_seats(&self) -> Option<&Game> {
        let sitting = self.sitting().filter(|sitting| !sitting.reseated && !sitting.stopped)?;
        Some(sitting.game()).filter(|game| game.players() == self.chairs.len() && *game.rules() == self.rules)
    }

    fn own_view(&self, holder: &TokenHash) -> OwnView {
        let seat = self.seat_of(holder);
        let hand =
            |seat: usize| self.game_of_these_seats().map_or(self.rules.cards(), |game| game.hands()[seat]);
        OwnView {
            host: self.is_host(holder),
            seat,
            hand: seat.map(hand),
            laid: seat.and_then(|seat| self.running()?.own_pair(seat)),
            may_hint: self.gives_hints(),
        }
    }

    pub fn presence(&self, world: &dyn World) -> Presence {
        let is_away = |seat: &usize| {
            let chair = &self.chairs[*seat];
            // Everyone at a shared device is there if the host is.
            let holder = if chair.takes_turns() { Some(&self.host) } else { chair.person() };
            holder.is_some_and(|holder| world.absence(holder) != Absence::Present)
        };
        Presence {
            r#type: "presence",
            away: (0..self.chairs.len()).filter(is_away).collect(),
            // Pupils never stand in for their teacher.
            host_away: self.table.is_none() && self.host_absence(world) != Absence::Present,
        }
    }
}
