//! A round's steps in sentences that a child can follow.

use serde::Serialize;

use super::words::{Passage, division_title};
use super::{Message, Value};
use crate::game::{Division, Round, Rules, Step};
use crate::message;

/// How far a reveal has got, in order.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    FaceDown,
    FaceUp,
    Same,
    Division,
    Score,
}

/// One sentence about the division.
pub struct DivisionLine {
    pub sentence: Message,
    /// `None` where it says that nothing happens.
    pub step: Option<Step>,
}

/// What happened in a round.
pub struct Explanation {
    pub same: Passage,
    pub any_thrown_out: bool,
    pub division_title: Message,
    /// Empty if no card is left, or the rules divide none.
    pub division: Vec<DivisionLine>,
    pub score: Passage,
}

impl Explanation {
    /// The stages that have something to tell, in order.
    pub fn stages(&self) -> Vec<(Stage, Passage)> {
        let lines = self.division.iter().map(|line| line.sentence.clone()).collect();
        let division = Passage { title: self.division_title.clone(), lines };
        let all = [
            (Stage::Same, self.same.clone()),
            (Stage::Division, division),
            (Stage::Score, self.score.clone()),
        ];
        all.into_iter().filter(|(_, passage)| !passage.lines.is_empty()).collect()
    }

    pub fn passages(&self) -> Vec<Passage> {
        self.stages().into_iter().map(|(_, passage)| passage).collect()
    }
}

pub fn explain(rules: &Rules, round: &Round, names: &[Value]) -> Explanation {
    let (mut same, mut division) = (Vec::new(), Vec::new());
    for &step in &round.steps {
        match told(step, rules, round, names) {
            (Stage::Same, sentence) => same.push(sentence),
            (Stage::Division, sentence) => division.push(DivisionLine { sentence, step: Some(step) }),
            // A forfeit stands in its seat's line of the score.
            _ => {}
        }
    }
    let any_thrown_out = !same.is_empty();
    if !any_thrown_out {
        same.push(message!("step-no-same"));
    }
    if round.worth.iter().all(|&worth| worth == [0, 0]) {
        same.push(message!("step-all-gone"));
    } else if division.is_empty() && rules.division() == Division::Coprime {
        division.push(DivisionLine { sentence: message!("step-no-factor"), step: None });
    }
    let points = (0..round.table.len()).map(|seat| points(rules, round, seat, names));
    Explanation {
        same: Passage { title: message!("title-same"), lines: same },
        any_thrown_out,
        division_title: division_title(rules),
        division,
        score: Passage { title: message!("title-score"), lines: points.collect() },
    }
}

/// A step's stage, and its sentence.
fn told(step: Step, rules: &Rules, round: &Round, names: &[Value]) -> (Stage, Message) {
    let name = |seat: usize| names[seat].clone();
    let division = match step {
        Step::Same { card } => {
            let holders = (0..names.len()).filter(|&seat| round.table[seat].cards().contains(&card));
            return (Stage::Same, message!("step-same", card = card, names = Value::list(holders.map(name))));
        }
        Step::Spared { seat, card } => {
            return (Stage::Same, message!("step-spared", card = card, name = name(seat)));
        }
        Step::Forfeit { seat } => return (Stage::Score, message!("points-forfeit", name = name(seat))),
        Step::Smallest { seat, card } => message!("step-smallest", card = card, name = name(seat)),
        Step::CommonFactor { prime } => message!("step-factor", prime = prime),
        Step::Protected { seat, card, by } if rules.division() == Division::Smallest => {
            message!("step-protected", card = card, name = name(seat), by = by)
        }
        Step::Protected { seat, card, by } => {
            message!("step-protected-coprime", card = card, name = name(seat), by = by)
        }
        Step::Divided { seat, card, from, by, to } if from == card => {
            message!("step-divided", name = name(seat), card = card, from = from, by = by, to = to)
        }
        Step::Divided { seat, card, from, by, to } => {
            message!("step-divided-again", name = name(seat), card = card, from = from, by = by, to = to)
        }
        Step::BecomesOne { seat, card } => message!("step-one", card = card, name = name(seat)),
        Step::KeepsValue { card: 1, .. } => message!("step-shield"),
        Step::KeepsValue { card, .. } => message!("step-keeps", card = card),
    };
    (Stage::Division, division)
}

/// What one seat scores.
fn points(rules: &Rules, round: &Round, seat: usize, names: &[Value]) -> Message {
    let forfeit = Step::Forfeit { seat };
    if round.steps.contains(&forfeit) {
        return told(forfeit, rules, round, names).1;
    }
    let (name, points) = (names[seat].clone(), round.points[seat]);
    match round.worth[seat] {
        [0, 0] => message!("points-none", name = name),
        [0, _] | [_, 0] => message!("points-one", name = name, points = points),
        [one, other] => message!("points-two", name = name, one = one, other = other, points = points),
    }
}

/// The pairs laid, and then [`explain`], for a reader who cannot see the table.
pub fn explain_in_full(rules: &Rules, round: &Round, names: &[Value]) -> Vec<Passage> {
    let laid = names.iter().zip(&round.table).map(|(name, pair)| {
        let [one, other] = pair.cards();
        message!("round-laid", name = name.clone(), one = one, other = other)
    });
    let table = Passage { title: message!("round-table"), lines: laid.collect() };
    [vec![table], explain(rules, round, names).passages()].concat()
}
