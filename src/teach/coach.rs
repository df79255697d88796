//! A hint for one seat, with reasons that a child can follow. It sees only that seat's view.

use std::mem::discriminant;

use itertools::Itertools;

use super::prospects::Prospects;
use crate::bots::Bots;
use crate::error::Result;
use crate::game::{Division, Pair, Same, View};
use crate::message;
use crate::progress::Progress;
use crate::solver::Position;
use crate::text::{Message, Value};

/// More would be more than a child reads.
const MAX_REASONS: usize = 2;

/// Something that is true of a pair, against the cards that the others hold.
#[derive(Clone, Debug, PartialEq)]
enum Claim {
    LastPair,
    WinsForSure,
    /// While nobody else lays `low`, `high` is never divided.
    Protects {
        low: u8,
        high: u8,
    },
    /// As S, `card` can divide each of these cards of the others.
    Divides {
        card: u8,
        targets: Vec<u8>,
    },
    NeverRepeated {
        card: u8,
    },
    NeverDivided {
        card: u8,
    },
    /// `card` is the highest that the others hold.
    Matches {
        card: u8,
    },
    ScoresAtLeast {
        points: u8,
    },
    ScoresUpTo {
        points: u8,
    },
    /// The hand's highest card is not in the pair.
    Keeps {
        card: u8,
    },
    /// This many others hold `card`.
    MayBeRepeated {
        card: u8,
        holders: usize,
    },
    /// `card` can be divided, down to `worth`.
    MayBeDivided {
        card: u8,
        worth: u8,
    },
    /// `card` can be divided, and the pair then scores nothing.
    MayForfeit {
        card: u8,
    },
}

impl Claim {
    fn sentence(&self, same: Same) -> Message {
        let split = same == Same::Split;
        match *self {
            Self::Protects { low, high } if split => message!("why-protects-split", low = low, high = high),
            Self::NeverRepeated { card } if split => message!("why-unique-split", card = card),
            Self::Matches { card } if split => message!("why-cancels-split", card = card),
            Self::MayBeRepeated { card, holders: 1 } if split => message!("risk-split", card = card),
            Self::MayBeRepeated { card, holders } if split => {
                message!("risk-crowded-split", card = card, holders = holders)
            }
            Self::LastPair => message!("why-last"),
            Self::WinsForSure => message!("why-wins"),
            Self::Protects { low, high } => message!("why-protects", low = low, high = high),
            Self::Divides { card, ref targets } => {
                message!("why-divides", card = card, targets = Value::list(targets.iter().copied()))
            }
            Self::NeverRepeated { card } => message!("why-unique", card = card),
            Self::NeverDivided { card } => message!("why-steady", card = card),
            Self::Matches { card } => message!("why-cancels", card = card),
            Self::ScoresAtLeast { points } => message!("why-at-least", points = points),
            Self::ScoresUpTo { points } => message!("why-up-to", points = points),
            Self::Keeps { card } => message!("why-later", card = card),
            Self::MayBeRepeated { card, holders: 1 } => message!("risk-cancelled", card = card),
            Self::MayBeRepeated { card, holders } => {
                message!("risk-crowded", card = card, holders = holders)
            }
            Self::MayBeDivided { card, worth } => message!("risk-divided", card = card, worth = worth),
            Self::MayForfeit { card } => message!("risk-forfeit", card = card),
        }
    }
}

/// A good pair, and why.
#[derive(Clone, Debug)]
pub struct Hint {
    /// The pair to lay.
    pub cards: Pair,
    /// The reasons, and then the main risk.
    claims: Vec<Claim>,
    same: Same,
}

impl Hint {
    /// The pair in words, then the reasons and the risk.
    pub fn sentences(&self) -> Vec<Message> {
        let [one, other] = self.cards.cards();
        let advice = message!("hint-try", one = one, other = other);
        [advice].into_iter().chain(self.claims.iter().map(|claim| claim.sentence(self.same))).collect()
    }
}

/// A pair that a review does not fault.
pub fn hint(bots: &Bots, view: View, progress: Progress) -> Result<Hint> {
    bots.check(view)?;
    let lookup = &bots.analyst.lookup;
    let appraisal = bots.analyst.rate(&Position::of(lookup, view.game()), view.seat(), progress)?;
    let same = lookup.rules.same();
    let best = appraisal.best_first()[0];
    if appraisal.moves.len() == 1 {
        return Ok(Hint { cards: best.cards, claims: vec![Claim::LastPair], same });
    }

    let prospects = Prospects::new(lookup, view, best.cards);
    // The same sentence about the other card would read as a repeat.
    let mut claims = reasons(view, &prospects).into_iter().unique_by(discriminant).collect_vec();
    if best.guarantee == Some(1.0) {
        claims.insert(0, Claim::WinsForSure);
        claims.truncate(MAX_REASONS);
    } else {
        let risk = main_risk(view, &prospects);
        // One repeat is not both a reason and a risk.
        if let Some(Claim::MayBeRepeated { card, .. }) = risk {
            claims.retain(|claim| *claim != Claim::Matches { card });
        }
        claims.truncate(MAX_REASONS);
        claims.extend(risk);
    }
    Ok(Hint { cards: best.cards, claims, same })
}

/// The cards of the other seats, with repeats.
fn others_cards(view: View) -> Vec<u8> {
    let others = view.game().hands().iter().enumerate().filter(|&(seat, _)| seat != view.seat());
    others.flat_map(|(_, hand)| hand.cards()).collect()
}

/// What speaks for the pair, the most telling first.
fn reasons(view: View, prospects: &Prospects) -> Vec<Claim> {
    let (cases, [low, high]) = (&prospects.cases, prospects.pair.cards());
    let division = view.game().rules().division();
    let mut reasons = Vec::new();

    if division == Division::Smallest {
        let low_stays = || cases.iter().filter(|case| !case.is_repeated(low));
        if low_stays().any(|case| case.is_protected(high)) && !low_stays().any(|case| case.is_divided(high)) {
            reasons.push(Claim::Protects { low, high });
        }
    }
    for card in [low, high] {
        let targets = cases.iter().flat_map(|case| case.divided_by(card)).sorted().dedup().collect_vec();
        if !targets.is_empty() {
            reasons.push(Claim::Divides { card, targets });
        }
    }
    for card in [high, low] {
        let keeps_value = cases.iter().all(|case| case.is_repeated(card) || case.worth(card) == card);
        if !cases.iter().any(|case| case.is_repeated(card)) {
            reasons.push(Claim::NeverRepeated { card });
        } else if keeps_value && card > 1 && division != Division::None {
            reasons.push(Claim::NeverDivided { card });
        } else if others_cards(view).into_iter().max() == Some(card) {
            reasons.push(Claim::Matches { card });
        }
    }

    let (least, most) = cases.iter().map(|case| case.points()).minmax().into_option().expect("some case");
    if least > 0 {
        reasons.push(Claim::ScoresAtLeast { points: least });
    } else if most > 0 {
        reasons.push(Claim::ScoresUpTo { points: most });
    }
    reasons.extend(view.hand().cards().last().filter(|&top| top != high).map(|card| Claim::Keeps { card }));
    reasons
}

/// What costs the pair most points, over all the tables that the others can lay.
fn main_risk(view: View, prospects: &Prospects) -> Option<Claim> {
    let [low, high] = prospects.pair.cards();
    let mut risks = Vec::new();
    for card in [low, high] {
        let holders = others_cards(view).into_iter().filter(|&held| held == card).count();
        let repeated = prospects.cases.iter().filter(|case| case.is_repeated(card));
        let cost: u64 = repeated.map(|case| case.tables * u64::from(card - case.worth(card))).sum();
        risks.push((cost, Claim::MayBeRepeated { card, holders }));

        let divided = prospects.cases.iter().filter(|case| case.is_divided(card));
        if view.game().rules().forfeit() {
            let cost = divided.map(|case| case.tables * u64::from(low + high)).sum();
            risks.push((cost, Claim::MayForfeit { card }));
        } else if let Some(worth) = divided.clone().map(|case| case.worth(card)).min() {
            let cost = divided.map(|case| case.tables * u64::from(card - case.worth(card))).sum();
            risks.push((cost, Claim::MayBeDivided { card, worth }));
        }
    }
    risks.into_iter().filter(|&(cost, _)| cost > 0).max_by_key(|&(cost, _)| cost).map(|(_, risk)| risk)
}

#[cfg(test)]
mod tests;
