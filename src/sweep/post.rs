//! The `output.txt` of the post's program.

use itertools::Itertools;

use super::{SweepOptions, SweepRow, unranked};
use crate::error::Result;
use crate::game::{Lookup, Plan, Rules};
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
    let sampled = options.counting.always_samples(Lookup::new(rules).rounds_just_add_up());
    let counts = |rating: &Rating, scale| {
        format!("\n\n{}\n{}\n{}\n\n", rating.wins * scale, rating.losses * scale, rating.ties * scale)
    };
    let orders = orders();
    let mut output = String::new();
    let mut write = |order: &Order, counts: &str| {
        output += "Data ";
        output.extend(order.map(|card| char::from(b'0' + card)));
        output += counts;
    };

    if sampled {
        let plans = orders.iter().map(|order| Plan::from_cards(order)).collect::<Result<_>>()?;
        let rows = unranked(rules, &SweepOptions { plans, ..options.clone() }, u64::MAX, progress)?.rows;
        orders.iter().zip(rows).for_each(|(order, row)| write(order, &counts(&row.rating, 1)));
    } else {
        let rows = unranked(rules, options, u64::MAX, progress)?.rows.into_iter();
        let entry = |row: SweepRow| {
            (
                partners(row.plan.pairs().iter().flat_map(|pair| pair.cards())),
                counts(&row.rating, ORDERS_PER_PLAN),
            )
        };
        let by_pairing: foldhash::HashMap<_, _> = rows.map(entry).collect();
        orders.iter().for_each(|order| write(order, &by_pairing[&partners(*order)]));
    }
    Ok((output, sampled.then_some(options.seed)))
}

type Order = [u8; 8];

/// Every order of the cards 2 to 9, ascending. Unlike `permutations`, it allocates nothing for each.
fn orders() -> Vec<Order> {
    let next = |order: &Order| {
        let mut order = *order;
        let rise = (0..7).rfind(|&place| order[place] < order[place + 1])?;
        let larger = (0..8).rfind(|&place| order[place] > order[rise])?;
        order.swap(rise, larger);
        order[rise + 1..].reverse();
        Some(order)
    };
    std::iter::successors(Some([2, 3, 4, 5, 6, 7, 8, 9]), next).collect()
}

/// Names an order's pairing: each card's partner, four bits a card.
fn partners(order: impl IntoIterator<Item = u8>) -> u64 {
    order
        .into_iter()
        .tuples()
        .map(|(one, other)| u64::from(one) << (4 * other) | u64::from(other) << (4 * one))
        .sum()
}
