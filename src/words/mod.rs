//! The rules, the players and the result in sentences that a child can follow.

mod result;
pub mod steps;

pub use result::{ending, level_totals, spare_cards};

use crate::game::{Division, Record, Rules, Same, Seat, TieBreak};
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
    let Rules { cards, same, division, protect_partner, forfeit, target, tie_break, legacy: _ } = *rules;
    let mut dividing = match (division, protect_partner) {
        (Division::Smallest, true) => {
            vec![message!("rule-smallest"), message!("rule-partner"), message!("rule-one")]
        }
        (Division::Smallest, false) => {
            vec![message!("rule-smallest"), message!("rule-no-partner"), message!("rule-one")]
        }
        (Division::Coprime, true) => vec![coprime_rule(rules), message!("rule-coprime-partner")],
        (Division::Coprime, false) => vec![coprime_rule(rules)],
        (Division::None, _) => Vec::new(),
    };
    if division == Division::Smallest && cards.contains(1) {
        dividing.push(message!("rule-shield"));
    }
    let repeats = match (same, division) {
        (Same::Discard, _) => vec![message!("rule-same")],
        (Same::Split, Division::None) => vec![message!("rule-split")],
        (Same::Split, _) => vec![message!("rule-split"), message!("rule-split-aside")],
    };
    let mut score = vec![message!("rule-score")];
    if forfeit && division != Division::None {
        score.push(message!("rule-forfeit"));
    }
    let rounds = rules.rounds_per_deal();
    let end = match (target, rules.has_spare_card()) {
        (Some(target), false) => message!("rule-race", target = target),
        (Some(target), true) => message!("rule-race-spare", target = target),
        (None, false) => message!("rule-deal", rounds = rounds),
        (None, true) => message!("rule-deal-spare", rounds = rounds),
    };
    let winners = match tie_break {
        TieBreak::None => message!("rule-winners"),
        TieBreak::Latest => message!("rule-tie-break"),
    };
    passages([
        (message!("title-setup"), vec![message!("rule-setup", cards = Value::list(cards.cards()))]),
        (message!("title-play"), vec![message!("rule-play")]),
        (message!("title-same"), repeats),
        (division_title(rules), dividing),
        (message!("title-score"), score),
        (message!("title-end"), vec![end, winners]),
    ])
}

/// A clause for each way in which the rules differ from the standard game.
pub fn differences(rules: &Rules) -> Vec<Message> {
    let Rules { cards, same, division, protect_partner, forfeit, target, tie_break, legacy: _ } = *rules;
    let deck = Value::list(cards.cards());
    let changes = [
        (cards != Rules::default().cards).then(|| message!("differs-cards", cards = deck)),
        rules.has_spare_card().then(|| message!("differs-spare")),
        match same {
            Same::Discard => None,
            Same::Split => Some(message!("differs-split")),
        },
        match division {
            Division::Smallest => None,
            Division::Coprime => Some(message!("differs-coprime")),
            Division::None => Some(message!("differs-none")),
        },
        (!protect_partner).then(|| message!("differs-partner")),
        forfeit.then(|| message!("differs-forfeit")),
        target.map(|target| message!("differs-target", target = target)),
        match tie_break {
            TieBreak::None => None,
            TieBreak::Latest => Some(message!("differs-tie-break")),
        },
    ];
    changes.into_iter().flatten().collect()
}

/// It names only the primes that matter with this deck.
fn coprime_rule(rules: &Rules) -> Message {
    match rules.shared_primes().collect::<Vec<_>>()[..] {
        [] => message!("rule-coprime-never"),
        [first] => message!("rule-coprime-one", first = first),
        [first, ref others @ ..] => {
            message!("rule-coprime", first = first, others = Value::list(others.to_vec()))
        }
    }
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
        Seat::Bot(bot) => Some(message!(format!("bot-{bot}"))),
    };
    match kind(&seats[place]) {
        None => message!("player-number", number = place + 1),
        Some(name) if seats.iter().filter_map(kind).filter(|other| *other == name).count() == 1 => name,
        Some(name) => message!("numbered-name", name = name, number = place + 1),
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
