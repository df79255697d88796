//! `dss review`

use std::path::PathBuf;

use crate::analysis::{ADVICE_SEED, Commentary, review_with};
use crate::{Bots, Method, Record, Review, ReviewMove};
use clap::Args;
use serde::Serialize;

use crate::cli::failure::{Outcome, note};
use crate::cli::flags::within;
use crate::cli::language::say;
use crate::cli::layout::{self, cells};
use crate::cli::output::{Format, Output};
use crate::cli::progress::with_bar;
use crate::cli::review_text::text;
use crate::reading::read_record;

#[derive(Args)]
pub struct Command {
    #[arg(help = say!("help-record"))]
    file: PathBuf,
    #[command(flatten)]
    output: Output,
    #[arg(long, value_name = "N", default_value_t = ADVICE_SEED, help = say!("help-review-seed"))]
    #[arg(value_parser = within::<u64>(0..=u64::MAX))]
    seed: u64,
}

#[derive(Serialize)]
struct Named<'a> {
    players: &'a serde_json::Value,
    #[serde(flatten)]
    review: &'a Review,
}

impl Command {
    pub fn run(self) -> Outcome {
        let record = read_record(&self.file)?;
        self.output.check()?;
        let bots = Bots::new(record.game().rules(), self.seed)?;
        let review = with_bar(|progress| review_with(&bots, record.game(), progress))?;
        self.output.write(&match self.output.format() {
            Format::Text => text(&record, &review, &Commentary::new(&bots, record.game(), &review)),
            Format::Json => {
                layout::json(&Named { players: &serde_json::json!(record)["players"], review: &review })
            }
            Format::Csv => {
                if let Some(seed) = review.seed {
                    note(say!("solve-search", seed = seed));
                }
                csv(&record, &review)
            }
        })
    }
}

fn csv(record: &Record, review: &Review) -> String {
    let rules = &review.rules;
    let rows = review.rounds.iter().flat_map(|round| {
        itertools::izip!(1.., record.players(), &round.seats).map(|(seat, player, rated)| {
            let ReviewMove { cards, points, before, loss, luck, after, ref better, .. } = *rated;
            let (name, method) = (
                layout::spreadsheet_text(player.name()),
                if round.method == Method::Exact { "exact" } else { "search" },
            );
            cells![
                round.round,
                seat,
                name,
                rules.write_pair(cards),
                points,
                before,
                loss,
                luck,
                after,
                rules.write_pairs(better),
                method
            ]
        })
    });
    layout::csv(
        &["round", "seat", "name", "cards", "points", "before", "loss", "luck", "after", "better", "method"],
        rows,
    )
}
