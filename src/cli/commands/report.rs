//! `dss report`

use std::io::IsTerminal;

use clap::{Args, ValueEnum};
use serde_json::json;

use crate::cli::failure::{Outcome, note};
use crate::cli::flags::SeedFlag;
use crate::cli::language::{lang, say};
use crate::cli::output::Output;
use crate::cli::variants::{self, VariantFlags};
use crate::cli::{files, layout};
use crate::refuse;
use crate::report::{self, Document, Variant, study};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    #[value(alias = "text")]
    Html,
    #[value(alias = "md")]
    Markdown,
    Json,
    Csv,
    Docx,
}

#[derive(Args)]
pub struct Command {
    #[command(flatten)]
    variants: VariantFlags,
    #[command(flatten)]
    output: Output<Format>,
    #[command(flatten)]
    seed: SeedFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let given = self.variants.load()?;
        self.output.check()?;
        let is_for_terminal = self.output.file().is_none() && std::io::stdout().is_terminal();
        if is_for_terminal && matches!(self.output.format(), Format::Html | Format::Markdown | Format::Docx) {
            refuse!("report-needs-file");
        }
        let seed = self.seed.get()?;
        let charts = self.output.file().filter(|_| self.output.format() == Format::Markdown);
        let charts = charts.map(|file| files::folder_beside(file, "charts")).transpose()?;

        let variants = variants::each(given, |name, rules, progress| {
            Ok(Variant { name, study: study(&rules, &self.variants.players, seed, progress)? })
        })?;
        self.output.write(&match self.output.format() {
            Format::Docx => {
                return self.output.write_bytes(&report::document(&variants, seed, lang()).word());
            }
            Format::Html => report::document(&variants, seed, lang()).html(),
            Format::Markdown => markdown(&report::document(&variants, seed, lang()), charts.as_deref())?,
            Format::Csv => {
                note(say!("seed-used", seed = seed));
                report::csv(&variants)
            }
            Format::Json => {
                layout::json(&json!({ "rules": variants[0].study.rules, "seed": seed, "variants": variants }))
            }
        })
    }
}

/// Writes the charts into their folder, if they have one, and returns the text.
fn markdown(document: &Document, folder: Option<&std::path::Path>) -> Outcome<String> {
    let Some(folder) = folder else { return Ok(document.markdown(None).text) };
    files::make_folder(folder)?;
    let markdown = document.markdown(Some(&folder.file_name().unwrap_or_default().to_string_lossy()));
    for (name, svg) in markdown.charts {
        files::replace(&folder.join(name), svg.as_bytes())?;
    }
    Ok(markdown.text)
}
