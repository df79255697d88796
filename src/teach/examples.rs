//! What random play shows of any rules: a worked example, and how long a game lasts.

use std::mem::discriminant;

use itertools::Itertools;
use rand::seq::IndexedRandom;

use crate::chance::{Rng, stream};
use crate::error::Result;
use crate::game::{Game, Pair, Round, Rules};

fn random_table(game: &Game, rng: &mut Rng) -> Vec<Pair> {
    game.hands().iter().map(|hand| *hand.pairs().choose(rng).expect("the game is not over")).collect()
}

pub fn random_game(rules: Rules, players: usize, rounds: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules, players).expect("playable rules");
    for _ in 0..rounds {
        game.play(&random_table(&game, rng)).expect("legal pairs");
    }
    game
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
