//! The routes that ask and change nothing. `service` lists them.

use axum::response::Response;

use super::call::Call;
use super::response::json_text;
use super::router::Routes;
use crate::server::lane::Client;
use crate::server::limits::MAX_MESSAGE;
use crate::service::Result;
use crate::service::limits::MAX_RECORD;
use crate::service::questions::{Answering, ROUTES, Route};

pub fn add(routes: &mut Routes) {
    for &Route { method, path, takes_record, answering } in ROUTES {
        let max_body = if takes_record { MAX_RECORD } else { MAX_MESSAGE };
        routes.add_with_max_body(&format!("{method} /{path}"), max_body, move |call| ask(call, answering));
    }
}

async fn ask(call: Call, answering: Answering) -> Result<Response> {
    let reply = match answering {
        Answering::AtOnce(answer) => answer(&call.body, call.lang),
        Answering::ByJob(job) => {
            call.app.context.workers.answer(Client::Address(call.address), job(&call.body, call.lang)?).await
        }
    };
    reply.map(json_text)
}
