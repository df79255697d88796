//! Shares the processor among the solver's jobs, so that long work never holds up short work.
//!
//! Nobody knows beforehand what a job will cost. So each starts in the quick lane, on a thread of its own. One that
//! outlasts its allowance there moves to the slow lane, where clients take turns of one slice each. A job waits for
//! its turn inside its progress callback, which also stops it once nobody wants its answer.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rayon::ThreadPoolBuilder;
use tokio::runtime::Handle;
use tokio::sync::oneshot;

use super::lane::{Client, Lane, Place};
use crate::progress::Progress;
use crate::service::{Result, refusal};

/// How long a job may stay in the quick lane. A hint or a bot's move nearly always takes less.
const ALLOWANCE: Duration = Duration::from_millis(100);

/// A turn in the slow lane.
const SLICE: Duration = Duration::from_millis(25);

/// How much memory a long job may come to hold.
#[derive(Clone, Copy)]
pub enum Size {
    /// Tens of megabytes at most.
    Small,
    /// Up to 200 MB.
    Big,
}

pub type Work<T> = Arc<dyn Fn(Progress) -> Result<T> + Send + Sync>;

pub struct Scheduler {
    quick: Lane,
    slow: Lane,
    /// Long jobs that have begun. Each holds its memory between its turns, so they are few, and the rest wait whole.
    small_jobs: Lane,
    big_jobs: Lane,
}

impl Scheduler {
    pub fn new(cores: usize) -> Arc<Self> {
        // The quick lane is wider than the processor, so that long jobs on their way through it do not fill it.
        let (quick, slow) = (cores + 2, (cores - 1).max(1));
        Arc::new(Self {
            quick: Lane::new(quick, quick - 1),
            slow: Lane::new(slow, slow),
            small_jobs: Lane::new(16, 8),
            big_jobs: Lane::new(2, 1),
        })
    }

    fn long_jobs(&self, size: Size) -> &Lane {
        match size {
            Size::Small => &self.small_jobs,
            Size::Big => &self.big_jobs,
        }
    }

    /// The work stops when this future is dropped, as it is when the client hangs up. It may be begun twice.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        client: &Client,
        size: Size,
        work: Work<T>,
    ) -> Result<T> {
        let turn = Turn { _place: self.quick.take(client).await, ends: Instant::now() + ALLOWANCE };
        let mut held = Held { turn: Some(turn), as_long_job: None };
        loop {
            if let Some(result) = self.on_own_thread(client, size, held, work.clone()).await {
                return result;
            }
            held = Held { turn: None, as_long_job: Some(self.long_jobs(size).take(client).await) };
        }
    }

    /// `None` if it proved long, and too many long jobs had begun.
    async fn on_own_thread<T: Send + 'static>(
        self: &Arc<Self>,
        client: &Client,
        size: Size,
        held: Held,
        work: Work<T>,
    ) -> Option<Result<T>> {
        let (wanted, _wanting) = oneshot::channel();
        let pacer = Mutex::new(Pacer {
            scheduler: self.clone(),
            runtime: Handle::current(),
            client: client.clone(),
            size,
            held,
            wanted,
            is_stopped: false,
        });
        let (reply, replied) = oneshot::channel();
        on_new_thread(Box::new(move || {
            let locked = || pacer.lock().expect("nothing panics while holding it");
            let progress = |_| locked().wait_for_turn();
            let result = progress(0.0).is_continue().then(|| work(&progress));
            let _ = reply.send(result.filter(|_| !locked().is_stopped));
        }));
        replied.await.unwrap_or_else(|_| {
            tracing::error!("the solver panicked, or could not be started");
            Some(Err(refusal!(InternalError, "internal-error")))
        })
    }
}

/// In a pool of one, so that the solver's parallel loops stay on that thread. A panic fails only this job.
fn on_new_thread(job: Box<dyn FnOnce() + Send>) {
    let builder = ThreadPoolBuilder::new().num_threads(1).thread_name(|_| "solver".to_owned());
    if let Ok(pool) = builder.panic_handler(drop).build() {
        pool.spawn(job);
    }
}

/// The right to run, until a time.
struct Turn {
    _place: Place,
    ends: Instant,
}

/// A job's places.
struct Held {
    turn: Option<Turn>,
    as_long_job: Option<Place>,
}

/// A running job's side of the scheduler.
struct Pacer {
    scheduler: Arc<Scheduler>,
    runtime: Handle,
    client: Client,
    size: Size,
    held: Held,
    /// It closes when nobody waits for the answer.
    wanted: oneshot::Sender<()>,
    is_stopped: bool,
}

impl Pacer {
    /// Blocks until the job may go on, or says that it must stop.
    fn wait_for_turn(&mut self) -> ControlFlow<()> {
        let has_time = self.held.turn.as_ref().is_some_and(|turn| Instant::now() < turn.ends);
        self.is_stopped = self.is_stopped || self.wanted.is_closed() || !(has_time || self.take_slow_turn());
        if self.is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Returns whether it got one.
    fn take_slow_turn(&mut self) -> bool {
        let Self { scheduler, runtime, client, size, held, wanted, .. } = self;
        held.as_long_job = held.as_long_job.take().or_else(|| scheduler.long_jobs(*size).try_take(client));
        if held.as_long_job.is_none() {
            return false;
        }
        held.turn = None;
        held.turn = runtime.block_on(async {
            tokio::select! {
                _place = scheduler.slow.take(client) => Some(Turn { _place, ends: Instant::now() + SLICE }),
                () = wanted.closed() => None,
            }
        });
        held.turn.is_some()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use tokio::task::JoinHandle;

    use super::*;
    use crate::service::Code;

    fn client(name: &str) -> Client {
        Client::Room(name.to_owned())
    }

    /// Work of this many steps. Each outlasts a slice, so `steps` counts turns, however busy the machine is.
    fn start(
        scheduler: &Arc<Scheduler>,
        name: &str,
        size: Size,
        length: usize,
        steps: &Arc<AtomicUsize>,
    ) -> JoinHandle<()> {
        let (scheduler, client, steps) = (scheduler.clone(), client(name), steps.clone());
        let work: Work<()> = Arc::new(move |progress| {
            for _ in (0..length).take_while(|_| progress(0.0).is_continue()) {
                steps.fetch_add(1, Relaxed);
                std::thread::sleep(SLICE);
            }
            Ok(())
        });
        tokio::spawn(async move { scheduler.run(&client, size, work).await.unwrap() })
    }

    async fn until(holds: impl Fn() -> bool) {
        while !holds() {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    }

    #[tokio::test]
    async fn a_client_with_many_long_jobs_gets_no_more_turns_than_one_with_one() {
        let (scheduler, [greedy, modest]) =
            (Scheduler::new(2), [0; 2].map(|_| Arc::<AtomicUsize>::default()));
        let _endless = [0; 6].map(|_| start(&scheduler, "greedy", Size::Small, usize::MAX, &greedy));
        until(|| greedy.load(Relaxed) > 30).await;
        let before = greedy.load(Relaxed);
        start(&scheduler, "modest", Size::Small, 20, &modest).await.unwrap();
        let taken = greedy.load(Relaxed) - before;
        assert!((10..40).contains(&taken), "{taken} turns beside 20");
    }

    #[tokio::test]
    async fn a_long_job_that_finds_no_place_waits_for_one_and_a_short_one_does_not() {
        let (scheduler, [first, second]) = (Scheduler::new(2), [0; 2].map(|_| Arc::<AtomicUsize>::default()));
        let endless = start(&scheduler, "a", Size::Big, usize::MAX, &first);
        until(|| first.load(Relaxed) > 5).await;
        let waiting = start(&scheduler, "a", Size::Big, 8, &second);
        start(&scheduler, "a", Size::Big, 1, &Arc::default()).await.unwrap();
        until(|| first.load(Relaxed) > 20).await;
        assert!(second.load(Relaxed) <= 4 && !waiting.is_finished());

        endless.abort();
        waiting.await.unwrap();
        assert!(second.load(Relaxed) >= 8);
        assert_eq!(Arc::strong_count(&first), 1, "the work that nobody waits for has ended");
    }

    #[tokio::test]
    async fn a_panic_is_called_an_internal_error_and_frees_its_place() {
        let scheduler = Scheduler::new(1);
        for _ in 0..5 {
            let failed =
                scheduler.run::<()>(&client("a"), Size::Small, Arc::new(|_| panic!("a fault"))).await;
            assert_eq!(failed.unwrap_err().code, Code::InternalError);
        }
    }
}
