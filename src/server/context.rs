//! What every room and class of a running server uses.

use super::config::Config;
use super::store::Store;
use super::workers::Workers;

pub struct Context {
    pub config: Config,
    pub store: Store,
    pub workers: Workers,
}
