//! `dss review`

use std::path::PathBuf;

use clap::Args;
use dss::internal::{ending, names, verdict};
use dss::text::{percent, printable};
use dss::{Method, Record, Review, ReviewMove};
use itertools::Itertools;
use serde::Serialize;

use crate::failure::{Outcome, note};
use crate::flags::SeedFlag;
use crate::language::{lang, say};
use crate::layout::{self, HEADING, cells, wrapped};
use crate::output::{Format, Output};
use crate::progress::with_bar;
use crate::reading::read_record;

#[derive(Args)]
pub struct Command {
    #[arg(help = say!("help-record"))]
    file: PathBuf,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    seed: SeedFlag,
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
        let seed = self.seed.get()?;
        self.output.check()?;
        let review = with_bar(|progress| dss::review(record.game(), seed, progress))?;
        self.output.write(&match self.output.format() {
            Format::Text => text(&record, &review),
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

/// A change in share, with its sign.
fn change(share: f64) -> String {
    match share.abs() {
        0.0 => "·".to_owned(),
        size => format!(
            "{}{}",
            if share < 0.0 { "-" } else { "+" },
            if size < 0.0005 { "<0.1%".to_owned() } else { percent(size) }
        ),
    }
}

fn text(record: &Record, review: &Review) -> String {
    let rules = &review.rules;
    let name = |seat: usize| printable(record.players()[seat].name());
    let mut text = String::new();
    for round in &review.rounds {
        let rows = round.seats.iter().enumerate().map(|(seat, rated)| {
            let shares =
                [percent(rated.before), change(-rated.loss), change(rated.luck), percent(rated.after)];
            [
                cells![name(seat), rules.write_pair(rated.cards), rated.points],
                shares.into(),
                vec![verdict(rules, round, seat, rules.write_pairs(&rated.better).into()).text(lang())],
            ]
            .concat()
        });
        let title = if round.method == Method::Exact {
            say!("round-number", round = round.round)
        } else {
            say!("round-estimated", round = round.round)
        };
        let header = cells![
            title,
            say!("column-pair"),
            say!("column-points"),
            say!("column-before"),
            say!("column-choice"),
            say!("column-luck"),
            say!("column-after"),
            ""
        ];
        text += &(layout::table("<<>>>>><", header, rows) + "\n");
    }

    let totals = (0..review.scores.len()).map(|seat| {
        let sum = |part: fn(&ReviewMove) -> f64| {
            change(review.rounds.iter().map(|round| part(&round.seats[seat])).sum())
        };
        cells![name(seat), review.scores[seat], sum(|rated| -rated.loss), sum(|rated| rated.luck)]
    });
    text += &layout::table(
        "<>>>",
        cells![say!("review-totals"), say!("column-points"), say!("column-choice"), say!("column-luck")],
        totals,
    );
    text += &format!("\n{HEADING}{}{HEADING:#}\n\n", ending(record.game(), &names(record)).text(lang()));
    let method =
        review.seed.map_or_else(|| say!("solve-exact"), |seed| say!("review-estimates", seed = seed));
    text + &[say!("review-meaning"), method].iter().map(|note| wrapped(note, "")).join("")
}
