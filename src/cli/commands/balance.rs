//! `dss balance`

use clap::{Args, ValueEnum};
use itertools::Itertools;
use serde_json::json;

use crate::cli::failure::{Outcome, note};
use crate::cli::flags::SeedFlag;
use crate::cli::language::{lang, say};
use crate::cli::layout::{self, HEADING};
use crate::cli::output::Output;
use crate::cli::variants::{self, VariantFlags};
use crate::report::{self, BalancedVariant};
use crate::{BalanceOptions, balance};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "htm")]
    Html,
}

#[derive(Args)]
pub struct Command {
    #[command(flatten)]
    variants: VariantFlags,
    #[arg(long, help = say!("help-good-play"))]
    good_play: bool,
    #[command(flatten)]
    output: Output<Format>,
    #[command(flatten)]
    seed: SeedFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let given = self.variants.load()?;
        self.output.check()?;
        let seed = self.seed.get()?;
        let options = BalanceOptions { players: self.variants.players, seed, good_play: self.good_play };
        given.iter().try_for_each(|(_, rules)| options.sizes(rules).map(drop))?;
        let variants = variants::each(given, |name, rules, progress| {
            Ok(BalancedVariant { name, rules, tables: balance(&rules, &options, progress)? })
        })?;
        self.output.write(&match self.output.format() {
            Format::Text => {
                let notes = report::balance_notes(lang(), &variants, seed);
                variants.iter().map(text).chain(notes.iter().map(|note| layout::wrapped(note, ""))).join("\n")
            }
            Format::Markdown => report::balance_document(&variants, seed, lang()).markdown(None).text,
            Format::Html => report::balance_document(&variants, seed, lang()).html(),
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

fn text(variant: &BalancedVariant) -> String {
    let (title, table) = (variant.title(lang()), report::balance_table(lang(), variant));
    let notes = report::table_notes(lang(), variant).iter().map(|note| layout::wrapped(note, "")).join("");
    format!("{HEADING}{title}{HEADING:#}\n{}{notes}", layout::table("<>>>>>", table.header, table.rows))
}
