//! Work for the solver. A front end decides where it runs, and for how long at a time.

use serde::Serialize;

use super::{Result, json};
use crate::bots::Bots;
use crate::game::Rules;
use crate::progress::Progress;

type Work<T> = dyn Fn(&Bots, Progress) -> Result<T> + Send + Sync;

/// It changes nothing but what its bots remember, so one that was cancelled can be run again.
pub struct Job<T = String> {
    pub rules: Rules,
    /// Whether its bots are worth keeping. A designer tries many rules, once each.
    pub keeps_bots: bool,
    work: Box<Work<T>>,
}

impl<T: 'static> Job<T> {
    pub(crate) fn new(
        rules: Rules,
        work: impl Fn(&Bots, Progress) -> Result<T> + Send + Sync + 'static,
    ) -> Self {
        Self { rules, keeps_bots: true, work: Box::new(work) }
    }

    /// `bots` are for its rules, with the seed [`ADVICE_SEED`](super::ADVICE_SEED).
    pub fn run(&self, bots: &Bots, progress: Progress) -> Result<T> {
        (self.work)(bots, progress)
    }

    /// The same job, with its reply written out.
    pub fn in_json(self) -> Job
    where
        T: Serialize,
    {
        let Self { rules, keeps_bots, work } = self;
        let work = move |bots: &Bots, progress: Progress| Ok(json::write(&work(bots, progress)?));
        Job { rules, keeps_bots, work: Box::new(work) }
    }
}
