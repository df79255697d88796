//! Makes the shipped solutions from nothing. `cargo run --release --example solutions` writes them.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{LEAN, MAX_QUICK_HAND, PLAYED, SolvedTrio, StoredRound, WHOLE};
use crate::error::Result;
use crate::game::{Lookup, Rules};
use crate::progress::quietly;
use crate::solver::exact::{
    Hands, Induction, Play, RaceSpot, Trio, WholeGame, hopeful_mix, trio_exploitability,
};
use crate::solver::matrix::Matrix;
use crate::solver::races::shares_of_pairs;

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
    let mut bytes = vec![0; 8];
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
    bytes[..8].copy_from_slice(&exploitability.to_le_bytes());
    Ok(Generated { bytes, exploitability, rounding: 0.0 })
}

fn race(rules: &Rules) -> Result<Generated> {
    let lookup = Lookup::new(rules);
    let target = i32::from(rules.target().expect("the preset of a race"));
    let start = |totals| RaceSpot::deal_start(&lookup, totals);
    let (mut values, mut first_rounds) = (BTreeMap::new(), BTreeMap::new());
    let mut exploitability = 0.0_f64;
    Induction::run(&lookup, target, start([0, 0]), &quietly, |induction| {
        for totals in induction.open_totals() {
            // Both chairs' values add up to exactly 1.
            let lead = induction.value(start(totals)) - induction.value(start(totals).turned());
            values.insert(totals, 0.5 + lead / 2.0);
            exploitability = exploitability.max(induction.exploitability(start(totals)));
        }
        if rules.cards().len() > MAX_QUICK_HAND {
            let stored = |totals| (totals, store(&lookup, &induction.matrix(start(totals)), values[&totals]));
            first_rounds.par_extend(induction.open_totals().into_par_iter().map(stored));
        }
    })?;

    let mut bytes = exploitability.to_le_bytes().to_vec();
    bytes.extend(values.into_values().flat_map(f64::to_le_bytes));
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
