//! `dss round`

use crate::words::numbered;
use crate::words::steps::explain_in_full;
use crate::{Round, Rules};
use clap::Args;
use serde::Serialize;

use crate::cli::failure::Outcome;
use crate::cli::flags::RulesFlag;
use crate::cli::language::say;
use crate::cli::layout::{self, cells};
use crate::cli::output::{Format, Output};

#[derive(Args)]
pub struct Command {
    #[arg(value_name = "PAIR", required = true, help = say!("help-pairs"))]
    pairs: Vec<String>,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Scored {
    rules: Rules,
    #[serde(flatten)]
    round: Round,
}

impl Command {
    pub fn run(self) -> Outcome {
        let rules = self.rules.load()?;
        let table = self.pairs.iter().map(|pair| rules.parse_pair(pair)).collect::<Result<Vec<_>, _>>()?;
        let round = rules.score(&table)?;
        self.output.write(&match self.output.format() {
            Format::Text => layout::passages(&explain_in_full(&rules, &round, &numbered(table.len()))),
            Format::Json => layout::json(&Scored { rules, round }),
            Format::Csv => {
                let row = |seat: usize| cells![seat + 1, rules.write_pair(table[seat]), round.points[seat]];
                layout::csv(&["seat", "cards", "points"], (0..table.len()).map(row))
            }
        })
    }
}
