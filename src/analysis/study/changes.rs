//! What to change in a game: each known remedy is tried where the rules have the fault that it mends.

use super::{EFFORT, EXPERTS, Figure, TableStudy};
use crate::analysis::balance::{Effort, course, rounds};
use crate::analysis::good_play;
use crate::error::Result;
use crate::game::{Hand, Rules, Same, TieBreak};
use crate::limits::{MAX_MEASURED_HAND, MAX_QUICK_HAND};
use crate::progress::{Progress, quietly};
use crate::solver::{Analyst, Position};

/// Past these, ties, rounds without points and a game's rounds count as a fault.
pub const MANY_TIES: f64 = 0.15;
pub const MANY_BLANK_ROUNDS: f64 = 0.25;
const MANY_ROUNDS: f64 = 20.0;

/// A change to the rules, and with it the figure that shows what it does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    /// Ties among experts, or else in random play.
    TieBreak { among_experts: bool },
    /// Rounds without points.
    Split,
    /// `expert`'s share, with this card added.
    SpareCard(u8),
    /// A game's length, with this target.
    ShorterRace(u16),
}

#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub remedy: Remedy,
    pub players: usize,
    pub before: Figure,
    pub after: Figure,
}

/// Only those that help.
pub fn changes(rules: &Rules, tables: &[TableStudy], seed: u64, progress: Progress) -> Result<Vec<Change>> {
    let (first, last) = (&tables[0], &tables[tables.len() - 1]);
    let is_duel = |table: &TableStudy| table.players == 2 && rules.target().is_none();
    let random_games = |changed: &Rules, players| {
        course(&crate::game::Lookup::new(changed), players, seed, Effort { max_cards: 0, ..EFFORT }, &quietly)
    };
    let mut changes = Vec::new();

    let tied = tables.iter().filter(|table| table.has_many_ties() == Some(true));
    if rules.tie_break() == TieBreak::None
        && let Some(most_tied) = tied.max_by(|a, b| a.most_ties().total_cmp(&b.most_ties()))
    {
        let (changed, players) = (Rules { tie_break: TieBreak::Latest, ..*rules }, most_tied.players);
        let is_quick =
            rules.cards().len() <= if is_duel(most_tied) { MAX_MEASURED_HAND } else { MAX_QUICK_HAND };
        let experts = most_tied.good_play.filter(|_| is_quick && rules.target().is_none());
        let (before, after) = match experts {
            Some(experts) => {
                let effort = good_play::Effort { checks: false, ..EXPERTS };
                (
                    experts.ties,
                    good_play::measure(&Analyst::new(&changed, seed), players, effort, progress)?.ties,
                )
            }
            None => (most_tied.balance.ties, random_games(&changed, players)?.ties),
        };
        changes.push(Change {
            remedy: Remedy::TieBreak { among_experts: experts.is_some() },
            players,
            before,
            after,
        });
    }

    let before = last.balance.blank_rounds;
    if rules.same() == Same::Discard && before.value > MANY_BLANK_ROUNDS {
        let after = rounds(&Rules { same: Same::Split, ..*rules }, last.players).blank;
        changes.push(Change { remedy: Remedy::Split, players: last.players, before, after });
    }

    let card = rules.cards().highest() + 1;
    if is_duel(first)
        && !rules.has_spare_card()
        && rules.cards().len() < MAX_MEASURED_HAND
        && let Ok(cards) = Hand::new(rules.cards().cards().chain([card]))
        && let analyst = Analyst::new(&Rules { cards, ..*rules }, seed)
        && let Some(after) = analyst.expert_against_random(&Position::opening(&analyst.lookup, 2))
        && let Some(before) = first.balance.expert
    {
        changes.push(Change {
            remedy: Remedy::SpareCard(card),
            players: 2,
            before,
            after: Figure::exact(after),
        });
    }

    let before = last.balance.rounds;
    if let Some(target) = rules.target().filter(|_| before.value > MANY_ROUNDS) {
        // About three deals, at the present pace.
        let fitting = f64::from(target) * 3.0 * rules.rounds_per_deal() as f64 / before.value;
        let target = if fitting < 10.0 { fitting.ceil() as u16 } else { fitting as u16 / 10 * 10 };
        let after = random_games(&Rules { target: Some(target), ..*rules }, last.players)?.rounds;
        changes.push(Change { remedy: Remedy::ShorterRace(target), players: last.players, before, after });
    }

    changes.retain(|change| {
        change.after.differs_from(change.before) == Some(matches!(change.remedy, Remedy::SpareCard(_)))
    });
    Ok(changes)
}
