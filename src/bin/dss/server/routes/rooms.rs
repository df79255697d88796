//! Opening a room, looking at it, and its settings.

use axum::Json;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use dss::Rules;
use serde::Deserialize;
use serde_json::{Value, json};

use super::body::{Body, present};
use super::extract::{Address, Visitor};
use super::{Reply, Shared};
use crate::server::error::{Answer, refusal};
use crate::server::room::{Occupant, Room};
use crate::server::secret::{self, Key};
use crate::server::thinking::check_affordable;
use crate::server::view::View;
use crate::server::{now, rooms};

/// A misspelt setting would otherwise open a room with other rules than were meant.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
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
    live.visits.meet(address, None);
    Ok(Json(json!({ "room": live.code, "token": token, "seat": seat })))
}

pub async fn view(visitor: Visitor) -> Response {
    Json(View::new(&visitor.live.room(), visitor.key.as_ref(), now())).into_response()
}

pub async fn configure(State(app): Shared, visitor: Visitor, Body(options): Body<Options>) -> Reply {
    visitor.check_host()?;
    if options.name.is_some() {
        return Err(refusal!(BadRequest, "name-not-setting"));
    }
    visitor.live.change(&app, move |room| options.apply(room)).await?;
    Ok(Json(json!({})))
}
