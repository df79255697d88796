//! The game itself: cards, rules, rounds and notation. Nothing here uses chance.

mod cards;
mod lookup;
mod notation;
mod play;
mod record;
mod round;
mod rules;
mod rules_file;
mod seat;
mod standing;

pub use cards::{Hand, Pair, Plan};
pub(crate) use lookup::{Lookup, PairId, Pile, Slots, is_spent};
pub use play::{Game, View};
#[cfg(test)]
pub(crate) use record::RecordFile;
pub use record::{Player, Record};
pub(crate) use round::Laid;
pub use round::{Round, Step};
pub use rules::{Division, Rules, Same, TieBreak};
pub(crate) use rules::{MAX_PLAYERS, MAX_ROUNDS};
pub use seat::{Bot, Seat};
pub(crate) use standing::{Lead, Points, Standing};

/// Runs `$body` with the number of players as the constant `$N`, so that loops over seats unroll.
macro_rules! with_players {
    ($players:expr, $N:ident => $body:expr) => {
        with_players!($players, $N => $body, 2 3 4 5 6)
    };
    ($players:expr, $N:ident => $body:expr, $($count:literal)*) => {
        match $players {
            $($count => {
                const $N: usize = $count;
                $body
            })*
            players => unreachable!("a table of {players} passed the checks"),
        }
    };
}
pub(crate) use with_players;
