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

/// What a pair comes to if the opponent knows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// The pair's guarantee: 1 if it is a right answer.
    pub guarantee: f64,
    /// The opponent's best reply.
    pub reply: Pair,
    /// The game after that reply, and after the last round too if only that is left.
    pub game: Game,
}

fn random_table(game: &Game, rng: &mut Rng) -> Vec<Pair> {
    game.hands().iter().map(|hand| *hand.pairs().choose(rng).expect("the game is not over")).collect()
}

fn random_game(rules: Rules, players: usize, rounds: usize, rng: &mut Rng) -> Game {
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
            let (_, moves) = bots.analyst.rate(&Position::of(&bots.analyst.tables, &game), 0);
            let winning = moves.iter().filter(|rated| rated.guarantee == Some(1.0)).count();
            if winning == answers && !(behind && game.scores()[0] > game.scores()[1]) {
                return Ok(Puzzle::Win(game));
            }
        }
    }
}

/// Tries an answer to a [`Puzzle::Win`].
pub fn try_pair(bots: &Bots, game: &Game, pair: Pair) -> Result<Trial> {
    game.view(0).check(pair)?;
    let trial = |reply| {
        let mut game = game.clone();
        game.play(&[pair, reply]).expect("legal pairs");
        let (guarantee, _) = bots.analyst.rate(&Position::of(&bots.analyst.tables, &game), 0);
        if game.hands()[0].len() == 2 {
            game.play(&game.hands().iter().map(|hand| hand.pairs()[0]).collect_vec())
                .expect("the last pairs");
        }
        Trial { guarantee, reply, game }
    };
    let lead = |trial: &Trial| i32::from(trial.game.scores()[0]) - i32::from(trial.game.scores()[1]);
    let trials = game.hands()[1].pairs().into_iter().map(trial);
    Ok(trials
        .min_by(|a, b| a.guarantee.total_cmp(&b.guarantee).then(lead(a).cmp(&lead(b))))
        .expect("the opponent holds cards"))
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
                let trial = try_pair(&bots, &game, pair).unwrap();
                assert_eq!(trial.guarantee == 1.0, wins_for_sure(&game, pair));
                assert!(trial.guarantee == 1.0 || trial.game.winners() != [0]);
            }
            assert!(
                (1..pairs.len()).contains(&pairs.iter().filter(|&&pair| wins_for_sure(&game, pair)).count())
            );
        }
    }
}
