//! The lab's work, on one thread that gives way to everything else.

use std::ops::ControlFlow;
use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};

use crate::service::questions::LabQuestion;
use crate::service::{Answer, refusal};

/// Questions that may wait at once. A page asks two at most.
const MAX_WAITING: usize = 100;

pub struct Lab {
    thread: ThreadPool,
    waiting: Arc<Semaphore>,
}

/// Only on Linux can one thread be made nicer than the rest of its process.
fn give_way(_thread: usize) {
    #[cfg(target_os = "linux")]
    if let Err(cause) = rustix::process::nice(19) {
        tracing::warn!(%cause, "the lab runs at the usual priority");
    }
}

impl Lab {
    pub fn new() -> Result<Self, ThreadPoolBuildError> {
        let thread =
            ThreadPoolBuilder::new().num_threads(1).start_handler(give_way).panic_handler(drop).build()?;
        Ok(Self { thread, waiting: Arc::new(Semaphore::new(MAX_WAITING)) })
    }

    /// The work stops when this future is dropped, as it is when the asker hangs up.
    pub async fn answer<Q>(&self, question: Q) -> Answer<Q::Reply>
    where
        Q: LabQuestion<Reply: Send> + Send + 'static,
    {
        let place = self.waiting.clone().try_acquire_owned();
        let place = place.map_err(|_| refusal!(TooMany, "lab-busy", limit = MAX_WAITING))?;
        let (reply, answer) = oneshot::channel();
        self.thread.spawn_fifo(move || {
            let _place = place;
            if reply.is_closed() {
                return;
            }
            let while_wanted =
                |_| if reply.is_closed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
            let found = question.answer(&while_wanted);
            let _ = reply.send(found);
        });
        answer.await.unwrap_or_else(|_| {
            tracing::error!("the lab panicked");
            Err(refusal!(StorageFailed, "analysis-failed"))
        })
    }
}
