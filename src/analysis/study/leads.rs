//! Where a pair's lead over random opponents comes from.

use std::iter::repeat_n;

use itertools::Itertools;
use serde::Serialize;

use crate::game::{Pair, Round, Rules};
use crate::parallel;

#[derive(Clone, Debug, Serialize)]
pub struct LeadSources {
    pub players: usize,
    /// By the deck's pairs, ascending.
    pub pairs: Vec<PairLead>,
}

/// Exact means over all that the opponents can lay.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct PairLead {
    pub cards: Pair,
    pub points: f64,
    /// Its points less the mean of the opponents'. It is the sum of the next three.
    pub lead: f64,
    /// The lead if every card scored what it shows.
    pub face: f64,
    /// What The Same adds to that.
    pub cancelling: f64,
    /// What division then adds, forfeits included.
    pub division: f64,
}

/// A seat's points as the cards are turned up, after The Same, and at the end.
fn points_by_stage(rules: &Rules, round: &Round, seat: usize) -> [i32; 3] {
    let cards = round.table[seat].cards();
    let after_same = cards.map(|card| match round.copies(card) {
        1 => card,
        copies => rules.same().worth(card, copies as u8),
    });
    [cards[0] + cards[1], after_same[0] + after_same[1], round.points[seat]].map(i32::from)
}

pub fn lead_sources(rules: &Rules, players: usize) -> LeadSources {
    let pairs = rules.cards().pairs();
    let pair_lead = |&cards: &Pair| {
        let (mut points, mut leads, mut tables) = (0, [0; 3], 0.0);
        for replies in repeat_n(pairs.iter().copied(), players - 1).multi_cartesian_product() {
            let round = rules.score(&[&[cards], &replies[..]].concat()).expect("pairs of the deck");
            // The opponents' seats are alike, so the lead over one of them has the same mean as that over their mean.
            let [own, other] = [0, 1].map(|seat| points_by_stage(rules, &round, seat));
            leads = [0, 1, 2].map(|stage| leads[stage] + own[stage] - other[stage]);
            points += own[2];
            tables += 1.0;
        }
        let mean = |sum: i32| f64::from(sum) / tables;
        PairLead {
            cards,
            points: mean(points),
            lead: mean(leads[2]),
            face: mean(leads[0]),
            cancelling: mean(leads[1] - leads[0]),
            division: mean(leads[2] - leads[1]),
        }
    };
    LeadSources { players, pairs: parallel::map(&pairs, pair_lead) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::stream;
    use crate::testing::random_rules;

    /// The report says so of any rules without a spare card.
    #[test]
    fn face_value_and_cancelling_add_up_to_nothing_over_any_pairing() {
        let rng = &mut stream(5, &[]);
        for players in [2, 3].repeat(10) {
            let rules = random_rules(rng, 4..=8);
            let sources = lead_sources(&rules, players);
            for plan in rules.cards().pairings() {
                let rows = sources.pairs.iter().filter(|row| plan.pairs().contains(&row.cards));
                if !rules.has_spare_card() {
                    assert!(rows.clone().map(|row| row.face).sum::<f64>().abs() < 1e-9);
                    assert!(rows.map(|row| row.cancelling).sum::<f64>().abs() < 1e-9);
                }
            }
            assert!(players == 3 || sources.pairs.iter().all(|row| row.cancelling == 0.0));
        }
    }
}
