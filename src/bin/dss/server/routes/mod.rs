//! Every route, and what all answers share. docs/api.md describes them.

mod analysis;
mod body;
mod extract;
mod games;
mod pages;
mod rooms;
mod seats;
mod socket;

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, patch, post};
use axum::{Extension, Json, Router};
use serde_json::json;

use super::App;
use super::error::{Answer, Code, Refusal, refusal};
use extract::{Address, Language};

type Shared = State<Arc<App>>;
type Reply = Answer<Json<serde_json::Value>>;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub(super) fn router(app: Arc<App>) -> Router {
    let outside_rooms = Router::new()
        .route("/api/rooms", post(rooms::open))
        .route("/api/games/{id}", get(games::finished))
        .route("/api/reviews", post(analysis::review))
        .route("/page/text", get(pages::text))
        .route("/page/rules", post(analysis::rules))
        .route("/page/rules-file", post(analysis::rules_file))
        .route("/page/round", post(analysis::round))
        .route("/page/replay", post(analysis::replay))
        .route("/page/review", post(analysis::review_in_words))
        .route("/page/puzzles/{seed}/{number}", get(analysis::puzzle).post(analysis::answer))
        .route("/page/qr", post(pages::qr_code))
        .route("/assets/{*path}", get(pages::asset))
        .merge(pages::router())
        .fallback(async || refusal!(NotFound, "no-such-route"))
        .layer(middleware::from_fn_with_state(app.clone(), charge_address));
    Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/api/rooms/{room}", get(rooms::view).patch(rooms::configure))
        .route("/api/rooms/{room}/seats", post(seats::sit))
        .route("/api/rooms/{room}/seats/{seat}", patch(seats::change).delete(seats::remove))
        .route("/api/rooms/{room}/games", post(games::start))
        .route("/api/rooms/{room}/games/{game}", get(games::record))
        .route("/api/rooms/{room}/games/{game}/stop", post(games::stop))
        .route("/api/rooms/{room}/moves", post(games::lay))
        .route("/api/rooms/{room}/hint", get(games::hint))
        .route("/api/rooms/{room}/events", get(socket::events))
        .route("/page/rooms/{room}/claim", post(seats::claim))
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

async fn finish(Language(lang): Language, request: Request, next: Next) -> Response {
    let mut response = next.run(request).await;
    if let Some(Refusal(code, message)) = response.extensions_mut().remove() {
        let status = StatusCode::from_u16(code.status()).expect("a valid status");
        let closing =
            response.headers().get(header::CONNECTION).cloned().map(|close| [(header::CONNECTION, close)]);
        response =
            (status, closing, Json(json!({ "error": code, "message": message.text(lang) }))).into_response();
        match code {
            Code::Unauthorized => {
                response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))
            }
            Code::TooMany | Code::StorageFailed => {
                response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"))
            }
            _ => None,
        };
    }
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
