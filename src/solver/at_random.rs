//! Exact chances in a two-player deal where both seats play at random.

use super::duel::for_each_pair;
use super::memo::{Memo, Spot};
use super::position::Position;
use crate::game::Tables;

/// A function that gives, for a position, the mean of `worth` over all play until each hand has `cards` cards.
/// `worth` may depend on the hands and on the lead, but not on how large a lead is that cannot be caught.
pub(crate) fn chance_at_random(
    tables: &Tables,
    cards: u32,
    worth: impl Fn(&Position) -> f64 + Sync,
) -> impl Fn(&Position) -> f64 + Sync {
    let memo = Memo::new(tables);
    move |position| mean(tables, &memo, position.spot(tables, 0).expect("an exact position"), cards, &worth)
}

fn mean(
    tables: &Tables,
    memo: &Memo,
    spot: Spot,
    cards: u32,
    worth: &(impl Fn(&Position) -> f64 + Sync),
) -> f64 {
    let work_out = |spot: Spot| {
        if spot.mine.count_ones() == cards {
            let mut position = Position::opening(tables, 2);
            [position.hands[0], position.hands[1]] = [spot.mine, spot.theirs];
            position.standing.scores[usize::from(spot.lead < 0)] = spot.lead.unsigned_abs() as u16;
            return worth(&position);
        }
        let replies = tables.pairs_in(spot.theirs);
        let sums = for_each_pair(tables, spot, |_, pair| {
            replies
                .iter()
                .map(|&reply| mean(tables, memo, spot.after(tables, pair, reply), cards, worth))
                .sum()
        });
        sums.iter().sum::<f64>() / (replies.len() * replies.len()) as f64
    };
    let spot = spot.capped(tables);
    memo.get(tables, spot, || work_out(spot))
}
