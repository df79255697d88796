//! `dss sweep`

use crate::sweep::{legacy_output, pairing_notes, rank};
use crate::text::grouped;
use crate::{Bot, Counting, Rating, Seat, Sweep, SweepOptions, SweepRow, TieBreak, refuse};
use clap::{Args, ValueEnum};

use crate::cli::failure::{Outcome, note};
use crate::cli::flags::{self, RulesFlag, SeedFlag};
use crate::cli::language::{lang, say};
use crate::cli::layout::{self, cells};
use crate::cli::output::Output;
use crate::cli::progress::with_bar;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Legacy,
}

#[derive(Args)]
pub struct Command {
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = flags::players, help = say!("help-players"))]
    players: usize,
    #[arg(long, help = say!("help-plan"))]
    plan: Vec<String>,
    #[arg(long, help = say!("help-all-orders"))]
    all_orders: bool,
    #[arg(long, value_name = "BOT|PLAN", default_value = "random", help = say!("help-sweep-against"))]
    against: String,
    #[arg(long, value_name = "N", value_parser = flags::games, help = say!("help-samples"))]
    samples: Option<u64>,
    #[arg(long, conflicts_with = "samples", help = say!("help-exact"))]
    exact: bool,
    #[arg(long, value_name = "N", value_parser = flags::within::<usize>(1..=1_000_000_000), help = say!("help-top"))]
    top: Option<usize>,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    output: Output<Format>,
    #[command(flatten)]
    seed: SeedFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let rules = self.rules.load()?;
        let plans = self.plan.iter().map(|plan| rules.parse_plan(plan)).collect::<Result<_, _>>()?;
        let counting = match self.samples {
            Some(samples) => Counting::Samples(samples),
            None if self.exact => Counting::Exact,
            None => Counting::Auto,
        };
        let options = SweepOptions {
            players: self.players,
            plans,
            all_orders: self.all_orders,
            against: rules.parse_seat(&self.against)?,
            counting,
            seed: self.seed.get()?,
        };
        self.output.check()?;

        let (result, seed) = if self.output.format() == Format::Legacy {
            if self.top.is_some() {
                refuse!("post-output-shape");
            }
            with_bar(|progress| legacy_output(&rules, &options, progress))?
        } else {
            let mut sweep = with_bar(|progress| crate::sweep(&rules, &options, progress))?;
            sweep.rows.truncate(self.top.unwrap_or(usize::MAX));
            match self.output.format() {
                Format::Json => (layout::json(&sweep), None),
                Format::Csv => (csv(&sweep), sweep.seed),
                _ => (text(&sweep, &options), None),
            }
        };
        // These formats have no place for the seed.
        if let Some(seed) = seed {
            note(say!("seed-used", seed = seed));
        }
        self.output.write(&result)
    }
}

fn csv(sweep: &Sweep) -> String {
    let row = |row: &SweepRow| {
        let Rating { games, wins, ties, losses, share, margin, .. } = row.rating;
        cells![sweep.rules.write_pairs(row.plan.pairs()), games, wins, ties, losses, share, margin]
    };
    layout::csv(&["plan", "games", "wins", "ties", "losses", "share", "margin"], sweep.rows.iter().map(row))
}

fn text(sweep: &Sweep, options: &SweepOptions) -> String {
    let pairings = options.plans.is_empty() && !options.all_orders;
    let (against, is_random) = (sweep.against.as_str(), options.against == Seat::Bot(Bot::Random));
    let best = sweep.rows[0].rating;
    let rows = sweep.rows.iter().map(|row| {
        let Rating { wins, ties, losses, share, margin, .. } = row.rating;

        let plan = sweep.rules.write_pairs(row.plan.pairs());
        let bar = layout::bar(
            share / best.share.max(f64::MIN_POSITIVE),
            if best.games < 1_000_000 { 24 } else { 8 },
        );
        cells![
            rank(&sweep.rows, share),
            plan,
            grouped(wins),
            grouped(ties),
            grouped(losses),
            layout::share_with_margin(share, margin),
            bar
        ]
    });
    let what = if pairings { say!("column-pairing") } else { say!("column-plan") };
    let header = cells![
        "#",
        what,
        say!("column-wins"),
        say!("column-ties"),
        say!("column-losses"),
        say!("column-share"),
        ""
    ];

    let (games, opponents) = (grouped(best.games), sweep.players - 1);
    let mut notes = vec![match sweep.seed {
        Some(seed) if !is_random => say!("against-sampled", games = games, against = against, seed = seed),
        None if matches!(options.against, Seat::Plan(_)) => say!("against-plan", against = against),
        None if !is_random => say!("against-exact", against = against),
        Some(seed) => say!("sweep-sampled", games = games, opponents = opponents, seed = seed),
        None if pairings && sweep.rules.tie_break() != TieBreak::None => {
            say!("sweep-exact-orders", games = games, opponents = opponents)
        }
        None => say!("sweep-exact", games = games, opponents = opponents),
    }];
    if pairings {
        notes.extend(pairing_notes(&sweep.rules, is_random).iter().map(|note| note.text(lang())));
    } else if !is_random {
        notes.push(say!("sweep-as-written"));
    }
    notes.push(say!("share-meaning"));
    format!(
        "{}\n{}",
        layout::table("><>>>><", header, rows),
        notes.iter().map(|note| layout::wrapped(note, "")).collect::<String>()
    )
}
