//! Studies that play or replay whole games.

mod arena;

pub use arena::{Arena, ArenaOptions, ArenaSeat, Entrant, arena, arena_with};
