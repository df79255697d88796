//! Who is in a room just now. None of it is stored.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::error::{Answer, refusal};
use super::secret::Key;

/// Sockets for one token, and for all who only watch. Watchers can then never crowd out a player.
const SOCKETS_PER_TOKEN: usize = 16;
const WATCHERS: usize = 200;

/// How often each socket is pinged.
pub const HEARTBEAT: Duration = Duration::from_secs(5);

/// How many addresses a room remembers as having been let in.
const MAX_ADDRESSES: usize = 256;

pub struct Visits {
    /// Those not seen yet count as seen when the room was opened.
    opened: Instant,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    seen: HashMap<Key, Instant>,
    sockets: HashMap<Option<Key>, usize>,
    addresses: Vec<IpAddr>,
}

/// An open socket's place in the room.
pub struct Attendance<'a>(&'a Visits, Option<Key>);

impl Drop for Attendance<'_> {
    fn drop(&mut self) {
        let mut known = self.0.known();
        *known.sockets.entry(self.1.clone()).or_insert(1) -= 1;
        known.sockets.retain(|_, count| *count > 0);
    }
}

impl Visits {
    pub fn new() -> Self {
        Self { opened: Instant::now(), known: Mutex::default() }
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().expect("nothing panics while holding it")
    }

    /// Whether no socket is open.
    pub fn is_empty(&self) -> bool {
        self.known().sockets.is_empty()
    }

    pub fn has_met(&self, address: IpAddr) -> bool {
        self.known().addresses.contains(&address)
    }

    pub fn meet(&self, address: IpAddr, key: Option<&Key>) {
        let mut known = self.known();
        if known.addresses.len() < MAX_ADDRESSES && !known.addresses.contains(&address) {
            known.addresses.push(address);
        }
        known.seen.extend(key.map(|key| (key.clone(), Instant::now())));
    }

    pub fn forget_unless(&self, works: impl Fn(&Key) -> bool) {
        self.known().seen.retain(|key, _| works(key));
    }

    pub fn attend(&self, key: Option<Key>) -> Answer<Attendance<'_>> {
        let limit = if key.is_some() { SOCKETS_PER_TOKEN } else { WATCHERS };
        let mut known = self.known();
        let count = known.sockets.entry(key.clone()).or_default();
        if *count == limit {
            return Err(refusal!(TooMany, "too-many-sockets", limit = limit));
        }
        *count += 1;
        Ok(Attendance(self, key))
    }

    pub fn is_away(&self, key: &Key, after: Duration) -> bool {
        let known = self.known();
        let absence = known.seen.get(key).unwrap_or(&self.opened).elapsed();
        // A socket is heard only once a heartbeat, and a dead one can look open.
        let grace =
            if known.sockets.contains_key(&Some(key.clone())) { 2 * HEARTBEAT } else { Duration::ZERO };
        absence >= grace.max(after)
    }
}
