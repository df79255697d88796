//! The solutions that come with the program. [`generate`] writes them, and all numbers in them are little-endian.
//!
//! Each file starts with a bound on its exploitability, as an `f64`. A race's file goes on with the value at the start
//! of a deal for all totals, as `f64`, and `original`'s then with a stored first round for each. The file for three
//! players has each position after the first round, ascending: its [`Worth`] as six `f32`, and for each seat a `u16`
//! with a bit for each pair that it plays, followed by those pairs' weights as `u16`.

pub mod generate;

use std::array::from_fn;

use foldhash::HashMap;

use super::exact::{DealStarts, Trio, Worth};
use super::matrix::mix::normalised;
use crate::game::{Lookup, Rules};

/// How far the shipped solution for three players leans towards what beats random play.
pub const LEAN: f64 = 0.15;

/// A stored first round has 16 bits for each pair: this bit and its chance if it is played, or else its loss.
const PLAYED: u16 = 0x8000;

/// A chance or a loss of 1, in those bits.
const WHOLE: f64 = 32767.0;

/// Larger first rounds take seconds to solve, so they are stored.
const MAX_QUICK_HAND: usize = 8;

fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (first, rest) = bytes.split_first_chunk().expect("a generated file");
    *bytes = rest;
    *first
}

/// A race for two.
#[derive(Clone, Copy)]
pub struct SolvedRace {
    /// The most that a best response was found to take from the start of any deal, beyond its value.
    pub bound: f64,
    pub starts: DealStarts<'static>,
    first_rounds: &'static [[u8; 2]],
    pairs: usize,
}

/// A first round, rounded.
pub struct StoredRound {
    pub mix: Vec<f64>,
    pub losses: Vec<f64>,
}

impl StoredRound {
    fn read(words: impl Iterator<Item = u16> + Clone) -> Self {
        let weights = words.clone().map(|word| f64::from(word.saturating_sub(PLAYED)));
        let total: f64 = weights.clone().sum();
        Self {
            mix: weights.map(|weight| weight / total).collect(),
            losses: words.map(|word| if word < PLAYED { f64::from(word) / WHOLE } else { 0.0 }).collect(),
        }
    }
}

impl SolvedRace {
    pub fn of(rules: &Rules) -> Option<Self> {
        let mut rest: &[u8] = match rules.preset_name()? {
            "race" => include_bytes!("race.bin"),
            "original" => include_bytes!("original.bin"),
            _ => return None,
        };
        let bound = f64::from_le_bytes(take(&mut rest));
        let target = usize::from(rules.target()?);
        let (values, first_rounds) = rest.split_at(8 * target * target);
        Some(Self {
            bound,
            starts: DealStarts { target: target as i32, values: values.as_chunks().0 },
            first_rounds: first_rounds.as_chunks().0,
            pairs: rules.cards().pairs().len(),
        })
    }

    /// The first round of a deal at these totals, if this race stores those.
    pub fn first_round(&self, [own, other]: [i32; 2]) -> Option<StoredRound> {
        let words =
            self.first_rounds.chunks_exact(self.pairs).nth((own * self.starts.target + other) as usize)?;
        Some(StoredRound::read(words.iter().copied().map(u16::from_le_bytes)))
    }
}

/// The standard game for three.
pub struct SolvedTrio {
    /// The exploitability of the whole game, as it was checked.
    pub bound: f64,
    second_rounds: HashMap<Trio, SecondRound>,
}

/// A position that the first round can lead to.
pub struct SecondRound {
    pub worth: Worth,
    pub mixes: [Vec<f64>; 3],
}

impl SecondRound {
    /// The pairs in a hand of six cards.
    const PAIRS: usize = 15;

    fn read(bytes: &mut &[u8]) -> Self {
        let [shares, against_random] = from_fn(|_| from_fn(|_| f32::from_le_bytes(take(bytes))));
        let mixes = from_fn(|_| {
            let played = u16::from_le_bytes(take(bytes));
            let weight = |pair| if played >> pair & 1 == 1 { u16::from_le_bytes(take(bytes)) } else { 0 };
            normalised::<{ Self::PAIRS }>(from_fn(weight).map(f64::from)).to_vec()
        });
        Self { worth: Worth { shares, against_random }, mixes }
    }
}

impl SolvedTrio {
    pub fn covers(rules: &Rules) -> bool {
        *rules == Rules::default()
    }

    pub fn new(lookup: &Lookup) -> Self {
        Self::read(lookup, include_bytes!("three.bin"))
    }

    fn read(lookup: &Lookup, mut bytes: &[u8]) -> Self {
        let bound = f64::from_le_bytes(take(&mut bytes));
        let positions = Trio::opening(lookup).successors(lookup).into_iter();
        Self { bound, second_rounds: positions.map(|trio| (trio, SecondRound::read(&mut bytes))).collect() }
    }

    /// For a canonical position.
    pub fn second_round(&self, trio: Trio) -> Option<&SecondRound> {
        self.second_rounds.get(&trio)
    }
}

#[cfg(test)]
mod tests;
