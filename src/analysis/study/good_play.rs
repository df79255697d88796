//! What `expert` earns, and how games among experts go.

use std::array::from_fn;

use itertools::Itertools;
use rand::Rng as _;
use serde::Serialize;

use super::Figure;
use crate::bots::Bots;
use crate::chance::stream;
use crate::error::Result;
use crate::game::{Bot, Game, Round, Seat};
use crate::limits::{MAX_EXPERT_DECK, MAX_QUICK_HAND};
use crate::parallel;
use crate::progress::Progress;
use crate::solver::Position;

/// Full searches that one figure may cost where games share none: about five seconds on two cores.
const SEARCHES: f64 = 350.0;

/// Fewer games would give an interval too wide to say anything.
pub const MIN_GAMES: u64 = 30;

/// At a larger table, games among experts would double the report's time.
const MAX_EXPERTS: usize = 3;

/// A table of `expert` bots.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct GoodPlay {
    pub ties: Figure,
    pub cancelled: Figure,
    pub rounds_with_division: Figure,
}

/// The games to play: so many first rounds, each played out so many times.
#[derive(Clone, Copy)]
struct Sample {
    openings: u64,
    endings: u64,
}

impl Sample {
    fn separate(games: u64) -> Self {
        Self { openings: games, endings: 1 }
    }

    /// For games of about `rounds` rounds. `None` if too few can be afforded.
    fn affordable(bots: &Bots, players: usize, rounds: f64) -> Option<Self> {
        let lookup = &bots.analyst.lookup;
        // The few games that could be afforded would say nothing, and would triple the report's time.
        if lookup.rules.cards().len() > MAX_EXPERT_DECK {
            return None;
        }
        let is_small = lookup.rules.cards().len() <= MAX_QUICK_HAND;
        if lookup.rules.target().is_none() {
            match (players, is_small) {
                (2, true) => return Some(Self::separate(20_000)),
                // Where the opening is not solved, every game would need a whole exact solve of its own.
                (2, false) => {
                    return Position::opening(lookup, 2).is_solved_duel(lookup).then(|| Self::separate(2000));
                }
                // Only the second round needs a costly search, and games that began alike share it.
                (3, true) => return Some(Self { openings: 300, endings: 8 }),
                (_, true) => return Some(Self { openings: 100, endings: 8 }),
                (_, false) => {}
            }
        }
        if players == 2 && bots.analyst.race_value([0, 0]).is_some() {
            return Some(Self::separate(if is_small { 200 } else { 100 }));
        }
        // All but a deal's last choice need a search, and the opening is shared.
        let unsearched = if lookup.rules.has_spare_card() { 1.0 } else { 2.0 };
        let searched = rounds * (1.0 - unsearched / lookup.rules.rounds_per_deal() as f64) - 1.0;
        let games = (SEARCHES / searched.max(rounds / 20.0)) as u64;
        (games >= MIN_GAMES).then(|| Self::separate(games))
    }

    /// The means of some values from 0 to 1 that each finished game has.
    fn measure<const N: usize>(
        self,
        bots: &Bots,
        seats: &[Bot],
        progress: Progress,
        values: fn(&Game) -> [f64; N],
    ) -> Result<[Figure; N]> {
        let play_opening = |&number: &u64| -> Result<[f64; N]> {
            let seeds = &mut stream(bots.analyst.seed, &[number]);
            let mut opened = Game::new(bots.analyst.lookup.rules, seats.len())?;
            play_round(bots, seats, &mut opened, seeds.next_u64())?;
            let mut sums = [0.0; N];
            for _ in 0..self.endings {
                let (mut game, seed) = (opened.clone(), seeds.next_u64());
                while !game.is_finished() {
                    play_round(bots, seats, &mut game, seed)?;
                }
                sums.iter_mut().zip(values(&game)).for_each(|(sum, value)| *sum += value);
            }
            Ok(sums.map(|sum| sum / self.endings as f64))
        };
        // The first game solves the opening, which every thread would otherwise do for itself.
        let mut means = vec![play_opening(&0)?];
        means.extend(parallel::try_map(&(1..self.openings).collect_vec(), progress, play_opening)?);

        // Games with one opening are alike, so the interval counts openings.
        let count = self.openings as f64;
        Ok(from_fn(|place| {
            let mean = means.iter().map(|values| values[place]).sum::<f64>() / count;
            let squares = means.iter().map(|values| (values[place] - mean) * (values[place] - mean));
            Figure::sampled(mean, squares.sum::<f64>() / (count - 1.0), count)
        }))
    }
}

fn play_round(bots: &Bots, seats: &[Bot], game: &mut Game, seed: u64) -> Result<()> {
    let choose = |(seat, &bot)| bots.choose(&Seat::Bot(bot), game.view(seat), seed);
    let table = seats.iter().enumerate().map(choose).collect::<Result<Vec<_>>>()?;
    game.play(&table)?;
    Ok(())
}

/// `expert`'s share among random opponents, in games of about `rounds` rounds. `None` if that costs too much.
pub fn expert_share(bots: &Bots, players: usize, rounds: f64, progress: Progress) -> Result<Option<Figure>> {
    let Some(sample) = Sample::affordable(bots, players, rounds) else { return Ok(None) };
    let mut seats = vec![Bot::Random; players];
    seats[0] = Bot::Expert;
    let [share] = sample.measure(bots, &seats, progress, |game| [game.share(0)])?;
    Ok(Some(share))
}

/// Takes and gives what [`expert_share`] does.
pub fn among_experts(
    bots: &Bots,
    players: usize,
    rounds: f64,
    progress: Progress,
) -> Result<Option<GoodPlay>> {
    let Some(sample) = Sample::affordable(bots, players, rounds).filter(|_| players <= MAX_EXPERTS) else {
        return Ok(None);
    };
    let values = |game: &Game| {
        let rounds = game.rounds();
        let cards = rounds.iter().flat_map(|round| round.worth.as_flattened());
        let cancelled = cards.clone().filter(|&&worth| worth == 0).count() as f64 / cards.count() as f64;
        let with_division = rounds.iter().map(Round::has_division).map(f64::from).sum::<f64>();
        [f64::from(game.winners().len() > 1), cancelled, with_division / rounds.len() as f64]
    };
    let [ties, cancelled, rounds_with_division] =
        sample.measure(bots, &vec![Bot::Expert; players], progress, values)?;
    Ok(Some(GoodPlay { ties, cancelled, rounds_with_division }))
}
