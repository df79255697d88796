//! The rules and a round's steps in sentences that a child can follow.

use super::{Bot, Division, Game, Record, Round, Rules, Seat, Step};
use crate::message;
use crate::text::{Message, Value};

/// A heading and its sentences.
#[derive(Clone, Debug)]
pub struct Passage {
    /// What the sentences are about.
    pub title: Message,
    /// The sentences, in order.
    pub lines: Vec<Message>,
}

/// The rule card.
pub fn describe(rules: &Rules) -> Vec<Passage> {
    let mut division = match (rules.division, rules.protect_partner) {
        (Division::Smallest, true) => {
            vec![message!("rule-smallest"), message!("rule-partner"), message!("rule-one")]
        }
        (Division::Smallest, false) => {
            vec![message!("rule-smallest"), message!("rule-no-partner"), message!("rule-one")]
        }
        (Division::Coprime, true) => vec![message!("rule-coprime"), message!("rule-coprime-partner")],
        (Division::Coprime, false) => vec![message!("rule-coprime")],
        (Division::None, _) => Vec::new(),
    };
    if rules.division == Division::Smallest && rules.cards.contains(1) {
        division.push(message!("rule-shield"));
    }
    let mut score = vec![message!("rule-score")];
    if rules.forfeit && rules.division != Division::None {
        score.push(message!("rule-forfeit"));
    }
    let end = match rules.target {
        Some(target) => message!("rule-race", target = target),
        None => message!("rule-deal", rounds = rules.rounds_per_deal()),
    };
    passages([
        (message!("title-setup"), vec![message!("rule-setup", cards = Value::list(rules.cards.cards()))]),
        (message!("title-play"), vec![message!("rule-play")]),
        (message!("title-same"), vec![message!("rule-same")]),
        (division_title(rules), division),
        (message!("title-score"), score),
        (message!("title-end"), vec![end, message!("rule-winners")]),
    ])
}

/// What happened in a round: The Same, the division if there was one, and the points.
pub fn explain(rules: &Rules, round: &Round, names: &[Value]) -> Vec<Passage> {
    let (mut same, mut division, mut forfeits) = (Vec::new(), Vec::new(), Vec::new());
    let name = |seat: usize| names[seat].clone();
    for &step in &round.steps {
        match step {
            Step::Same { card } => {
                let seats = (0..names.len()).filter(|&seat| round.table[seat].cards().contains(&card));
                same.push(message!("step-same", card = card, names = Value::list(seats.map(name))));
            }
            Step::Spared { seat, card } => same.push(message!("step-spared", card = card, name = name(seat))),
            Step::Smallest { seat, card } => {
                division.push(message!("step-smallest", card = card, name = name(seat)))
            }
            Step::CommonFactor { prime } => division.push(message!("step-factor", prime = prime)),
            Step::Protected { seat, card, by } => division.push(match rules.division {
                Division::Smallest => message!("step-protected", card = card, name = name(seat), by = by),
                _ => message!("step-protected-coprime", card = card, name = name(seat), by = by),
            }),
            Step::Divided { seat, card, from, by, to } if from != card => {
                division.push(message!(
                    "step-divided-again",
                    name = name(seat),
                    card = card,
                    from = from,
                    by = by,
                    to = to
                ));
            }
            Step::Divided { seat, card, from, by, to } => {
                division.push(message!(
                    "step-divided",
                    name = name(seat),
                    card = card,
                    from = from,
                    by = by,
                    to = to
                ));
            }
            Step::BecomesOne { seat, card } => {
                division.push(message!("step-one", card = card, name = name(seat)))
            }
            Step::KeepsValue { card: 1, .. } => division.push(message!("step-shield")),
            Step::KeepsValue { card, .. } => division.push(message!("step-keeps", card = card)),
            Step::Forfeit { seat } => forfeits.push(seat),
        }
    }
    if same.is_empty() {
        same.push(message!("step-no-same"));
    }
    if round.worth.iter().all(|&worth| worth == [0, 0]) {
        same.push(message!("step-all-gone"));
    } else if division.is_empty() && rules.division == Division::Coprime {
        division.push(message!("step-no-factor"));
    }
    let points = round.points.iter().enumerate().map(|(seat, &points)| match round.worth[seat] {
        _ if forfeits.contains(&seat) => message!("points-forfeit", name = name(seat)),
        [0, 0] => message!("points-none", name = name(seat)),
        [0, _] | [_, 0] => message!("points-one", name = name(seat), points = points),
        [one, other] => message!("points-two", name = name(seat), one = one, other = other, points = points),
    });
    passages([
        (message!("title-same"), same),
        (division_title(rules), division),
        (message!("title-score"), points.collect()),
    ])
}

/// The pairs laid, and then [`explain`], for a reader who cannot see the table.
pub fn explain_in_full(rules: &Rules, round: &Round, names: &[Value]) -> Vec<Passage> {
    let laid = names.iter().zip(&round.table).map(|(name, pair)| {
        let [one, other] = pair.cards();
        message!("round-laid", name = name.clone(), one = one, other = other)
    });
    [passages([(message!("round-table"), laid.collect())]), explain(rules, round, names)].concat()
}

/// "Player 1", "Player 2" and so on, for seats that have no names.
pub fn numbered(players: usize) -> Vec<Value> {
    (1..=players).map(|number| message!("player-number", number = number).into()).collect()
}

/// The names in a record.
pub fn names(record: &Record) -> Vec<Value> {
    record.players().iter().map(|player| player.name().into()).collect()
}

/// A name for a seat that was given none. It has the seat's number unless it is the only one of its kind.
pub fn default_name(seats: &[Seat], place: usize) -> Message {
    let kind = |seat: &Seat| match seat {
        Seat::Human => None,
        Seat::Plan(_) => Some(message!("plan-name")),
        Seat::Bot(Bot::Random) => Some(message!("bot-random")),
        Seat::Bot(Bot::Greedy) => Some(message!("bot-greedy")),
        Seat::Bot(Bot::Expert) => Some(message!("bot-expert")),
        Seat::Bot(Bot::Habit) => Some(message!("bot-habit")),
    };
    match kind(&seats[place]) {
        None => message!("player-number", number = place + 1),
        Some(name) if seats.iter().filter_map(kind).filter(|other| *other == name).count() == 1 => name,
        Some(name) => message!("numbered-name", name = name, number = place + 1),
    }
}

/// Who won, or that nobody has yet.
pub fn ending(game: &Game, names: &[Value]) -> Message {
    match game.winners()[..] {
        [] => message!("ending-unfinished"),
        [seat] => message!("ending-win", name = names[seat].clone(), score = game.scores()[seat]),
        ref seats => {
            let names = Value::list(seats.iter().map(|&seat| names[seat].clone()));
            message!("ending-tie", names = names, score = game.scores()[seats[0]])
        }
    }
}

fn division_title(rules: &Rules) -> Message {
    if rules.division == Division::Coprime { message!("title-coprime") } else { message!("title-smallest") }
}

fn passages(all: impl IntoIterator<Item = (Message, Vec<Message>)>) -> Vec<Passage> {
    all.into_iter()
        .filter(|(_, lines)| !lines.is_empty())
        .map(|(title, lines)| Passage { title, lines })
        .collect()
}
