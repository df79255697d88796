//! The `output.txt` of the post's program.

use std::fmt::Write;

use itertools::Itertools;

use super::{Counting, SweepOptions, unranked};
use crate::error::Result;
use crate::game::{Plan, Rules};
use crate::progress::Progress;
use crate::rating::Rating;
use crate::refuse;

/// The post also orders the two cards within each of the opponent's four pairs.
const ORDERS_PER_PLAN: u64 = 16;

/// Wins, losses and ties for each of the 40,320 orders of the cards, and the seed if it was used.
pub fn post_output(
    rules: &Rules,
    options: &SweepOptions,
    progress: Progress,
) -> Result<(String, Option<u64>)> {
    if options.players != 2 || rules.cards() != Rules::default().cards() || !options.plans.is_empty() {
        refuse!("post-output-shape");
    }
    let deck: Vec<u8> = rules.cards().cards().collect();
    let orders = || deck.iter().copied().permutations(deck.len());
    let counts = |rating: &Rating, scale| {
        format!("{}\n{}\n{}", rating.wins * scale, rating.losses * scale, rating.ties * scale)
    };
    let mut output = String::new();
    let mut write = |order: &[u8], counts: &str| {
        let number = order.iter().fold(0, |number, &card| number * 10 + u32::from(card));
        write!(output, "Data {number}\n\n{counts}\n\n").expect("a String takes any text");
    };

    let sampled =
        matches!((options.counting, rules.target()), (Counting::Samples(_), _) | (Counting::Auto, Some(_)));
    if sampled {
        let plans = orders().map(|order| Plan::from_cards(&order)).collect::<Result<_>>()?;
        let rows = unranked(rules, &SweepOptions { plans, ..options.clone() }, progress)?.rows;
        orders().zip(rows).for_each(|(order, row)| write(&order, &counts(&row.rating, 1)));
    } else {
        let rows = unranked(rules, options, progress)?.rows.into_iter();
        let by_pairing: Vec<_> = rows
            .map(|row| {
                (
                    partners(&row.plan.pairs().iter().flat_map(|pair| pair.cards()).collect_vec()),
                    counts(&row.rating, ORDERS_PER_PLAN),
                )
            })
            .sorted()
            .collect();
        for order in orders() {
            let row = by_pairing
                .binary_search_by_key(&partners(&order), |row| row.0)
                .expect("every pairing has a row");
            write(&order, &by_pairing[row].1);
        }
    }
    Ok((output, sampled.then_some(options.seed)))
}

/// Names an order's pairing: each card's partner, four bits a card.
fn partners(order: &[u8]) -> u64 {
    order
        .iter()
        .tuples()
        .map(|(&one, &other)| u64::from(one) << (4 * other) | u64::from(other) << (4 * one))
        .sum()
}
