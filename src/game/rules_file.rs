//! Rules as keys: the TOML file, and the same keys in JSON.

use std::borrow::Cow;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value as Json};

use super::cards::MAX_CARD;
use super::{Division, Hand, Rules, Same, TieBreak};
use crate::error::Result;
use crate::limits::{MAX_DECK, MIN_DECK};
use crate::text::{Lang, Message, Value, excerpt, plain};
use crate::{message, refuse};

pub(super) struct RuleKey {
    name: &'static str,
    /// What it takes, in words.
    wanted: fn() -> Message,
    /// The rules with this key set, or `None` if the value is not what it takes.
    set: fn(Rules, &Json) -> Option<Result<Rules>>,
}

const KEYS: &[RuleKey] = &[
    RuleKey {
        name: "cards",
        wanted: || message!("wanted-cards"),
        set: |rules, value| Some(deck(value.as_array()?).map(|cards| Rules { cards, ..rules })),
    },
    RuleKey {
        name: "same",
        wanted: || message!("wanted-same"),
        set: |rules, value| Some(Ok(Rules { same: one_of(Same::ALL, value)?, ..rules })),
    },
    RuleKey {
        name: "division",
        wanted: || message!("wanted-division"),
        set: |rules, value| Some(Ok(Rules { division: one_of(Division::ALL, value)?, ..rules })),
    },
    RuleKey {
        name: "protect_partner",
        wanted: || message!("wanted-switch"),
        set: |rules, value| Some(Ok(Rules { protect_partner: value.as_bool()?, ..rules })),
    },
    RuleKey {
        name: "forfeit",
        wanted: || message!("wanted-switch"),
        set: |rules, value| Some(Ok(Rules { forfeit: value.as_bool()?, ..rules })),
    },
    RuleKey {
        name: "target",
        wanted: || message!("wanted-target"),
        set: |rules, value| {
            let target = if value.is_null() { None } else { Some(up_to(1000, value)?) };
            Some(Ok(Rules { target, ..rules }))
        },
    },
    RuleKey {
        name: "tie_break",
        wanted: || message!("wanted-tie-break"),
        set: |rules, value| Some(Ok(Rules { tie_break: one_of(TieBreak::ALL, value)?, ..rules })),
    },
];

impl RuleKey {
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        KEYS.iter().find(|key| key.name == name)
    }
}

/// A file's text, and whether any of it was unreadable. A byte-order mark selects UTF-16.
pub(super) fn decode(file: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(file);
    (text, damaged)
}

impl Rules {
    /// The size of the largest rules file, in bytes.
    pub const MAX_FILE_SIZE: usize = 64 * 1024;

    /// Reads a rules file, in UTF-8 or in UTF-16 with a byte-order mark.
    pub fn from_toml(file: impl AsRef<[u8]>) -> Result<Self> {
        if file.as_ref().len() > Self::MAX_FILE_SIZE {
            refuse!("rules-too-large");
        }
        // Keys and values are ASCII, so bytes of another encoding are harmless: only comments can hold them.
        let (text, _) = decode(file.as_ref());
        // For the same reason, a Chinese keyboard's signs and a word processor's spaces and quotes can be made plain.
        let text = plain(&text)
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace(['“', '”', '‘', '’'], "\"")
            .replace('、', ",");
        match toml::from_str::<Map<_, _>>(&text) {
            Ok(mut keys) => {
                // TOML has no null: `nan` and `inf` became one, and must not read as "no target".
                keys.values_mut().filter(|value| value.is_null()).for_each(|value| *value = "nan".into());
                Self::from_keys(&keys)
            }
            Err(error) => {
                let start = error.span().map_or(0, |span| span.start);
                let line = text.bytes().take(start).filter(|&byte| byte == b'\n').count();
                let found = text.lines().nth(line).unwrap_or_default().trim();
                // `forfeit = True` or `target = null` is better answered by what the key takes than by TOML's grammar.
                // The line must be wrong in itself: a bracket left open above it shows up here too.
                let setting = found.split_once('=').filter(|_| found.parse::<toml::Table>().is_err());
                let cause = match setting.and_then(|(name, _)| RuleKey::named(name.trim())) {
                    Some(key) => message!("rules-wanted", key = key.name, wanted = (key.wanted)()).into(),
                    None => Value::from(error.message()),
                };
                refuse!("rules-not-toml", line = line + 1, found = excerpt(found), cause = cause)
            }
        }
    }

    /// Reads a preset's name, or an object with the keys of a rules file.
    #[doc(hidden)]
    pub fn from_json(json: &Json) -> Result<Self> {
        match json {
            Json::String(name) => Self::preset(name),
            Json::Object(keys) => Self::from_keys(keys),
            _ => refuse!("rules-not-keys"),
        }
    }

    pub(super) fn from_keys(keys: &Map<String, Json>) -> Result<Self> {
        keys.iter().try_fold(Self::default(), |rules, (name, value)| {
            let key = RuleKey::named(name).ok_or_else(|| unknown(name))?;
            (key.set)(rules, value).ok_or_else(|| {
                message!(
                    "rules-value",
                    key = name,
                    found = excerpt(&value.to_string()),
                    wanted = (key.wanted)()
                )
            })?
        })
    }

    /// A rules file for these rules, with a comment on every key.
    pub fn to_toml(&self, lang: Lang) -> String {
        let Self { cards, same, division, protect_partner, forfeit, target, tie_break, legacy: _ } = *self;
        // Earlier releases would refuse these keys, so they are written only where they matter.
        let same = match same {
            Same::Discard => "# same = \"split\"".to_owned(),
            _ => format!("same = {}", serde_json::json!(same)),
        };
        let tie_break = match tie_break {
            TieBreak::None => "# tie_break = \"latest\"".to_owned(),
            _ => format!("tie_break = {}", serde_json::json!(tie_break)),
        };
        let target = target.map_or("# target = 100".to_owned(), |target| format!("target = {target}"));
        [
            (message!("key-cards"), format!("cards = [{}]", cards.cards().join(", "))),
            (message!("key-same"), same),
            (message!("key-division"), format!("division = {}", serde_json::json!(division))),
            (message!("key-protect-partner"), format!("protect_partner = {protect_partner}")),
            (message!("key-forfeit"), format!("forfeit = {forfeit}")),
            (message!("key-target"), target),
            (message!("key-tie-break"), tie_break),
        ]
        .map(|(comment, line)| format!("# {}\n{line}\n", comment.text(lang)))
        .join("\n")
    }
}

/// From a preset's name or the keys of a rules file.
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::from_json(&Json::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

fn up_to(most: u16, value: &Json) -> Option<u16> {
    u16::try_from(value.as_u64()?).ok().filter(|number| (1..=most).contains(number))
}

fn deck(values: &[Json]) -> Result<Hand> {
    let card = |value: &Json| match up_to(MAX_CARD.into(), value) {
        Some(card) => Ok(card as u8),
        None => refuse!("card-out-of-range", card = excerpt(&value.to_string())),
    };
    let deck = Hand::new(values.iter().map(card).collect::<Result<Vec<_>>>()?)?;
    if !(MIN_DECK..=MAX_DECK).contains(&deck.len()) {
        refuse!("deck-size", found = deck.len());
    }
    Ok(deck)
}

fn one_of<Choice: Copy + Serialize>(choices: &[Choice], value: &Json) -> Option<Choice> {
    let name = value.as_str()?.trim().to_lowercase();
    choices.iter().copied().find(|choice| serde_json::json!(choice) == name)
}

/// The key that a name is a slip of the pen for, if there is one.
pub(super) fn misspelt_key(name: &str) -> Option<&'static str> {
    let letters = |text: &str| text.to_lowercase().replace(['_', '-', ' '], "");
    // The docs call the cards a deck, and no measure of spelling links the two.
    let typed = letters(name).replace("deck", "cards");
    let is_near = |key: &&str| {
        let slips_allowed = if key.len() > 6 { 2 } else { 1 };
        strsim::damerau_levenshtein(&typed, &letters(key)) <= slips_allowed
    };
    KEYS.iter().map(|key| key.name).find(is_near)
}

fn unknown(name: &str) -> Message {
    let name = excerpt(name);
    let names = KEYS.iter().map(|key| key.name);
    let shortened = || names.clone().find(|key| name.len() > 3 && key.contains(&name.to_lowercase()));
    match misspelt_key(&name).or_else(shortened) {
        Some(nearest) => message!("rules-key", key = name, nearest = nearest, keys = Value::list(names)),
        None => message!("rules-key-strange", key = name, keys = Value::list(names)),
    }
}
