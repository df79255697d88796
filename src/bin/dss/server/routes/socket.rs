//! A room's events over a WebSocket: a view at each change, and who is away as a heartbeat.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use dss::Lang;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::time::timeout;

use super::extract::{Language, Visitor};
use crate::server::error::{Answer, Refusal, refusal};
use crate::server::limits::{Asker, MAX_MESSAGE};
use crate::server::secret::Key;
use crate::server::view::View;
use crate::server::visits::HEARTBEAT;
use crate::server::{App, now};

/// A socket that has answered no ping for this long is dead, however open it looks.
const SILENCE: Duration = Duration::from_secs(45);

/// For the first message to come, and for a slow reader to take one.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
struct Greeting {
    token: Option<String>,
}

pub async fn events(
    State(app): State<Arc<App>>,
    Language(lang): Language,
    visitor: Visitor,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Answer<Response> {
    let upgrade = upgrade.map_err(|_| refusal!(BadRequest, "socket-expected"))?;
    let place = app.guards.take_socket()?;
    // The default buffers, of 128 KiB each way, would be most of the server's memory.
    let upgrade = upgrade
        .read_buffer_size(1024)
        .write_buffer_size(0)
        .max_message_size(MAX_MESSAGE)
        .max_frame_size(MAX_MESSAGE);
    Ok(upgrade.on_upgrade(move |mut socket| async move {
        if let Err(refusal) = converse(&app, &visitor, &mut socket).await {
            part(&mut socket, refusal, lang).await;
        }
        drop(place);
    }))
}

/// Returns whether the reader took it in time.
async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(PATIENCE, socket.send(message)).await, Ok(Ok(())))
}

fn text(message: &impl Serialize) -> Message {
    Message::text(serde_json::to_string(message).expect("messages have only text keys"))
}

async fn part(socket: &mut WebSocket, Refusal(code, message): Refusal, lang: Lang) {
    if send(socket, text(&json!({ "type": "error", "error": code, "message": message.text(lang) }))).await {
        send(socket, Message::Close(Some(CloseFrame { code: close_code::POLICY, reason: "".into() }))).await;
    }
}

/// `None` when the other side has gone.
async fn receive(socket: &mut WebSocket) -> Answer<Option<Message>> {
    socket.recv().await.transpose().map_err(|_| refusal!(TooLarge, "request-too-large"))
}

/// The first message, or `None` when the other side has gone.
async fn greeting(socket: &mut WebSocket) -> Answer<Option<Greeting>> {
    loop {
        return match receive(socket).await? {
            None | Some(Message::Close(_)) => Ok(None),
            Some(Message::Ping(_) | Message::Pong(_)) => continue,
            Some(message) => serde_json::from_slice(&message.into_data())
                .map(Some)
                .map_err(|_| refusal!(BadRequest, "socket-greeting")),
        };
    }
}

async fn converse(app: &App, visitor: &Visitor, socket: &mut WebSocket) -> Answer<()> {
    let Some(greeting) =
        timeout(PATIENCE, greeting(socket)).await.map_err(|_| refusal!(BadRequest, "socket-greeting"))??
    else {
        return Ok(());
    };
    let (live, key) = (&visitor.live, greeting.token.as_deref().map(Key::of));
    let asker =
        key.clone().map_or_else(|| Asker::Stranger(live.code.clone(), visitor.address), Asker::Holder);
    let _attendance = live.visits.attend(key.clone())?;
    live.visits.meet(visitor.address, key.as_ref().filter(|key| live.room().knows(key)));

    // The channel keeps only the latest room, so a slow reader skips views and costs no memory.
    let mut changes = live.subscribe();
    changes.mark_changed();
    let mut heartbeat = tokio::time::interval_at((Instant::now() + HEARTBEAT).into(), HEARTBEAT);
    let (mut heard, mut listening) = (Instant::now(), true);
    while listening {
        listening = tokio::select! {
            _ = changes.changed() => {
                let room = changes.borrow_and_update().clone();
                if key.as_ref().is_some_and(|key| !room.knows(key)) {
                    return Err(refusal!(Unauthorized, "token-unknown"));
                }
                send(socket, text(&View::new(&room, key.as_ref(), now()))).await
            }
            _ = heartbeat.tick() => {
                let room = live.room();
                let away = (0..room.chairs.len()).filter(|&seat| room.chairs[seat].key().is_some_and(|key| live.is_away(app, key)));
                let presence = json!({ "type": "presence", "away": away.collect::<Vec<_>>(), "host_away": live.is_away(app, room.host()) });
                heard.elapsed() < SILENCE && send(socket, text(&presence)).await && send(socket, Message::Ping(Default::default())).await
            }
            message = receive(socket) => {
                heard = Instant::now();
                live.visits.meet(visitor.address, key.as_ref());
                match message? {
                    Some(Message::Pong(_)) => true,
                    Some(_) => app.guards.charge_asker(&asker).map(|()| true)?,
                    None => false,
                }
            }
        };
    }
    Ok(())
}
