//! Runs long work on other threads, while the calling thread releases the GIL and watches for Ctrl-C.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use dss::{Pair, Progress};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::{refusal, within};
use crate::game::View;

/// Has the calling thread choose for a view. `None` means that it has given up.
pub type Ask<'a> = &'a (dyn Fn(dss::View) -> Option<Pair> + Sync);

enum Event<T> {
    Question(View, mpsc::Sender<Pair>),
    Done(Result<T, dss::Error>),
}

/// Cancels the work however the wait ends.
struct Cancel(Arc<AtomicBool>);

impl Drop for Cancel {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Makes this thread a pool of its own, for calls too short to start one. The global pool must never
/// start: a forked process would wait on its threads forever.
pub fn stay_on_this_thread() {
    if rayon::current_thread_index().is_none() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
        std::mem::forget(pool.expect("this thread is in no pool, and no other is started"));
    }
}

pub fn run<T: Send + 'static>(
    py: Python,
    threads: Option<u16>,
    work: impl FnOnce(Progress) -> Result<T, dss::Error> + Send + 'static,
) -> PyResult<T> {
    run_asking(py, threads, |progress, _| work(progress), |_| unreachable!("the work asks nothing"))
}

/// `answer` runs on the calling thread, where the user's own thread-local settings hold.
pub fn run_asking<T: Send + 'static>(
    py: Python,
    threads: Option<u16>,
    work: impl FnOnce(Progress, Ask) -> Result<T, dss::Error> + Send + 'static,
    mut answer: impl FnMut(View) -> PyResult<Pair>,
) -> PyResult<T> {
    threads.map(|threads| within("threads", threads.into(), 1..=1024)).transpose()?;
    // A pool for each call: the global one would be left without threads in a forked process.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into()).build();
    let pool = pool.map_err(|cause| PyRuntimeError::new_err(cause.to_string()))?;
    let (cancel, (sender, events)) = (Cancel(Arc::default()), mpsc::channel());
    let (cancelled, events) = (cancel.0.clone(), Mutex::new(events));
    std::thread::spawn(move || {
        let progress = |_| {
            if cancelled.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let ask = |view: dss::View| {
            let (reply, chosen) = mpsc::channel();
            sender.send(Event::Question(view.into(), reply)).ok()?;
            chosen.recv().ok()
        };
        let _ = sender.send(Event::Done(pool.install(|| work(&progress, &ask))));
    });
    loop {
        match py.detach(|| {
            events.lock().expect("only this thread locks it").recv_timeout(Duration::from_millis(50))
        }) {
            Ok(Event::Done(result)) => return result.map_err(refusal),
            Ok(Event::Question(view, reply)) => _ = reply.send(answer(view)?),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(failed) => return Err(PyRuntimeError::new_err(failed.to_string())),
        }
        py.check_signals()?;
    }
}
