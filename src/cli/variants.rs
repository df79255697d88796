//! The flags of the commands that study several sets of rules.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::analysis::balance::table_sizes;
use crate::cli::failure::Outcome;
use crate::cli::flags;
use crate::cli::language::say;
use crate::cli::progress::with_bar;
use crate::progress::Stages;
use crate::reading::read_rules;
use crate::{Error, Progress, Rules};

#[derive(Args)]
pub struct VariantFlags {
    #[arg(long, value_name = "PRESET|FILE", default_value = "standard", help = say!("help-report-rules"))]
    rules: Vec<PathBuf>,
    #[arg(
        long,
        value_name = "N",
        value_delimiter = ',',
        value_parser = flags::players,
        help = say!("help-report-players")
    )]
    pub players: Vec<usize>,
}

impl VariantFlags {
    /// Each variant's name and rules. Whatever would be refused later is refused here.
    pub fn load(&self) -> Outcome<Vec<(String, Rules)>> {
        let load = |path: &PathBuf| {
            let rules = read_rules(path)?;
            table_sizes(&rules, &self.players)?;
            Ok((self.shown(path), rules))
        };
        self.rules.iter().map(load).collect()
    }

    /// A report gets handed in, so it names a file's folders only if they tell two variants apart.
    fn shown(&self, path: &Path) -> String {
        let alone = self.rules.iter().all(|other| other == path || other.file_name() != path.file_name());
        let name = path.file_name().filter(|_| alone).unwrap_or(path.as_os_str());
        crate::text::printable(&name.to_string_lossy())
    }
}

/// Runs a job on each variant, under one progress bar.
pub fn each<T>(
    variants: Vec<(String, Rules)>,
    job: impl Fn(String, Rules, Progress) -> Result<T, Error>,
) -> Outcome<Vec<T>> {
    with_bar(|progress| {
        let mut stages = Stages::new(progress, variants.len() as u64);
        variants.into_iter().map(|(name, rules)| Ok(job(name, rules, &stages.next())?)).collect()
    })
}
