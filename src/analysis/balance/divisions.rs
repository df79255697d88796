//! How often a round of random play has a division.
//!
//! That follows from which cards survive The Same, and which of those are partners. There are far fewer such
//! layouts than tables.

use std::iter::repeat_n;

use super::counting::tables_by_survivors;
use crate::game::{Laid, Rules, Step};

/// Walks through the layouts. Their seats are numbered in the order of their lowest survivors.
struct Layouts<'a> {
    rules: &'a Rules,
    players: usize,
    /// By seats that have a survivor, and then by survivors: the tables that one layout stands for.
    tables: Vec<Vec<u64>>,
    survivors: Vec<Laid>,
    /// Kept only so that no layout needs memory of its own.
    divided: Vec<Laid>,
    steps: Vec<Step>,
}

impl Layouts<'_> {
    /// The tables with a division, among those that go on from the survivors so far with some of `cards`.
    fn count(&mut self, cards: &[u8], seats: usize) -> u64 {
        let Some((&card, higher)) = cards.split_first() else {
            let tables = self.tables[seats][self.survivors.len()];
            return if tables > 0 && self.has_division() { tables } else { 0 };
        };
        let mut count = self.count(higher, seats);
        for seat in 0..(seats + 1).min(self.players) {
            if self.survivors.iter().filter(|laid| laid.seat == seat).count() < 2 {
                self.survivors.push(Laid::new(seat, card));
                count += self.count(higher, seats.max(seat + 1));
                self.survivors.pop();
            }
        }
        count
    }

    fn has_division(&mut self) -> bool {
        self.divided.clone_from(&self.survivors);
        self.steps.clear();
        self.rules.divide(&mut self.divided, &mut self.steps);
        self.divided.iter().any(|laid| laid.divided)
    }
}

/// The tables at which given survivors lie with `seats` seats in a given way, and every other card is repeated.
fn tables_of_layout(cards: usize, players: usize, seats: usize, survivors: usize) -> u64 {
    if !(seats..=2 * seats).contains(&survivors) {
        return 0;
    }
    let seatings: usize = (players - seats + 1..=players).product();
    let other_cards = repeat_n(1, 2 * seats - survivors).chain(repeat_n(2, players - seats));
    seatings as u64 * tables_by_survivors(cards - survivors, other_cards)[0]
}

pub fn rounds_with_division(rules: &Rules, players: usize) -> f64 {
    let cards: Vec<u8> = rules.cards().cards().collect();
    let by_survivors =
        |seats| (0..=cards.len()).map(|count| tables_of_layout(cards.len(), players, seats, count)).collect();
    let mut layouts = Layouts {
        rules,
        players,
        tables: (0..=players).map(by_survivors).collect(),
        survivors: Vec::new(),
        divided: Vec::new(),
        steps: Vec::new(),
    };
    let all = (rules.cards().pairs().len() as u64).pow(players as u32);
    layouts.count(&cards, 0) as f64 / all as f64
}
