//! Who may take, change and leave a room's seats.

use axum::Json;
use axum::extract::State;
use dss::internal::default_name;
use dss::{Bot, Seat};
use serde::Deserialize;
use serde_json::json;

use super::body::{Body, present};
use super::extract::{Language, Place, Visitor};
use super::{Reply, Shared};
use crate::server::error::{Answer, refusal};
use crate::server::room::{Occupant, Room};
use crate::server::secret::{self, Key};
use crate::server::thinking::check_affordable;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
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
    visitor.live.visits.meet(visitor.address, Some(&key));
    Ok(Json(json!({ "seat": seat, "token": token })))
}

pub async fn change(
    State(app): Shared,
    visitor: Visitor,
    Place((_, seat)): Place<(String, usize)>,
    Body(sitter): Body<Sitter>,
) -> Reply {
    let (key, before) = (visitor.holder()?, visitor.live.room());
    let chair = before.chair(seat)?.clone();
    match (&sitter.name, &sitter.bot) {
        (None, Some(Some(_))) if chair.key().is_some_and(|key| visitor.live.is_away(&app, key)) => {
            visitor.check_may_unfreeze(&app)?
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

#[derive(Deserialize)]
pub struct Claim {
    token: String,
}

/// Uses up a link's token. The page picks the new one, so that it still has the seat if this answer is lost.
pub async fn claim(State(app): Shared, visitor: Visitor, Body(claim): Body<Claim>) -> Reply {
    let (old, new) = (visitor.holder()?, Key::of(&claim.token));
    visitor.live.change(&app, move |room| room.swap_key(&old, new)).await?;
    Ok(Json(json!({})))
}

pub async fn remove(State(app): Shared, visitor: Visitor, Place((_, seat)): Place<(String, usize)>) -> Reply {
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
