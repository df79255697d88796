//! The routes of a class.

use std::sync::Arc;

use axum::extract::{RawQuery, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::de::DeserializeOwned;

use super::body::Body;
use super::extract::{Address, ClassVisitor, Language, Place};
use super::venue::Venue;
use super::{Reply, Shared, socket};
use crate::server::live::Live;
use crate::server::table::Table;
use crate::server::visits::Visits;
use crate::server::world::RealWorld;
use crate::server::{App, registry};
use crate::service::class::{
    ClaimPlace, Class, ClassOpened, ClassView, CountPuzzle, Door, Enrol, JoinClass, MovePupil, NewLink,
    Remove, Rename, StandIn, StartGames, StartTable, StopTables, TakeSeatBack,
};
use crate::service::questions::{AttemptQuestion, Marked};
use crate::service::room::{Command, Done, RoomOptions};
use crate::service::{Answer, refusal};

pub fn router() -> Router<Arc<App>> {
    let for_pages = Router::new()
        .route("/events", get(socket::events::<Arc<Live<Class>>>))
        .route("/join", post(run::<JoinClass>))
        .route("/claim", post(run::<ClaimPlace>))
        .route("/return", post(run::<TakeSeatBack>))
        .route("/attempt", post(attempt))
        .route("/settings", post(run::<RoomOptions>))
        .route("/door", post(run::<Door>))
        .route("/start-table", post(run::<StartTable>))
        .route("/stop", post(run::<StopTables>))
        .route("/move", post(run::<MovePupil>))
        .route("/rename", post(run::<Rename>))
        .route("/remove", post(run::<Remove>))
        .route("/stand-in", post(run::<StandIn>))
        .route("/new-link", post(run::<NewLink>));
    Router::new()
        .route("/api/classes/{class}", get(view).delete(delete))
        .route("/api/classes/{class}/pupils", post(run::<Enrol>))
        .route("/api/classes/{class}/games", post(run::<StartGames>))
        .route("/api/classes/{class}/results", get(results))
        .nest("/page/classes/{class}", for_pages)
}

pub async fn open(
    State(app): Shared,
    Language(lang): Language,
    Address(address): Address,
    Body(options): Body<RoomOptions>,
) -> Reply<ClassOpened> {
    let (class, opened) =
        Class::open(options, &RealWorld { config: &app.config, visits: &Visits::new(), lang })?;
    let live = registry::open(app, class).await?;
    live.visits.meet(address, None);
    Ok(Json(ClassOpened { class: live.code.clone(), ..opened }))
}

/// The page for a code that someone has typed. Asking for a room and then for a class would count as a wrong guess.
pub async fn page_for_code(
    State(app): Shared,
    Address(address): Address,
    Place(code): Place<String>,
) -> Reply<String> {
    let (page, has_met) = match (app.classes.get(&code), Table::find(&app, &code)) {
        (Some(class), _) => ("c", class.visits.has_met(address)),
        (None, Some(table)) => ("r", table.visits().has_met(address)),
        (None, None) => {
            app.guards.charge_wrong_guess(address)?;
            return Err(Table::missing());
        }
    };
    if !has_met {
        app.guards.check_not_guessing(address)?;
    }
    Ok(Json(format!("{page}/{code}")))
}

async fn view(State(app): Shared, visitor: ClassVisitor) -> Reply<ClassView> {
    visitor.venue.state().view(&visitor.venue.code, visitor.holder.as_ref(), &visitor.world(&app)).map(Json)
}

/// For a command that is all in the body.
async fn run<C>(State(app): Shared, visitor: ClassVisitor, Body(command): Body<C>) -> Reply<C::Reply>
where
    C: Command<Class, Reply: Send> + DeserializeOwned + Send + 'static,
{
    visitor.venue.run(&app, visitor.sender(), command).await.map(Json)
}

async fn attempt(
    State(app): Shared,
    visitor: ClassVisitor,
    Body(question): Body<AttemptQuestion>,
) -> Reply<Marked> {
    let count = CountPuzzle::of(&question);
    let marked = app.workers.answer(question, visitor.lang).await?;
    visitor.venue.run(&app, visitor.sender(), count(&marked)).await?;
    Ok(Json(marked))
}

async fn results(visitor: ClassVisitor, RawQuery(query): RawQuery) -> Answer<Response> {
    let results = visitor.venue.state().results(visitor.holder.as_ref())?;
    match query.unwrap_or_default().split('&').find_map(|part| part.strip_prefix("format=")) {
        None | Some("json") => Ok(Json(results).into_response()),
        Some("csv") => {
            Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], results.csv()).into_response())
        }
        Some(_) => Err(refusal!(BadRequest, "results-format")),
    }
}

async fn delete(State(app): Shared, visitor: ClassVisitor) -> Reply<Done> {
    visitor.venue.state().check_teacher(visitor.holder.as_ref())?;
    registry::delete(app, visitor.venue).await.map(|()| Json(Done {}))
}
