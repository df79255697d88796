//! The routes that open, show and change a room.

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::body::Body;
use super::extract::{Address, Language, Place, Visitor};
use super::venue::Venue;
use super::{Reply, Shared};
use crate::server::registry;
use crate::server::table::Table;
use crate::server::visits::Visits;
use crate::server::world::{RealWorld, now};
use crate::service::class::{CountAnswer, TableCommand};
use crate::service::room::{
    ChangeSeat, Done, Judged, KeptSeat, KeptSeatQuestion, Lay, Leave, Opened, Room, RoomOptions, RoomView,
    SeatChanged, Seated, Sit, Start, Started, Stop, TakeOver, WorkOut,
};
use crate::service::{Answer, TokenHash};

/// The body of a route that takes no field. Settings that were sent to start a game would be lost.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

pub async fn open(
    State(app): Shared,
    Language(lang): Language,
    Address(address): Address,
    Body(options): Body<RoomOptions>,
) -> Reply<Opened> {
    let (room, opened) =
        Room::open(options, &RealWorld { config: &app.config, visits: &Visits::new(), lang })?;
    let live = registry::open(app, room).await?;
    live.visits.meet(address, None);
    Ok(Json(Opened { room: live.code.clone(), ..opened }))
}

pub async fn view(visitor: Visitor) -> Json<RoomView> {
    Json(visitor.venue.room().view(visitor.holder.as_ref(), now()))
}

/// For a command that is all in the body.
pub async fn run<C>(State(app): Shared, visitor: Visitor, Body(command): Body<C>) -> Reply<C::Reply>
where
    C: TableCommand<Reply: Send> + DeserializeOwned + Send + 'static,
{
    visitor.run(&app, command).await
}

pub async fn sit(State(app): Shared, visitor: Visitor, Body(sit): Body<Sit>) -> Reply<Seated> {
    let seated = visitor.run(&app, sit).await?;
    visitor.venue.visits().meet(visitor.address, seated.token.as_deref().map(TokenHash::of).as_ref());
    Ok(seated)
}

pub async fn change_seat(
    State(app): Shared,
    visitor: Visitor,
    Place((_, seat)): Place<(String, usize)>,
    Body(to): Body<Sit>,
) -> Reply<SeatChanged> {
    visitor.run(&app, ChangeSeat { seat, to }).await
}

pub async fn leave(
    State(app): Shared,
    visitor: Visitor,
    Place((_, seat)): Place<(String, usize)>,
) -> Reply<Done> {
    visitor.run(&app, Leave { seat }).await
}

pub async fn kept_seat(visitor: Visitor, Body(question): Body<KeptSeatQuestion>) -> Json<KeptSeat> {
    Json(question.answer(&visitor.venue.room()))
}

pub async fn take_over(State(app): Shared, visitor: Visitor) -> Reply<Done> {
    visitor.run(&app, TakeOver).await
}

pub async fn start(State(app): Shared, visitor: Visitor, _: Body<Nothing>) -> Reply<Started> {
    visitor.run(&app, Start).await
}

pub async fn stop(
    State(app): Shared,
    visitor: Visitor,
    Place((_, game)): Place<(String, u32)>,
    _: Body<Nothing>,
) -> Reply<Done> {
    visitor.run(&app, Stop { game }).await
}

pub async fn lay(State(app): Shared, visitor: Visitor, body: Answer<Body<Lay>>) -> Reply<Done> {
    let room = visitor.venue.room();
    // A missing token is named before a bad body.
    room.member(visitor.holder.as_ref())?;
    let Body(lay) = body?;
    if room.has_gone_on_from(lay.game) {
        let earlier = visitor.venue.stored_game(&app, lay.game, visitor.lang).await?;
        return lay.check_repeats(&room, visitor.holder.as_ref(), &earlier.record).map(Json);
    }
    visitor.run(&app, lay).await
}

pub async fn answer(State(app): Shared, visitor: Visitor, body: Answer<Body<WorkOut>>) -> Reply<Judged> {
    let room = visitor.venue.room();
    room.member(visitor.holder.as_ref())?;
    let Body(answer) = body?;
    let mut earlier = None;
    if room.has_gone_on_from(answer.game) {
        earlier = Some(visitor.venue.stored_game(&app, answer.game, visitor.lang).await?.record);
    }
    let judged = answer.judge(&room, visitor.holder.as_ref(), earlier.as_ref(), visitor.lang)?;
    if let Table::InClass { class, number } = &visitor.venue {
        class.run(&app, visitor.sender(), CountAnswer::new(*number, answer, &judged)).await?;
    }
    Ok(Json(judged))
}
