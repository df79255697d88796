//! Flags that several commands share, and the numbers that flags take.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::Rules;
use crate::game::MAX_PLAYERS;
use crate::text::grouped;
use clap::Args;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::language::say;
use crate::reading::read_rules;

#[derive(Args)]
pub struct RulesFlag {
    #[arg(long, value_name = "PRESET|FILE", default_value = "standard", help = say!("help-rules-flag"))]
    rules: PathBuf,
}

impl RulesFlag {
    pub fn load(&self) -> Outcome<Rules> {
        Ok(read_rules(&self.rules)?)
    }
}

#[derive(Args)]
pub struct SeedFlag {
    #[arg(long, value_name = "N", value_parser = within::<u64>(0..=u64::MAX), help = say!("help-seed"))]
    seed: Option<u64>,
}

impl SeedFlag {
    /// The seed given, or a new one that is short enough to type again.
    pub fn get(&self) -> Outcome<u64> {
        self.seed.map_or_else(|| getrandom::u32().map(u64::from).map_err(Failure::other), Ok)
    }
}

/// Reads `1000000`, `1,000,000`, `1_000_000` or `1e6`, in a Chinese keyboard's digits too.
fn whole<T: TryFrom<u64>>(text: &str, range: &RangeInclusive<u64>) -> Option<T> {
    let text = crate::text::plain(text.trim());
    // `2,3` is a list, not 23.
    if text.split([',', '_']).skip(1).any(|group| group.len() != 3) {
        return None;
    }
    let plain = text.replace([',', '_'], "");
    let scientific = || {
        plain.parse::<f64>().ok().filter(|n| n.fract() == 0.0 && (0.0..1e15).contains(n)).map(|n| n as u64)
    };
    plain.parse().ok().or_else(scientific).filter(|number| range.contains(number))?.try_into().ok()
}

pub fn within<T: TryFrom<u64>>(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        whole(text, &range)
            .ok_or_else(|| say!("number-unreadable", least = *range.start(), most = grouped(*range.end())))
    }
}

/// A number of games. The library checks its range, as it does for [`players`].
pub fn games(text: &str) -> Result<u64, String> {
    whole(text, &(0..=u64::MAX)).ok_or_else(|| say!("count-unreadable"))
}

pub fn players(text: &str) -> Result<usize, String> {
    whole(text, &(0..=u64::MAX)).ok_or_else(|| say!("number-unreadable", least = 2, most = MAX_PLAYERS))
}
