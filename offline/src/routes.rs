//! The server's routes, as far as one device can answer them.

use dss::service::pages::STYLES;
use dss::service::questions::{Answering, ROUTES};
use dss::service::{Result, json};

use crate::request::{Request, needs_server, run_job};
use crate::rooms::{self, StoredRoom};

/// The JSON of `ok`; of `answer`, which is what the server would send; and of `stored`, which is the room to store if
/// it is new or has changed.
pub fn reply(request: &Request) -> String {
    let (ok, answer, room) = match route(request) {
        Ok((answer, room)) => (true, answer, room),
        Err(refusal) => (false, json::write(&refusal.in_words(request.lang())), None),
    };
    let stored = room.as_ref().map(json::write).filter(|stored| request.stored.as_ref() != Some(stored));
    format!(r#"{{"ok":{ok},"answer":{answer},"stored":{}}}"#, json::write(&stored))
}

fn route(request: &Request) -> Result<(String, Option<StoredRoom>)> {
    let (answer, room) = match request.path.split('/').collect::<Vec<_>>()[..] {
        ["api", "rooms"] => rooms::open(request)?,
        [_, "rooms", _, ref below @ ..] => {
            let stored = request.stored.as_deref().and_then(|stored| serde_json::from_str(stored).ok());
            let mut room: StoredRoom = stored.ok_or_else(needs_server)?;
            (room.route(request, below)?, room)
        }
        // What build.js asks.
        ["build", "styles"] => return Ok((json::write(&STYLES), None)),
        ["build", "slow-paths"] => return Ok((json::write(&slow_paths()), None)),
        _ => return Ok((question(request)?, None)),
    };
    Ok((answer, Some(room)))
}

fn slow_paths() -> Vec<&'static str> {
    ROUTES
        .iter()
        .filter(|route| matches!(route.answering, Answering::ByJob(_)))
        .map(|route| route.path)
        .collect()
}

fn question(request: &Request) -> Result<String> {
    let route = ROUTES.iter().find(|route| route.path == request.path).ok_or_else(needs_server)?;
    match route.answering {
        Answering::AtOnce(answer) => answer(request.body.as_bytes(), request.lang()),
        Answering::ByJob(job) => run_job(&job(request.body.as_bytes(), request.lang())?),
    }
}
