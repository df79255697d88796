//! One room or class while the server runs: each change is committed, and only then shown.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::{oneshot, watch};

use super::App;
use super::hosted::Hosted;
use super::visits::Visits;
use super::world::{RealWorld, now};
use crate::service::room::Command;
use crate::service::{Answer, TokenHash, refusal};
use crate::text::Lang;

pub struct Live<T> {
    pub code: String,
    /// Only ever what is on the disk.
    state: Mutex<Arc<T>>,
    /// It keeps no queue, so a slow reader skips states and costs no memory.
    changes: watch::Sender<()>,
    /// Held from reading the state to publishing the next one.
    changing: tokio::sync::Mutex<()>,
    deleted: AtomicBool,
    waiting: Mutex<Vec<Waiting<T>>>,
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
struct Waiting<T> {
    by_person: bool,
    run: Box<dyn FnOnce(&mut T) -> Notify + Send>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics while holding it")
}

impl<T: Hosted> Live<T> {
    pub fn new(code: String, state: T, changed: u64) -> Arc<Self> {
        Arc::new(Self {
            code,
            state: Arc::new(state).into(),
            changes: watch::Sender::new(()),
            changing: ().into(),
            deleted: false.into(),
            waiting: Mutex::default(),
            changed: changed.into(),
            visits: Visits::new(),
        })
    }

    pub fn state(&self) -> Arc<T> {
        locked(&self.state).clone()
    }

    pub fn subscribe(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    pub fn check_exists(&self) -> Answer<()> {
        if self.deleted.load(Ordering::Relaxed) { Err(T::missing()) } else { Ok(()) }
    }

    /// Runs a command on a copy of the state, commits that, and only then shows it.
    pub async fn run<C>(self: &Arc<Self>, app: &Arc<App>, sender: Sender, command: C) -> Answer<C::Reply>
    where
        C: Command<T, Reply: Send> + Send + 'static,
    {
        let (by_person, holder, lang) = match sender {
            Sender::Person { holder, lang } => (true, holder, lang),
            Sender::Server => (false, None, Lang::default()),
        };
        let (reply, answer) = oneshot::channel();
        let (live, shared) = (self.clone(), app.clone());
        let run = move |state: &mut T| -> Notify {
            let mut changed = state.clone();
            let world = RealWorld { config: &shared.config, visits: &live.visits, lang };
            let result = command.run(&mut changed, holder.as_ref(), &world);
            if result.is_ok() {
                *state = changed;
            }
            Box::new(move |stored| drop(reply.send(stored.and(result))))
        };
        locked(&self.waiting).push(Waiting { by_person, run: Box::new(run) });
        // A task of its own: a client that hangs up must not stop this between the commit and the showing.
        tokio::spawn(self.clone().commit_waiting(app.clone()));
        answer.await.unwrap_or_else(|_| Err(refusal!(StorageFailed, "storage-failed")))
    }

    /// Makes all the changes that have queued up as one. An earlier call may have taken them already.
    async fn commit_waiting(self: Arc<Self>, app: Arc<App>) {
        let _changing = self.changing.lock().await;
        let waiting = std::mem::take(&mut *locked(&self.waiting));
        if waiting.is_empty() {
            return;
        }
        let by_person = waiting.iter().any(|waiting| waiting.by_person);
        let changed = if by_person { now() } else { self.changed.load(Ordering::Relaxed) };
        let before = self.state();
        let mut state = T::clone(&before);
        let notifications: Vec<Notify> =
            waiting.into_iter().map(|waiting| (waiting.run)(&mut state)).collect();
        let stored = match self.check_exists() {
            Ok(()) if state != *before => {
                let saved = app.store.write(state.saving(&self.code, changed)).await;
                saved.map(|()| self.publish(state, changed))
            }
            unchanged_or_gone => unchanged_or_gone,
        };
        for notify in notifications {
            notify(stored.clone());
        }
    }

    fn publish(&self, state: T, changed: u64) {
        self.changed.store(changed, Ordering::Relaxed);
        self.visits.forget_unless(|holder| state.knows(holder));
        *locked(&self.state) = Arc::new(state);
        self.changes.send_replace(());
    }

    /// Deletes it if the test still passes once no change is under way. Returns whether it did.
    pub async fn delete_if(&self, app: &App, test: impl FnOnce() -> bool) -> Answer<bool> {
        let _changing = self.changing.lock().await;
        if !test() {
            return Ok(false);
        }
        app.store.write(T::deleting(&self.code)).await?;
        self.deleted.store(true, Ordering::Relaxed);
        self.changes.send_replace(());
        Ok(true)
    }

    /// When it last changed, unless someone is in it.
    pub fn idle_since(&self) -> Option<u64> {
        self.visits.is_empty().then(|| self.changed.load(Ordering::Relaxed))
    }
}
