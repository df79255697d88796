//! Flags that several commands share.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use dss::Rules;

use crate::failure::{Failure, Outcome, note};
use crate::files;
use crate::language::say;
use crate::reading::read_rules;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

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
    #[arg(long, value_name = "N", help = say!("help-seed"))]
    seed: Option<u64>,
}

impl SeedFlag {
    /// The seed given, or a new one that is short enough to type again.
    pub fn get(&self) -> Outcome<u64> {
        self.seed.map_or_else(|| getrandom::u32().map(u64::from).map_err(Failure::other), Ok)
    }
}

#[derive(Args)]
pub struct Output {
    #[arg(short, long, value_name = "FILE", help = say!("help-output"))]
    output: Option<PathBuf>,
}

impl Output {
    pub fn file(&self) -> Option<&PathBuf> {
        self.output.as_ref().filter(|path| path.as_os_str() != "-")
    }

    pub fn check(&self) -> Outcome {
        self.file().map_or(Ok(()), |path| files::check_writable(path))
    }

    /// Writes the result. Only a terminal that wants colour gets any.
    pub fn write(&self, result: &str) -> Outcome {
        if let Some(format @ ("json" | "csv" | "toml")) =
            self.file().and_then(|path| path.extension()?.to_str())
            && !std::env::args_os().any(|word| word.to_string_lossy().starts_with("--format"))
        {
            note(say!("format-not-given", format = format));
        }
        match self.file() {
            Some(path) if result.contains('\x1b') => {
                files::replace(path, anstream::adapter::strip_str(result).to_string().as_bytes())
            }
            Some(path) => files::replace(path, result.as_bytes()),
            None => print(result),
        }
    }
}

pub fn print(text: &str) -> Outcome {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

/// Reads a number of games, as `1000000`, `1,000,000`, `1_000_000` or `1e6`.
pub fn count(text: &str) -> Result<u64, String> {
    let plain = text.trim().replace([',', '_'], "");
    let scientific = || {
        plain.parse::<f64>().ok().filter(|n| n.fract() == 0.0 && (0.0..1e18).contains(n)).map(|n| n as u64)
    };
    plain.parse().ok().or_else(scientific).ok_or_else(|| say!("count-unreadable"))
}
