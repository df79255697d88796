//! Makes the shipped solutions from nothing. `cargo run --release --example solutions` writes them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{LEAN, PLAYED, SolvedTrio, StoredRound, WHOLE, header, opening_key};
use crate::error::Result;
use crate::game::{Lookup, MAX_PLAYERS, Rules};
use crate::limits::MAX_QUICK_HAND;
use crate::parallel;
use crate::progress::quietly;
use crate::solver::exact::{
    DealStarts, Hands, Play, RaceSpot, Trio, WholeGame, hopeful_mix, shares_of_pairs, trio_exploitability,
};
use crate::solver::matrix::Matrix;
use crate::solver::search::Model;

/// A solution's file, and what its checks found.
pub struct Generated {
    /// The file.
    pub bytes: Vec<u8>,
    /// What a best response takes, over the whole game.
    pub exploitability: f64,
    /// The most that a stored mix gives up by its rounding, beyond that.
    pub rounding: f64,
}

/// The solution of that name: `three`, or the preset of a race.
pub fn generate(name: &str) -> Result<Generated> {
    if name == "three" { three_players() } else { race(&Rules::preset(name)?) }
}

fn three_players() -> Result<Generated> {
    let lookup = Lookup::new(&Rules::default());
    let opening = Trio::opening(&lookup);
    let game = WholeGame::solve(&lookup, opening, LEAN, &quietly)?;
    let mut bytes = header(&lookup, 3).into_bytes();
    let bound = bytes.len()..bytes.len() + 8;
    bytes.resize(bound.end, 0);
    for trio in opening.successors(&lookup) {
        let Play { worth, mixes, .. } = game.play(trio);
        bytes.extend(worth.shares.into_iter().chain(worth.against_random).flat_map(f32::to_le_bytes));
        for mix in mixes {
            let weights: Vec<u16> = mix.iter().map(|chance| (chance * WHOLE).round() as u16).collect();
            let played = weights.iter().rev().fold(0, |bits, &weight| bits << 1 | u16::from(weight > 0));
            let words = [played].into_iter().chain(weights.into_iter().filter(|&weight| weight > 0));
            bytes.extend(words.flat_map(u16::to_le_bytes));
        }
    }
    // The mixes are checked as they will be read, so the bound includes their rounding.
    let stored = SolvedTrio::read(&lookup, &bytes);
    let policy =
        |trio| stored.second_round(trio).map_or_else(|| game.play(trio).mixes, |round| round.mixes.clone());
    let exploitability = trio_exploitability(&lookup, opening, &policy, &quietly)?;
    bytes[bound].copy_from_slice(&exploitability.to_le_bytes());
    Ok(Generated { bytes, exploitability, rounding: 0.0 })
}

pub(super) fn race(rules: &Rules) -> Result<Generated> {
    let lookup = Lookup::new(rules);
    let mut first_rounds = BTreeMap::new();
    let starts = DealStarts::solve(&lookup, &quietly, &mut |induction, starts| {
        // Larger first rounds take seconds to solve, so they are stored.
        if rules.cards().len() > MAX_QUICK_HAND {
            first_rounds.extend(parallel::map(&induction.open_totals(), |&totals| {
                let spot = RaceSpot::deal_start(&lookup, totals);
                (totals, store(&lookup, &induction.matrix(spot), starts.value(spot)))
            }));
        }
    })?;

    let (exploitability, mut bytes) = (starts.bound, header(&lookup, 2).into_bytes());
    bytes.extend([exploitability].into_iter().chain(starts.values).flat_map(f64::to_le_bytes));
    let mut rounding = 0.0_f64;
    for (words, cost) in first_rounds.into_values() {
        bytes.extend(words.into_iter().flat_map(u16::to_le_bytes));
        rounding = rounding.max(cost);
    }
    Ok(Generated { bytes, exploitability, rounding })
}

/// A first round's words, and what its rounded mix gives up.
fn store(lookup: &Lookup, matrix: &Matrix, value: f64) -> (Vec<u16>, f64) {
    let mix = hopeful_mix(lookup, Hands::full(lookup), matrix);
    let word = |(chance, share): (&f64, f64)| match (chance * WHOLE).round() as u16 {
        0 => ((value - share) * WHOLE).ceil().clamp(0.0, WHOLE) as u16,
        weight => PLAYED | weight,
    };
    let words: Vec<u16> = mix.iter().zip(shares_of_pairs(matrix, value)).map(word).collect();
    let cost = value - matrix.guarantee(&StoredRound::read(words.iter().copied()).mix);
    (words, cost)
}

/// The lines of `openings.txt` for these rules.
pub fn generate_openings(rules: &Rules) -> Result<String> {
    let lookup = Arc::new(Lookup::new(rules));
    let line = |players: usize| {
        let mut opening = Model::new(&lookup, players, 0).thorough_opening(&quietly)?;
        opening.mix = in_millionths(opening.mix);
        Ok(format!("{}{}\n", opening_key(&lookup, players), serde_json::json!(opening)))
    };
    // Three standard players come solved.
    (if *rules == Rules::default() { 4 } else { 3 }..=MAX_PLAYERS).map(line).collect()
}

/// Short to write, and still adding up to 1.
fn in_millionths(mix: Vec<f64>) -> Vec<f64> {
    let (mut sum, mut written) = (0.0, 0.0);
    let round = |chance: f64| {
        sum += chance;
        let part = f64::round(sum * 1e6) - written;
        written += part;
        part / 1e6
    };
    mix.into_iter().map(round).collect()
}
