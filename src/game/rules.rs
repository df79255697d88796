//! A checked set of rules, and the presets.

use serde::Serialize;

use super::cards::MAX_LOW_CARD;
use super::{Hand, Pair, Plan};
use crate::error::Result;
use crate::limits::MAX_DECK;
use crate::listed::listed;
use crate::text::{Message, Value, excerpt};
use crate::{message, refuse};

/// The most seats at a table.
pub const MAX_PLAYERS: usize = 6;

/// The most rounds in a deal.
pub const MAX_ROUNDS: usize = MAX_DECK / 2;

/// No two different cards share a larger prime.
pub(super) const PRIMES: [u8; 15] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47];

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

listed! {
    /// What The Same does to a value that lies on the table more than once.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
    #[cfg_attr(test, derive(ts_rs::TS))]
    #[serde(rename_all = "lowercase")]
    #[non_exhaustive]
    pub enum Same {
        /// Every copy is thrown out.
        Discard,
        /// Each copy is worth the value divided by the number of copies, rounded down.
        Split,
    }

    pub(crate) const ALL;
}

impl Same {
    fn is_default(&self) -> bool {
        *self == Self::Discard
    }

    /// What each copy of a repeated card is worth.
    pub(crate) fn worth(self, card: u8, copies: u8) -> u8 {
        match self {
            Self::Discard => 0,
            Self::Split => card / copies,
        }
    }
}

listed! {
    /// Who wins among the seats that have the top total.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
    #[cfg_attr(test, derive(ts_rs::TS))]
    #[serde(rename_all = "lowercase")]
    #[non_exhaustive]
    pub enum TieBreak {
        /// They share the win.
        None,
        /// Those who scored most in the last round, then in the round before, and so on back to the first.
        Latest,
    }

    pub(crate) const ALL;
}

impl TieBreak {
    fn is_default(&self) -> bool {
        *self == Self::None
    }
}

/// The standard game or a variant. Every value of this type is playable.
///
/// ```
/// use dss::Rules;
///
/// assert_eq!(Rules::from_toml("target = 100")?, Rules::preset("race")?);
/// assert!(Rules::from_toml("cards = [2, 3, 4]").is_err());
/// # Ok::<(), dss::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rules {
    // Code that must consider every key takes this apart without `..`, so a new key stops it from compiling.
    pub(crate) cards: Hand,
    /// Left out where it can be, since release 1.0 refuses keys that it does not know.
    #[serde(skip_serializing_if = "Same::is_default")]
    #[cfg_attr(test, ts(as = "Option<Same>", optional))]
    pub(crate) same: Same,
    pub(crate) division: Division,
    pub(crate) protect_partner: bool,
    pub(crate) forfeit: bool,
    pub(crate) target: Option<u16>,
    /// Left out where it can be, like `same`.
    #[serde(skip_serializing_if = "TieBreak::is_default")]
    #[cfg_attr(test, ts(as = "Option<TieBreak>", optional))]
    pub(crate) tie_break: TieBreak,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(skip))]
    pub(crate) legacy: bool,
}

/// The standard game.
impl Default for Rules {
    fn default() -> Self {
        Self {
            cards: Hand::new(2..=9).expect("valid cards"),
            same: Same::Discard,
            division: Division::Smallest,
            protect_partner: true,
            forfeit: false,
            target: None,
            tie_break: TieBreak::None,
            legacy: false,
        }
    }
}

impl Rules {
    /// The names of the playable presets.
    pub const PRESETS: &[&str] = &["standard", "forfeit", "race", "original", "split", "plus"];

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
            "split" => Self { same: Same::Split, ..standard },
            "plus" => {
                Self { cards: Hand::new(2..=10)?, same: Same::Split, tie_break: TieBreak::Latest, ..standard }
            }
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

    /// What becomes of repeated cards.
    pub fn same(&self) -> Same {
        self.same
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

    /// Who wins among the seats that have the top total.
    pub fn tie_break(&self) -> TieBreak {
        self.tie_break
    }

    /// Whether the deck is odd, so that one card of each hand is left at the end of a deal.
    pub(crate) fn has_spare_card(&self) -> bool {
        self.cards.len() % 2 == 1
    }

    /// The oldest record format that holds these rules. A reader of format 1 ignores keys that it does not know, and
    /// would score the game by other rules without a word. A reader of format 2 refuses them.
    pub(crate) fn record_format(&self) -> u64 {
        let Self {
            cards,
            same,
            division: _,
            protect_partner: _,
            forfeit: _,
            target: _,
            tie_break,
            legacy: _,
        } = *self;
        let is_plain_deck = cards.highest() <= MAX_LOW_CARD && !self.has_spare_card();
        if is_plain_deck && same.is_default() && tie_break.is_default() { 1 } else { 2 }
    }

    /// The primes that two cards of the deck share, ascending.
    pub(crate) fn shared_primes(&self) -> impl Iterator<Item = u8> + use<> {
        let cards = self.cards;
        PRIMES.into_iter().filter(move |prime| cards.cards().filter(|card| card % prime == 0).count() > 1)
    }

    /// How many rounds use up a hand, but for the spare card of an odd deck.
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
            return Err(self.wrong_plan_size(2 * plan.pairs().len()).into());
        }
        Ok(())
    }

    pub(super) fn wrong_plan_size(&self, found: usize) -> Message {
        let needed = 2 * self.rounds_per_deal();
        if self.has_spare_card() {
            message!("plan-size-spare", needed = needed, cards = self.cards.len(), found = found)
        } else {
            message!("plan-size", needed = needed, found = found)
        }
    }

    /// For a hand that no number of rounds leaves of this deck.
    pub(crate) fn wrong_hand_size(&self, found: usize) -> Message {
        if self.has_spare_card() {
            message!("hand-even", found = found)
        } else {
            message!("hand-odd", found = found)
        }
    }
}
