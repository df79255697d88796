//! A request's body, taken whole before any route sees it.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use http_body_util::{BodyExt, Limited};
use tokio::time::timeout;

use crate::service::{Result, refusal};

/// For a body to arrive.
const PATIENCE: Duration = Duration::from_secs(10);

/// Without this, a route that refuses before it reads would leave the body on the connection. That closes it
/// unannounced, and loses the client's next request. After a refusal here, the connection is to be closed.
pub async fn take_whole(mut body: Body, limit: usize) -> Result<Bytes> {
    let too_large = || refusal!(TooLarge, "request-too-large", limit = limit / 1024);
    let refusal = if body.size_hint().lower() > limit as u64 {
        too_large()
    } else {
        match timeout(PATIENCE, Limited::new(&mut body, limit).collect()).await {
            Ok(Ok(whole)) => return Ok(whole.to_bytes()),
            Ok(Err(_)) => too_large(),
            Err(_) => refusal!(BadRequest, "request-too-slow"),
        }
    };
    // Closing on a client that is still sending could lose it the refusal.
    tokio::spawn(timeout(PATIENCE, async move { while let Some(Ok(_)) = body.frame().await {} }));
    Err(refusal)
}
