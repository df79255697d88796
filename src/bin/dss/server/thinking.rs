//! Bots and analysis, off the request threads. Three lanes keep slow work from delaying quick work:
//! ordinary moves, moves that search under custom rules or have a big deck, and hints, reviews and puzzles.

use std::sync::Arc;

use dss::{Bot, Bots, Rules};
use quick_cache::sync::Cache;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};

use super::error::{Answer, refusal};
use crate::failure::{Failure, Outcome};

/// With twelve cards, an exact move takes seconds and hundreds of megabytes each game.
const MAX_CARDS: usize = 10;

/// Hints, reviews and puzzles that may wait at once.
const MAX_WAITING: usize = 200;

/// Refuses rules under which searching would cost too much.
pub fn check_searchable(rules: &Rules) -> Answer<()> {
    if rules.cards().len() > MAX_CARDS {
        Err(refusal!(TooCostly, "deck-too-costly", limit = MAX_CARDS))
    } else {
        Ok(())
    }
}

pub fn check_affordable(bot: Bot, rules: &Rules) -> Answer<()> {
    if searches(bot) { check_searchable(rules) } else { Ok(()) }
}

pub fn searches(bot: Bot) -> bool {
    !matches!(bot, Bot::Random | Bot::Greedy)
}

pub struct Thinking {
    usual_moves: ThreadPool,
    other_moves: ThreadPool,
    analysis: ThreadPool,
    /// Solved rules. Their number bounds the memory: about 10 MB each, or 100 MB with ten cards.
    small_bots: Arc<Cache<Rules, Arc<Bots>>>,
    big_bots: Arc<Cache<Rules, Arc<Bots>>>,
    waiting: Arc<Semaphore>,
}

impl Thinking {
    pub fn new() -> Outcome<Self> {
        // A panic fails the one job, whose caller is told.
        let pool = |threads| {
            ThreadPoolBuilder::new().num_threads(threads).panic_handler(drop).build().map_err(Failure::other)
        };
        Ok(Self {
            usual_moves: pool(rayon::current_num_threads())?,
            other_moves: pool(1)?,
            analysis: pool(1)?,
            small_bots: Arc::new(Cache::new(8)),
            big_bots: Arc::new(Cache::new(2)),
            waiting: Arc::new(Semaphore::new(MAX_WAITING)),
        })
    }

    /// For a bot's move. A room has at most one such job, so these need no limit of their own.
    pub async fn for_play<T: Send + 'static>(
        &self,
        rules: Rules,
        searches: bool,
        job: impl FnOnce(&Bots) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let usual = is_small(&rules) && (rules.preset_name().is_some() || !searches);
        self.run(if usual { &self.usual_moves } else { &self.other_moves }, rules, job).await
    }

    /// For a hint, a review or a puzzle.
    pub async fn for_analysis<T: Send + 'static>(
        &self,
        rules: Rules,
        job: impl FnOnce(&Bots) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        check_searchable(&rules)?;
        let place = self
            .waiting
            .clone()
            .try_acquire_owned()
            .map_err(|_| refusal!(TooMany, "analysis-busy", limit = MAX_WAITING))?;
        let job = move |bots: &Bots| {
            let _place = place;
            job(bots)
        };
        self.run(&self.analysis, rules, job).await
    }

    async fn run<T: Send + 'static>(
        &self,
        lane: &ThreadPool,
        rules: Rules,
        job: impl FnOnce(&Bots) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let solved = if is_small(&rules) { self.small_bots.clone() } else { self.big_bots.clone() };
        let (reply, answer) = oneshot::channel();
        lane.spawn_fifo(move || {
            // Nobody waits for the answer to a page that was closed.
            if !reply.is_closed() {
                let bots = solved.get_or_insert_with(&rules, || Bots::new(&rules, 0).map(Arc::new));
                let _ = reply.send(bots.map_err(Into::into).and_then(|bots| job(&bots)));
            }
        });
        answer.await.unwrap_or_else(|_| Err(refusal!(StorageFailed, "analysis-failed")))
    }
}

fn is_small(rules: &Rules) -> bool {
    rules.cards().len() <= 8
}
