//! Puzzles made from a seed, and worked examples for any rules.

use std::mem::discriminant;

use itertools::Itertools;
use rand::seq::IndexedRandom;

use crate::bots::Bots;
use crate::chance::{Rng, stream};
use crate::error::Result;
use crate::game::{Game, Pair, Round, Rules, Step};
use crate::refuse;
use crate::solver::Position;

/// How many puzzles a seed makes. The two kinds take turns.
pub const PUZZLES: usize = 12;

/// By rising difficulty: players, cards thrown out or not, and the least number of cards divided.
const TABLES: [(usize, bool, usize); PUZZLES / 2] =
    [(2, true, 0), (2, false, 1), (3, true, 1), (4, true, 1), (5, true, 2), (6, true, 2)];

/// By rising difficulty: rounds already played, how many pairs win, and whether the solver must not be ahead.
/// Each kind exists; after one round, only nine positions have five winning pairs or fewer.
const ENDINGS: [(usize, usize, bool); PUZZLES / 2] =
    [(2, 4, false), (2, 2, false), (2, 4, true), (2, 2, true), (1, 5, false), (1, 1, false)];

/// A puzzle under the standard rules.
#[derive(Clone, Debug, PartialEq)]
pub enum Puzzle {
    /// What does each seat score?
    Score(Round),
    /// Which pair wins the game for the first seat, whatever the other plays?
    Win(Game),
}

/// How a game ends for the first seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The other seat wins alone.
    Loss,
    /// Both win.
    Tie,
    /// It wins alone.
    Win,
}

/// What a pair comes to against an opponent who always guesses right.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// The most that the pair makes sure of. It is a right answer if that is a win.
    pub outcome: Outcome,
    /// The game to its end, with the best pairs of both.
    pub game: Game,
}

fn random_table(game: &Game, rng: &mut Rng) -> Vec<Pair> {
    game.hands().iter().map(|hand| *hand.pairs().choose(rng).expect("the game is not over")).collect()
}

pub(crate) fn random_game(rules: Rules, players: usize, rounds: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules, players).expect("playable rules");
    for _ in 0..rounds {
        game.play(&random_table(&game, rng)).expect("legal pairs");
    }
    game
}

fn divided(round: &Round) -> usize {
    round.steps.iter().filter(|step| matches!(step, Step::Divided { .. })).count()
}

/// Puzzle `number`, from 1. `bots` must be for the standard rules.
pub fn puzzle(bots: &Bots, seed: u64, number: usize) -> Result<Puzzle> {
    if !(1..=PUZZLES).contains(&number) {
        refuse!("puzzle-unknown", count = PUZZLES);
    }
    let (rules, level, rng) = (Rules::default(), (number - 1) / 2, &mut stream(seed, &[number as u64]));
    // Both kinds come from real play, so every position can be reached.
    loop {
        if number % 2 == 1 {
            let (players, same, least) = TABLES[level];
            let round = random_game(rules, players, 1, rng).rounds()[0].clone();
            let thrown_out = round.worth.as_flattened().contains(&0);
            if thrown_out == same
                && divided(&round) >= least
                && (least > 0 || divided(&round) == 0)
                && round.points.iter().any(|&points| points > 0)
            {
                return Ok(Puzzle::Score(round));
            }
        } else {
            let (played, answers, behind) = ENDINGS[level];
            let game = random_game(rules, 2, played, rng);
            let moves = bots.analyst.rate(&Position::of(&bots.analyst.tables, &game), 0).moves;
            let winning = moves.iter().filter(|rated| rated.guarantee == Some(1.0)).count();
            if winning == answers && !(behind && game.scores()[0] > game.scores()[1]) {
                return Ok(Puzzle::Win(game));
            }
        }
    }
}

/// Tries an answer to a [`Puzzle::Win`].
pub fn try_pair(game: &Game, pair: Pair) -> Result<Trial> {
    game.view(0).check(pair)?;
    let game = after_best_reply(game, pair);
    let outcome = match lead(&game) {
        ..0 => Outcome::Loss,
        0 => Outcome::Tie,
        1.. => Outcome::Win,
    };
    Ok(Trial { outcome, game })
}

fn lead(game: &Game) -> i32 {
    i32::from(game.scores()[0]) - i32::from(game.scores()[1])
}

/// The finished game, if the second seat knows each of the first one's pairs beforehand.
fn after_best_reply(game: &Game, pair: Pair) -> Game {
    let play_on = |reply| {
        let mut next = game.clone();
        next.play(&[pair, reply]).expect("legal pairs");
        let endings = next.hands()[0].pairs().into_iter().map(|pair| after_best_reply(&next, pair));
        endings.max_by_key(lead).unwrap_or(next)
    };
    game.hands()[1].pairs().into_iter().map(play_on).min_by_key(lead).expect("the opponent holds cards")
}

/// As many rounds as nearly any game of these rules takes, for a score sheet.
pub fn rounds_enough(rules: &Rules, players: usize) -> Result<usize> {
    /// Players who cancel each other on purpose take longer than random ones.
    const SPARE: f64 = 1.25;
    let start = Game::new(*rules, players)?;
    if rules.target().is_none() {
        return Ok(rules.rounds_per_deal());
    }
    let rng = &mut stream(0, &[]);
    let length = |_| {
        let mut game = start.clone();
        while !game.is_finished() {
            game.play(&random_table(&game, rng)).expect("legal pairs");
        }
        game.rounds().len()
    };
    let longest = (0..20).map(length).fold(0, usize::max);
    Ok((longest as f64 * SPARE).ceil() as usize)
}

/// A short table of three that shows as many kinds of step as it can.
pub fn example(rules: &Rules) -> Round {
    let rng = &mut stream(0, &[]);
    let rounds = (0..400).map(|_| random_game(*rules, 3, 1, rng).rounds()[0].clone());
    let merit = |round: &Round| {
        (round.steps.iter().map(discriminant).unique().count(), std::cmp::Reverse(round.steps.len()))
    };
    rounds.max_by_key(merit).expect("some rounds")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// By the plain rules alone: whether some way of playing on wins against every reply.
    fn wins_for_sure(game: &Game, pair: Pair) -> bool {
        game.hands()[1].pairs().into_iter().all(|reply| {
            let mut next = game.clone();
            next.play(&[pair, reply]).unwrap();
            next.winners() == [0]
                || next.hands()[0].pairs().into_iter().any(|pair| wins_for_sure(&next, pair))
        })
    }

    #[test]
    fn every_right_answer_is_accepted_and_every_wrong_one_is_beaten() {
        let bots = Bots::new(&Rules::default(), 0).unwrap();
        for (seed, number) in itertools::iproduct!(0..12, 1..=PUZZLES) {
            assert_eq!(puzzle(&bots, seed, number), puzzle(&bots, seed, number));
            let Puzzle::Win(game) = puzzle(&bots, seed, number).unwrap() else { continue };
            let pairs = game.hands()[0].pairs();
            for &pair in &pairs {
                let trial = try_pair(&game, pair).unwrap();
                assert_eq!(trial.outcome == Outcome::Win, wins_for_sure(&game, pair));
                let winners = match trial.outcome {
                    Outcome::Loss => vec![1],
                    Outcome::Tie => vec![0, 1],
                    Outcome::Win => vec![0],
                };
                assert_eq!(trial.game.winners(), winners, "the game that is shown proves it");
            }
            assert!(
                (1..pairs.len()).contains(&pairs.iter().filter(|&&pair| wins_for_sure(&game, pair)).count())
            );
        }
    }
}
