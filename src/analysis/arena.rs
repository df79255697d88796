//! Plays many games among bots, plans and the caller's own players.

use std::sync::Mutex;

use rand::Rng as _;
use serde::Serialize;

use crate::bots::Bots;
use crate::chance::stream;
use crate::error::{Error, Result};
use crate::game::{Game, MAX_PLAYERS, Pair, Rules, Seat, View};
use crate::parallel;
use crate::progress::{Meter, Progress};
use crate::rating::{Rating, Tally, check_games};

/// A player in the [`arena`].
#[non_exhaustive]
pub enum Entrant<'a> {
    /// A bot or a plan.
    Seat(Seat),
    /// The caller's own player, with its name. Returning `None` cancels the arena.
    Custom(String, &'a (dyn Fn(View) -> Option<Pair> + Sync)),
}

/// How much the [`arena`] plays.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ArenaOptions {
    /// Games to play, 1,000 by default.
    pub games: u64,
    /// Decides every bot's draws.
    pub seed: u64,
}

impl Default for ArenaOptions {
    fn default() -> Self {
        Self { games: 1000, seed: 0 }
    }
}

/// The result of [`arena`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Arena {
    /// The rules played.
    pub rules: Rules,
    /// The seed.
    pub seed: u64,
    /// Games played.
    pub games: u64,
    /// In the order given.
    pub seats: Vec<ArenaSeat>,
}

/// How one seat did in the [`arena`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ArenaSeat {
    /// The bot, the plan or the custom player's name.
    pub player: String,
    /// Its wins, ties and losses.
    #[serde(flatten)]
    pub rating: Rating,
    /// Its mean total at the end.
    pub mean_score: f64,
}

/// Plays games on rayon's current pool, and rates each seat.
///
/// ```
/// use dss::{Bot, Entrant, Seat, View};
///
/// let lowest = |view: View| view.hand().pairs().first().copied();
/// let entrants = [Entrant::Custom("lowest".into(), &lowest), Entrant::Seat(Seat::Bot(Bot::Expert))];
/// let result = dss::arena(&dss::Rules::default(), &entrants, &Default::default(), &dss::quietly)?;
/// assert!(result.seats[0].rating.share < 0.5);
/// # Ok::<(), dss::Error>(())
/// ```
pub fn arena(
    rules: &Rules,
    entrants: &[Entrant],
    options: &ArenaOptions,
    progress: Progress,
) -> Result<Arena> {
    arena_with(&Bots::new(rules, options.seed)?, entrants, options, progress)
}

/// As [`arena`], with bots that may have solved positions already.
pub fn arena_with(
    bots: &Bots,
    entrants: &[Entrant],
    options: &ArenaOptions,
    progress: Progress,
) -> Result<Arena> {
    let &ArenaOptions { games, seed } = options;
    let rules = bots.analyst.lookup.rules;
    let start = Game::new(rules, entrants.len())?;
    check_games(games)?;

    let totals = Mutex::new([(Tally::default(), 0); MAX_PLAYERS]);
    let play = |number: u64| -> Result<()> {
        let seed = stream(seed, &[number]).next_u64();
        let mut game = start.clone();
        while !game.is_finished() {
            let choose = |(place, entrant): (usize, &Entrant)| match entrant {
                Entrant::Seat(seat) => bots.choose(seat, game.view(place), seed),
                Entrant::Custom(_, choose) => choose(game.view(place)).ok_or_else(Error::cancelled),
            };
            game.play(&entrants.iter().enumerate().map(choose).collect::<Result<Vec<_>>>()?)?;
        }
        let mut totals = totals.lock().expect("no thread panics");
        for (seat, ((tally, points), &score)) in totals.iter_mut().zip(game.scores()).enumerate() {
            tally.0[game.standing().winners_with(seat, game.players())] += 1;
            *points += u64::from(score);
        }
        Ok(())
    };
    // The first game solves the opening, which every thread would otherwise do for itself.
    play(0)?;
    Meter::new(progress, games).advance(1)?;
    parallel::each(games as usize - 1, progress, &|number| play(number as u64 + 1))?;
    let totals = totals.into_inner().expect("no thread panics");

    let seats = entrants.iter().zip(totals).map(|(entrant, (tally, points))| ArenaSeat {
        player: match entrant {
            Entrant::Seat(seat) => rules.write_seat(seat),
            Entrant::Custom(name, _) => name.clone(),
        },
        rating: tally.sampled(),
        mean_score: points as f64 / games as f64,
    });
    Ok(Arena { rules, seed, games, seats: seats.collect() })
}
