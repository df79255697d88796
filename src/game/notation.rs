//! Pairs, hands and plans as people type them, and as DSS writes them.

use itertools::Itertools;

use super::cards::MAX_LOW_CARD;
use super::{Hand, Pair, Plan, Rules};
use crate::error::{Error, Result};
use crate::text::{Message, Value, excerpt};
use crate::{message, refuse};

const SEPARATORS: &str = "+,-/|;、–—−[]()";

/// Twelve cards of two digits. It also bounds the search for ways to split a run.
const MAX_DIGITS: usize = 24;

#[derive(Clone, Copy)]
enum Wanted {
    Pair,
    Hand,
    Plan,
}

impl Wanted {
    fn fits(self, rules: &Rules, cards: usize) -> bool {
        match self {
            Self::Pair => cards == 2,
            Self::Hand => cards % 2 == rules.cards.len() % 2,
            Self::Plan => cards == 2 * rules.rounds_per_deal(),
        }
    }

    fn wrong_size(self, rules: &Rules, found: usize) -> Message {
        match self {
            Self::Pair => message!("pair-size", found = found),
            Self::Hand => rules.wrong_hand_size(found),
            // The shell splits a plan that has no quotes into its pairs.
            Self::Plan if found == 2 => message!("plan-split", needed = 2 * rules.rounds_per_deal()),
            Self::Plan => rules.wrong_plan_size(found),
        }
    }
}

impl Rules {
    /// Reads a pair of this deck, such as `29`, `9 2` or `2+10`.
    pub fn parse_pair(&self, text: &str) -> Result<Pair> {
        let cards = self.parse(text, Wanted::Pair)?;
        Pair::new(cards[0], cards[1])
    }

    /// Reads what is left of this deck after some rounds, such as `2379`. It includes an odd deck's spare card.
    pub fn parse_hand(&self, text: &str) -> Result<Hand> {
        Hand::new(self.parse(text, Wanted::Hand)?)
    }

    /// Reads a plan for the whole deck. It leaves out an odd deck's spare card.
    ///
    /// ```
    /// let rules = dss::Rules::default();
    /// let plan = rules.parse_plan("9-2|3-8|4-5|6-7")?;
    /// assert_eq!(rules.write_pairs(plan.pairs()), "29 38 45 67");
    /// # Ok::<(), dss::Error>(())
    /// ```
    pub fn parse_plan(&self, text: &str) -> Result<Plan> {
        Plan::from_cards(&self.parse(text, Wanted::Plan)?)
    }

    /// Reads a round's pairs by seat, such as `28 46` or `2+10, 4+6`.
    #[doc(hidden)]
    pub fn parse_table(&self, text: &str) -> Result<Vec<Pair>> {
        let text = crate::text::plain(text);
        let runs = || text.split(is_gap).filter(|run| !run.is_empty());
        // Spaces most often part the pairs. Otherwise each pair is one run of digits, or each card is.
        let pairs = |pieces: Vec<String>| {
            pieces.iter().map(|piece| self.parse_pair(piece)).collect::<Result<Vec<_>>>()
        };
        pairs(text.split_whitespace().map(str::to_owned).collect()).or_else(|cause| {
            pairs(runs().map(str::to_owned).collect())
                .or_else(|_| pairs(runs().chunks(2).into_iter().map(|mut cards| cards.join("+")).collect()))
                .map_err(|_| cause)
        })
    }

    /// Writes `29`, or `2+9` where the deck has a card of two digits.
    pub fn write_pair(&self, pair: Pair) -> String {
        self.write(pair.cards())
    }

    /// Writes a plan or a table, as `29 38 45 67`.
    pub fn write_pairs(&self, pairs: &[Pair]) -> String {
        pairs.iter().map(|&pair| self.write_pair(pair)).join(" ")
    }

    /// Writes `2379`, or `2+3+7+9` where the deck has a card of two digits.
    pub fn write_hand(&self, hand: Hand) -> String {
        self.write(hand.cards())
    }

    fn write(&self, cards: impl IntoIterator<Item = u8>) -> String {
        cards.into_iter().join(if self.cards.cards().any(|card| card > 9) { "+" } else { "" })
    }

    fn parse(&self, text: &str, wanted: Wanted) -> Result<Vec<u8>> {
        self.read_cards(text, wanted)
            .map_err(|cause| message!("notation", text = excerpt(text), cause = cause.into_message()).into())
    }

    fn read_cards(&self, text: &str, wanted: Wanted) -> Result<Vec<u8>> {
        let text = crate::text::plain(text);
        if let Some(sign) = text.chars().find(|&c| !c.is_ascii_digit() && !is_gap(c)) {
            refuse!("notation-sign", sign = sign, example = self.write_pair(self.cards.pairs()[0]));
        }
        let runs: Vec<&str> = text.split(is_gap).filter(|run| !run.is_empty()).collect();
        match runs.concat().len() {
            0 => refuse!("notation-empty", example = self.write_pair(self.cards.pairs()[0])),
            1..=MAX_DIGITS => {}
            _ => refuse!("notation-long"),
        }

        let splits = runs.iter().map(|run| match self.splits(run) {
            splits if splits.is_empty() => Err(self.unknown_card(run)),
            splits => Ok(splits),
        });
        let splits = splits.collect::<Result<Vec<_>>>()?;
        let readings: Vec<Vec<u8>> =
            splits.into_iter().multi_cartesian_product().map(|runs| runs.concat()).collect();
        let mut sound =
            readings.iter().filter(|cards| wanted.fits(self, cards.len()) && cards.iter().all_unique());
        // DSS writes one card to each run, so that reading wins over any other.
        if let Some(as_written) = sound.clone().find(|cards| cards.len() == runs.len()) {
            return Ok(as_written.clone());
        }
        match (sound.next(), sound.next()) {
            (Some(only), None) => Ok(only.clone()),
            (Some(one), Some(other)) => {
                refuse!("notation-ambiguous", one = one.iter().join("+"), other = other.iter().join("+"))
            }
            _ => {
                let nearest =
                    readings.iter().find(|cards| wanted.fits(self, cards.len())).unwrap_or(&readings[0]);
                Hand::new(nearest.iter().copied())?;
                Err(wanted.wrong_size(self, nearest.len()).into())
            }
        }
    }

    /// Every way to read a run of digits as cards of the deck, those with longer cards first.
    fn splits(&self, run: &str) -> Vec<Vec<u8>> {
        if run.is_empty() {
            return vec![Vec::new()];
        }
        let mut splits = Vec::new();
        for (card, rest) in [2, 1].into_iter().filter_map(|digits| first_card(run, digits)) {
            if self.cards.contains(card) {
                splits.extend(self.splits(rest).into_iter().map(|rest| [vec![card], rest].concat()));
            }
        }
        splits
    }

    /// Names the card at which a run stops making sense.
    fn unknown_card(&self, run: &str) -> Error {
        let readable = (0..run.len()).rfind(|&end| !self.splits(&run[..end]).is_empty()).unwrap_or(0);
        let rest = &run[readable..];
        // With a low deck, two digits are more likely a pair than a high card.
        let is_likely = |&(card, _): &(u8, &str)| card <= MAX_LOW_CARD || self.cards.highest() > MAX_LOW_CARD;
        let card = match (first_card(run, 2).filter(is_likely), first_card(rest, 2)) {
            (Some((card, "")), _) | (_, Some((card @ 10, _))) => card.to_string(),
            _ => rest[..1].to_owned(),
        };
        message!("card-unknown", card = card, cards = Value::list(self.cards.cards())).into()
    }
}

fn is_gap(sign: char) -> bool {
    sign.is_whitespace() || sign == '\u{feff}' || SEPARATORS.contains(sign)
}

/// The first `digits` of a run as a card that some deck could hold, and the rest of the run.
fn first_card(run: &str, digits: usize) -> Option<(u8, &str)> {
    let (first, rest) = run.split_at_checked(digits)?;
    let card = first.parse().ok().filter(|_| !first.starts_with('0'))?;
    Some((card, rest))
}
