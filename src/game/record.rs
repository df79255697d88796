//! A game with its players, and its file.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value as Json, json};
use unicode_width::UnicodeWidthChar;

use super::rules_file::{RuleKey, decode, misspelt_key};
use super::{Game, Pair, Round, Rules, Seat};
use crate::error::Result;
use crate::text::{excerpt, is_control};
use crate::{message, refuse};

/// The newest format. Every later release must still read it, and those before it.
const FORMAT: u64 = 2;

const MAX_NAME: usize = 24;

/// Who sat in one seat of a [`Record`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    name: String,
    seat: Seat,
}

impl Player {
    /// A name has at most 24 characters.
    pub fn new(name: &str, seat: Seat) -> Result<Self> {
        if name.chars().count() > MAX_NAME {
            refuse!("name-too-long", name = excerpt(name));
        }
        Ok(Self { name: name.to_owned(), seat })
    }

    /// Refuses a new name that shows as nothing, or would steer a terminal. Records may hold such names.
    pub(crate) fn check_name(name: &str) -> Result<()> {
        // A Hangul filler and an empty Braille cell take up room, but are blank.
        let shows = |sign: char| {
            sign.width().is_some_and(|width| width > 0)
                && !sign.is_whitespace()
                && !matches!(sign, '\u{115f}' | '\u{2800}')
        };
        if !name.chars().any(shows) || name.chars().any(is_control) {
            refuse!("name-unprintable");
        }
        Self::new(name, Seat::Human).map(drop)
    }

    /// The name, as its owner typed it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A person, a bot or a plan.
    pub fn seat(&self) -> &Seat {
        &self.seat
    }
}

/// A game and who played it, finished or not. It serialises as the record file.
///
/// ```
/// use dss::{Player, Record, Rules, Seat};
///
/// let rules = Rules::default();
/// let mut record = Record::new(rules, vec![Player::new("A", Seat::Human)?, Player::new("B", Seat::Human)?])?;
/// record.play(&[rules.parse_pair("28")?, rules.parse_pair("46")?])?;
/// assert_eq!(Record::from_json(record.to_json())?.game().scores(), [9, 5]);
/// # Ok::<(), dss::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    players: Vec<Player>,
    game: Game,
}

impl Record {
    /// The size of the largest record file, in bytes.
    pub const MAX_FILE_SIZE: usize = 4 * 1024 * 1024;

    /// A game before its first round.
    pub fn new(rules: Rules, players: Vec<Player>) -> Result<Self> {
        for player in &players {
            if let Seat::Plan(plan) = &player.seat {
                rules.check_plan(plan)?;
            }
        }
        Ok(Self { game: Game::new(rules, players.len())?, players })
    }

    /// As [`Game::play`].
    pub fn play(&mut self, table: &[Pair]) -> Result<&Round> {
        self.game.play(table)
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// By seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// # Panics
    /// If there is no such seat.
    pub(crate) fn set_player(&mut self, seat: usize, player: Player) {
        self.players[seat] = player;
    }

    /// The record file.
    pub fn to_json(&self) -> String {
        json!(self).to_string() + "\n"
    }

    /// Reads a record file, in UTF-8 or in UTF-16 with a byte-order mark, and replays every move.
    pub fn from_json(file: impl AsRef<[u8]>) -> Result<Self> {
        if file.as_ref().len() > Self::MAX_FILE_SIZE {
            refuse!("record-too-large");
        }
        let (text, damaged) = decode(file.as_ref());
        if damaged {
            refuse!("record-encoding");
        }
        let json: Json = serde_json::from_str(&text)
            .map_err(|cause| message!("record-not-json", cause = cause.to_string()))?;
        Self::from_fields(&json)
    }

    pub(crate) fn from_fields(json: &Json) -> Result<Self> {
        if ["format", "rounds"].into_iter().all(|field| json.get(field).is_none()) {
            refuse!("record-foreign");
        }
        let format = match json["format"].as_u64() {
            Some(format @ 1..=FORMAT) => format,
            Some(format) if format > FORMAT => refuse!("record-newer", format = format, known = FORMAT),
            _ => refuse!("record-field", field = "format", example = "1"),
        };

        let Some(keys) = json["rules"].as_object() else {
            refuse!("record-field", field = "rules", example = json!(Rules::default()).to_string())
        };
        let rules = if format == 1 { Rules::from_known_keys(keys)? } else { Rules::from_keys(keys)? };
        if format < rules.record_format() {
            refuse!("record-older", format = format, needed = rules.record_format());
        }

        let wrong_players =
            || message!("record-field", field = "players", example = r#"[{"name":"A","seat":"human"}, …]"#);
        let players = json["players"].as_array().ok_or_else(wrong_players)?;
        rules.check_players(players.len())?;
        let players = players.iter().map(|player| {
            let (name, seat) =
                player["name"].as_str().zip(player["seat"].as_str()).ok_or_else(wrong_players)?;
            Player::new(name, rules.parse_seat(seat)?)
        });
        let mut record = Self::new(rules, players.collect::<Result<_>>()?)?;

        let wrong_rounds = || message!("record-field", field = "rounds", example = "[[[2,8],[4,6]], …]");
        for (table, round) in json["rounds"].as_array().ok_or_else(wrong_rounds)?.iter().zip(1_usize..) {
            let pairs =
                table.as_array().ok_or_else(wrong_rounds)?.iter().zip(1_usize..).map(|(cards, seat)| {
                    Pair::from_json(cards).map_err(|cause| {
                        message!("move-illegal", round = round, seat = seat, cause = cause.into_message())
                            .into()
                    })
                });
            record.play(&pairs.collect::<Result<Vec<_>>>()?)?;
        }
        Ok(record)
    }
}

impl Rules {
    /// The rules of a record of format 1, where unknown keys are ignored.
    fn from_known_keys(keys: &Map<String, Json>) -> Result<Self> {
        // Without the key that a slip of the pen stands for, the game would be another. This format needs only the
        // keys that are always written.
        let written = json!(Self::default());
        let is_missing = |key: &&str| written.get(key).is_some() && !keys.contains_key(*key);
        for name in keys.keys() {
            if let Some(key) = misspelt_key(&excerpt(name)).filter(is_missing) {
                refuse!("record-key", found = excerpt(name), key = key);
            }
        }
        let mut known = keys.clone();
        known.retain(|name, _| RuleKey::named(name).is_some());
        Self::from_keys(&known)
    }
}

impl Pair {
    /// Reads `[2,9]` or `[9,2]`.
    pub(crate) fn from_json(cards: &Json) -> Result<Self> {
        match <[u8; 2]>::deserialize(cards) {
            Ok([one, other]) => Self::new(one, other),
            Err(_) => refuse!("pair-not-cards", found = excerpt(&cards.to_string())),
        }
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::from_fields(&Json::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

/// A [`Record`] as it is written.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RecordFile {
    format: u64,
    rules: Rules,
    players: Vec<RecordedPlayer>,
    rounds: Vec<Vec<Pair>>,
    /// Only for people who read the file: loading works it out again, like `winners`.
    #[cfg_attr(test, ts(as = "Option<Vec<u16>>", optional))]
    scores: Vec<u16>,
    #[cfg_attr(test, ts(as = "Option<Vec<usize>>", optional))]
    winners: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RecordedPlayer {
    name: String,
    seat: String,
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let (game, rules) = (&self.game, *self.game.rules());
        let recorded = |player: &Player| RecordedPlayer {
            name: player.name.clone(),
            seat: rules.write_seat(&player.seat),
        };
        let file = RecordFile {
            format: rules.record_format(),
            rules,
            players: self.players.iter().map(recorded).collect(),
            rounds: game.rounds().iter().map(|round| round.table.clone()).collect(),
            scores: game.scores().to_vec(),
            winners: game.winners(),
        };
        file.serialize(serializer)
    }
}
