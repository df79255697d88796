//! `dss rules`

use std::path::PathBuf;

use crate::words::describe;
use clap::{Args, ValueEnum};

use crate::cli::failure::Outcome;
use crate::cli::flags::RulesFlag;
use crate::cli::language::{lang, say};
use crate::cli::layout;
use crate::cli::output::Output;
use crate::reading::read_rules;

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Toml,
    Json,
}

#[derive(Args)]
pub struct Command {
    #[arg(value_name = "RULES", conflicts_with = "rules", help = say!("help-rules-flag"))]
    named: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    output: Output<Format>,
}

impl Command {
    pub fn run(self) -> Outcome {
        let rules = self.named.as_deref().map_or_else(|| self.rules.load(), |name| Ok(read_rules(name)?))?;
        rules.check_playable()?;
        self.output.write(&match self.output.format() {
            Format::Text => layout::passages(&describe(&rules)),
            Format::Toml => rules.to_toml(lang()),
            Format::Json => layout::json(&rules),
        })
    }
}
