//! The built-in players. They keep no memory: a move follows from the view and the seeds.

mod greedy;
mod habit;

use crate::chance::{Rng, pick, stream};
use crate::error::Result;
use crate::game::{Bot, Pair, Rules, Seat, View};
use crate::progress::{Progress, quietly};
use crate::refuse;
use crate::solver::{Analyst, Position, uniform};

/// Plays bots and plans under one set of rules. Keep it between games and share it among threads:
/// it remembers the positions that it has solved.
///
/// ```
/// use dss::{Bot, Bots, Game, Rules, Seat};
///
/// let rules = Rules::default();
/// let bots = Bots::new(&rules, 0)?;
/// let mut game = Game::new(rules, 2)?;
/// while !game.is_finished() {
///     let expert = bots.choose(&Seat::Bot(Bot::Expert), game.view(0), 7)?;
///     let random = bots.choose(&Seat::Bot(Bot::Random), game.view(1), 7)?;
///     game.play(&[expert, random])?;
/// }
/// assert_eq!(game.rounds().len(), 4);
/// # Ok::<(), dss::Error>(())
/// ```
pub struct Bots {
    pub(crate) analyst: Analyst,
}

impl Bots {
    /// `seed` decides the search's playouts, and so the mixes wherever they are not exact.
    pub fn new(rules: &Rules, seed: u64) -> Result<Self> {
        rules.check_playable()?;
        Ok(Self { analyst: Analyst::new(rules, seed) })
    }

    /// The pair that a bot or a plan lays. `seed` decides its draws; use one for a whole game.
    pub fn choose(&self, seat: &Seat, view: View, seed: u64) -> Result<Pair> {
        self.choose_with_progress(seat, view, seed, &quietly)
    }

    /// As [`Self::choose`], with a callback that can cancel a long search.
    pub(crate) fn choose_with_progress(
        &self,
        seat: &Seat,
        view: View,
        seed: u64,
        progress: Progress,
    ) -> Result<Pair> {
        self.check(view)?;
        let game = view.game();
        match seat {
            Seat::Human => refuse!("seat-is-human"),
            Seat::Plan(plan) => {
                game.rules().check_plan(plan)?;
                let pair = plan.pairs()[game.rounds().len() % plan.pairs().len()];
                view.check(pair).map(|()| pair)
            }
            &Seat::Bot(bot) => {
                let mut rng = stream(seed, &[game.rounds().len() as u64, view.seat() as u64]);
                let mix = self.weigh(bot, view, &mut rng, progress)?;
                let lookup = &self.analyst.lookup;
                Ok(lookup.pair(lookup.pairs_in(lookup.slots_of(view.hand()))[pick(&mix, &mut rng)]))
            }
        }
    }

    /// How likely a bot is to lay each of its hand's pairs, ascending.
    pub fn mix(&self, bot: Bot, view: View) -> Result<Vec<f64>> {
        self.check(view)?;
        self.weigh(bot, view, &mut stream(0, &[]), &quietly)
    }

    pub(crate) fn check(&self, view: View) -> Result<()> {
        if *view.game().rules() != self.analyst.lookup.rules {
            refuse!("rules-differ");
        }
        if view.game().is_finished() {
            refuse!("game-over");
        }
        Ok(())
    }

    fn weigh(&self, bot: Bot, view: View, rng: &mut Rng, progress: Progress) -> Result<Vec<f64>> {
        let lookup = &self.analyst.lookup;
        let position = Position::of(lookup, view.game());
        let pairs = lookup.pairs_in(position.hands[view.seat()]).len();
        match bot {
            _ if pairs == 1 => Ok(vec![1.0]),
            Bot::Random => Ok(uniform(pairs)),
            Bot::Greedy => Ok(greedy::mix(lookup, &position, view.seat(), rng)),
            Bot::Habit if view.game().rounds().len() >= lookup.rules.rounds_per_deal() => {
                habit::mix(&self.analyst, &position, view, progress)
            }
            Bot::Expert | Bot::Habit => self.analyst.mix(&position, view.seat(), progress),
        }
    }
}
