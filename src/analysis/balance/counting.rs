//! Counts tables by how many of their cards survive The Same.
//!
//! Every card is as likely as any other, so such a count does not depend on which cards those are.

use std::collections::BTreeMap;

use crate::combinatorics::choose;

/// Seats draw from the same `cards` cards, each as many as its entry in `draws`. By number of survivors, this
/// counts the ways in which one given set of cards is drawn just once, and no other card is.
pub fn tables_by_survivors(cards: usize, draws: impl IntoIterator<Item = usize>) -> Vec<u64> {
    // By how many cards have been drawn once, and how many more often.
    let mut ways = BTreeMap::from([((0, 0), 1)]);
    for size in draws {
        let mut next = BTreeMap::new();
        for ((once, often), ways) in ways {
            let unseen = cards - once - often;
            for new in 0..=size.min(unseen) {
                for again in 0..=(size - new).min(once) {
                    let rest = size - new - again;
                    if rest <= often {
                        let picks = choose(unseen, new) * choose(once, again) * choose(often, rest);
                        *next.entry((once + new - again, often + again)).or_insert(0) += ways * picks;
                    }
                }
            }
        }
        ways = next;
    }
    let mut tables = vec![0; cards + 1];
    for ((once, _), ways) in ways {
        tables[once] += (ways / choose(cards, once)) as u64;
    }
    tables
}
