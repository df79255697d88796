//! A room's games: starting and stopping one, moves, hints and records.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use dss::{Pair, Record};
use serde::Deserialize;
use serde_json::{Value, json};

use super::body::Body;
use super::extract::{Language, Place, Visitor};
use super::{Reply, Shared};
use crate::server::error::{Answer, Code, Refusal, refusal};
use crate::server::now;
use crate::server::room::Room;
use crate::server::secret::{self, Key};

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

/// A game takes the room's settings, so any that are sent here would be lost.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

pub async fn start(State(app): Shared, visitor: Visitor, _: Body<Nothing>) -> Reply {
    visitor.check_may_unfreeze(&app)?;
    let fixed_seed = app.settings.seed;
    let game = visitor.live.change(&app, move |room| {
        let games = room.sitting.as_ref().map_or(0, |sitting| sitting.number);
        room.start(
            secret::unguessable(),
            fixed_seed.map_or_else(secret::number, |seed| seed.wrapping_add(games.into())),
            now(),
        )
    });
    Ok(Json(json!({ "game": game.await? })))
}

pub async fn stop(
    State(app): Shared,
    visitor: Visitor,
    Place((_, game)): Place<(String, u32)>,
    _: Body<Nothing>,
) -> Reply {
    visitor.check_host()?;
    visitor.live.change(&app, move |room| room.stop(game)).await?;
    Ok(Json(json!({})))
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
    if room.sitting.as_ref().is_some_and(|sitting| (1..sitting.number).contains(&game)) {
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
    let record = match visitor.live.room().sitting.as_ref().filter(|sitting| sitting.number == game) {
        Some(sitting) => sitting.record.to_json(),
        None => app.store.game_in_room(&visitor.live.code, game).await?,
    };
    Ok(record_file(record))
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

fn record_file(record: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], record).into_response()
}

pub async fn finished(State(app): Shared, Place(id): Place<String>) -> Answer<Response> {
    app.store.game_by_id(&id).await.map(record_file)
}
