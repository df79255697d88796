//! `dss balance`

use clap::Args;
use itertools::Itertools;
use serde_json::json;

use crate::cli::failure::{Outcome, note};
use crate::cli::flags::SeedFlag;
use crate::cli::language::{lang, say};
use crate::cli::layout::{self, HEADING};
use crate::cli::output::{Format, Output};
use crate::cli::variants::{self, VariantFlags};
use crate::report::{self, BalancedVariant};
use crate::{BalanceOptions, balance};

#[derive(Args)]
pub struct Command {
    #[command(flatten)]
    variants: VariantFlags,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    seed: SeedFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let given = self.variants.load()?;
        self.output.check()?;
        let seed = self.seed.get()?;
        let options = BalanceOptions { players: self.variants.players, seed };
        let variants = variants::each(given, |name, rules, progress| {
            Ok(BalancedVariant { name, rules, tables: balance(&rules, &options, progress)? })
        })?;
        self.output.write(&match self.output.format() {
            Format::Text => {
                let footer = format!("{} {}", say!("balance-note"), say!("seed-used", seed = seed));
                variants.iter().map(text).chain([layout::wrapped(&footer, "")]).join("\n")
            }
            Format::Csv => {
                note(say!("seed-used", seed = seed));
                report::balance_csv(&variants)
            }
            Format::Json => {
                layout::json(&json!({ "rules": variants[0].rules, "seed": seed, "variants": variants }))
            }
        })
    }
}

fn text(BalancedVariant { name, rules, tables }: &BalancedVariant) -> String {
    let table = report::balance_table(lang(), tables);
    let title = report::title(name, rules, lang());
    format!("{HEADING}{title}{HEADING:#}\n{}", layout::table("<>>>>>", table.header, table.rows))
}
