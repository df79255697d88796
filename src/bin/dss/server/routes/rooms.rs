//! The routes of a room: who may do what. What then happens is `room`'s.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use dss::internal::default_name;
use dss::{Bot, Pair, Record, Rules, Seat};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use super::extract::{Address, Body, Language, Place, Visitor};
use crate::server::error::{Answer, Code, Refusal, refusal};
use crate::server::room::{Occupant, Room};
use crate::server::secret::{self, Key};
use crate::server::thinking::check_affordable;
use crate::server::view::View;
use crate::server::{App, now, rooms};

type Shared = State<Arc<App>>;
type Reply = Answer<Json<Value>>;

/// Tells a field that is `null` from one that is absent.
fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// The seat of a token, looked up at the moment of the change: seats move, and tokens are withdrawn.
fn seat_of(room: &Room, key: &Key) -> Answer<usize> {
    room.seat_of(key).ok_or_else(|| {
        if room.knows(key) {
            refusal!(Forbidden, "not-seated")
        } else {
            refusal!(Unauthorized, "token-unknown")
        }
    })
}

#[derive(Deserialize)]
pub struct Options {
    name: Option<String>,
    rules: Option<Value>,
    #[serde(default, deserialize_with = "present")]
    timer: Option<Option<u16>>,
    hints: Option<bool>,
}

impl Options {
    fn apply(&self, room: &mut Room) -> Answer<()> {
        if let Some(rules) = &self.rules {
            room.set_rules(Rules::from_json(rules)?)?;
            room.chairs
                .iter()
                .filter_map(|chair| chair.bot())
                .try_for_each(|bot| check_affordable(bot, &room.rules))?;
        }
        room.hints = self.hints.unwrap_or(room.hints);
        self.timer.filter(|&timer| timer != room.timer).map_or(Ok(()), |timer| room.set_timer(timer, now()))
    }
}

pub async fn open(State(app): Shared, Address(address): Address, Body(options): Body<Options>) -> Reply {
    let token = secret::unguessable();
    let mut room = Room::new(Key::of(&token));
    options.apply(&mut room)?;
    let seat = options.name.map(|name| room.sit(&name, Occupant::Person(Key::of(&token)))).transpose()?;
    let live = rooms::open(&app, room).await?;
    live.meet(address, None);
    Ok(Json(json!({ "room": live.code, "token": token, "seat": seat })))
}

pub async fn view(visitor: Visitor) -> Response {
    Json(View::new(&visitor.live.room(), visitor.key.as_ref(), now())).into_response()
}

pub async fn configure(State(app): Shared, visitor: Visitor, Body(options): Body<Options>) -> Reply {
    visitor.check_host()?;
    visitor.live.change(&app, move |room| options.apply(room)).await?;
    Ok(Json(json!({})))
}

#[derive(Deserialize)]
pub struct Sitter {
    name: Option<String>,
    #[serde(default, deserialize_with = "present")]
    bot: Option<Option<String>>,
}

fn bot_for(room: &Room, name: &str) -> Answer<Bot> {
    let bot = name.parse()?;
    check_affordable(bot, &room.rules).map(|()| bot)
}

pub async fn sit(
    State(app): Shared,
    Language(lang): Language,
    visitor: Visitor,
    Body(sitter): Body<Sitter>,
) -> Reply {
    if let Some(bot) = sitter.bot.flatten() {
        visitor.check_host()?;
        let seat = visitor.live.change(&app, move |room| {
            let bot = bot_for(room, &bot)?;
            let seats = room
                .chairs
                .iter()
                .map(|chair| chair.bot())
                .chain([Some(bot)])
                .map(|bot| bot.map_or(Seat::Human, Seat::Bot));
            let name = sitter
                .name
                .unwrap_or_else(|| default_name(&seats.collect::<Vec<_>>(), room.chairs.len()).text(lang));
            room.sit(&name, Occupant::Bot(bot))
        });
        return Ok(Json(json!({ "seat": seat.await? })));
    }
    let token = secret::unguessable();
    let key = Key::of(&token);
    let person = Occupant::Person(key.clone());
    let seat =
        visitor.live.change(&app, move |room| room.sit(&sitter.name.unwrap_or_default(), person)).await?;
    visitor.live.meet(visitor.address, Some(&key));
    Ok(Json(json!({ "seat": seat, "token": token })))
}

/// While the host is away, the other players may do what it takes to go on, and no more.
fn check_may_unfreeze(app: &App, visitor: &Visitor) -> Answer<()> {
    visitor.holder()?;
    if visitor.live.is_away(app, visitor.live.room().host()) { Ok(()) } else { visitor.check_host() }
}

pub async fn change_seat(
    State(app): Shared,
    visitor: Visitor,
    Place((_, seat)): Place<(String, usize)>,
    Body(sitter): Body<Sitter>,
) -> Reply {
    let (key, before) = (visitor.holder()?, visitor.live.room());
    let chair = before.chair(seat)?.clone();
    match (&sitter.name, &sitter.bot) {
        (None, Some(Some(_))) if chair.key().is_some_and(|key| visitor.live.is_away(&app, key)) => {
            check_may_unfreeze(&app, &visitor)?
        }
        _ => visitor.check_host()?,
    }
    let token = (sitter.bot == Some(None) && !chair.hosts).then(secret::unguessable);
    // The host's own seat goes back to the host's token.
    let person = Occupant::Person(token.as_deref().map_or(key, Key::of));
    let change = visitor.live.change(&app, move |room| {
        if room.chair(seat)?.occupant != chair.occupant {
            return Err(refusal!(Conflict, "seat-changed"));
        }
        sitter.name.map_or(Ok(()), |name| room.rename(seat, &name))?;
        match sitter.bot {
            Some(Some(bot)) => room.hand_over(seat, Occupant::Bot(bot_for(room, &bot)?)),
            Some(None) => room.hand_over(seat, person),
            None => Ok(()),
        }
    });
    change.await?;
    Ok(Json(json!({ "seat": seat, "token": token })))
}

pub async fn remove_seat(
    State(app): Shared,
    visitor: Visitor,
    Place((_, seat)): Place<(String, usize)>,
) -> Reply {
    let key = visitor.holder()?;
    let change = visitor.live.change(&app, move |room| {
        if key == *room.host() || room.seat_of(&key) == Some(seat) {
            room.remove(seat)
        } else {
            Err(refusal!(Forbidden, "host-only"))
        }
    });
    change.await.map(|()| Json(json!({})))
}

pub async fn start(State(app): Shared, visitor: Visitor, _: Body<Value>) -> Reply {
    check_may_unfreeze(&app, &visitor)?;
    let fixed_seed = app.settings.seed;
    let game = visitor.live.change(&app, move |room| {
        let games = room.table.as_ref().map_or(0, |table| table.number);
        room.start(
            secret::unguessable(),
            fixed_seed.map_or_else(secret::number, |seed| seed.wrapping_add(games.into())),
            now(),
        )
    });
    Ok(Json(json!({ "game": game.await? })))
}

#[derive(Deserialize)]
pub struct Move {
    game: u32,
    round: usize,
    cards: Value,
}

pub async fn lay(State(app): Shared, visitor: Visitor, body: Answer<Body<Move>>) -> Reply {
    let key = visitor.holder()?;
    let Body(Move { game, round, cards }) = body?;
    let pair = Pair::from_json(&cards).map_err(|cause| Refusal(Code::IllegalMove, cause.into_message()))?;
    // A resend may arrive after the next game has begun.
    let room = visitor.live.room();
    if room.table.as_ref().is_some_and(|table| (1..table.number).contains(&game)) {
        let record = Record::from_json(app.store.game_in_room(&visitor.live.code, game).await?)?;
        // Seats may have moved up since, but not down.
        let (seat, name) = seat_of(&room, &key).map(|seat| (seat, &room.chairs[seat].name))?;
        let seat_then = (seat..record.players().len())
            .find(|&then| record.players()[then].name() == name)
            .unwrap_or(seat);
        if record
            .game()
            .rounds()
            .get(round.wrapping_sub(1))
            .is_some_and(|revealed| revealed.table.get(seat_then) == Some(&pair))
        {
            return Ok(Json(json!({})));
        }
    }
    visitor.live.change(&app, move |room| room.lay(seat_of(room, &key)?, game, round, pair, now())).await?;
    Ok(Json(json!({})))
}

pub async fn record(
    State(app): Shared,
    visitor: Visitor,
    Place((_, game)): Place<(String, u32)>,
) -> Answer<Response> {
    let record = match visitor.live.room().table.as_ref().filter(|table| table.number == game) {
        Some(table) => table.record.to_json(),
        None => app.store.game_in_room(&visitor.live.code, game).await?,
    };
    Ok(super::analysis::record_file(record))
}

pub async fn hint(State(app): Shared, Language(lang): Language, visitor: Visitor) -> Reply {
    let room = visitor.live.room();
    let seat = seat_of(&room, &visitor.holder()?)?;
    if !room.gives_hints() {
        return Err(refusal!(Forbidden, "hints-off"));
    }
    let game = room.running().ok_or_else(|| refusal!(Conflict, "game-over"))?.game().clone();
    let hint = app
        .thinking
        .for_analysis(*game.rules(), move |bots| Ok(dss::internal::hint(bots, game.view(seat))?))
        .await?;
    let sentences: Vec<_> = hint.sentences().iter().map(|sentence| sentence.text(lang)).collect();
    Ok(Json(json!({ "cards": hint.cards, "sentences": sentences })))
}
