//! Every route. docs/api.md describes them.

mod body;
mod call;
mod classes;
mod games;
mod pages;
mod questions;
mod response;
mod rooms;
mod router;
mod socket;
mod venue;
mod visitor;

use std::sync::Arc;

use axum::response::{IntoResponse, Response};

use super::app::App;
use crate::service::Result;
use call::Call;
use router::Routes;

pub(super) fn all(app: &Arc<App>) -> axum::Router {
    let mut routes = Routes::new(app);
    routes.unlimited("GET /healthz", health);
    rooms::add(&mut routes);
    games::add(&mut routes);
    classes::add(&mut routes);
    questions::add(&mut routes);
    pages::add(&mut routes);
    routes.finish(pages::elsewhere)
}

async fn health(call: Call) -> Result<Response> {
    call.app.context.store.check_health().await.map(|()| "ok\n".into_response())
}
