//! How random games run: their length, their comebacks, and how early they are settled.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::duel_course;
use super::figure::{Figure, Mean};
use crate::chance::{Rng, stream};
use crate::game::{PairId, Tables};
use crate::solver::Position;

const BLOCKS: u64 = 40;
const GAMES_A_BLOCK: usize = 1000;

pub struct Course {
    pub rounds: Figure,
    /// Games won alone by a seat that was behind at halfway: after half the deal's rounds, rounded
    /// down, or in a race when someone first has half the target.
    pub comebacks: Figure,
    /// Games whose winners no play in the last two rounds could change. A race has no such rounds.
    pub settled: Option<Figure>,
}

fn leaders(position: &Position) -> u8 {
    (0..position.players)
        .map(|seat| u8::from(position.standing.scores[seat] == position.standing.top()) << seat)
        .sum()
}

/// For a position with four cards in each hand.
fn is_settled(tables: &Tables, position: &Position) -> bool {
    let hands = position.hands[..position.players].iter();
    let endings =
        hands.map(|&hand| tables.pairs_in(hand).iter().copied()).multi_cartesian_product().map(|table| {
            let mut end = *position;
            end.play(tables, &table);
            end.play(
                tables,
                &end.hands[..end.players].iter().map(|&hand| tables.pairs_in(hand)[0]).collect_vec(),
            );
            leaders(&end)
        });
    endings.into_iter().all_equal()
}

/// How one game went.
struct Run {
    rounds: u32,
    comeback: bool,
    settled: bool,
}

fn play(tables: &Tables, players: usize, rng: &mut Rng) -> Run {
    let rules = &tables.rules;
    let mut position = Position::opening(tables, players);
    let mut run = Run { rounds: 0, comeback: false, settled: false };
    let mut ahead_at_half = None;
    let mut over = false;
    while !over {
        if position.hand_size() == 0 {
            position.hands = Position::opening(tables, players).hands;
        }
        run.settled |= rules.target().is_none() && position.hand_size() == 4 && is_settled(tables, &position);
        let lay = |&hand| *tables.pairs_in(hand).choose(rng).expect("cards in hand");
        let table: Vec<PairId> = position.hands[..players].iter().map(lay).collect();
        over = position.play(tables, &table);
        run.rounds += 1;
        let past_half = match rules.target() {
            Some(target) => 2 * position.standing.top() >= target,
            None => run.rounds as usize == rules.rounds_per_deal() / 2,
        };
        if past_half {
            ahead_at_half.get_or_insert(leaders(&position));
        }
    }
    let winners = leaders(&position);
    run.comeback = winners.count_ones() == 1 && ahead_at_half.is_some_and(|ahead| ahead & winners == 0);
    run
}

pub fn course(tables: &Tables, players: usize, seed: u64) -> Course {
    let rules = &tables.rules;
    let one_deal = Figure::exact(rules.rounds_per_deal() as f64);
    if players == 2 && tables.rounds_just_add_up() {
        let comebacks = Figure::exact(duel_course::comebacks(tables, rules.rounds_per_deal() / 2));
        return Course {
            rounds: one_deal,
            comebacks,
            settled: Some(Figure::exact(duel_course::settled(tables))),
        };
    }

    let block = |block| {
        let rng = &mut stream(seed, &[block]);
        (0..GAMES_A_BLOCK).map(|_| play(tables, players, rng)).collect_vec()
    };
    let runs: Vec<Run> = (0..BLOCKS).into_par_iter().flat_map_iter(block).collect();
    let mean = |value: fn(&Run) -> u32| {
        let mut mean = Mean::default();
        runs.iter().for_each(|run| mean.add(value(run), 1));
        mean.figure(false)
    };
    let comebacks = mean(|run| run.comeback.into());
    if rules.target().is_some() {
        Course { rounds: mean(|run| run.rounds), comebacks, settled: None }
    } else {
        Course { rounds: one_deal, comebacks, settled: Some(mean(|run| run.settled.into())) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_rules;

    #[test]
    fn the_exact_course_agrees_with_played_games() {
        let rng = &mut stream(8, &[]);
        for _ in 0..8 {
            let tables = Tables::new(&random_rules(rng, 4..=11));
            let exact = course(&tables, 2, 0);
            let games = (0..20_000).map(|_| play(&tables, 2, rng)).collect_vec();
            let part = |holds: fn(&&Run) -> bool| games.iter().filter(holds).count() as f64 / 20_000.0;
            assert!(
                (exact.comebacks.value - part(|run| run.comeback)).abs() < 0.015
                    && (exact.settled.unwrap().value - part(|run| run.settled)).abs() < 0.015
            );
        }
    }
}
