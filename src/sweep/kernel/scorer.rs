//! The rules of a round, for 32 tables at once.
//!
//! It finds what all the deck's cards are worth, as one set of cards for each binary digit. A seat lays each card
//! once in a deal, so it can collect those digits over several rounds and add them up at the end.

use fearless_simd::prelude::*;

use super::lanes::{Cards, Lanes, Lookup, SetLookup, look_up, lookup};
use crate::game::{Division, MAX_PLAYERS, Rules, Same, Slots};

/// Binary digits in the highest card, 99.
const MAX_DIGITS: usize = 7;

/// A look-up has 16 entries, which is a bit for each of this many.
const MAX_POWERS: usize = 4;

/// The place of S when no card is left.
const NO_PLACE: u8 = 15;

/// What the loops run over. A caller that gives constants gets them unrolled.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub players: usize,
    /// Binary digits in the highest card, or more.
    pub digits: usize,
    /// Whether the rules are known to have no `split`, no `coprime` and no forfeit.
    pub plain: bool,
}

/// A round's *case* is a number below 16 that settles what divides what.
enum Cases {
    /// The place of S.
    Smallest,
    /// A bit for each prime power that is divided out. The tables give the powers of which a set holds a multiple,
    /// and those of which it holds several.
    Coprime { any: ByQuarter, several: ByQuarter },
}

/// Something about a set of cards, for each group of four places.
type ByQuarter = [Lookup; 3];

fn by_quarter(entry: impl Fn(Slots) -> usize) -> ByQuarter {
    [0, 4, 8].map(|first| lookup(|set| entry((set as Slots) << first)))
}

/// A deck of eight has no third quarter, which gets 0.
#[inline(always)]
fn look_up_quarters<S: Simd, const BYTES: usize>(
    tables: &ByQuarter,
    cards: Cards<S, BYTES>,
) -> [Lanes<S>; 3] {
    let low = cards.0[0];
    let third = if BYTES > 1 { look_up(&tables[2], cards.0[BYTES - 1]) } else { Lanes::splat(low.simd, 0) };
    [look_up(&tables[0], low & 15), look_up(&tables[1], low >> 4), third]
}

pub(super) struct Scorer {
    cases: Cases,
    /// The lowest place in a set, and the card at a place.
    lowest: ByQuarter,
    card: SetLookup,
    /// By case: the cards that it divides.
    multiples: SetLookup,
    /// By digit: the cards whose value has it.
    values: [Slots; MAX_DIGITS],
    /// By digit and case: the cards that have that digit once they are divided. S itself becomes 1.
    quotients: [SetLookup; MAX_DIGITS],
    /// Under `split`, by number of copies and digit: the cards in which it flips as the last of those copies is laid.
    split_flips: Option<[[Slots; MAX_DIGITS]; MAX_PLAYERS + 1]>,
    /// The cards that are safe from their partners: all or none.
    protected: Slots,
    forfeit: bool,
}

/// What became of the cards in one round.
#[derive(Clone, Copy)]
pub(super) struct Outcome<S: Simd, const BYTES: usize> {
    /// By digit: the cards whose worth has it.
    worth: [Cards<S, BYTES>; MAX_DIGITS],
    divided: Cards<S, BYTES>,
}

impl<S: Simd, const BYTES: usize> Outcome<S, BYTES> {
    #[inline(always)]
    pub fn blank(simd: S) -> Self {
        let none = Cards::splat(simd, 0);
        Self { worth: [none; MAX_DIGITS], divided: none }
    }
}

/// The powers of primes that two cards of the deck are multiples of, each with its prime.
fn shared_powers(rules: &Rules) -> Vec<(usize, usize)> {
    let is_shared = |&(power, _): &(usize, usize)| {
        rules.cards().cards().filter(|&card| usize::from(card) % power == 0).count() > 1
    };
    let powers = |prime: usize| (1..).map(move |exponent| (prime.pow(exponent), prime)).take_while(is_shared);
    rules.shared_primes().map(usize::from).flat_map(powers).collect()
}

impl Scorer {
    /// `None` for rules that it does not score.
    pub fn new(rules: &Rules) -> Option<Self> {
        let Rules { cards, same, division, protect_partner, forfeit, target: _, tie_break, legacy } = *rules;
        let deck: Vec<usize> = cards.cards().map(usize::from).collect();
        let set = |has: &dyn Fn(usize) -> bool| -> Slots {
            (0..deck.len()).filter(|&place| has(deck[place])).map(|place| 1 << place).sum()
        };
        let powers = if division == Division::Coprime { shared_powers(rules) } else { Vec::new() };
        if legacy || tie_break != crate::TieBreak::None || powers.len() > MAX_POWERS {
            return None;
        }

        let s = |case: usize| deck.get(case).copied().filter(|_| division == Division::Smallest);
        let divisor = |card: usize, case: usize| match division {
            Division::Smallest | Division::None => s(case).filter(|&s| card.is_multiple_of(s)).unwrap_or(1),
            Division::Coprime => {
                let divided_out = powers.iter().enumerate().filter(|(bit, _)| case >> bit & 1 == 1);
                divided_out
                    .filter(|(_, (power, _))| card.is_multiple_of(*power))
                    .map(|(_, (_, prime))| prime)
                    .product()
            }
        };
        let powers_with = |least: u32| {
            by_quarter(|cards| {
                let has_enough =
                    |&bit: &usize| (cards & set(&|card| card % powers[bit].0 == 0)).count_ones() >= least;
                (0..powers.len()).filter(has_enough).map(|bit| 1 << bit).sum()
            })
        };
        let cases = match division {
            // With no division, no place has multiples.
            Division::Smallest | Division::None => Cases::Smallest,
            Division::Coprime => Cases::Coprime { any: powers_with(1), several: powers_with(2) },
        };
        let having =
            |digit: usize, number: &dyn Fn(usize) -> usize| set(&|card| number(card) >> digit & 1 == 1);
        let repeated = |card: usize, copies: usize| match copies {
            0 | 1 => 0,
            _ => usize::from(same.worth(card as u8, copies as u8)),
        };
        let split_flips = std::array::from_fn(|copies| {
            let flip = |card| repeated(card, copies) ^ repeated(card, copies.saturating_sub(1));
            std::array::from_fn(|digit| having(digit, &flip))
        });
        Some(Self {
            cases,
            lowest: by_quarter(|set| (set | 1 << NO_PLACE).trailing_zeros() as usize),
            card: SetLookup::new(|place| 1 << place),
            multiples: SetLookup::new(|case| set(&|card| divisor(card, case) > 1 && Some(card) != s(case))),
            values: std::array::from_fn(|digit| having(digit, &|card| card)),
            quotients: std::array::from_fn(|digit| {
                SetLookup::new(|case| having(digit, &|card| card / divisor(card, case)))
            }),
            split_flips: match same {
                Same::Discard => None,
                Same::Split => Some(split_flips),
            },
            protected: set(&|_| protect_partner),
            forfeit,
        })
    }

    /// See [`Size::plain`].
    pub fn is_plain(&self) -> bool {
        matches!(self.cases, Cases::Smallest) && self.split_flips.is_none() && !self.forfeit
    }

    /// Plays one round of these plans.
    #[inline(always)]
    pub fn play<S: Simd, const ROUNDS: usize, const BYTES: usize>(
        &self,
        size: Size,
        plans: &[[Cards<S, BYTES>; ROUNDS]; MAX_PLAYERS],
        round: usize,
        outcome: &mut Outcome<S, BYTES>,
    ) {
        let simd = plans[0][0].0[0].simd;
        let none = Cards::splat(simd, 0);
        let mut table = [none; MAX_PLAYERS];
        let (mut once, mut twice) = (none, none);
        for seat in 0..size.players {
            table[seat] = plans[seat][round];
            twice |= once & table[seat];
            once |= table[seat];
        }
        let (table, left) = (&table[..size.players], once ^ twice);

        match &self.cases {
            Cases::Coprime { any, several } if !size.plain => {
                let case = self.powers_divided_out([any, several], table, left);
                outcome.divided = left & self.multiples.at(case);
                for digit in 0..size.digits {
                    outcome.worth[digit] = left & self.quotients[digit].at(case);
                }
            }
            _ => self.the_smallest(size, table, left, outcome),
        }
        if !size.plain
            && let Some(flips) = &self.split_flips
        {
            add_splits(size, flips, table, outcome);
        }
    }

    #[inline(always)]
    fn the_smallest<S: Simd, const BYTES: usize>(
        &self,
        size: Size,
        table: &[Cards<S, BYTES>],
        left: Cards<S, BYTES>,
        outcome: &mut Outcome<S, BYTES>,
    ) {
        let simd = left.0[0].simd;
        let [first, second, third] = look_up_quarters(&self.lowest, left);
        let (place, s) = if BYTES == 1 {
            // Negating a number keeps only its lowest bit as it is.
            (first.min(second), left & Cards([Lanes::splat(simd, 0) - left.0[0]; BYTES]))
        } else {
            let place = first.min(second).min(third);
            (place, self.card.at(place))
        };
        let mut pair_of_s = Cards::splat(simd, 0);
        for &pair in table {
            pair_of_s |= pair.unless((pair & s).is_empty());
        }
        let safe = pair_of_s & Cards::splat(simd, self.protected);
        outcome.divided = (left & self.multiples.at(place)).without(safe);
        let changed = outcome.divided | s.unless(outcome.divided.is_empty());
        let unchanged = left ^ changed;
        for digit in 0..size.digits {
            let printed = unchanged & Cards::splat(simd, self.values[digit]);
            outcome.worth[digit] = printed | changed & self.quotients[digit].at(place);
        }
    }

    #[inline(always)]
    fn powers_divided_out<S: Simd, const BYTES: usize>(
        &self,
        [any, several]: [&ByQuarter; 2],
        table: &[Cards<S, BYTES>],
        left: Cards<S, BYTES>,
    ) -> Lanes<S> {
        if self.protected == 0 {
            let [first, second, third] = look_up_quarters(any, left);
            let within = look_up_quarters(several, left);
            return within[0] | within[1] | within[2] | first & second | (first | second) & third;
        }
        // It takes the cards of two players.
        let zero = Lanes::splat(left.0[0].simd, 0);
        let (mut once, mut twice) = (zero, zero);
        for &pair in table {
            let [first, second, third] = look_up_quarters(any, pair & left);
            twice |= once & (first | second | third);
            once |= first | second | third;
        }
        twice
    }

    /// What a seat scores with these pairs in these rounds of one deal.
    #[inline(always)]
    pub fn points<S: Simd, const ROUNDS: usize, const BYTES: usize>(
        &self,
        size: Size,
        mut pairs: [Cards<S, BYTES>; ROUNDS],
        outcomes: &[Outcome<S, BYTES>; ROUNDS],
    ) -> Lanes<S> {
        let simd = pairs[0].0[0].simd;
        if !size.plain && self.forfeit {
            for (pair, outcome) in pairs.iter_mut().zip(outcomes) {
                *pair = pair.only_if((*pair & outcome.divided).is_empty());
            }
        }
        let mut points = Lanes::splat(simd, 0);
        for digit in (0..size.digits).rev() {
            let mut cards = Cards::splat(simd, 0);
            for (&pair, outcome) in pairs.iter().zip(outcomes) {
                cards |= pair & outcome.worth[digit];
            }
            points = points + points + cards.len();
        }
        points
    }
}

/// Gives the repeated cards their worth.
#[inline(always)]
fn add_splits<S: Simd, const BYTES: usize>(
    size: Size,
    flips: &[[Slots; MAX_DIGITS]; MAX_PLAYERS + 1],
    table: &[Cards<S, BYTES>],
    outcome: &mut Outcome<S, BYTES>,
) {
    let simd = table[0].0[0].simd;
    // By number: the cards that have that many copies or more.
    let mut at_least = [Cards::splat(simd, 0); MAX_PLAYERS + 1];
    for (seat, &pair) in table.iter().enumerate() {
        for copies in (1..=seat).rev() {
            at_least[copies + 1] |= at_least[copies] & pair;
        }
        at_least[1] |= pair;
    }
    for copies in 2..=size.players {
        // Halving leaves a digit fewer.
        for (worth, &flips) in outcome.worth[..size.digits - 1].iter_mut().zip(&flips[copies]) {
            *worth ^= at_least[copies] & Cards::splat(simd, flips);
        }
    }
}
