//! What to call a variant, and what sets it apart.

use super::say;
use crate::game::{Division, Rules, Same};
use crate::text::{Lang, Value};

/// A preset's name in words, or a file's without its ending. `name` is the one that was given.
pub fn title(name: &str, rules: &Rules, lang: Lang) -> String {
    match rules.preset_name().filter(|preset| preset.eq_ignore_ascii_case(name)) {
        Some("standard") => say!(lang, "variant-standard"),
        Some("forfeit") => say!(lang, "variant-forfeit"),
        Some("race") => say!(lang, "variant-race"),
        Some("original") => say!(lang, "variant-original"),
        Some("split") => say!(lang, "variant-split"),
        _ => name.strip_suffix(".toml").unwrap_or(name).to_owned(),
    }
}

/// A sentence on how the rules differ from the standard game. `name` is the one that was given.
pub fn differences(name: &str, rules: &Rules, lang: Lang) -> String {
    let Rules { cards, same, division, protect_partner, forfeit, target, legacy: _ } = *rules;
    let deck = Value::list(cards.cards());
    let changes = [
        (cards != Rules::default().cards).then(|| say!(lang, "differs-cards", cards = deck)),
        match same {
            Same::Discard => None,
            Same::Split => Some(say!(lang, "differs-split")),
        },
        match division {
            Division::Smallest => None,
            Division::Coprime => Some(say!(lang, "differs-coprime")),
            Division::None => Some(say!(lang, "differs-none")),
        },
        (!protect_partner).then(|| say!(lang, "differs-partner")),
        forfeit.then(|| say!(lang, "differs-forfeit")),
        target.map(|target| say!(lang, "differs-target", target = target)),
    ];
    let changes: Vec<String> = changes.into_iter().flatten().collect();
    let title = title(name, rules, lang);
    if changes.is_empty() {
        return say!(lang, "differs-not", title = title, name = name);
    }
    say!(lang, "differs", title = title, name = name, changes = changes.join(&say!(lang, "between-clauses")))
}
