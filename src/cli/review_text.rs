//! A review as text, for `dss review` and for the end of a game.

use crate::analysis::Commentary;
use crate::text::{percent, printable};
use crate::words::{ending, names};
use crate::{Method, Record, Review, ReviewMove, ReviewRound};

use crate::cli::language::{lang, say};
use crate::cli::layout::{self, HEADING, cells, wrapped};

pub fn text(record: &Record, review: &Review, commentary: &Commentary) -> String {
    let result = wrapped(&ending(record.game(), &names(record)).text(lang()), "");
    let mut text = format!("{HEADING}{}{HEADING:#}\n\n", result.trim_end());
    text += &turning_points(record, commentary);
    for round in &review.rounds {
        text += &moves(record, round, commentary);
        text += &punishments(record, round, commentary);
        text += "\n";
    }
    text += &totals(record, review);
    let method = match review.seed {
        Some(seed) => say!("review-estimates", seed = seed),
        None => say!("solve-exact"),
    };
    format!("{text}\n{}{}", wrapped(&say!("review-meaning"), ""), wrapped(&method, ""))
}

fn name(record: &Record, seat: usize) -> String {
    printable(record.players()[seat].name())
}

/// A change in share, with its sign.
fn change(share: f64) -> String {
    let sign = if share < 0.0 { "-" } else { "+" };
    match share.abs() {
        0.0 => "·".to_owned(),
        ..0.0005 => format!("{sign}<0.1%"),
        size => format!("{sign}{}", percent(size)),
    }
}

fn turning_points(record: &Record, commentary: &Commentary) -> String {
    let mut text = format!("{HEADING}{}{HEADING:#}\n", say!("turning-points"));
    for (seat, points) in commentary.turning_points.iter().enumerate() {
        text += &format!("  {}\n", name(record, seat));
        if points.is_empty() {
            text += &wrapped(&say!("turn-none"), "    ");
        }
        for point in points {
            text +=
                &wrapped(&say!("turn-in-round", round = point.round, what = point.sentence.clone()), "    ");
        }
    }
    text + "\n"
}

fn moves(record: &Record, round: &ReviewRound, commentary: &Commentary) -> String {
    let rules = record.game().rules();
    let rows = round.seats.iter().enumerate().map(|(seat, rated)| {
        let verdict = commentary.remarks[round.round - 1][seat].verdict;
        cells![
            name(record, seat),
            rules.write_pair(rated.cards),
            rated.points,
            percent(rated.before),
            change(-rated.loss),
            change(rated.luck),
            percent(rated.after),
            verdict.sentence(rules.write_pairs(&rated.better).into()).text(lang()),
        ]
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
    layout::table("<<>>>>><", header, rows)
}

fn punishments(record: &Record, round: &ReviewRound, commentary: &Commentary) -> String {
    let names = names(record);
    let mut text = String::new();
    for (seat, remark) in commentary.remarks[round.round - 1].iter().enumerate() {
        let Some(punishment) = &remark.punishment else { continue };
        let sentences: Vec<_> =
            punishment.sentences(seat, &names).iter().map(|line| line.text(lang())).collect();
        text += &wrapped(&say!("review-why", name = names[seat].clone(), why = sentences.join(" ")), "  ");
    }
    text
}

fn totals(record: &Record, review: &Review) -> String {
    let rows = review.scores.iter().enumerate().map(|(seat, score)| {
        let sum =
            |part: fn(&ReviewMove) -> f64| review.rounds.iter().map(|round| part(&round.seats[seat])).sum();
        cells![name(record, seat), score, change(sum(|rated| -rated.loss)), change(sum(|rated| rated.luck))]
    });
    let header =
        cells![say!("review-totals"), say!("column-points"), say!("column-choice"), say!("column-luck")];
    layout::table("<>>>", header, rows)
}
