//! Puzzles made from a seed.

use std::ops::RangeInclusive;

use super::examples::random_game;
use crate::bots::Bots;
use crate::chance::{Rng, stream};
use crate::error::Result;
use crate::game::{Game, Lead, Pair, Round, Rules, Step};
use crate::refuse;
use crate::solver::Position;

/// How many puzzles a seed makes. The two kinds take turns.
pub const PUZZLES: usize = 12;

/// The standard deck needs about a hundred at most. Another may have no puzzle of the kind that is wanted.
const MAX_TRIES: usize = 2000;

/// A table to score.
struct Sum {
    players: usize,
    repeated: bool,
    /// How many cards are divided.
    divided: RangeInclusive<usize>,
}

/// By rising difficulty.
const SUMS: [Sum; PUZZLES / 2] = [
    Sum { players: 2, repeated: true, divided: 0..=0 },
    Sum { players: 2, repeated: false, divided: 1..=12 },
    Sum { players: 3, repeated: true, divided: 1..=12 },
    Sum { players: 4, repeated: true, divided: 1..=12 },
    Sum { players: 5, repeated: true, divided: 2..=12 },
    Sum { players: 6, repeated: true, divided: 2..=12 },
];

/// A position to win from.
struct Endgame {
    rounds_left: usize,
    winning_pairs: usize,
    may_be_ahead: bool,
}

/// By rising difficulty. With the standard deck each kind exists; after one round, only nine positions have
/// five winning pairs or fewer.
const ENDGAMES: [Endgame; PUZZLES / 2] = [
    Endgame { rounds_left: 2, winning_pairs: 4, may_be_ahead: true },
    Endgame { rounds_left: 2, winning_pairs: 2, may_be_ahead: true },
    Endgame { rounds_left: 2, winning_pairs: 4, may_be_ahead: false },
    Endgame { rounds_left: 2, winning_pairs: 2, may_be_ahead: false },
    Endgame { rounds_left: 3, winning_pairs: 5, may_be_ahead: true },
    Endgame { rounds_left: 3, winning_pairs: 1, may_be_ahead: true },
];

/// A puzzle.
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

/// The first candidate that fits perfectly, or else the one that fits best. A `fit` of `None` rules one out.
fn best_fitting<T>(candidates: impl Iterator<Item = T>, fit: impl Fn(&T) -> Option<usize>) -> Option<T> {
    let mut best: Option<(usize, T)> = None;
    for candidate in candidates.take(MAX_TRIES) {
        match fit(&candidate) {
            Some(0) => return Some(candidate),
            Some(misses) if best.as_ref().is_none_or(|(least, _)| misses < *least) => {
                best = Some((misses, candidate))
            }
            _ => {}
        }
    }
    best.map(|(_, candidate)| candidate)
}

impl Sum {
    /// How far a round is from this kind.
    fn misses(&self, round: &Round) -> usize {
        let divided = round.steps.iter().filter(|step| matches!(step, Step::Divided { .. })).count();
        let repeated = round.table.iter().flat_map(|pair| pair.cards()).any(|card| round.is_repeated(card));
        let nobody_scores = round.points.iter().all(|&points| points == 0);
        let gap = self.divided.start().saturating_sub(divided) + divided.saturating_sub(*self.divided.end());
        usize::from(repeated != self.repeated) + gap + 3 * usize::from(nobody_scores)
    }

    fn find(&self, rules: Rules, rng: &mut Rng) -> Round {
        let rounds = std::iter::repeat_with(|| random_game(rules, self.players, 1, rng).rounds()[0].clone());
        best_fitting(rounds, |round| Some(self.misses(round))).expect("any round will do")
    }
}

impl Endgame {
    /// How far a position is from this kind. It is no puzzle if no pair wins, or every pair does.
    fn misses(&self, bots: &Bots, game: &Game) -> Option<usize> {
        let moves = bots
            .analyst
            .rate(&Position::of(&bots.analyst.lookup, game), 0, &crate::quietly)
            .expect("nothing cancels it")
            .moves;
        let winning = moves.iter().filter(|rated| rated.guarantee == Some(1.0)).count();
        let too_easy = !self.may_be_ahead && lead(game) > Lead::default();
        (1..moves.len())
            .contains(&winning)
            .then(|| winning.abs_diff(self.winning_pairs) + usize::from(too_easy))
    }

    /// It comes from real play, so it can be reached.
    fn find(&self, bots: &Bots, rng: &mut Rng) -> Option<Game> {
        let rules = bots.analyst.lookup.rules;
        let played = rules.rounds_per_deal().saturating_sub(self.rounds_left);
        let games = std::iter::repeat_with(|| random_game(rules, 2, played, rng));
        best_fitting(games, |game| self.misses(bots, game))
    }
}

/// The rules under which puzzles for these rules are set: their endgames are those of one deal.
pub fn puzzle_rules(rules: Rules) -> Rules {
    Rules { target: None, ..rules }
}

/// Puzzle `number`, from 1. `bots` must be for [`puzzle_rules`].
pub fn puzzle(bots: &Bots, seed: u64, number: usize) -> Result<Puzzle> {
    if !(1..=PUZZLES).contains(&number) {
        refuse!("puzzle-unknown", count = PUZZLES);
    }
    let level = (number - 1) / 2;
    let rng = &mut stream(seed, &[number as u64]);
    let endgame = number.is_multiple_of(2).then(|| ENDGAMES[level].find(bots, rng)).flatten();
    Ok(endgame.map_or_else(|| Puzzle::Score(SUMS[level].find(bots.analyst.lookup.rules, rng)), Puzzle::Win))
}

/// Tables to score on paper, by rising difficulty.
pub fn worksheet(rules: Rules, seed: u64) -> Vec<Round> {
    let rng = &mut stream(seed, &[]);
    [0, 1, 1, 1, 2, 2, 3, 3].map(|level| SUMS[level].find(puzzle_rules(rules), rng)).into()
}

/// Tries an answer to a [`Puzzle::Win`].
pub fn try_pair(game: &Game, pair: Pair) -> Result<Trial> {
    game.view(0).check(pair)?;
    let game = after_best_reply(game, pair);
    let finish = match game.winners()[..] {
        [0] => Finish::Win,
        [_] => Finish::Loss,
        _ => Finish::Tie,
    };
    Ok(Trial { finish, game })
}

fn lead(game: &Game) -> Lead {
    game.standing().lead(0)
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
    fn any_rules_make_a_whole_set_that_can_be_answered() {
        let rng = &mut stream(5, &[]);
        for seed in 0..12 {
            let bots = Bots::new(&crate::testing::random_rules(rng, 4..=12), 0).unwrap();
            for number in [1, 2, 7, 10, 11] {
                if let Puzzle::Win(game) = puzzle(&bots, seed, number).unwrap() {
                    let wins = |pair| try_pair(&game, pair).unwrap().finish == Finish::Win;
                    assert!(game.hands()[0].pairs().into_iter().any(wins), "{game:?}");
                }
            }
        }
    }

    #[test]
    fn every_right_answer_is_accepted_and_every_wrong_one_is_beaten() {
        let [standard, plus] =
            ["standard", "plus"].map(|name| Bots::new(&Rules::preset(name).unwrap(), 0).unwrap());
        for (seed, number) in itertools::iproduct!(0..13, 1..=PUZZLES) {
            let bots = if seed < 12 { &standard } else { &plus };
            assert_eq!(puzzle(bots, seed, number), puzzle(bots, seed, number));
            let Puzzle::Win(game) = puzzle(bots, seed, number).unwrap() else { continue };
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
