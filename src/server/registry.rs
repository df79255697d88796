//! The rooms or the classes by code: opening them, bringing them back after a restart, and letting old ones go.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::task::{AbortHandle, JoinSet};

use super::App;
use super::database::Stored;
use super::driver::drive;
use super::hosted::Hosted;
use super::live::{Live, Sender};
use super::world::{now, random};
use crate::service::class::Class;
use crate::service::room::{Chosen, Command, Done, RestartTurn, Room};
use crate::service::{Answer, refusal, room_code};

/// Each with the task that drives it. `None` holds the place of one that is not on the disk yet.
type ByCode<T> = HashMap<String, Option<(Arc<Live<T>>, AbortHandle)>>;

pub struct Registry<T>(Mutex<ByCode<T>>);

impl<T: Hosted> Registry<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    fn by_code(&self) -> MutexGuard<'_, ByCode<T>> {
        self.0.lock().expect("nothing panics while holding it")
    }

    pub fn get(&self, code: &str) -> Option<Arc<Live<T>>> {
        Some(self.by_code().get(&code.to_ascii_uppercase())?.as_ref()?.0.clone())
    }

    fn all(&self) -> Vec<Arc<Live<T>>> {
        self.by_code().values().flatten().map(|(live, _)| live.clone()).collect()
    }
}

/// Holds a place under a new code, unless the server is full. One box takes both kinds of code, so none may be both.
fn reserve<T: Hosted>(app: &App) -> Answer<String> {
    let limit = T::limit(&app.config);
    loop {
        let code = room_code(random);
        let is_taken = app.rooms.get(&code).is_some() || app.classes.get(&code).is_some();
        let mut by_code = T::registry(app).by_code();
        if by_code.len() >= limit as usize {
            return Err(T::too_many(limit));
        }
        if !is_taken && let Entry::Vacant(place) = by_code.entry(code) {
            return Ok(place.insert_entry(None).key().clone());
        }
    }
}

fn admit<T: Hosted>(app: &Arc<App>, live: &Arc<Live<T>>)
where
    Chosen: Command<T, Reply = Done>,
{
    let driver = tokio::spawn(drive(live.clone(), app.clone())).abort_handle();
    T::registry(app).by_code().insert(live.code.clone(), Some((live.clone(), driver)));
}

async fn let_go_if<T: Hosted>(app: &App, live: &Live<T>, test: impl FnOnce() -> bool) -> Answer<()> {
    if live.delete_if(app, test).await? {
        if let Some(Some((_, driver))) = T::registry(app).by_code().remove(&live.code) {
            driver.abort();
        }
        if T::IS_ERASED {
            app.store.erase_deleted().await;
        }
    }
    Ok(())
}

/// One that cannot be deleted now is tried again later.
async fn let_go_if_idle_for<T: Hosted>(app: &App, live: &Live<T>, time: Duration) {
    let since = now().saturating_sub(time.as_millis() as u64);
    let _ = let_go_if(app, live, || live.idle_since().is_some_and(|changed| changed < since)).await;
}

/// Runs as a task of its own, so that a client that hangs up leaves nothing half done.
async fn to_the_end<T: Send + 'static>(job: impl Future<Output = Answer<T>> + Send + 'static) -> Answer<T> {
    tokio::spawn(job).await.unwrap_or_else(|_| Err(refusal!(StorageFailed, "storage-failed")))
}

pub async fn open<T: Hosted>(app: Arc<App>, mut state: T) -> Answer<Arc<Live<T>>>
where
    Chosen: Command<T, Reply = Done>,
{
    to_the_end(async move {
        let registry = T::registry(&app);
        if registry.by_code().len() >= T::limit(&app.config) as usize
            && let Some(stalest) =
                registry.all().into_iter().min_by_key(|live| live.idle_since().unwrap_or(u64::MAX))
        {
            let_go_if_idle_for(&app, &stalest, T::MAKES_WAY_AFTER).await;
        }
        let code = reserve::<T>(&app)?;
        app.store
            .write(state.saving(&code, now()))
            .await
            .inspect_err(|_| drop(registry.by_code().remove(&code)))?;
        let live = Live::new(code, state, now());
        admit(&app, &live);
        Ok(live)
    })
    .await
}

pub async fn delete<T: Hosted>(app: Arc<App>, live: Arc<Live<T>>) -> Answer<()> {
    to_the_end(async move { let_go_if(&app, &live, || true).await }).await
}

pub async fn restore<T: Hosted>(app: &Arc<App>, all: Vec<Stored<T>>)
where
    Chosen: Command<T, Reply = Done>,
    RestartTurn: Command<T, Reply = Done>,
{
    let mut restoring = JoinSet::new();
    for Stored { code, state, changed } in all {
        let (app, live) = (app.clone(), Live::new(code, state, changed));
        restoring.spawn(async move {
            // Nobody could move while the server was down, so the turn starts afresh.
            let _ = live.run(&app, Sender::Server, RestartTurn).await;
            admit(&app, &live);
        });
    }
    restoring.join_all().await;
}

async fn let_old_ones_go<T: Hosted>(app: &App) {
    for live in T::registry(app).all() {
        let_go_if_idle_for(app, &live, T::lifetime(&app.config)).await;
    }
}

/// Never returns.
pub async fn tidy(app: &App) {
    loop {
        let_old_ones_go::<Room>(app).await;
        let_old_ones_go::<Class>(app).await;
        app.store.finish_erasing().await;
        app.guards.tidy();
        tokio::time::sleep(Duration::from_secs(60)).await;
    }
}
