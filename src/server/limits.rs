//! The limits that keep one client from harming the others.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use quick_cache::sync::Cache;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::config::Config;
use crate::service::{Refusal, Result, TokenHash, refusal};

/// The largest request body or socket message, in bytes.
pub const MAX_MESSAGE: usize = 16 * 1024;

/// How long an address that has used up its guesses is kept out.
const LOCKOUT: Duration = Duration::from_secs(60);

/// Who is asking in a room: a token's holder, or else an address.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Asker {
    Holder(TokenHash),
    Stranger(String, IpAddr),
}

/// A rate that may be run up five seconds ahead.
struct Rate<K: std::hash::Hash + Eq + Clone>(DefaultKeyedRateLimiter<K>, u32);

impl<K: std::hash::Hash + Eq + Clone> Rate<K> {
    fn per_second(rate: NonZeroU32) -> Self {
        Self(
            RateLimiter::keyed(
                Quota::per_second(rate)
                    .allow_burst(rate.saturating_mul(NonZeroU32::new(5).expect("not zero"))),
            ),
            rate.get(),
        )
    }

    fn charge(&self, key: &K) -> Result<()> {
        self.0.check_key(key).map_err(|_| refusal!(TooMany, "too-frequent", rate = self.1))
    }
}

pub struct Limits {
    askers: Rate<Asker>,
    addresses: Rate<IpAddr>,
    guesses: DefaultKeyedRateLimiter<IpAddr>,
    guess_rate: u32,
    /// Addresses that have used up their guesses, and until when.
    guessers: Cache<IpAddr, Instant>,
    sockets: Arc<Semaphore>,
    max_sockets: u32,
}

impl Limits {
    pub fn new(config: &Config) -> Self {
        Self {
            askers: Rate::per_second(config.seat_rate),
            addresses: Rate::per_second(config.address_rate),
            guesses: RateLimiter::keyed(Quota::per_minute(config.guess_rate)),
            guess_rate: config.guess_rate.get(),
            guessers: Cache::new(10_000),
            sockets: Arc::new(Semaphore::new(config.max_sockets.get() as usize)),
            max_sockets: config.max_sockets.get(),
        }
    }

    /// Requests in a room count against the asker alone, so one flood cannot stop a school behind one address.
    pub fn charge_asker(&self, asker: &Asker) -> Result<()> {
        self.askers.charge(asker)
    }

    pub fn charge_address(&self, address: IpAddr) -> Result<()> {
        self.addresses.charge(&address)
    }

    pub fn charge_wrong_guess(&self, address: IpAddr) -> Result<()> {
        if self.guesses.check_key(&address).is_err() {
            self.guessers.insert(address, Instant::now() + LOCKOUT);
        }
        self.check_not_guessing(address)
    }

    /// A right guess must fail like the wrong ones, or the limit would only slow the failures.
    pub fn check_not_guessing(&self, address: IpAddr) -> Result<()> {
        match self.guessers.get(&address).and_then(|until| until.checked_duration_since(Instant::now())) {
            Some(left) => Err(Refusal {
                retry_after: Some(left.as_secs() + 1),
                ..refusal!(TooMany, "too-many-guesses", rate = self.guess_rate)
            }),
            None => Ok(()),
        }
    }

    pub fn take_socket(&self) -> Result<OwnedSemaphorePermit> {
        self.sockets
            .clone()
            .try_acquire_owned()
            .map_err(|_| refusal!(TooMany, "too-many-sockets", limit = self.max_sockets))
    }

    /// Forgets those who have been quiet.
    pub fn tidy(&self) {
        self.askers.0.retain_recent();
        self.addresses.0.retain_recent();
        self.guesses.retain_recent();
    }
}
