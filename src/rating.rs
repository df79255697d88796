//! Wins, ties and losses, and the share that they add up to.

use serde::Serialize;

use crate::error::Result;
use crate::game::MAX_PLAYERS;
use crate::refuse;

/// The most games that one seat or row may be asked to play.
const MAX_GAMES: u64 = 1_000_000_000_000;

/// Half of a 95% interval, in standard errors.
pub(crate) const Z95: f64 = 1.96;

/// How a figure was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// Every case was counted or solved.
    Exact,
    /// Random games were played.
    Sampled,
    /// A search estimated it.
    Search,
}

/// How one plan or seat did over many games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// Games counted. An exact sweep against a bot gives its chances as counts in a million.
    pub games: u64,
    /// Games that it ended alone on top.
    pub wins: u64,
    /// Games in which it shared the top.
    pub ties: u64,
    /// All other games.
    pub losses: u64,
    /// The mean of 1 for a win, 1/k for a tie among k, and 0 for a loss.
    pub share: f64,
    /// Half the 95% interval of `share`: 0 if exact, and never 0 if sampled.
    pub margin: f64,
}

impl Rating {
    /// From the exact chances of one of two seats, as counts in a million games.
    pub(crate) fn of_chances(wins: f64, ties: f64) -> Self {
        const GAMES: u64 = 1_000_000;
        let count = |chance: f64| ((chance * GAMES as f64).round() as u64).min(GAMES);
        // Equal shares must compare equal, in whatever order their chances were added.
        let share = ((wins + ties / 2.0) * 1e12).round() / 1e12;
        let (wins, not_lost) = (count(wins), count(wins + ties));
        Self { games: GAMES, wins, ties: not_lost - wins, losses: GAMES - not_lost, share, margin: 0.0 }
    }
}

/// Games by how many winners a seat was one of: 0 is a loss, 1 a win, and more a tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally(pub [u64; MAX_PLAYERS + 1]);

impl Tally {
    pub fn merged(self, other: Self) -> Self {
        Self(std::array::from_fn(|winners| self.0[winners] + other.0[winners]))
    }

    /// For a count of wins and ties alone: the rest of so many games were lost.
    pub fn with_losses(mut self, games: u64) -> Self {
        self.0[0] = games - self.0[1..].iter().sum::<u64>();
        self
    }

    pub fn exact(self) -> Rating {
        let [losses, wins, ..] = self.0;
        let games = self.0.iter().sum();
        // Sixtieths are whole for every tie, so equal shares compare equal.
        let sixtieths: u128 = (1..=MAX_PLAYERS).map(|k| u128::from(self.0[k]) * (60 / k as u128)).sum();
        let share = sixtieths as f64 / (60.0 * games as f64);
        Rating { games, wins, ties: games - wins - losses, losses, share, margin: 0.0 }
    }

    pub fn sampled(self) -> Rating {
        let rating = self.exact();
        // Two imagined wins and losses (Agresti and Coull) keep the interval honest when all games end alike.
        let games = rating.games as f64 + 4.0;
        let mean = (rating.share * rating.games as f64 + 2.0) / games;
        let squares: f64 = (1..=MAX_PLAYERS).map(|k| self.0[k] as f64 / (k * k) as f64).sum();
        let variance = (squares + 2.0) / games - mean * mean;
        Rating { margin: Z95 * (variance / games).sqrt(), ..rating }
    }
}

/// A number of games, with only its first digit kept.
pub(crate) fn round_down(games: u64) -> u64 {
    let unit = 10_u64.pow(games.ilog10());
    games / unit * unit
}

pub(crate) fn check_games(games: u64) -> Result<()> {
    if !(1..=MAX_GAMES).contains(&games) {
        refuse!("games-out-of-range", games = games);
    }
    Ok(())
}
