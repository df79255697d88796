//! One room while the server runs: its committed state, who is there, and its bots and timer.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use dss::{Bot, Seat};
use tokio::sync::{oneshot, watch};

use super::error::{Answer, refusal};
use super::room::Room;
use super::secret::Key;
use super::thinking::searches;
use super::{App, now};

/// Sockets for one token, and for all who only watch. Watchers can then never crowd out a player.
const SOCKETS_PER_TOKEN: usize = 16;
const WATCHERS: usize = 200;

/// How often each socket is pinged.
pub const HEARTBEAT: Duration = Duration::from_secs(5);

/// How many addresses a room remembers as having been let in.
const MAX_ADDRESSES: usize = 256;

pub struct Live {
    pub code: String,
    /// Only ever what is on the disk.
    state: watch::Sender<Arc<Room>>,
    /// Held from reading the state to publishing the next one. It is `false` once the room is deleted.
    open: tokio::sync::Mutex<bool>,
    visits: Mutex<Visits>,
}

/// Applies itself to a room, and returns what will tell its caller how storing went.
type Change = Box<dyn FnOnce(&mut Room) -> Box<dyn FnOnce(Answer<()>) + Send> + Send>;

struct Visits {
    waiting: Vec<Change>,
    /// Milliseconds since 1970.
    changed: u64,
    /// Those not seen yet count as seen when the room was opened.
    opened: Instant,
    seen: HashMap<Key, Instant>,
    sockets: HashMap<Option<Key>, usize>,
    addresses: Vec<IpAddr>,
}

/// An open socket's place in the room.
pub struct Attendance(Arc<Live>, Option<Key>);

impl Drop for Attendance {
    fn drop(&mut self) {
        let mut visits = self.0.visits();
        *visits.sockets.entry(self.1.clone()).or_insert(1) -= 1;
        visits.sockets.retain(|_, count| *count > 0);
    }
}

impl Live {
    pub fn new(code: String, room: Room, changed: u64) -> Arc<Self> {
        let visits = Visits {
            waiting: Vec::new(),
            changed,
            opened: Instant::now(),
            seen: HashMap::new(),
            sockets: HashMap::new(),
            addresses: Vec::new(),
        };
        Arc::new(Self {
            code,
            state: watch::Sender::new(Arc::new(room)),
            open: true.into(),
            visits: visits.into(),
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
        self.visits().waiting.push(Box::new(move |room| {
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
        let waiting = std::mem::take(&mut self.visits().waiting);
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
                let mut visits = self.visits();
                visits.changed = now();
                visits.seen.retain(|key, _| room.knows(key));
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
        let visits = self.visits();
        visits.sockets.is_empty().then_some(visits.changed)
    }

    fn visits(&self) -> MutexGuard<'_, Visits> {
        self.visits.lock().expect("nothing panics while holding it")
    }

    pub fn has_met(&self, address: IpAddr) -> bool {
        self.visits().addresses.contains(&address)
    }

    pub fn meet(&self, address: IpAddr, key: Option<&Key>) {
        let mut visits = self.visits();
        if visits.addresses.len() < MAX_ADDRESSES && !visits.addresses.contains(&address) {
            visits.addresses.push(address);
        }
        visits.seen.extend(key.map(|key| (key.clone(), Instant::now())));
    }

    pub fn attend(self: &Arc<Self>, key: Option<Key>) -> Answer<Attendance> {
        let limit = if key.is_some() { SOCKETS_PER_TOKEN } else { WATCHERS };
        let mut visits = self.visits();
        let count = visits.sockets.entry(key.clone()).or_default();
        if *count == limit {
            return Err(refusal!(TooMany, "too-many-sockets", limit = limit));
        }
        *count += 1;
        Ok(Attendance(self.clone(), key))
    }

    /// Whether a token's holder has not been heard from for a while.
    pub fn is_away(&self, app: &App, key: &Key) -> bool {
        let visits = self.visits();
        let absence = visits.seen.get(key).unwrap_or(&visits.opened).elapsed();
        // A socket is heard only once a heartbeat, and a dead one can look open.
        let grace =
            if visits.sockets.contains_key(&Some(key.clone())) { 2 * HEARTBEAT } else { Duration::ZERO };
        absence >= grace.max(Duration::from_secs(app.settings.limits.away_after.into()))
    }

    /// Lays pairs for the bots, and for people whose time is up. It runs as long as the room exists.
    pub async fn drive(self: Arc<Self>, app: Arc<App>) {
        let mut changes = self.subscribe();
        loop {
            let room = changes.borrow_and_update().clone();
            let time_left = room
                .running()
                .and_then(|table| table.deadline)
                .map(|deadline| deadline.saturating_sub(now()));
            let due = room.thinking().filter_map(|(seat, chair)| {
                Some((seat, chair.bot().or((time_left == Some(0)).then_some(Bot::Random))?))
            });
            let due: Vec<_> = due.collect();
            if due.is_empty() {
                let _ = tokio::time::timeout(
                    Duration::from_millis(time_left.unwrap_or(u64::MAX)),
                    changes.changed(),
                )
                .await;
            } else if self.lay_for(&app, room, due).await.is_err() {
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
        }
    }

    async fn lay_for(
        self: &Arc<Self>,
        app: &Arc<App>,
        before: Arc<Room>,
        due: Vec<(usize, Bot)>,
    ) -> Answer<()> {
        let table = before.running().expect("someone is thinking");
        let (number, round, seed, deadline) = (table.number, table.round(), table.seed, table.deadline);
        // The bots get the public game, which has no face-down pair in it.
        let game = table.game().clone();
        let searches = due.iter().any(|&(_, bot)| searches(bot));
        let pairs = app.thinking.for_play(*game.rules(), searches, move |bots| {
            due.into_iter()
                .map(|(seat, bot)| Ok((seat, bots.choose(&Seat::Bot(bot), game.view(seat), seed)?)))
                .collect::<Answer<Vec<_>>>()
        });
        let pairs = pairs.await?;
        self.change(app, move |room| {
            for (seat, pair) in pairs {
                // While the bots thought, a person may have laid, got their seat back, or been given more time.
                let same_turn = room.running().is_some_and(|table| {
                    (table.number, table.round(), table.deadline) == (number, round, deadline)
                });
                if same_turn
                    && room.thinking().any(|(thinking, chair)| {
                        thinking == seat && chair.occupant == before.chairs[seat].occupant
                    })
                {
                    room.lay(seat, number, round, pair, now())?;
                }
            }
            Ok(())
        })
        .await
    }
}
