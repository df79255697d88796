//! A room's events over a WebSocket: a view at each change, and who is away as a heartbeat.

use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use super::extract::Visitor;
use crate::server::App;
use crate::server::limits::{Asker, MAX_MESSAGE};
use crate::server::visits::HEARTBEAT;
use crate::server::world::now;
use crate::service::{Answer, Refused, TokenHash, refusal};

/// A socket that has answered no ping for this long is dead, however open it looks.
const SILENCE: Duration = Duration::from_secs(45);

/// For the first message to come, and for a slow reader to take one.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
struct Greeting {
    token: Option<String>,
}

/// The last message.
#[derive(Serialize)]
#[serde(tag = "type", rename = "error")]
struct Parting {
    #[serde(flatten)]
    refused: Refused,
}

pub async fn events(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Answer<Response> {
    let upgrade = upgrade.map_err(|_| {
        // Behind a proxy, every page would otherwise log this every few seconds.
        static LOGGED: Once = Once::new();
        LOGGED.call_once(|| {
            tracing::warn!("a WebSocket came without its Upgrade header; a proxy must pass that on")
        });
        refusal!(BadRequest, "socket-expected")
    })?;
    let place = app.guards.take_socket()?;
    // The default buffers, of 128 KiB each way, would be most of the server's memory.
    let upgrade = upgrade
        .read_buffer_size(1024)
        .write_buffer_size(0)
        .max_message_size(MAX_MESSAGE)
        .max_frame_size(MAX_MESSAGE);
    Ok(upgrade.on_upgrade(move |mut socket| async move {
        if let Err(refusal) = converse(&app, &visitor, &mut socket).await {
            part(&mut socket, refusal.in_words(visitor.lang)).await;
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

async fn part(socket: &mut WebSocket, refused: Refused) {
    if send(socket, text(&Parting { refused })).await {
        send(socket, Message::Close(Some(CloseFrame { code: close_code::POLICY, reason: "".into() }))).await;
    }
}

/// `None` when the other side has gone.
async fn receive(socket: &mut WebSocket) -> Answer<Option<Message>> {
    socket
        .recv()
        .await
        .transpose()
        .map_err(|_| refusal!(TooLarge, "request-too-large", limit = MAX_MESSAGE / 1024))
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

async fn converse(app: &Arc<App>, visitor: &Visitor, socket: &mut WebSocket) -> Answer<()> {
    let Some(greeting) =
        timeout(PATIENCE, greeting(socket)).await.map_err(|_| refusal!(BadRequest, "socket-greeting"))??
    else {
        return Ok(());
    };
    let (live, holder) = (&visitor.live, greeting.token.as_deref().map(TokenHash::of));
    let asker =
        holder.clone().map_or_else(|| Asker::Stranger(live.code.clone(), visitor.address), Asker::Holder);
    let _attendance = live.visits.attend(holder.clone())?;
    live.visits.meet(visitor.address, holder.as_ref().filter(|holder| live.room().knows(holder)));
    live.welcome(app, holder.as_ref()).await?;

    // The channel keeps only the latest room, so a slow reader skips views and costs no memory.
    let mut changes = live.subscribe();
    changes.mark_changed();
    let mut heartbeat = tokio::time::interval_at((Instant::now() + HEARTBEAT).into(), HEARTBEAT);
    let (mut heard, mut listening) = (Instant::now(), true);
    while listening {
        listening = tokio::select! {
            _ = changes.changed() => {
                let room = changes.borrow_and_update().clone();
                if holder.as_ref().is_some_and(|holder| !room.knows(holder)) {
                    return Err(refusal!(Unauthorized, "token-unknown"));
                }
                send(socket, text(&room.view(holder.as_ref(), now()))).await
            }
            _ = heartbeat.tick() => {
                let presence = text(&live.room().presence(&live.world(app, visitor.lang)));
                let ping = Message::Ping(Default::default());
                heard.elapsed() < SILENCE && send(socket, presence).await && send(socket, ping).await
            }
            message = receive(socket) => {
                heard = Instant::now();
                live.visits.meet(visitor.address, holder.as_ref());
                live.welcome(app, holder.as_ref()).await?;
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
