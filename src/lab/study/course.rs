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

/// One game's rounds, whether it was a comeback, and whether it was settled early.
fn play(tables: &Tables, players: usize, rng: &mut Rng) -> [u32; 3] {
    let (mut position, rules) = (Position::opening(tables, players), &tables.rules);
    let (mut rounds, mut ahead_at_half, mut settled, mut over) = (0, None, false, false);
    while !over {
        if position.hand_size() == 0 {
            position.hands = Position::opening(tables, players).hands;
        }
        settled |= rules.target().is_none() && position.hand_size() == 4 && is_settled(tables, &position);
        let table: Vec<PairId> = position.hands[..players]
            .iter()
            .map(|&hand| *tables.pairs_in(hand).choose(rng).expect("cards in hand"))
            .collect();
        over = position.play(tables, &table);
        rounds += 1;
        if rules
            .target()
            .map_or(rounds == rules.rounds_per_deal() / 2, |target| 2 * position.standing.top() >= target)
        {
            ahead_at_half.get_or_insert(leaders(&position));
        }
    }
    let comeback = leaders(&position).count_ones() == 1
        && ahead_at_half.is_some_and(|ahead| ahead & leaders(&position) == 0);
    [rounds as u32, comeback.into(), settled.into()]
}

pub fn course(tables: &Tables, players: usize, seed: u64) -> Course {
    let rules = &tables.rules;
    let one_deal = Figure::exact(rules.rounds_per_deal() as f64);
    if players == 2 && rules.target().is_none() {
        let comebacks = Figure::exact(duel_course::comebacks(tables, rules.rounds_per_deal() / 2));
        return Course {
            rounds: one_deal,
            comebacks,
            settled: Some(Figure::exact(duel_course::settled(tables))),
        };
    }

    let block = |block| {
        let (rng, mut means) = (&mut stream(seed, &[block]), [Mean::default(); 3]);
        for _ in 0..GAMES_A_BLOCK {
            means.iter_mut().zip(play(tables, players, rng)).for_each(|(mean, value)| mean.add(value, 1));
        }
        means
    };
    let means = (0..BLOCKS)
        .into_par_iter()
        .map(block)
        .reduce(Default::default, |a, b| std::array::from_fn(|i| a[i].merged(b[i])));
    let [rounds, comebacks, settled] = means.map(|mean| mean.figure(false));
    if rules.target().is_some() {
        Course { rounds, comebacks, settled: None }
    } else {
        Course { rounds: one_deal, comebacks, settled: Some(settled) }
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
            let part = |index: usize| games.iter().map(|game| f64::from(game[index])).sum::<f64>() / 20_000.0;
            assert!(
                (exact.comebacks.value - part(1)).abs() < 0.015
                    && (exact.settled.unwrap().value - part(2)).abs() < 0.015
            );
        }
    }
}
