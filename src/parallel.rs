//! Work on all threads of rayon's current pool.
//!
//! Each of rayon's iterator chains is compiled anew, and is large. Here there is one, which takes any work.

use std::sync::OnceLock;

use rayon::prelude::*;

use crate::error::Result;
use crate::progress::{Meter, Progress, quietly};

/// Does `count` pieces of work by their numbers, and reports after each. It stops soon after one fails.
pub(crate) fn each(
    count: usize,
    progress: Progress,
    work: &(dyn Fn(usize) -> Result<()> + Sync),
) -> Result<()> {
    let meter = Meter::new(progress, count as u64);
    (0..count).into_par_iter().try_for_each(|piece| work(piece).and_then(|()| meter.advance(1)))
}

/// What each item gives, in order. It reports after each, and stops soon after one fails.
pub(crate) fn try_map<Item: Sync, T: Send + Sync>(
    items: &[Item],
    progress: Progress,
    work: impl Fn(&Item) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let results: Vec<OnceLock<T>> = items.iter().map(|_| OnceLock::new()).collect();
    each(items.len(), progress, &|place| work(&items[place]).map(|result| drop(results[place].set(result))))?;
    Ok(results.into_iter().filter_map(OnceLock::into_inner).collect())
}

/// What each item gives, in order.
pub(crate) fn map<Item: Sync, T: Send + Sync>(items: &[Item], work: impl Fn(&Item) -> T + Sync) -> Vec<T> {
    try_map(items, &quietly, |item| Ok(work(item))).expect("nothing fails or cancels it")
}
