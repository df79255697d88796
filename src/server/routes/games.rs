//! The routes that fetch a game.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use super::extract::{Language, Place, Visitor};
use super::{Reply, Shared};
use crate::game::Record;
use crate::service::questions::Ending;
use crate::service::{Answer, Code, refusal};

fn record_file(record: &Record) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], record.to_json()).into_response()
}

pub async fn by_id(
    State(app): Shared,
    Language(lang): Language,
    Place(id): Place<String>,
) -> Answer<Response> {
    match app.store.game_by_id(&id).await {
        Err(refusal) if refusal.code == Code::NotFound => {
            let (class, game) = app.store.class_game_by_id(&id).await?;
            let class = app.classes.get(&class).ok_or_else(|| refusal!(NotFound, "no-such-game"))?;
            Ok(record_file(&class.state().record_of(&game, lang)?))
        }
        in_room => Ok(record_file(&in_room?.record)),
    }
}

pub async fn in_room(
    State(app): Shared,
    visitor: Visitor,
    Place((_, game)): Place<(String, u32)>,
) -> Answer<Response> {
    match visitor.venue.room().sitting().filter(|sitting| sitting.number == game) {
        Some(sitting) => Ok(record_file(&sitting.record)),
        None => Ok(record_file(&visitor.venue.stored_game(&app, game, visitor.lang).await?.record)),
    }
}

pub async fn ending(
    State(app): Shared,
    visitor: Visitor,
    Place((_, game)): Place<(String, u32)>,
) -> Reply<Ending> {
    let (id, record) = match visitor.venue.room().sitting() {
        Some(sitting) if sitting.number == game && sitting.is_over() => {
            (sitting.id.clone(), sitting.record.clone())
        }
        _ => {
            let stored = visitor.venue.stored_game(&app, game, visitor.lang).await?;
            (stored.id, stored.record)
        }
    };
    Ok(Json(Ending::new(id, record)))
}
