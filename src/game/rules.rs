//! A checked set of rules, and the presets.

use serde::Serialize;

use super::{Hand, Pair, Plan};
use crate::error::Result;
use crate::listed::listed;
use crate::refuse;
use crate::text::{Value, excerpt};

/// The most seats at a table.
pub const MAX_PLAYERS: usize = 6;

/// The most rounds in a deal.
pub const MAX_ROUNDS: usize = 6;

listed! {
    /// How cards divide each other after The Same.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
    #[cfg_attr(test, derive(ts_rs::TS))]
    #[serde(rename_all = "lowercase")]
    #[non_exhaustive]
    pub enum Division {
        /// The smallest card divides its multiples.
        Smallest,
        /// Cards are divided until no two can be reduced against each other.
        Coprime,
        /// Cards keep their values.
        None,
    }

    pub(crate) const ALL;
}

/// The standard game or a variant. Every value of this type is playable.
///
/// ```
/// use dss::Rules;
///
/// assert_eq!(Rules::from_toml("target = 100")?, Rules::preset("race")?);
/// assert!(Rules::from_toml("cards = [2, 3, 4, 5, 6]").is_err());
/// # Ok::<(), dss::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rules {
    // Code that must consider every key takes this apart without `..`, so a new key stops it from compiling.
    pub(crate) cards: Hand,
    pub(crate) division: Division,
    pub(crate) protect_partner: bool,
    pub(crate) forfeit: bool,
    pub(crate) target: Option<u16>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(skip))]
    pub(crate) legacy: bool,
}

/// The standard game.
impl Default for Rules {
    fn default() -> Self {
        Self {
            cards: Hand::new(2..=9).expect("valid cards"),
            division: Division::Smallest,
            protect_partner: true,
            forfeit: false,
            target: None,
            legacy: false,
        }
    }
}

impl Rules {
    /// The names of the playable presets.
    pub const PRESETS: &[&str] = &["standard", "forfeit", "race", "original"];

    /// A preset by name, in any letter case. `legacy` scores like the post's C++ program, and
    /// serves only to score a two-player round or sweep.
    pub fn preset(name: &str) -> Result<Self> {
        let standard = Self::default();
        Ok(match name.trim().to_lowercase().as_str() {
            "standard" => standard,
            "forfeit" => Self { forfeit: true, ..standard },
            "race" => Self { target: Some(100), ..standard },
            "original" => Self {
                cards: Hand::new(1..=10)?,
                division: Division::Coprime,
                protect_partner: false,
                target: Some(100),
                ..standard
            },
            "legacy" => Self { legacy: true, ..standard },
            _ => {
                refuse!("preset-unknown", name = excerpt(name), presets = Value::list(Self::PRESETS.to_vec()))
            }
        })
    }

    /// The playable preset that these rules are, if any.
    pub(crate) fn preset_name(&self) -> Option<&'static str> {
        Self::PRESETS.iter().copied().find(|name| Self::preset(name) == Ok(*self))
    }

    /// The deck: every player's hand at the start of a deal.
    pub fn cards(&self) -> Hand {
        self.cards
    }

    /// How cards divide each other.
    pub fn division(&self) -> Division {
        self.division
    }

    /// Whether a player's own two cards are safe from each other.
    pub fn protect_partner(&self) -> bool {
        self.protect_partner
    }

    /// Whether a player with a divided card scores nothing that round.
    pub fn forfeit(&self) -> bool {
        self.forfeit
    }

    /// The total that ends a race, or `None` for one deal.
    pub fn target(&self) -> Option<u16> {
        self.target
    }

    /// How many rounds use up a hand.
    pub fn rounds_per_deal(&self) -> usize {
        self.cards.len() / 2
    }

    /// Refuses `legacy`, which only scores.
    #[doc(hidden)]
    pub fn check_playable(&self) -> Result<()> {
        if self.legacy {
            refuse!("legacy-only-scores");
        }
        Ok(())
    }

    pub(crate) fn check_players(&self, players: usize) -> Result<()> {
        if !(2..=MAX_PLAYERS).contains(&players) {
            refuse!("players-out-of-range", players = players);
        }
        if self.legacy && players != 2 {
            refuse!("legacy-two-players", players = players);
        }
        Ok(())
    }

    pub(crate) fn check_cards(&self, cards: impl IntoIterator<Item = u8>) -> Result<()> {
        match cards.into_iter().find(|&card| !self.cards.contains(card)) {
            Some(card) => refuse!("card-unknown", card = card, cards = Value::list(self.cards.cards())),
            None => Ok(()),
        }
    }

    /// A plan may have been read under other rules.
    pub(crate) fn check_plan(&self, plan: &Plan) -> Result<()> {
        self.check_cards(plan.pairs().iter().copied().flat_map(Pair::cards))?;
        if plan.pairs().len() != self.rounds_per_deal() {
            refuse!("plan-size", needed = self.cards.len(), found = 2 * plan.pairs().len());
        }
        Ok(())
    }
}
