//! Who has won and why, and who would.

use crate::game::Game;
use crate::message;
use crate::text::{Message, Value};

fn named(seats: &[usize], names: &[Value]) -> Value {
    Value::list(seats.iter().map(|&seat| names[seat].clone()))
}

/// Who won, and why if it was on the tie-break; or that nobody has yet.
pub fn ending(game: &Game, names: &[Value]) -> Message {
    let winners = game.winners();
    let Some(&first) = winners.first() else { return message!("ending-unfinished") };
    let (who, score) = (named(&winners, names), game.scores()[first]);
    let result = match winners.len() {
        1 => message!("ending-win", name = who.clone(), score = score),
        _ => message!("ending-tie", names = who.clone(), score = score),
    };
    let Some(round) = game.tie_break_round() else { return result };
    let level = match game.level_with(first) {
        _ if game.players() == 2 => message!("ending-both-have", score = score),
        seats => message!("ending-each-has", names = named(&seats, names), score = score),
    };
    let why = if round == game.rounds().len() {
        message!("ending-last-round", names = who)
    } else {
        message!("ending-earlier-round", names = who, round = round)
    };
    message!("ending-on-tie-break", result = result, level = level, why = why)
}

/// For each total at which someone holds the tie-break: who does.
pub fn level_totals(game: &Game, names: &[Value]) -> Vec<Message> {
    let mut holders = game.tie_break_holders();
    holders.sort_by_key(|&seat| std::cmp::Reverse(game.scores()[seat]));
    let by_total = holders.chunk_by(|&one, &other| game.scores()[one] == game.scores()[other]);
    let sentence = |seats: &[usize]| {
        let score = game.scores()[seats[0]];
        message!("level-holder", score = score, names = named(seats, names), count = seats.len())
    };
    by_total.map(sentence).collect()
}

/// The card that each seat never played, if the game ended with those.
pub fn spare_cards(game: &Game, names: &[Value]) -> Option<Message> {
    let kept = |(name, card): (&Value, u8)| message!("spare-card-of", name = name.clone(), card = card);
    let kept: Vec<Message> = names.iter().zip(game.spare_cards()).map(kept).collect();
    (!kept.is_empty()).then(|| message!("spare-cards", cards = Value::list(kept)))
}
