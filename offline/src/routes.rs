//! The server's routes, as far as one device can answer them.

use dss::service::Answer;
use dss::service::pages::{STYLES, Setup};
use dss::service::questions::{
    AttemptQuestion, BalanceQuestion, GivenRecord, PositionQuestion, PuzzleQuestion, QrQuestion,
    RoundQuestion, RulesFileQuestion, RulesQuestion, SheetQuestion, ToldReviewQuestion, WorksheetQuestion,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::request::{Request, needs_server};
use crate::rooms::{self, StoredRoom};

#[derive(Serialize)]
pub struct Reply {
    ok: bool,
    /// What the server would send.
    answer: Value,
    /// The room to store, if it is new or has changed.
    stored: Option<String>,
}

pub fn reply(request: &Request) -> Reply {
    match route(request) {
        Ok((answer, room)) => {
            let stored = room.map(|room| json!(room).to_string());
            Reply {
                ok: true,
                answer,
                stored: stored.filter(|stored| request.stored.as_ref() != Some(stored)),
            }
        }
        Err(refusal) => Reply { ok: false, answer: json!(refusal.in_words(request.lang())), stored: None },
    }
}

fn route(request: &Request) -> Answer<(Value, Option<StoredRoom>)> {
    let (answer, room) = match request.path.split('/').collect::<Vec<_>>()[..] {
        ["api", "rooms"] => rooms::open(request)?,
        [_, "rooms", _, ref below @ ..] => {
            let stored = request.stored.as_deref().and_then(|stored| serde_json::from_str(stored).ok());
            let mut room: StoredRoom = stored.ok_or_else(needs_server)?;
            (room.route(request, below)?, room)
        }
        _ => return Ok((question(request)?, None)),
    };
    Ok((answer, Some(room)))
}

fn question(request: &Request) -> Answer<Value> {
    match request.path.as_str() {
        "page/text" => Ok(json!(Setup::new(request.lang()))),
        "page/styles" => Ok(json!(STYLES)),
        "page/rules" => request.ask::<RulesQuestion>(),
        "page/rules-file" => request.ask::<RulesFileQuestion>(),
        "page/sheet" => request.ask::<SheetQuestion>(),
        "page/worksheet" => request.ask::<WorksheetQuestion>(),
        "page/round" => request.ask::<RoundQuestion>(),
        "page/replay" => request.ask::<GivenRecord>(),
        "page/qr" => request.ask::<QrQuestion>(),
        "page/review" => request.ask_solver(ToldReviewQuestion(request.body::<GivenRecord>()?.read()?)),
        "page/puzzle" => request.ask_solver(request.body::<PuzzleQuestion>()?),
        "page/attempt" => request.ask_solver(request.body::<AttemptQuestion>()?),
        "page/balance" => request.ask_lab::<BalanceQuestion>(),
        "page/position" => request.ask_lab::<PositionQuestion>(),
        _ => Err(needs_server()),
    }
}
