//! One room while the server runs: each change is committed, and only then shown.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::{oneshot, watch};

use super::App;
use super::visits::Visits;
use super::world::{RealWorld, now};
use crate::service::room::{Command, HostReturns, Room};
use crate::service::{Answer, TokenHash, refusal};
use crate::text::Lang;

pub struct Live {
    pub code: String,
    /// Only ever what is on the disk.
    state: watch::Sender<Arc<Room>>,
    /// Held from reading the state to publishing the next one. It is `false` once the room is deleted.
    open: tokio::sync::Mutex<bool>,
    waiting: Mutex<Vec<Waiting>>,
    /// When a person last changed it, in milliseconds since 1970.
    changed: AtomicU64,
    pub visits: Visits,
}

/// Who sends a command.
#[derive(Clone)]
pub enum Sender {
    Person {
        holder: Option<TokenHash>,
        lang: Lang,
    },
    /// Bots, the timer and a restart. What they do keeps no room from growing old.
    Server,
}

/// Tells a command's sender how storing went.
type Notify = Box<dyn FnOnce(Answer<()>) + Send>;

/// A command that has yet to run.
struct Waiting {
    by_person: bool,
    run: Box<dyn FnOnce(&mut Room) -> Notify + Send>,
}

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

    pub fn world<'a>(&'a self, app: &'a App, lang: Lang) -> RealWorld<'a> {
        RealWorld { config: &app.config, visits: &self.visits, lang }
    }

    /// Runs a command on a copy of the room, commits that, and only then shows it.
    pub async fn run<C>(self: &Arc<Self>, app: &Arc<App>, sender: Sender, command: C) -> Answer<C::Reply>
    where
        C: Command<Reply: Send> + Send + 'static,
    {
        let (by_person, holder, lang) = match sender {
            Sender::Person { holder, lang } => (true, holder, lang),
            Sender::Server => (false, None, Lang::default()),
        };
        let (reply, answer) = oneshot::channel();
        let (live, shared) = (self.clone(), app.clone());
        let run = move |room: &mut Room| -> Notify {
            let mut changed = room.clone();
            let result = command.run(&mut changed, holder.as_ref(), &live.world(&shared, lang));
            if result.is_ok() {
                *room = changed;
            }
            Box::new(move |stored| drop(reply.send(stored.and(result))))
        };
        self.waiting().push(Waiting { by_person, run: Box::new(run) });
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
        let by_person = waiting.iter().any(|waiting| waiting.by_person);
        let changed = if by_person { now() } else { self.changed.load(Ordering::Relaxed) };
        let before = self.room();
        let mut room = Room::clone(&before);
        let notifications: Vec<Notify> =
            waiting.into_iter().map(|waiting| (waiting.run)(&mut room)).collect();
        let stored = match *open {
            false => Err(refusal!(NotFound, "no-such-room")),
            true if room == *before => Ok(()),
            true => app.store.save(&self.code, &room, changed).await.map(|()| self.publish(room, changed)),
        };
        for notify in notifications {
            notify(stored.clone());
        }
    }

    fn publish(&self, room: Room, changed: u64) {
        self.changed.store(changed, Ordering::Relaxed);
        self.visits.forget_unless(|holder| room.knows(holder));
        self.state.send_replace(Arc::new(room));
    }

    /// Gives the room back if this is its host, and a deputy has been running it.
    pub async fn welcome(self: &Arc<Self>, app: &Arc<App>, holder: Option<&TokenHash>) -> Answer<()> {
        if holder.is_some_and(|holder| self.room().is_returning_host(holder)) {
            self.run(app, Sender::Person { holder: holder.cloned(), lang: Lang::default() }, HostReturns)
                .await?;
        }
        Ok(())
    }

    /// Deletes the room if nobody is in it and it has not changed since `time`. Returns whether it did.
    pub async fn delete_if_idle_since(&self, app: &App, time: u64) -> bool {
        let mut open = self.open.lock().await;
        let is_idle = self.idle_since().is_some_and(|changed| changed < time);
        if is_idle && app.store.delete(&self.code).await.is_ok() {
            *open = false;
        }
        !*open
    }

    /// When it last changed, unless someone is in it.
    pub fn idle_since(&self) -> Option<u64> {
        self.visits.is_empty().then(|| self.changed.load(Ordering::Relaxed))
    }

    fn waiting(&self) -> MutexGuard<'_, Vec<Waiting>> {
        self.waiting.lock().expect("nothing panics while holding it")
    }
}
