//! A round's steps in sentences that a child can follow.

use serde::Serialize;

use super::{Passage, division_title};
use crate::game::{Division, Round, Rules, Step};
use crate::message;
use crate::text::{Message, Value};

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

/// One sentence about dividing or splitting.
pub struct DivisionLine {
    pub sentence: Message,
    /// `None` where it says that nothing happens.
    pub step: Option<Step>,
}

/// What happened in a round.
pub struct Explanation {
    pub same: Passage,
    /// The sentences of `same` that are sums to do, each with a step of its card.
    pub splits: Vec<DivisionLine>,
    pub any_repeated: bool,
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
    let (mut same, mut splits, mut division) = (Vec::new(), Vec::new(), Vec::new());
    for &step in &round.steps {
        match told(step, rules, round, names) {
            // The copies of a split card have a step each, but one sentence.
            (Stage::Same, sentence) if !same.contains(&sentence) => {
                if matches!(step, Step::Split { .. }) {
                    splits.push(DivisionLine { sentence: sentence.clone(), step: Some(step) });
                }
                same.push(sentence);
            }
            (Stage::Division, sentence) => division.push(DivisionLine { sentence, step: Some(step) }),
            // A forfeit stands in its seat's line of the score.
            _ => {}
        }
    }
    let any_repeated = !same.is_empty();
    if !any_repeated {
        same.push(message!("step-no-same"));
    }
    let any_left = round.table.iter().flat_map(|pair| pair.cards()).any(|card| !round.is_repeated(card));
    if round.worth.iter().all(|&worth| worth == [0, 0]) {
        same.push(message!("step-all-gone"));
    } else if any_left && division.is_empty() && rules.division() == Division::Coprime {
        division.push(DivisionLine { sentence: message!("step-no-factor"), step: None });
    }
    let points = (0..round.table.len()).map(|seat| points(rules, round, seat, names));
    Explanation {
        same: Passage { title: message!("title-same"), lines: same },
        splits,
        any_repeated,
        division_title: division_title(rules),
        division,
        score: Passage { title: message!("title-score"), lines: points.collect() },
    }
}

/// One step by itself.
pub fn sentence(step: Step, rules: &Rules, round: &Round, names: &[Value]) -> Message {
    told(step, rules, round, names).1
}

/// A step's stage, and its sentence.
fn told(step: Step, rules: &Rules, round: &Round, names: &[Value]) -> (Stage, Message) {
    let name = |seat: usize| names[seat].clone();
    let holders = |card: u8| {
        let seats = (0..names.len()).filter(|&seat| round.table[seat].cards().contains(&card));
        Value::list(seats.map(name))
    };
    let any_split = round.steps.iter().any(|step| matches!(step, Step::Split { .. }));
    let division = match step {
        Step::Same { card } => {
            return (Stage::Same, message!("step-same", card = card, names = holders(card)));
        }
        Step::Split { card, by, to, .. } => {
            let names = holders(card);
            let sentence = match card % by {
                0 => message!("step-split", names = names, card = card, by = by, to = to),
                remainder => message!(
                    "step-split-remainder",
                    names = names,
                    card = card,
                    by = by,
                    to = to,
                    remainder = remainder
                ),
            };
            return (Stage::Same, sentence);
        }
        Step::Spared { seat, card } => {
            return (Stage::Same, message!("step-spared", card = card, name = name(seat)));
        }
        Step::Forfeit { seat } => return (Stage::Score, message!("points-forfeit", name = name(seat))),
        Step::Smallest { seat, card } if any_split => {
            message!("step-smallest-whole", card = card, name = name(seat))
        }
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
        return sentence(forfeit, rules, round, names);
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
