//! The solutions that come with the program. [`generate`] writes them, and all numbers in them are little-endian.
//!
//! Each file starts with a line of text, its [`header`], and a bound on its exploitability, as an `f64`. A race's file
//! goes on with the value at the start of a deal for all totals, as `f64`, and `original`'s then with a stored first
//! round for each. The file for three players has each position after the first round, ascending: its [`Worth`] as six
//! `f32`, and for each seat a `u16` with a bit for each pair that it plays, followed by those pairs' weights as `u16`.
//!
//! `openings.txt` has what the search finds for some rules before their first move, which would keep a child waiting.
//! Each line has the number of players, the rules and an [`Opening`], parted by spaces.

pub mod generate;

use std::array::from_fn;

use foldhash::HashMap;

use super::exact::{DealStarts, Trio, Worth};
use super::matrix::mix::normalised;
use super::search::Opening;
use crate::game::{Lookup, PairId};

/// Rises with any change to what follows the header.
const LAYOUT: u32 = 1;

/// How far the shipped solution for three players leans towards what beats random play.
pub const LEAN: f64 = 0.15;

/// A stored first round has 16 bits for each pair: this bit and its chance if it is played, or else its loss.
const PLAYED: u16 = 0x8000;

/// A chance or a loss of 1, in those bits.
const WHOLE: f64 = 32767.0;

/// All that a file's numbers depend on: its layout, the rules, how they score, and the lean.
fn header(lookup: &Lookup, players: usize) -> String {
    let pairs = 0..lookup.pair_count() as PairId;
    let points = itertools::iproduct!(pairs.clone(), pairs).map(|(one, other)| lookup.duel(one, other)[0]);
    let scoring = points.fold(0_u32, |sum, points| sum.wrapping_mul(31).wrapping_add(points.into()));
    let (rules, lean) = (serde_json::json!(lookup.rules), if players == 3 { LEAN } else { 0.0 });
    format!(
        "DSS solution, layout {LAYOUT}, {players} players, rules {rules}, scoring {scoring:08x}, lean {lean}\n"
    )
}

/// What follows the header.
///
/// # Panics
/// If the file was made for anything else, which a test would show.
fn body<'a>(file: &'a [u8], lookup: &Lookup, players: usize) -> &'a [u8] {
    let header = header(lookup, players);
    file.strip_prefix(header.as_bytes())
        .unwrap_or_else(|| panic!("a shipped solution is stale: it must begin {header}"))
}

fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (first, rest) = bytes.split_first_chunk().expect("a generated file");
    *bytes = rest;
    *first
}

/// The first round of a deal for all totals, where solving it would take too long.
pub struct FirstRounds {
    words: &'static [[u8; 2]],
    target: usize,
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

impl FirstRounds {
    /// The most that a best response gains from their rounding.
    pub const COST_OF_ROUNDING: f64 = 0.001;

    pub fn at(&self, [own, other]: [i32; 2]) -> StoredRound {
        let pairs = self.words.len() / (self.target * self.target);
        let words = &self.words[(own as usize * self.target + other as usize) * pairs..][..pairs];
        StoredRound::read(words.iter().copied().map(u16::from_le_bytes))
    }
}

/// The solution for two, if the rules are a race that has one.
pub fn shipped_race(lookup: &Lookup) -> Option<(DealStarts, Option<FirstRounds>)> {
    let target = usize::from(lookup.rules.target()?);
    let file: &[u8] = match lookup.rules.preset_name()? {
        "race" => include_bytes!("race.bin"),
        "original" => include_bytes!("original.bin"),
        _ => return None,
    };
    Some(read_race(file, lookup, target))
}

fn read_race(file: &'static [u8], lookup: &Lookup, target: usize) -> (DealStarts, Option<FirstRounds>) {
    let mut rest = body(file, lookup, 2);
    let bound = f64::from_le_bytes(take(&mut rest));
    let values = (0..target * target).map(|_| f64::from_le_bytes(take(&mut rest))).collect();
    let starts = DealStarts { bound, target: target as i32, values, holding: Vec::new() };
    (starts, (!rest.is_empty()).then_some(FirstRounds { words: rest.as_chunks().0, target }))
}

/// How a line of `openings.txt` begins.
fn opening_key(lookup: &Lookup, players: usize) -> String {
    format!("{players} {} ", serde_json::json!(lookup.rules))
}

pub fn shipped_opening(lookup: &Lookup, players: usize) -> Option<Opening> {
    let key = opening_key(lookup, players);
    let json = include_str!("openings.txt").lines().find_map(|line| line.strip_prefix(&key))?;
    Some(serde_json::from_str(json).expect("a generated file"))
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
    pub fn new(lookup: &Lookup) -> Self {
        Self::read(lookup, include_bytes!("three.bin"))
    }

    fn read(lookup: &Lookup, file: &[u8]) -> Self {
        let mut bytes = body(file, lookup, 3);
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
