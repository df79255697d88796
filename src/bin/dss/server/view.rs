//! What one person sees of a room. Every route and socket sends this and nothing else of it.

use dss::{Bot, Hand, Pair, Rules};
use serde::Serialize;

use super::room::{Room, Sitting};
use super::secret::Key;

#[derive(Serialize)]
pub struct View<'a> {
    r#type: &'static str,
    rules: Rules,
    timer: Option<u16>,
    hints: bool,
    seats: Vec<SeatView<'a>>,
    /// Whether the seats have yet to play together under these rules, or their game was stopped.
    lobby: bool,
    game: u32,
    round: usize,
    finished: bool,
    scores: Vec<u16>,
    hands: &'a [Hand],
    rounds: Vec<RoundView<'a>>,
    winners: Vec<usize>,
    game_id: Option<&'a str>,
    milliseconds_left: Option<u64>,
    #[serde(flatten)]
    own: Option<OwnView>,
}

#[derive(Serialize)]
struct SeatView<'a> {
    name: &'a str,
    bot: Option<Bot>,
    wins: u32,
    ready: bool,
}

#[derive(Serialize)]
struct RoundView<'a> {
    table: &'a [Pair],
    points: &'a [u8],
}

/// Only for a token's holder.
#[derive(Serialize)]
struct OwnView {
    host: bool,
    seat: Option<usize>,
    hand: Option<Hand>,
    laid: Option<Pair>,
    may_hint: bool,
}

impl<'a> View<'a> {
    pub fn new(room: &'a Room, key: Option<&Key>, now: u64) -> Self {
        let sitting = room.sitting.as_ref();
        let game = sitting.map(Sitting::game);
        let lobby = sitting.is_none_or(|sitting| {
            sitting.reseated
                || sitting.stopped
                || sitting.game().players() != room.chairs.len()
                || *sitting.game().rules() != room.rules
        });
        let seats = room.chairs.iter().enumerate().map(|(seat, chair)| SeatView {
            name: &chair.name,
            bot: chair.bot(),
            wins: chair.wins,
            ready: sitting.is_some_and(|sitting| sitting.has_laid(seat)),
        });
        let own = key.map(|key| {
            let seat = room.seat_of(key);
            let hand = seat
                .map(|seat| game.filter(|_| !lobby).map_or(room.rules.cards(), |game| game.hands()[seat]));
            OwnView {
                host: key == room.host(),
                seat,
                hand,
                laid: room.laid_by(key),
                may_hint: room.gives_hints(),
            }
        });
        let finished = sitting.filter(|sitting| sitting.is_over());
        Self {
            r#type: "view",
            rules: room.rules,
            timer: room.timer,
            hints: room.hints,
            seats: seats.collect(),
            lobby,
            game: sitting.map_or(0, |sitting| sitting.number),
            round: sitting.map_or(0, Sitting::round),
            finished: finished.is_some(),
            scores: game.map_or_else(|| vec![0; room.chairs.len()], |game| game.scores().to_vec()),
            hands: game.map_or(&[], |game| game.hands()),
            rounds: game
                .iter()
                .flat_map(|game| game.rounds())
                .map(|round| RoundView { table: &round.table, points: &round.points })
                .collect(),
            winners: game.map_or(Vec::new(), |game| game.winners()),
            game_id: finished.map(|sitting| sitting.id.as_str()),
            milliseconds_left: sitting
                .and_then(|sitting| sitting.deadline)
                .map(|deadline| deadline.saturating_sub(now)),
            own,
        }
    }
}
