//! The routes that fetch a game.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use super::extract::{Place, Visitor};
use super::{Reply, Shared};
use crate::game::Record;
use crate::service::Answer;
use crate::service::questions::Ending;

fn record_file(record: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], record).into_response()
}

pub async fn by_id(State(app): Shared, Place(id): Place<String>) -> Answer<Response> {
    Ok(record_file(app.store.game_by_id(&id).await?.record))
}

pub async fn in_room(
    State(app): Shared,
    visitor: Visitor,
    Place((_, game)): Place<(String, u32)>,
) -> Answer<Response> {
    let record = match visitor.live.room().sitting().filter(|sitting| sitting.number == game) {
        Some(sitting) => sitting.record.to_json(),
        None => app.store.game_in_room(&visitor.live.code, game).await?.record,
    };
    Ok(record_file(record))
}

pub async fn ending(
    State(app): Shared,
    visitor: Visitor,
    Place((_, game)): Place<(String, u32)>,
) -> Reply<Ending> {
    let (id, record) = match visitor.live.room().sitting() {
        Some(sitting) if sitting.number == game && sitting.is_over() => {
            (sitting.id.clone(), sitting.record.clone())
        }
        _ => {
            let stored = app.store.game_in_room(&visitor.live.code, game).await?;
            (stored.id, Record::from_json(stored.record)?)
        }
    };
    Ok(Json(Ending::new(id, record)))
}
