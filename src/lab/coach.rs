//! A hint for one seat, with reasons that a child can follow. It sees only that seat's view.

use itertools::Itertools;

use super::review::best_first;
use crate::bots::Bots;
use crate::error::Result;
use crate::game::{Division, Hand, Pair, View};
use crate::message;
use crate::solver::Position;
use crate::text::{Message, Value};

/// A good pair, and why.
#[derive(Clone, Debug)]
pub struct Hint {
    /// The pair to lay.
    pub cards: Pair,
    /// One or two sentences.
    pub reasons: Vec<Message>,
}

impl Hint {
    /// The pair in words, then the reasons.
    pub fn sentences(&self) -> Vec<Message> {
        let [one, other] = self.cards.cards();
        [message!("hint-try", one = one, other = other)].into_iter().chain(self.reasons.clone()).collect()
    }
}

/// A pair that `review` would not fault.
pub fn hint(bots: &Bots, view: View) -> Result<Hint> {
    bots.check(view)?;
    let (_, moves) = bots.analyst.rate(&Position::of(&bots.analyst.tables, view.game()), view.seat());
    let best = best_first(&moves).next().expect("some pair gives up nothing");
    let mut reasons = reasons(view, best.cards);
    if moves.len() == 1 {
        reasons = vec![message!("why-last")];
    } else if best.guarantee == Some(1.0) {
        reasons.insert(0, message!("why-wins"));
    } else if reasons.is_empty() {
        reasons.push(message!("why-later"));
    }
    reasons.truncate(2);
    Ok(Hint { cards: best.cards, reasons })
}

/// What is true of this pair against the cards that the others hold, the most telling first.
fn reasons(view: View, pair: Pair) -> Vec<Message> {
    let rules = view.game().rules();
    let others = view.game().hands().iter().enumerate().filter(|&(seat, _)| seat != view.seat());
    let theirs = Hand::new(others.flat_map(|(_, hand)| hand.cards()).unique()).expect("cards of the deck");
    let divides = |by: u8, card: u8| match rules.division() {
        Division::Smallest => by > 1 && by < card && card.is_multiple_of(by),
        Division::Coprime => {
            by != card && (2..=card).any(|factor| card.is_multiple_of(factor) && by.is_multiple_of(factor))
        }
        Division::None => false,
    };
    let [low, high] = pair.cards();
    let mut reasons = Vec::new();
    if rules.division() == Division::Smallest && rules.protect_partner() && divides(low, high) {
        reasons.push(message!("why-protects", low = low, high = high));
    }
    let targets = theirs.cards().filter(|&card| divides(low, card) && card != high).collect_vec();
    if !targets.is_empty() {
        reasons.push(message!("why-divides", card = low, targets = Value::list(targets)));
    }
    for card in [high, low] {
        let by_partner = !rules.protect_partner() && divides(low + high - card, card);
        let safe = card > 1
            && rules.division() != Division::None
            && !by_partner
            && !theirs.cards().any(|by| divides(by, card));
        if !theirs.contains(card) {
            reasons.push(message!("why-unique", card = card));
        } else if safe && !theirs.cards().any(|other| divides(card, other)) {
            reasons.push(message!("why-steady", card = card));
        } else if Some(card) == theirs.cards().last() {
            reasons.push(message!("why-cancels", card = card));
        }
    }
    reasons
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Lang, Rules};

    #[test]
    fn reasons_follow_from_the_cards() {
        let rules = Rules::default();
        let mut game = Game::new(rules, 2).unwrap();
        game.play(&["34", "69"].map(|pair| rules.parse_pair(pair).unwrap())).unwrap();
        let why = |pair| {
            reasons(game.view(0), rules.parse_pair(pair).unwrap())
                .iter()
                .map(|line| line.text(Lang::En))
                .join(" ")
        };
        assert!(
            why("28").starts_with("Your 2 keeps your 8 safe. Your 2 can divide their 4."),
            "{}",
            why("28")
        );
        assert_eq!(
            why("79"),
            "Nobody else has a 9 left, so it cannot be thrown out. Nothing can divide your 7."
        );
    }
}
