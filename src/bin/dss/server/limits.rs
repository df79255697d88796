//! The limits that keep one client from harming the others.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::Args;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use quick_cache::sync::Cache;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::error::{Answer, refusal};
use super::secret::Key;
use crate::flags::within;
use crate::language::say;

/// The largest request body or socket message, in bytes.
pub const MAX_MESSAGE: usize = 16 * 1024;

/// Beyond what one machine can serve.
const MAX_LIMIT: u64 = 1_000_000;

fn limit(text: &str) -> Result<NonZeroU32, String> {
    within(1..=MAX_LIMIT)(text).map(|limit| NonZeroU32::new(limit).expect("at least 1"))
}

#[derive(Args)]
#[command(next_help_heading = say!("help-limits"))]
pub struct Limits {
    #[arg(long, value_name = "N", default_value = "10000", value_parser = limit, help = say!("help-max-rooms"))]
    pub max_rooms: NonZeroU32,
    #[arg(long, value_name = "N", default_value = "5000", value_parser = limit, help = say!("help-max-sockets"))]
    pub max_sockets: NonZeroU32,
    #[arg(long, value_name = "N", default_value = "100", value_parser = limit, help = say!("help-seat-rate"))]
    pub seat_rate: NonZeroU32,
    #[arg(long, value_name = "N", default_value = "1000", value_parser = limit, help = say!("help-address-rate"))]
    pub address_rate: NonZeroU32,
    #[arg(long, value_name = "N", default_value = "60", value_parser = limit, help = say!("help-guess-rate"))]
    pub guess_rate: NonZeroU32,
    #[arg(long, value_name = "DAYS", default_value = "7", value_parser = limit, help = say!("help-keep-days"))]
    pub keep_days: NonZeroU32,
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = within::<u32>(0..=MAX_LIMIT), help = say!("help-away-after"))]
    pub away_after: u32,
    #[arg(long, help = say!("help-behind-proxy"))]
    pub behind_proxy: bool,
}

/// Who is asking in a room: a token's holder, or else an address.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Asker {
    Holder(Key),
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

    fn charge(&self, key: &K) -> Answer<()> {
        self.0.check_key(key).map_err(|_| refusal!(TooMany, "too-frequent", rate = self.1))
    }
}

pub struct Guards {
    askers: Rate<Asker>,
    addresses: Rate<IpAddr>,
    guesses: DefaultKeyedRateLimiter<IpAddr>,
    guess_rate: u32,
    /// Addresses that have used up their guesses, and until when.
    guessers: Cache<IpAddr, Instant>,
    sockets: Arc<Semaphore>,
    max_sockets: u32,
}

impl Guards {
    pub fn new(limits: &Limits) -> Self {
        Self {
            askers: Rate::per_second(limits.seat_rate),
            addresses: Rate::per_second(limits.address_rate),
            guesses: RateLimiter::keyed(Quota::per_minute(limits.guess_rate)),
            guess_rate: limits.guess_rate.get(),
            guessers: Cache::new(10_000),
            sockets: Arc::new(Semaphore::new(limits.max_sockets.get() as usize)),
            max_sockets: limits.max_sockets.get(),
        }
    }

    /// Requests in a room count against the asker alone, so one flood cannot stop a school behind one address.
    pub fn charge_asker(&self, asker: &Asker) -> Answer<()> {
        self.askers.charge(asker)
    }

    pub fn charge_address(&self, address: IpAddr) -> Answer<()> {
        self.addresses.charge(&address)
    }

    pub fn charge_wrong_guess(&self, address: IpAddr) -> Answer<()> {
        if self.guesses.check_key(&address).is_err() {
            self.guessers.insert(address, Instant::now() + Duration::from_secs(60));
        }
        self.check_not_guessing(address)
    }

    /// A right guess must fail like the wrong ones, or the limit would only slow the failures.
    pub fn check_not_guessing(&self, address: IpAddr) -> Answer<()> {
        match self.guessers.get(&address) {
            Some(until) if Instant::now() < until => {
                Err(refusal!(TooMany, "too-many-guesses", rate = self.guess_rate))
            }
            _ => Ok(()),
        }
    }

    pub fn take_socket(&self) -> Answer<OwnedSemaphorePermit> {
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
