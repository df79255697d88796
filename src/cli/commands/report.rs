//! `dss report`

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use crate::refuse;
use clap::{Args, ValueEnum};
use serde_json::json;

use crate::cli::failure::{Outcome, note};
use crate::cli::flags::{self, SeedFlag};
use crate::cli::language::{lang, say};
use crate::cli::layout;
use crate::cli::output::Output;
use crate::cli::progress::with_bar;
use crate::reading::read_rules;
use crate::report::{self, Variant, check_study, study};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    #[value(alias = "text")]
    Html,
    Json,
    Csv,
}

#[derive(Args)]
pub struct Command {
    #[arg(long, value_name = "PRESET|FILE", default_value = "standard", help = say!("help-report-rules"))]
    rules: Vec<PathBuf>,
    #[arg(
        long,
        value_name = "N",
        value_delimiter = ',',
        value_parser = flags::players,
        help = say!("help-report-players")
    )]
    players: Vec<usize>,
    #[command(flatten)]
    output: Output<Format>,
    #[command(flatten)]
    seed: SeedFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let all_rules = self.rules.iter().map(|name| read_rules(name)).collect::<Result<Vec<_>, _>>()?;
        all_rules.iter().try_for_each(|rules| check_study(rules, &self.players))?;
        self.output.check()?;
        if self.output.format() == Format::Html
            && self.output.file().is_none()
            && std::io::stdout().is_terminal()
        {
            refuse!("report-needs-file");
        }
        let seed = self.seed.get()?;
        let variants = with_bar(|progress| {
            let variants = self.rules.iter().zip(&all_rules).enumerate().map(|(done, (name, rules))| {
                let study = study(rules, &self.players, seed, &|part| {
                    progress((done as f64 + part) / all_rules.len() as f64)
                })?;
                Ok(Variant { name: self.shown(name), study })
            });
            variants.collect::<Outcome<Vec<_>>>()
        })?;
        self.output.write(&match self.output.format() {
            Format::Html => report::page(&variants, seed, lang()),
            Format::Csv => {
                note(say!("seed-used", seed = seed));
                report::csv(&variants)
            }
            Format::Json => {
                layout::json(&json!({ "rules": all_rules[0], "seed": seed, "variants": variants }))
            }
        })
    }

    /// A report gets handed in, so it names a file's folders only if they tell two variants apart.
    fn shown(&self, name: &Path) -> String {
        let alone = self.rules.iter().all(|other| other == name || other.file_name() != name.file_name());
        crate::text::printable(
            &name.file_name().filter(|_| alone).unwrap_or(name.as_os_str()).to_string_lossy(),
        )
    }
}
