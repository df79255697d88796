//! One room while the server runs: each change is committed, and only then shown.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::sync::{oneshot, watch};

use super::error::{Answer, refusal};
use super::room::Room;
use super::secret::Key;
use super::visits::Visits;
use super::{App, now};

pub struct Live {
    pub code: String,
    /// Only ever what is on the disk.
    state: watch::Sender<Arc<Room>>,
    /// Held from reading the state to publishing the next one. It is `false` once the room is deleted.
    open: tokio::sync::Mutex<bool>,
    waiting: Mutex<Vec<Change>>,
    /// Milliseconds since 1970.
    changed: AtomicU64,
    pub visits: Visits,
}

/// Applies itself to a room, and returns what will tell its caller how storing went.
type Change = Box<dyn FnOnce(&mut Room) -> Box<dyn FnOnce(Answer<()>) + Send> + Send>;

impl Live {
    pub fn new(code: String, room: Room, changed: u64) -> Arc<Self> {
        Arc::new(Self {
            code,
            state: watch::Sender::new(Arc::new(room)),
            open: true.into(),
            waiting: Mutex::default(),
            changed: changed.into(),
            visits: Visits::new(),
        })
    }

    pub fn room(&self) -> Arc<Room> {
        self.state.borrow().clone()
    }

    pub fn subscribe(&self) -> watch::Receiver<Arc<Room>> {
        self.state.subscribe()
    }

    /// Changes a copy of the room, commits it, and only then shows it.
    pub async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        app: &Arc<App>,
        change: impl FnOnce(&mut Room) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let (reply, answer) = oneshot::channel();
        self.waiting().push(Box::new(move |room| {
            // A refused change may have got halfway.
            let mut changed = room.clone();
            let result = change(&mut changed).inspect(|_| *room = changed);
            Box::new(move |stored| drop(reply.send(stored.and(result))))
        }));
        // A task of its own: a client that hangs up must not stop this between the commit and the showing.
        tokio::spawn(self.clone().commit_waiting(app.clone()));
        answer.await.unwrap_or_else(|_| Err(refusal!(StorageFailed, "storage-failed")))
    }

    /// Makes all the changes that have queued up as one. An earlier call may have taken them already.
    async fn commit_waiting(self: Arc<Self>, app: Arc<App>) {
        let open = self.open.lock().await;
        let waiting = std::mem::take(&mut *self.waiting());
        if waiting.is_empty() {
            return;
        }
        let before = self.room();
        let mut room = Room::clone(&before);
        let replies: Vec<_> = waiting.into_iter().map(|change| change(&mut room)).collect();
        let stored = match *open {
            false => Err(refusal!(NotFound, "no-such-room")),
            true if room == *before => Ok(()),
            true => app.store.save(&self.code, &room, now()).await.map(|()| {
                self.changed.store(now(), Ordering::Relaxed);
                self.visits.forget_unless(|key| room.knows(key));
                self.state.send_replace(Arc::new(room));
            }),
        };
        replies.into_iter().for_each(|reply| reply(stored.clone()));
    }

    /// Deletes the room if nobody is in it and it has not changed since `time`. Returns whether it did.
    pub async fn delete_if_idle_since(&self, app: &App, time: u64) -> bool {
        let mut open = self.open.lock().await;
        if self.idle_since().is_some_and(|changed| changed < time)
            && app.store.delete(&self.code).await.is_ok()
        {
            *open = false;
        }
        !*open
    }

    /// When it last changed, unless someone is in it.
    pub fn idle_since(&self) -> Option<u64> {
        self.visits.is_empty().then(|| self.changed.load(Ordering::Relaxed))
    }

    /// Whether a token's holder has not been heard from for a while.
    pub fn is_away(&self, app: &App, key: &Key) -> bool {
        self.visits.is_away(key, Duration::from_secs(app.settings.limits.away_after.into()))
    }

    fn waiting(&self) -> MutexGuard<'_, Vec<Change>> {
        self.waiting.lock().expect("nothing panics while holding it")
    }
}
