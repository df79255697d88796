//! The rules of one round. Everything else that scores is built from this file or tested against it.

use serde::Serialize;

use super::rules::PRIMES;
use super::{Division, Pair, Rules, Same};
use crate::error::Result;

/// One thing that happens to the cards on the table. `card` is always the printed value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "step", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum Step {
    /// The Same: every copy of `card` is discarded.
    #[non_exhaustive]
    Same { card: u8 },
    /// Under `legacy`, `seat` wrongly keeps its copy of a repeated `card`.
    #[non_exhaustive]
    Spared { seat: usize, card: u8 },
    /// The Smallest: `seat`'s `card` is S.
    #[non_exhaustive]
    Smallest { seat: usize, card: u8 },
    /// Under `coprime`, two or more cards are multiples of `prime`.
    #[non_exhaustive]
    CommonFactor { prime: u8 },
    /// `seat`'s `card` could be divided `by` this, but only by its own partner, so it is safe.
    #[non_exhaustive]
    Protected { seat: usize, card: u8, by: u8 },
    /// `seat`'s `card` goes `from` one worth `to` another, divided `by` this.
    #[non_exhaustive]
    Divided { seat: usize, card: u8, from: u8, by: u8, to: u8 },
    /// S divided something, so `seat`'s `card` is now worth 1.
    #[non_exhaustive]
    BecomesOne { seat: usize, card: u8 },
    /// S divided nothing, so `seat`'s `card` keeps its value.
    #[non_exhaustive]
    KeepsValue { seat: usize, card: u8 },
    /// `seat` has a divided card and scores nothing.
    #[non_exhaustive]
    Forfeit { seat: usize },
    /// The Same, under `split`: `seat`'s `card` is one of `by` copies, so its worth falls `to` this.
    #[non_exhaustive]
    Split { seat: usize, card: u8, by: u8, to: u8 },
}

/// A scored table. Its lists are by seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Round {
    /// The pairs laid.
    pub table: Vec<Pair>,
    /// What happened to them, in order.
    pub steps: Vec<Step>,
    /// What each card is worth at the end; 0 if it was discarded.
    pub worth: Vec<[u8; 2]>,
    /// What each seat scores.
    pub points: Vec<u8>,
}

impl Round {
    /// Whether The Same took this value out of the division, by discarding it or by splitting it.
    pub(crate) fn is_repeated(&self, card: u8) -> bool {
        self.copies(card) > 1
    }

    /// Whether a card was divided by another. Splitting is no such division.
    pub(crate) fn has_division(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Divided { .. }))
    }

    /// How many seats laid this value.
    pub(crate) fn copies(&self, card: u8) -> usize {
        self.table.iter().filter(|pair| pair.cards().contains(&card)).count()
    }
}

/// A card on the table.
#[derive(Clone, Copy)]
pub(crate) struct Laid {
    pub seat: usize,
    pub card: u8,
    pub worth: u8,
    pub divided: bool,
}

impl Laid {
    pub fn new(seat: usize, card: u8) -> Self {
        Self { seat, card, worth: card, divided: false }
    }

    fn divide(&mut self, by: u8) -> Step {
        let from = self.worth;
        (self.worth, self.divided) = (from / by, true);
        Step::Divided { seat: self.seat, card: self.card, from, by, to: self.worth }
    }
}

impl Rules {
    /// Scores one table: a pair for each of 2 to 6 seats.
    ///
    /// ```
    /// let rules = dss::Rules::default();
    /// let table = [rules.parse_pair("28")?, rules.parse_pair("46")?];
    /// assert_eq!(rules.score(&table)?.points, [9, 5]);
    /// # Ok::<(), dss::Error>(())
    /// ```
    pub fn score(&self, table: &[Pair]) -> Result<Round> {
        self.check_players(table.len())?;
        self.check_cards(table.iter().flat_map(|pair| pair.cards()))?;
        let mut steps = Vec::new();
        let (mut left, split) = self.the_same(table, &mut steps);
        self.divide(&mut left, &mut steps);
        left.extend(split);
        let points = (0..table.len()).map(|seat| self.add_up(&left, seat, &mut steps)).collect();
        let worth_of = |seat, card| {
            left.iter().find(|laid| (laid.seat, laid.card) == (seat, card)).map_or(0, |laid| laid.worth)
        };
        let worth = table
            .iter()
            .enumerate()
            .map(|(seat, pair)| pair.cards().map(|card| worth_of(seat, card)))
            .collect();
        Ok(Round { table: table.to_vec(), steps, worth, points })
    }

    /// Takes out every value that lies on the table more than once. Returns the cards left, and those that were split.
    fn the_same(&self, table: &[Pair], steps: &mut Vec<Step>) -> (Vec<Laid>, Vec<Laid>) {
        let seats = table.iter().enumerate();
        let mut left: Vec<_> =
            seats.flat_map(|(seat, pair)| pair.cards().map(|card| Laid::new(seat, card))).collect();
        let mut split = Vec::new();
        for card in self.cards.cards() {
            let copies = left.iter().filter(|laid| laid.card == card).count() as u8;
            if copies < 2 {
                continue;
            }
            match self.same {
                Same::Discard => {
                    let spared = (self.legacy && card == 9).then_some(0);
                    left.retain(|laid| laid.card != card || Some(laid.seat) == spared);
                    steps.push(spared.map_or(Step::Same { card }, |seat| Step::Spared { seat, card }));
                }
                Same::Split => {
                    let worth = self.same.worth(card, copies);
                    for laid in left.extract_if(.., |laid| laid.card == card) {
                        steps.push(Step::Split { seat: laid.seat, card, by: copies, to: worth });
                        split.push(Laid { worth, ..laid });
                    }
                }
            }
        }
        (left, split)
    }

    /// Divides the cards that The Same has left.
    pub(crate) fn divide(&self, left: &mut [Laid], steps: &mut Vec<Step>) {
        match self.division {
            Division::Smallest => self.the_smallest(left, steps),
            Division::Coprime => self.make_coprime(left, steps),
            Division::None => {}
        }
    }

    /// One seat's points.
    pub(crate) fn add_up(&self, cards: &[Laid], seat: usize, steps: &mut Vec<Step>) -> u8 {
        let own = cards.iter().filter(|laid| laid.seat == seat);
        if self.forfeit && own.clone().any(|laid| laid.divided) {
            steps.push(Step::Forfeit { seat });
            return 0;
        }
        own.map(|laid| laid.worth).sum()
    }

    fn the_smallest(&self, left: &mut [Laid], steps: &mut Vec<Step>) {
        let Some(&s) = left.iter().min_by_key(|laid| laid.card) else { return };
        steps.push(Step::Smallest { seat: s.seat, card: s.card });
        // A 1 divides nothing, so it shields the table.
        for laid in left.iter_mut().filter(|laid| s.card > 1 && laid.card > s.card && laid.card % s.card == 0)
        {
            steps.push(if self.protect_partner && laid.seat == s.seat {
                Step::Protected { seat: laid.seat, card: laid.card, by: s.card }
            } else {
                laid.divide(s.card)
            });
        }
        if !left.iter().any(|laid| laid.divided) {
            steps.push(Step::KeepsValue { seat: s.seat, card: s.card });
            return;
        }
        // The post's program looks for S by its worth, and may find an earlier seat's quotient.
        let is_s = |laid: &&mut Laid| s.card == if self.legacy { laid.worth } else { laid.card };
        let one = left.iter_mut().find(is_s).expect("S is on the table");
        one.worth = 1;
        steps.push(Step::BecomesOne { seat: one.seat, card: one.card });
    }

    fn make_coprime(&self, left: &mut [Laid], steps: &mut Vec<Step>) {
        let highest = self.cards.highest();
        for prime in PRIMES.into_iter().take_while(|prime| 2 * prime <= highest) {
            loop {
                let mut multiples = left.iter().filter(|laid| laid.worth % prime == 0);
                match (multiples.next(), multiples.next(), multiples.next()) {
                    (_, None, _) => break,
                    (Some(one), Some(other), None) if self.protect_partner && one.seat == other.seat => {
                        steps.extend([one, other].map(|laid| Step::Protected {
                            seat: laid.seat,
                            card: laid.card,
                            by: prime,
                        }));
                        break;
                    }
                    _ => steps.push(Step::CommonFactor { prime }),
                }
                steps.extend(
                    left.iter_mut().filter(|laid| laid.worth % prime == 0).map(|laid| laid.divide(prime)),
                );
            }
        }
    }
}
