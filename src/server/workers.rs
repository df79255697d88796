//! Bots and analysis, off the request threads. Three lanes keep slow work from delaying quick work:
//! ordinary moves, moves that search under custom rules, and hints, reviews and puzzles. The lab has a fourth.

use std::sync::Arc;

use quick_cache::sync::Cache;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};

use super::lab::Lab;
use crate::bots::Bots;
use crate::game::Rules;
use crate::service::questions::SlowQuestion;
use crate::service::{ADVICE_SEED, Answer, refusal};
use crate::text::Lang;

/// Hints, reviews and puzzles that may wait at once.
const MAX_WAITING: usize = 200;

type Shelf = Arc<Cache<Rules, Arc<Bots>>>;

pub struct Workers {
    usual_moves: ThreadPool,
    custom_moves: ThreadPool,
    analysis: ThreadPool,
    /// Bots that never search, and so stay small.
    easy_bots: Shelf,
    /// Solved rules. Their number bounds the memory: about 10 MB each, or 100 MB for a big custom deck.
    small_bots: Shelf,
    big_bots: Shelf,
    waiting: Arc<Semaphore>,
    pub lab: Lab,
}

impl Workers {
    pub fn new() -> Result<Self, ThreadPoolBuildError> {
        // A panic fails the one job, whose caller is told.
        let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).panic_handler(drop).build();
        Ok(Self {
            usual_moves: pool(rayon::current_num_threads())?,
            custom_moves: pool(1)?,
            analysis: pool(1)?,
            easy_bots: Arc::new(Cache::new(16)),
            small_bots: Arc::new(Cache::new(8)),
            big_bots: Arc::new(Cache::new(2)),
            waiting: Arc::new(Semaphore::new(MAX_WAITING)),
            lab: Lab::new()?,
        })
    }

    /// For a bot's move. A room has at most one such job, so these need no limit of their own.
    pub async fn for_play<T: Send + 'static>(
        &self,
        rules: Rules,
        searches: bool,
        job: impl FnOnce(&Bots) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        if !searches {
            return run(&self.usual_moves, &self.easy_bots, rules, job).await;
        }
        let lane = if rules.preset_name().is_some() { &self.usual_moves } else { &self.custom_moves };
        run(lane, self.shelf(&rules), rules, job).await
    }

    pub async fn answer<Q>(&self, question: Q, lang: Lang) -> Answer<Q::Reply>
    where
        Q: SlowQuestion<Reply: Send> + Send + 'static,
    {
        let rules = question.rules()?;
        let place = self.waiting.clone().try_acquire_owned();
        let place = place.map_err(|_| refusal!(TooMany, "analysis-busy", limit = MAX_WAITING))?;
        let job = move |bots: &Bots| {
            let _place = place;
            question.answer(bots, lang)
        };
        run(&self.analysis, self.shelf(&rules), rules, job).await
    }

    fn shelf(&self, rules: &Rules) -> &Shelf {
        if rules.cards().len() <= 8 || rules.preset_name().is_some() {
            &self.small_bots
        } else {
            &self.big_bots
        }
    }
}

async fn run<T: Send + 'static>(
    lane: &ThreadPool,
    shelf: &Shelf,
    rules: Rules,
    job: impl FnOnce(&Bots) -> Answer<T> + Send + 'static,
) -> Answer<T> {
    let shelf = shelf.clone();
    let (reply, answer) = oneshot::channel();
    lane.spawn_fifo(move || {
        // Nobody waits for the answer to a page that was closed.
        if !reply.is_closed() {
            let bots = shelf.get_or_insert_with(&rules, || Bots::new(&rules, ADVICE_SEED).map(Arc::new));
            let _ = reply.send(bots.map_err(Into::into).and_then(|bots| job(&bots)));
        }
    });
    answer.await.unwrap_or_else(|_| {
        tracing::error!(?rules, "the solver panicked");
        Err(refusal!(StorageFailed, "analysis-failed"))
    })
}
