//! Chooses the ready deck for each times table, by counting: `cargo run --release --example decks`.
//!
//! A deck has eight cards: the table's number, and any others of 2 to 9 and of the table up to ten times. The best is
//! the one in which most rounds of two players have a fact of that table, such as 56 ÷ 7 or 56 ÷ 8 for the sevens.

use dss::{Round, Rules, Step};
use itertools::Itertools;
use rayon::prelude::*;

/// The part of all tables of `players` pairs at which some division passes the test.
fn how_often(cards: &[u8], players: usize, test: impl Fn(u8, u8) -> bool) -> f64 {
    let rules = Rules::from_toml(format!("cards = {cards:?}")).unwrap();
    let passes = |round: &Round| {
        round.steps.iter().any(|step| matches!(*step, Step::Divided { by, to, .. } if test(by, to)))
    };
    let pairs = rules.cards().pairs();
    let all = pairs.len().pow(players as u32);
    let tables = std::iter::repeat_n(pairs, players).multi_cartesian_product();
    tables.map(|table| rules.score(&table).unwrap()).filter(passes).count() as f64 / all as f64
}

fn main() {
    println!(
        "| Table | Cards | With a fact of the table | With any division | The same, with four players |"
    );
    for number in 2..=9 {
        let is_fact = |by: u8, to: u8| (by == number && to <= 10) || (to == number && by <= 10);
        let others = (2..=9).chain((2..=10).map(|times| times * number)).filter(|&card| card != number);
        let decks = others.sorted().dedup().combinations(7).map(|others| [vec![number], others].concat());
        let rated: Vec<_> =
            decks.collect_vec().into_par_iter().map(|deck| (how_often(&deck, 2, is_fact), deck)).collect();
        // The first of equals has the lowest cards.
        let (facts, mut deck) = rated.into_iter().min_by(|a, b| b.0.total_cmp(&a.0)).unwrap();
        deck.sort();
        let [two, four] = [2, 4].map(|players| 100.0 * how_often(&deck, players, |_, _| true));
        println!(
            "| {number} | {} | {:.0}% | {two:.0}% | {four:.0}% |",
            deck.iter().join(", "),
            100.0 * facts
        );
    }
}
