//! Puzzles made from a seed.

use std::ops::RangeInclusive;

use super::examples::random_game;
use crate::bots::Bots;
use crate::chance::stream;
use crate::error::Result;
use crate::game::{Game, Pair, Round, Rules, Step};
use crate::refuse;
use crate::solver::Position;

/// How many puzzles a seed makes. The two kinds take turns.
pub const PUZZLES: usize = 12;

/// A table to score.
struct Sum {
    players: usize,
    thrown_out: bool,
    /// How many cards are divided.
    divided: RangeInclusive<usize>,
}

/// By rising difficulty.
const SUMS: [Sum; PUZZLES / 2] = [
    Sum { players: 2, thrown_out: true, divided: 0..=0 },
    Sum { players: 2, thrown_out: false, divided: 1..=12 },
    Sum { players: 3, thrown_out: true, divided: 1..=12 },
    Sum { players: 4, thrown_out: true, divided: 1..=12 },
    Sum { players: 5, thrown_out: true, divided: 2..=12 },
    Sum { players: 6, thrown_out: true, divided: 2..=12 },
];

/// A position to win from.
struct Endgame {
    rounds_played: usize,
    winning_pairs: usize,
    may_be_ahead: bool,
}

/// By rising difficulty. Each kind exists; after one round, only nine positions have five winning pairs or fewer.
const ENDGAMES: [Endgame; PUZZLES / 2] = [
    Endgame { rounds_played: 2, winning_pairs: 4, may_be_ahead: true },
    Endgame { rounds_played: 2, winning_pairs: 2, may_be_ahead: true },
    Endgame { rounds_played: 2, winning_pairs: 4, may_be_ahead: false },
    Endgame { rounds_played: 2, winning_pairs: 2, may_be_ahead: false },
    Endgame { rounds_played: 1, winning_pairs: 5, may_be_ahead: true },
    Endgame { rounds_played: 1, winning_pairs: 1, may_be_ahead: true },
];

/// A puzzle under the standard rules.
#[derive(Clone, Debug, PartialEq)]
pub enum Puzzle {
    /// What does each seat score?
    Score(Round),
    /// Which pair wins the game for the first seat, whatever the other plays?
    Win(Game),
}

/// How a game ends for the first seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finish {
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
    pub finish: Finish,
    /// The game to its end, with the best pairs of both.
    pub game: Game,
}

impl Sum {
    fn fits(&self, round: &Round) -> bool {
        let divided = round.steps.iter().filter(|step| matches!(step, Step::Divided { .. })).count();
        let anyone_scores = round.points.iter().any(|&points| points > 0);
        round.worth.as_flattened().contains(&0) == self.thrown_out
            && self.divided.contains(&divided)
            && anyone_scores
    }
}

impl Endgame {
    fn fits(&self, bots: &Bots, game: &Game) -> bool {
        let moves = bots.analyst.rate(&Position::of(&bots.analyst.tables, game), 0).moves;
        let winning = moves.iter().filter(|rated| rated.guarantee == Some(1.0)).count();
        winning == self.winning_pairs && (self.may_be_ahead || lead(game) <= 0)
    }
}

/// Puzzle `number`, from 1. `bots` must be for the standard rules.
pub fn puzzle(bots: &Bots, seed: u64, number: usize) -> Result<Puzzle> {
    if !(1..=PUZZLES).contains(&number) {
        refuse!("puzzle-unknown", count = PUZZLES);
    }
    let level = (number - 1) / 2;
    let rng = &mut stream(seed, &[number as u64]);
    // Both kinds come from real play, so every position can be reached.
    loop {
        if number % 2 == 1 {
            let round = random_game(Rules::default(), SUMS[level].players, 1, rng).rounds()[0].clone();
            if SUMS[level].fits(&round) {
                return Ok(Puzzle::Score(round));
            }
        } else {
            let game = random_game(Rules::default(), 2, ENDGAMES[level].rounds_played, rng);
            if ENDGAMES[level].fits(bots, &game) {
                return Ok(Puzzle::Win(game));
            }
        }
    }
}

/// Tries an answer to a [`Puzzle::Win`].
pub fn try_pair(game: &Game, pair: Pair) -> Result<Trial> {
    game.view(0).check(pair)?;
    let game = after_best_reply(game, pair);
    let finish = match lead(&game) {
        ..0 => Finish::Loss,
        0 => Finish::Tie,
        1.. => Finish::Win,
    };
    Ok(Trial { finish, game })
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
                assert_eq!(trial.finish == Finish::Win, wins_for_sure(&game, pair));
                let winners = match trial.finish {
                    Finish::Loss => vec![1],
                    Finish::Tie => vec![0, 1],
                    Finish::Win => vec![0],
                };
                assert_eq!(trial.game.winners(), winners, "the game that is shown proves it");
            }
            assert!(
                (1..pairs.len()).contains(&pairs.iter().filter(|&&pair| wins_for_sure(&game, pair)).count())
            );
        }
    }
}
