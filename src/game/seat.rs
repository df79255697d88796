//! Who plays a seat.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Plan, Rules};
use crate::error::{Error, Result};
use crate::listed::listed;
use crate::refuse;
use crate::text::{Value, excerpt};

listed! {
    /// A built-in player.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[cfg_attr(test, derive(ts_rs::TS))]
    #[serde(rename_all = "lowercase")]
    #[non_exhaustive]
    pub enum Bot {
        /// Lays any legal pair.
        Random,
        /// Leans towards the pairs that lead most this round.
        Greedy,
        /// Plays the equilibrium where it is known, and searches elsewhere.
        Expert,
        /// As `Expert`, but in a race it learns what each opponent tends to play.
        Habit,
    }

    /// Every bot.
    pub const ALL;
}

impl Bot {
    /// Whether it asks the solver, and so may think for long.
    pub(crate) fn searches(self) -> bool {
        match self {
            Self::Random | Self::Greedy => false,
            Self::Expert | Self::Habit => true,
        }
    }

    fn names() -> Value {
        Value::list(Self::ALL.iter().map(Self::to_string))
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Bot {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match Self::ALL.iter().find(|bot| bot.to_string().eq_ignore_ascii_case(name.trim())) {
            Some(&bot) => Ok(bot),
            None => refuse!("bot-unknown", name = excerpt(name), bots = Self::names()),
        }
    }
}

/// Who plays a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seat {
    /// A person.
    Human,
    /// A built-in player.
    Bot(Bot),
    /// A plan, played as written in every deal.
    Plan(Plan),
}

impl Rules {
    /// Reads `human`, a bot's name or a plan.
    pub fn parse_seat(&self, text: &str) -> Result<Seat> {
        match text.parse() {
            Ok(bot) => Ok(Seat::Bot(bot)),
            Err(_) if text.trim().eq_ignore_ascii_case("human") => Ok(Seat::Human),
            Err(_) if text.chars().any(char::is_numeric) => self.parse_plan(text).map(Seat::Plan),
            Err(_) => {
                let example = self.write_pairs(self.cards.pairings()[0].pairs());
                refuse!("seat-unknown", name = excerpt(text), bots = Bot::names(), example = example)
            }
        }
    }

    /// Writes what [`Self::parse_seat`] reads.
    pub fn write_seat(&self, seat: &Seat) -> String {
        match seat {
            Seat::Human => "human".to_owned(),
            Seat::Bot(bot) => bot.to_string(),
            Seat::Plan(plan) => self.write_pairs(plan.pairs()),
        }
    }
}
