//! Every route, and what all answers share. docs/api.md describes them.

mod body;
mod classes;
mod extract;
mod games;
mod pages;
mod questions;
mod rooms;
mod socket;
mod venue;

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, patch, post};
use axum::{Extension, Json, Router};

use super::App;
use super::table::Table;
use crate::service::questions::{
    AttemptQuestion, BalanceQuestion, GivenRecord, PositionQuestion, PuzzleQuestion, QrQuestion,
    RoundQuestion, RulesFileQuestion, RulesQuestion, SheetQuestion, WorksheetQuestion,
};
use crate::service::room::{Join, Return, RoomOptions, ShareDevice, SwapToken};
use crate::service::{Answer, Code, Refusal, refusal};
use extract::{Address, Language};
use questions::{ask, ask_lab, ask_workers};
use rooms::run;

type Shared = State<Arc<App>>;
type Reply<T> = Answer<Json<T>>;

/// The routes whose body may be as large as a record.
const TAKE_RECORDS: [&str; 3] = ["/api/reviews", "/page/replay", "/page/review"];

pub(super) fn router(app: Arc<App>) -> Router {
    let outside_rooms = Router::new()
        .route("/api/rooms", post(rooms::open))
        .route("/api/classes", post(classes::open))
        .route("/page/codes/{code}", get(classes::page_for_code))
        .route("/api/games/{id}", get(games::by_id))
        .route("/api/reviews", post(questions::review))
        .route("/page/text", get(questions::setup))
        .route("/page/rules", post(ask::<RulesQuestion>))
        .route("/page/rules-file", post(ask::<RulesFileQuestion>))
        .route("/page/sheet", post(ask::<SheetQuestion>))
        .route("/page/worksheet", post(ask::<WorksheetQuestion>))
        .route("/page/round", post(ask::<RoundQuestion>))
        .route("/page/replay", post(ask::<GivenRecord>))
        .route("/page/review", post(questions::told_review))
        .route("/page/puzzle", post(ask_workers::<PuzzleQuestion>))
        .route("/page/attempt", post(ask_workers::<AttemptQuestion>))
        .route("/page/balance", post(ask_lab::<BalanceQuestion>))
        .route("/page/position", post(ask_lab::<PositionQuestion>))
        .route("/page/qr", post(ask::<QrQuestion>))
        .route("/assets/{*path}", get(pages::asset))
        .merge(pages::router())
        .fallback(async || refusal!(NotFound, "no-such-route"))
        .layer(middleware::from_fn_with_state(app.clone(), charge_address));
    Router::new()
        .route("/healthz", get(async |State(app): Shared| app.store.check_health().await.map(|()| "ok\n")))
        .route("/api/rooms/{room}", get(rooms::view).patch(run::<RoomOptions>))
        .route("/api/rooms/{room}/seats", post(rooms::sit))
        .route("/api/rooms/{room}/seats/{seat}", patch(rooms::change_seat).delete(rooms::leave))
        .route("/api/rooms/{room}/games", post(rooms::start))
        .route("/api/rooms/{room}/games/{game}", get(games::in_room))
        .route("/api/rooms/{room}/games/{game}/stop", post(rooms::stop))
        .route("/api/rooms/{room}/moves", post(rooms::lay))
        .route("/api/rooms/{room}/answers", post(rooms::answer))
        .route("/api/rooms/{room}/hint", get(questions::hint))
        .route("/api/rooms/{room}/events", get(socket::events::<Table>))
        .route("/page/rooms/{room}/join", post(run::<Join>))
        .route("/page/rooms/{room}/claim", post(run::<SwapToken>))
        .route("/page/rooms/{room}/kept-seat", post(rooms::kept_seat))
        .route("/page/rooms/{room}/return", post(run::<Return>))
        .route("/page/rooms/{room}/take-over", post(rooms::take_over))
        .route("/page/rooms/{room}/device", post(run::<ShareDevice>))
        .route("/page/rooms/{room}/endings/{game}", get(games::ending))
        .merge(classes::router())
        .merge(outside_rooms)
        .method_not_allowed_fallback(async || refusal!(MethodNotAllowed, "wrong-method"))
        .layer(middleware::from_fn(body::take_whole))
        .layer(middleware::from_fn(finish))
        .with_state(app)
}

async fn charge_address(
    State(app): Shared,
    Address(address): Address,
    request: Request,
    next: Next,
) -> Answer<Response> {
    app.guards.charge_address(address)?;
    Ok(next.run(request).await)
}

/// [`finish`] writes the body, since only it knows the language.
impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        Extension(self).into_response()
    }
}

fn status(code: Code) -> StatusCode {
    match code {
        Code::BadRequest | Code::IllegalMove | Code::TooCostly => StatusCode::BAD_REQUEST,
        Code::Unauthorized => StatusCode::UNAUTHORIZED,
        Code::Forbidden => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        Code::Conflict => StatusCode::CONFLICT,
        Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::TooMany => StatusCode::TOO_MANY_REQUESTS,
        Code::StorageFailed => StatusCode::SERVICE_UNAVAILABLE,
    }
}

async fn finish(Language(lang): Language, request: Request, next: Next) -> Response {
    let mut response = next.run(request).await;
    if let Some(refusal) = response.extensions_mut().remove::<Refusal>() {
        let closing =
            response.headers().get(header::CONNECTION).map(|close| [(header::CONNECTION, close.clone())]);
        let challenge =
            (refusal.code == Code::Unauthorized).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        let wait = refusal.retry_after.map(|seconds| [(header::RETRY_AFTER, seconds)]);
        response =
            (status(refusal.code), closing, challenge, wait, Json(refusal.in_words(lang))).into_response();
    }
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
