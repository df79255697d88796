//! The ways to answer a position, behind one interface.

mod duel;
mod race;
mod search;
mod trio;

use std::hash::Hash;

use quick_cache::sync::Cache;

pub(super) use duel::DuelPolicy;
pub(super) use race::{RacePolicy, rate_race_matrix};
pub(super) use search::SearchPolicy;
pub(super) use trio::{TrioPolicy, rate_trio_play};

use super::appraisal::Appraisal;
use super::position::Position;
use crate::error::Result;
use crate::game::PairId;
use crate::progress::Progress;

/// Good play under one set of rules, in the positions that it covers. It remembers its answers, which depend only on
/// the position and the seed. The lists are by a seat's pairs, ascending.
///
/// `None` from a method means that this policy has no quick answer to that question.
pub(super) trait Policy: Sync {
    fn covers(&self, position: &Position) -> bool;

    /// How likely `expert` is to lay each pair.
    fn mix(&self, position: &Position, seat: usize, progress: Progress) -> Result<Vec<f64>>;

    /// A seat's share and its moves, when the other seats play well.
    fn rate(&self, position: &Position, seat: usize, progress: Progress) -> Result<Appraisal>;

    /// As [`Self::rate`] for the first seat, with nothing rounded, and with its exploitability if that can be found.
    fn rate_and_check(&self, position: &Position, progress: Progress) -> Result<Appraisal> {
        self.rate(position, 0, progress)
    }

    /// The most that a seat can add to its share by leaving the mixes, if that can be found.
    fn exploitability(&self, position: &Position, progress: Progress) -> Result<Option<f64>> {
        Ok(self.rate_and_check(position, progress)?.exploitability)
    }

    /// The first seat's share and its moves, when the other seats play at random.
    fn rate_against_random(&self, _position: &Position, _progress: Progress) -> Result<Option<Appraisal>> {
        Ok(None)
    }

    /// A seat's share once this table is laid.
    fn outlook(&self, position: &Position, table: &[PairId], seat: usize) -> Option<f64>;

    /// What each of `seat`'s pairs earns if the other seats play these mixes now, and well afterwards.
    fn shares_against(&self, _position: &Position, _seat: usize, _mixes: &[Vec<f64>]) -> Option<Vec<f64>> {
        None
    }
}

/// No lock is held while it works: a thread that waited for another could be the one that the other needs.
fn remembered<K: Eq + Hash, V: Clone>(
    cache: &Cache<K, V>,
    key: K,
    work_out: impl FnOnce() -> Result<V>,
) -> Result<V> {
    if let Some(value) = cache.get(&key) {
        return Ok(value);
    }
    let value = work_out()?;
    cache.insert(key, value.clone());
    Ok(value)
}
