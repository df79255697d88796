//! `dss solve`

use crate::text::{Value, percent};
use crate::{Against, Assumption, Method, Move, Solution, SolveOptions};
use clap::{Args, ValueEnum};
use itertools::Itertools;

use crate::cli::failure::{Outcome, note};
use crate::cli::flags::{self, RulesFlag, SeedFlag};
use crate::cli::language::say;
use crate::cli::layout::{self, cells, wrapped};
use crate::cli::output::{Format, Output};
use crate::cli::progress::with_bar;

#[derive(Clone, Copy, ValueEnum)]
enum Opponents {
    Perfect,
    Random,
}

#[derive(Clone)]
struct Scores(Vec<u16>);

#[derive(Args)]
pub struct Command {
    #[arg(value_name = "HAND", help = say!("help-hands"))]
    hands: Vec<String>,
    #[arg(long, value_name = "TABLE", conflicts_with = "hands", help = say!("help-after"))]
    after: Vec<String>,
    #[arg(long, value_name = "A,B", value_parser = scores, allow_hyphen_values = true, help = say!("help-scores"))]
    scores: Option<Scores>,
    #[arg(long, value_name = "N", value_parser = flags::players, help = say!("help-players"))]
    players: Option<usize>,
    #[arg(long, default_value = "perfect", ignore_case = true, help = say!("help-against"))]
    against: Opponents,
    #[arg(long, help = say!("help-full"))]
    full: bool,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    seed: SeedFlag,
}

fn scores(text: &str) -> Result<Scores, String> {
    let text = crate::text::plain(text);
    let scores = text
        .split([',', '、', ':', ' '])
        .filter(|score| !score.is_empty())
        .map(str::parse::<u16>)
        .collect::<Result<Vec<_>, _>>();
    // One score alone is most likely `--scores 15 14`, whose 14 would be taken for a hand.
    scores.ok().filter(|scores| scores.len() > 1).map(Scores).ok_or_else(|| say!("scores-unreadable"))
}

impl Command {
    pub fn run(self) -> Outcome {
        let rules = self.rules.load()?;
        let hands: Vec<_> = self.hands.iter().map(|hand| rules.parse_hand(hand)).collect::<Result<_, _>>()?;
        let under_way = hands.first().is_some_and(|hand| hand.len() < rules.cards().len());
        let scores_missing = under_way && self.scores.is_none();
        let scores = self.scores.map_or(Vec::new(), |scores| scores.0);
        let against = match self.against {
            Opponents::Perfect => Against::Perfect,
            Opponents::Random => Against::Random,
        };
        let options = SolveOptions {
            players: self.players,
            hands,
            scores,
            after: self.after.iter().map(|table| rules.parse_table(table)).collect::<Result<_, _>>()?,
            against,
            seed: self.seed.get()?,
            full: self.full,
        };
        self.output.check()?;
        let solution = with_bar(|progress| crate::solve_with_progress(&rules, &options, progress))?;
        if scores_missing {
            note(say!("scores-assumed"));
        }
        self.output.write(&match self.output.format() {
            Format::Text => text(&solution),
            Format::Json => layout::json(&solution),
            Format::Csv => {
                if let (Some(seed), None) = (solution.seed, solution.exploitability) {
                    note(say!("solve-search", seed = seed));
                }
                assumptions(&solution).for_each(note);
                csv(&solution)
            }
        })
    }
}

fn assumptions(solution: &Solution) -> impl Iterator<Item = String> {
    solution.assumes.iter().map(|assumption| match assumption {
        Assumption::ScoredInDeal => say!("assumes-scored-in-deal"),
        Assumption::NoTieBreakHolder => say!("assumes-no-tie-break-holder"),
    })
}

fn csv(solution: &Solution) -> String {
    let row = |&Move { cards, probability, share, loss, guarantee, .. }: &Move| {
        cells![solution.rules.write_pair(cards), probability, share, loss, guarantee.iter().join("")]
    };
    layout::csv(&["cards", "probability", "share", "loss", "guarantee"], solution.moves.iter().map(row))
}

fn text(solution: &Solution) -> String {
    let rules = &solution.rules;
    let seat = |(&hand, &score)| crate::message!("solve-seat", hand = rules.write_hand(hand), score = score);
    let mut seats = solution.hands.iter().zip(&solution.scores).map(seat);
    let position =
        say!("solve-position", own = seats.next().expect("two seats or more"), others = Value::list(seats));
    let value = percent(solution.value);
    let value = match (solution.against, solution.method) {
        (Against::Random, Method::Exact) => say!("solve-value-random", value = value),
        (Against::Random, _) => say!("solve-value-random", value = say!("solve-about", value = value)),
        (_, Method::Exact) => say!("solve-value", value = value),
        _ => say!("solve-value-estimated", value = value),
    };

    let moves = solution
        .moves
        .iter()
        .sorted_by(|a, b| b.probability.total_cmp(&a.probability).then(b.share.total_cmp(&a.share)));
    let rows = moves.map(|rated| {
        let chance = if rated.probability < 0.0005 { "·".to_owned() } else { percent(rated.probability) };
        let mut row = cells![rules.write_pair(rated.cards), percent(rated.share)];
        row.extend(rated.guarantee.map(percent));
        row.extend([chance, layout::bar(rated.probability, 40)]);
        row
    });
    let mut header = cells![say!("column-pair"), say!("column-share")];
    let has_guarantees = solution.moves[0].guarantee.is_some();
    header.extend(has_guarantees.then(|| say!("column-guarantee")));
    header.extend([say!("column-play"), String::new()]);
    let align = if has_guarantees { "<>>><" } else { "<>><" };

    let mut notes = vec![say!("solve-share"), say!("solve-play")];
    match (solution.seed, solution.exploitability) {
        (Some(_), Some(gain)) => {
            let rounded_up = (gain * 1e4).ceil() / 1e4;
            notes.push(say!("solve-equilibrium", gain = format!("{rounded_up:.4}")));
        }
        (Some(seed), None) => notes.extend([say!("solve-search", seed = seed), say!("solve-exact-limit")]),
        (None, Some(lost)) => notes.extend([
            say!("solve-guarantee"),
            say!("solve-checked", lost = format!("{lost:.0e}").replace("0e0", "0")),
        ]),
        (None, None) => notes.push(say!("solve-exact")),
    }
    let assumed = assumptions(solution).map(|assumption| wrapped(&assumption, "")).join("");
    let notes = notes.iter().map(|note| wrapped(note, "")).join("");
    format!(
        "{}{assumed}{}\n{}\n{notes}",
        wrapped(&position, ""),
        wrapped(&value, ""),
        layout::table(align, header, rows)
    )
}
