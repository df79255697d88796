//! What a page asks, with the time and the chance that `service` may use.

use std::cell::RefCell;
use std::rc::Rc;

use dss::service::{ADVICE_SEED, Absence, Code, Job, Refusal, Result, TokenHash, World, json};
use dss::{Bots, Lang, Rules, message};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Deserialize;
use serde::de::DeserializeOwned;

thread_local! {
    /// For the rules that were asked about last. One set at a time bounds the memory.
    static BOTS: RefCell<Option<(Rules, Rc<Bots>)>> = const { RefCell::new(None) };
}

fn bots_for(rules: Rules) -> Result<Rc<Bots>> {
    let bots = match BOTS.take().filter(|(known, _)| *known == rules) {
        Some((_, bots)) => bots,
        None => Rc::new(Bots::new(&rules, ADVICE_SEED)?),
    };
    BOTS.set(Some((rules, bots.clone())));
    Ok(bots)
}

/// The page cancels a job by ending the worker.
pub fn run_job(job: &Job) -> Result<String> {
    job.run(&*bots_for(job.rules)?, &dss::quietly)
}

#[derive(Deserialize)]
pub struct Request {
    pub method: String,
    pub path: String,
    /// JSON, as text: it may be a user's, nested deeper than can be read.
    pub body: String,
    token: Option<String>,
    lang: String,
    pub now: u64,
    entropy: [u8; 32],
    /// What the page has stored for the room in the path.
    pub stored: Option<String>,
}

pub fn needs_server() -> Refusal {
    Refusal::new(Code::NotFound, message!("not-on-device"))
}

impl Request {
    pub fn lang(&self) -> Lang {
        Lang::from_tag(&self.lang).unwrap_or_default()
    }

    pub fn holder(&self) -> Option<TokenHash> {
        self.token.as_deref().map(TokenHash::of)
    }

    pub fn world(&self) -> Device {
        Device { now: self.now, lang: self.lang(), rng: Xoshiro256PlusPlus::from_seed(self.entropy).into() }
    }

    pub fn body<T: DeserializeOwned>(&self) -> Result<T> {
        json::read(self.body.as_bytes())
    }
}

/// The world of one device, at which everyone is present.
pub struct Device {
    now: u64,
    lang: Lang,
    rng: RefCell<Xoshiro256PlusPlus>,
}

impl World for Device {
    fn now(&self) -> u64 {
        self.now
    }

    fn random(&self) -> u64 {
        self.rng.borrow_mut().next_u64()
    }

    fn absence(&self, _: &TokenHash) -> Absence {
        Absence::Present
    }

    fn lang(&self) -> Lang {
        self.lang
    }

    fn fixed_seed(&self) -> Option<u64> {
        None
    }
}
