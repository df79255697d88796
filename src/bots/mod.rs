//! The built-in players. They keep no memory: a move follows from the view and the seeds.

mod greedy;
mod habit;

use crate::chance::{Rng, pick, stream};
use crate::error::Result;
use crate::game::{Bot, Pair, Rules, Seat, View};
use crate::progress::{Progress, quietly};
use crate::refuse;
use crate::solver::{Analyst, Move, Position, uniform};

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
    /// `seed` decides the playouts behind estimated ratings and `habit`'s replies. It changes no mix of `expert`'s.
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

    /// For the benchmarks that grade the search: bots that search even where the game is solved.
    #[doc(hidden)]
    pub fn only_searching(mut self) -> Self {
        self.analyst.only_search();
        self
    }

    /// For those benchmarks too: what each pair earns, as a hint sees it.
    #[doc(hidden)]
    pub fn rate(&self, view: View) -> Result<Vec<Move>> {
        self.check(view)?;
        Ok(self.analyst.rate(&Position::of(&self.analyst.lookup, view.game()), view.seat(), &quietly)?.moves)
    }

    /// As [`Self::mix`], in a game's first deal, where no bot looks at the past.
    pub(crate) fn mix_in_one_deal(
        &self,
        bot: Bot,
        position: &Position,
        seat: usize,
        progress: Progress,
    ) -> Result<Vec<f64>> {
        self.weigh_position(bot, position, seat, &mut stream(0, &[]), progress)
    }

    fn weigh(&self, bot: Bot, view: View, rng: &mut Rng, progress: Progress) -> Result<Vec<f64>> {
        let (game, position) = (view.game(), Position::of(&self.analyst.lookup, view.game()));
        if bot == Bot::Habit && game.rounds().len() >= game.rules().rounds_per_deal() && view.hand().len() > 2
        {
            return habit::mix(&self.analyst, &position, view, progress);
        }
        self.weigh_position(bot, &position, view.seat(), rng, progress)
    }

    fn weigh_position(
        &self,
        bot: Bot,
        position: &Position,
        seat: usize,
        rng: &mut Rng,
        progress: Progress,
    ) -> Result<Vec<f64>> {
        let lookup = &self.analyst.lookup;
        let pairs = lookup.pairs_in(position.hands[seat]).len();
        match bot {
            _ if pairs == 1 => Ok(vec![1.0]),
            Bot::Random => Ok(uniform(pairs)),
            Bot::Greedy => Ok(greedy::mix(lookup, position, seat, rng)),
            Bot::Expert | Bot::Habit => self.analyst.mix(position, seat, progress),
        }
    }
}
