//! A request's body: taken whole before any route sees it, and then read as JSON.

use std::time::Duration;

use axum::body::{Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::header;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use http_body_util::{BodyExt, Limited};
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::TAKE_RECORDS;
use crate::server::limits::MAX_MESSAGE;
use crate::service::limits::MAX_RECORD;
use crate::service::{Answer, Refusal, refusal};

/// For a body to arrive.
const PATIENCE: Duration = Duration::from_secs(10);

/// Without this, a route that refuses before it reads would leave the body on the connection. That closes it
/// unannounced, and loses the client's next request.
pub async fn take_whole(request: Request, next: Next) -> Response {
    let (mut parts, mut body) = request.into_parts();
    let limit = if TAKE_RECORDS.contains(&parts.uri.path()) { MAX_RECORD } else { MAX_MESSAGE };
    let too_large = || refusal!(TooLarge, "request-too-large", limit = limit / 1024);
    let refusal = if body.size_hint().lower() > limit as u64 {
        too_large()
    } else {
        match timeout(PATIENCE, Limited::new(&mut body, limit).collect()).await {
            Ok(Ok(whole)) => {
                parts.extensions.insert(whole.to_bytes());
                return next.run(Request::from_parts(parts, body)).await;
            }
            Ok(Err(_)) => too_large(),
            Err(_) => refusal!(BadRequest, "request-too-slow"),
        }
    };
    // Closing on a client that is still sending could lose it the refusal.
    tokio::spawn(timeout(PATIENCE, async move { while let Some(Ok(_)) = body.frame().await {} }));
    ([(header::CONNECTION, "close")], refusal).into_response()
}

/// A JSON object, whatever the content type says. An empty body is `{}`.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Answer<Self> {
        let bytes: &Bytes = request.extensions().get().expect("`take_whole` comes first");
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii();
        let unreadable = |cause: &dyn std::fmt::Display| {
            refusal!(
                BadRequest,
                "request-unreadable",
                cause = cause.to_string().chars().take(200).collect::<String>()
            )
        };
        let object = serde_json::from_slice(if bytes.is_empty() { b"{}" } else { bytes });
        let object = serde_json::Value::Object(object.map_err(|cause| unreadable(&cause))?);
        serde_path_to_error::deserialize(object).map(Self).map_err(|cause| unreadable(&cause))
    }
}
