//! How long jobs report their progress, and how they are stopped.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Error, Result};

/// Told, from any thread, what part of a job is done, from 0 to 1. `Break` cancels the job.
pub type Progress<'a> = &'a (dyn Fn(f64) -> ControlFlow<()> + Sync);

/// The [`Progress`] that shows nothing and never cancels.
pub fn quietly(_done: f64) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// Adds up the work of several threads.
pub(crate) struct Meter<'a> {
    progress: Progress<'a>,
    done: AtomicU64,
    total: u64,
}

impl<'a> Meter<'a> {
    pub fn new(progress: Progress<'a>, total: u64) -> Self {
        Self { progress, done: AtomicU64::new(0), total }
    }

    pub fn advance(&self, work: u64) -> Result<()> {
        let done = self.done.fetch_add(work, Ordering::Relaxed) + work;
        match (self.progress)(done as f64 / self.total as f64) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::cancelled()),
        }
    }
}

/// Splits one job's progress into equal stages.
pub(crate) struct Stages<'a> {
    progress: Progress<'a>,
    begun: u64,
    total: u64,
}

impl<'a> Stages<'a> {
    pub fn new(progress: Progress<'a>, total: u64) -> Self {
        Self { progress, begun: 0, total }
    }

    /// The [`Progress`] of the next stage.
    pub fn next(&mut self) -> impl Fn(f64) -> ControlFlow<()> + Sync + use<'a> {
        self.next_several(1)
    }

    /// The [`Progress`] of a step that is as long as several stages.
    pub fn next_several(&mut self, stages: u64) -> impl Fn(f64) -> ControlFlow<()> + Sync + use<'a> {
        let Self { progress, begun, total } = *self;
        self.begun += stages;
        move |done| progress((begun as f64 + done * stages as f64) / total as f64)
    }
}
