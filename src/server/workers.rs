//! Bots' moves and slow questions, off the request threads, with the bots that remember what has been solved.

use std::sync::Arc;

use quick_cache::sync::Cache;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::oneshot;

use super::lane::{Client, Lane};
use super::scheduler::{Scheduler, Size};
use crate::bots::Bots;
use crate::game::Rules;
use crate::limits::MAX_QUICK_HAND;
use crate::progress::{Progress, quietly};
use crate::service::room::{Chosen, Due};
use crate::service::{ADVICE_SEED, Job, Result, refusal};

/// Slow questions that may be under way at once: for one client, and in all.
const MAX_QUESTIONS_EACH: usize = 200;
const MAX_QUESTIONS: usize = 1000;

type BotCache = Arc<Cache<Rules, Arc<Bots>>>;

pub struct Workers {
    scheduler: Arc<Scheduler>,
    questions: Lane,
    /// Rooms take an opening one at a time, so the first works it out and the others find it remembered.
    openings: Lane,
    /// For bots that never search, and so are always quick and stay small.
    easy_moves: ThreadPool,
    easy_bots: BotCache,
    /// Solved rules. Their number bounds the memory, and no custom rules can push a preset out.
    preset_bots: BotCache,
    small_bots: BotCache,
    big_bots: BotCache,
}

/// A spare card adds few positions.
fn size(rules: &Rules) -> Size {
    if 2 * rules.rounds_per_deal() <= MAX_QUICK_HAND || rules.preset_name().is_some() {
        Size::Small
    } else {
        Size::Big
    }
}

/// Runs a job with the bots from a cache, or with new ones.
fn run_job<T: 'static>(job: &Job<T>, cache: &BotCache, progress: Progress) -> Result<T> {
    let new_bots = || Bots::new(&job.rules, ADVICE_SEED).map(Arc::new);
    let bots = if job.keeps_bots { cache.get_or_insert_with(&job.rules, new_bots) } else { new_bots() }?;
    job.run(&bots, progress)
}

impl Workers {
    pub fn new() -> Result<Self, ThreadPoolBuildError> {
        let cores = rayon::current_num_threads();
        Ok(Self {
            scheduler: Scheduler::new(cores),
            questions: Lane::new(MAX_QUESTIONS, MAX_QUESTIONS_EACH),
            openings: Lane::new(tokio::sync::Semaphore::MAX_PERMITS, 1),
            // A panic fails the one job, whose caller is told.
            easy_moves: ThreadPoolBuilder::new().num_threads(cores).panic_handler(drop).build()?,
            easy_bots: Arc::new(Cache::new(16)),
            preset_bots: Arc::new(Cache::new(16)),
            small_bots: Arc::new(Cache::new(8)),
            big_bots: Arc::new(Cache::new(2)),
        })
    }

    /// Does the `thinking` for what is due in a room. A room has one such job at most, so these need no limit.
    pub async fn play(&self, code: &str, due: &Due, thinking: Job<Chosen>) -> Result<Chosen> {
        if !due.searches() {
            let (cache, (reply, replied)) = (self.easy_bots.clone(), oneshot::channel());
            self.easy_moves.spawn_fifo(move || drop(reply.send(run_job(&thinking, &cache, &quietly))));
            return replied.await.unwrap_or_else(|_| Err(refusal!(InternalError, "internal-error")));
        }
        let opening = Client::Opening(thinking.rules, due.game.players());
        let _place =
            if due.game.rounds().is_empty() { Some(self.openings.take(&opening).await) } else { None };
        self.schedule(&Client::Room(code.to_owned()), thinking).await
    }

    pub async fn answer<T: Send + 'static>(&self, client: Client, question: Job<T>) -> Result<T> {
        let busy = || refusal!(TooMany, "analysis-busy", each = MAX_QUESTIONS_EACH, limit = MAX_QUESTIONS);
        let _place = self.questions.try_take(&client).ok_or_else(busy)?;
        self.schedule(&client, question).await
    }

    async fn schedule<T: Send + 'static>(&self, client: &Client, job: Job<T>) -> Result<T> {
        let size = size(&job.rules);
        let cache = match size {
            Size::Small if job.rules.preset_name().is_some() => self.preset_bots.clone(),
            Size::Small => self.small_bots.clone(),
            Size::Big => self.big_bots.clone(),
        };
        self.scheduler.run(client, size, Arc::new(move |progress| run_job(&job, &cache, progress))).await
    }
}
