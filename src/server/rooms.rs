//! The rooms by code: opening them, bringing them back after a restart, and letting old ones go.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::task::{AbortHandle, JoinSet};

use super::App;
use super::database::StoredRoom;
use super::driver::drive;
use super::live::{Live, Sender};
use super::world::{now, random};
use crate::service::room::{RestartTurn, Room};
use crate::service::{Answer, refusal, room_code};

/// On a full server, a room that has been idle this many milliseconds makes way for a new one.
const DAY: u64 = 24 * 3_600_000;

/// Each with the task that drives it. `None` holds the place of a room that is not on the disk yet.
type ByCode = HashMap<String, Option<(Arc<Live>, AbortHandle)>>;

#[derive(Default)]
pub struct Rooms(Mutex<ByCode>);

impl Rooms {
    fn by_code(&self) -> MutexGuard<'_, ByCode> {
        self.0.lock().expect("nothing panics while holding it")
    }

    pub fn get(&self, code: &str) -> Option<Arc<Live>> {
        Some(self.by_code().get(&code.to_ascii_uppercase())?.as_ref()?.0.clone())
    }

    fn all(&self) -> Vec<Arc<Live>> {
        self.by_code().values().flatten().map(|(live, _)| live.clone()).collect()
    }

    /// Holds a place under a new code, if there are fewer than `limit` rooms.
    fn reserve(&self, limit: usize) -> Option<String> {
        let mut by_code = self.by_code();
        while by_code.len() < limit {
            if let Entry::Vacant(place) = by_code.entry(room_code(random)) {
                return Some(place.insert_entry(None).key().clone());
            }
        }
        None
    }
}

fn admit(app: &Arc<App>, live: &Arc<Live>) {
    let driver = tokio::spawn(drive(live.clone(), app.clone())).abort_handle();
    app.rooms.by_code().insert(live.code.clone(), Some((live.clone(), driver)));
}

async fn let_go_if_idle_since(app: &App, live: &Live, time: u64) {
    if live.delete_if_idle_since(app, time).await
        && let Some(Some((_, driver))) = app.rooms.by_code().remove(&live.code)
    {
        driver.abort();
    }
}

pub async fn open(app: &Arc<App>, room: Room) -> Answer<Arc<Live>> {
    let app = app.clone();
    // A task of its own, so that a client that hangs up leaves no place held.
    let task = tokio::spawn(async move {
        let limit = app.config.max_rooms.get();
        if app.rooms.by_code().len() >= limit as usize
            && let Some(stalest) =
                app.rooms.all().into_iter().min_by_key(|live| live.idle_since().unwrap_or(u64::MAX))
        {
            let_go_if_idle_since(&app, &stalest, now().saturating_sub(DAY)).await;
        }
        let code = app
            .rooms
            .reserve(limit as usize)
            .ok_or_else(|| refusal!(TooMany, "too-many-rooms", limit = limit))?;
        app.store.save(&code, &room, now()).await.inspect_err(|_| drop(app.rooms.by_code().remove(&code)))?;
        let live = Live::new(code, room, now());
        admit(&app, &live);
        Ok(live)
    });
    task.await.unwrap_or_else(|_| Err(refusal!(StorageFailed, "storage-failed")))
}

pub async fn restore(app: &Arc<App>, rooms: Vec<StoredRoom>) {
    let mut restoring = JoinSet::new();
    for StoredRoom { code, room, changed } in rooms {
        let (app, live) = (app.clone(), Live::new(code, room, changed));
        restoring.spawn(async move {
            // Nobody could move while the server was down, so the turn starts afresh.
            let _ = live.run(&app, Sender::Server, RestartTurn).await;
            admit(&app, &live);
        });
    }
    restoring.join_all().await;
}

/// Never returns.
pub async fn tidy(app: &App) {
    loop {
        let kept_since = now().saturating_sub(app.config.keep_rooms.as_millis() as u64);
        for live in app.rooms.all() {
            let_go_if_idle_since(app, &live, kept_since).await;
        }
        app.guards.tidy();
        tokio::time::sleep(Duration::from_secs(60)).await;
    }
}
