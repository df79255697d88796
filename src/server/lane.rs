//! A number of places, which clients take in turn.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, Weak};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::game::Rules;

/// For whom work is done.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Client {
    /// A room or a class, by its code.
    Room(String),
    /// Someone outside any room.
    Address(IpAddr),
    /// All rooms that open a game under these rules, with this many players.
    Opening(Rules, usize),
}

/// A client queues for its own quota, and only then for the lane. So however much it asks for, it has no more than
/// its quota ahead of anyone else.
pub struct Lane {
    places: Arc<Semaphore>,
    quota: usize,
    /// Of the clients that hold a place or wait for one.
    quotas: Mutex<HashMap<Client, Weak<Semaphore>>>,
}

/// It is given back when dropped.
pub struct Place {
    _in_lane: OwnedSemaphorePermit,
    _in_quota: OwnedSemaphorePermit,
}

impl Lane {
    /// With this many places, of which one client may hold `quota`.
    pub fn new(places: usize, quota: usize) -> Self {
        Self { places: Arc::new(Semaphore::new(places)), quota, quotas: Mutex::default() }
    }

    fn quota_of(&self, client: &Client) -> Arc<Semaphore> {
        let mut quotas = self.quotas.lock().expect("nothing panics while holding it");
        if let Some(quota) = quotas.get(client).and_then(Weak::upgrade) {
            return quota;
        }
        quotas.retain(|_, quota| quota.strong_count() > 0);
        let quota = Arc::new(Semaphore::new(self.quota));
        quotas.insert(client.clone(), Arc::downgrade(&quota));
        quota
    }

    pub async fn take(&self, client: &Client) -> Place {
        let _in_quota = self.quota_of(client).acquire_owned().await.expect("it is never closed");
        let _in_lane = self.places.clone().acquire_owned().await.expect("it is never closed");
        Place { _in_lane, _in_quota }
    }

    /// A place, if that takes no waiting.
    pub fn try_take(&self, client: &Client) -> Option<Place> {
        let _in_quota = self.quota_of(client).try_acquire_owned().ok()?;
        Some(Place { _in_lane: self.places.clone().try_acquire_owned().ok()?, _in_quota })
    }
}
