//! `dss arena`

use crate::text::grouped;
use crate::{Arena, ArenaOptions, ArenaSeat, Entrant, Rating};
use clap::Args;

use crate::cli::failure::{Outcome, note};
use crate::cli::flags::{self, RulesFlag, SeedFlag};
use crate::cli::language::say;
use crate::cli::layout::{self, cells};
use crate::cli::output::{Format, Output};
use crate::cli::progress::with_bar;

#[derive(Args)]
pub struct Command {
    #[arg(value_name = "SEAT", required = true, help = say!("help-arena-seats"))]
    seats: Vec<String>,
    #[arg(
        long,
        value_name = "N",
        default_value_t = ArenaOptions::default().games,
        value_parser = flags::games,
        help = say!("help-games")
    )]
    games: u64,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    seed: SeedFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let rules = self.rules.load()?;
        let entrants = self
            .seats
            .iter()
            .map(|seat| rules.parse_seat(seat).map(Entrant::Seat))
            .collect::<Result<Vec<_>, _>>()?;
        let mut options = ArenaOptions::default();
        (options.games, options.seed) = (self.games, self.seed.get()?);
        self.output.check()?;
        let arena = with_bar(|progress| crate::arena(&rules, &entrants, &options, progress))?;
        self.output.write(&match self.output.format() {
            Format::Text => text(&arena),
            Format::Json => layout::json(&arena),
            Format::Csv => {
                note(say!("seed-used", seed = arena.seed));
                csv(&arena)
            }
        })
    }
}

fn csv(arena: &Arena) -> String {
    let row = |seat: &ArenaSeat| {
        let Rating { games, wins, ties, losses, share, margin, .. } = seat.rating;
        cells![seat.player, games, wins, ties, losses, share, margin, seat.mean_score]
    };
    layout::csv(
        &["player", "games", "wins", "ties", "losses", "share", "margin", "mean_score"],
        arena.seats.iter().map(row),
    )
}

fn text(arena: &Arena) -> String {
    let rows = arena.seats.iter().zip(1..).map(|(seat, number)| {
        let Rating { wins, ties, losses, share, margin, .. } = seat.rating;
        let (score, rated) = (format!("{:.1}", seat.mean_score), layout::share_with_margin(share, margin));
        cells![
            number,
            seat.player,
            grouped(wins),
            grouped(ties),
            grouped(losses),
            score,
            rated,
            layout::bar(share, 16)
        ]
    });
    let header = cells![
        "#",
        say!("column-player"),
        say!("column-wins"),
        say!("column-ties"),
        say!("column-losses"),
        say!("column-score"),
        say!("column-share"),
        ""
    ];
    let method = say!("arena-method", games = grouped(arena.games), seed = arena.seed);
    format!("{}\n{method}\n{}\n", layout::table("><>>>>><", header, rows), say!("share-meaning"))
}
