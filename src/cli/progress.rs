//! The progress bar of a long job.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::Progress;
use indicatif::{ProgressBar, ProgressStyle};

const STEPS: f64 = 10_000.0;

/// Jobs shorter than this show no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// Runs a job under a bar, which appears only on a terminal and is gone afterwards.
pub fn with_bar<T>(job: impl FnOnce(Progress) -> T) -> T {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta:>4}").expect("a valid template");
    let bar = ProgressBar::new(STEPS as u64).with_style(style);
    if bar.is_hidden() {
        return job(&crate::quietly);
    }
    let start = Instant::now();
    let result = job(&|done| {
        if start.elapsed() > PATIENCE {
            bar.set_position((done * STEPS) as u64);
        }
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    result
}
