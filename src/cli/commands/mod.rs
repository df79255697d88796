//! The command line. Each command has a file that parses, calls the library and prints.

mod arena;
mod balance;
mod play;
mod report;
mod review;
mod round;
mod rules;
mod serve;
mod solve;
mod sweep;

use crate::Lang;
use clap::{CommandFactory, Parser, Subcommand};

use crate::cli::failure::{Failure, Outcome};
use crate::cli::flags;
use crate::cli::language::say;
use crate::cli::output::print;

#[derive(Parser)]
#[command(name = "dss", version, about = say!("help-dss"), max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    // Only checked here: `language` has read it already.
    #[arg(
        long,
        global = true,
        value_name = "en|zh",
        value_parser = language,
        help = say!("help-lang"),
        display_order = 100
    )]
    lang: Option<Lang>,
    #[arg(long, global = true, value_name = "N", help = say!("help-threads"), display_order = 100)]
    #[arg(value_parser = flags::within::<usize>(1..=1024))]
    threads: Option<usize>,
}

#[derive(Subcommand)]
enum Command {
    #[command(about = say!("help-serve"))]
    Serve(serve::Command),
    #[command(about = say!("help-play"))]
    Play(play::Command),
    #[command(about = say!("help-review"))]
    Review(review::Command),
    #[command(about = say!("help-rules"))]
    Rules(rules::Command),
    #[command(about = say!("help-round"))]
    Round(round::Command),
    #[command(about = say!("help-sweep"))]
    Sweep(sweep::Command),
    #[command(about = say!("help-solve"))]
    Solve(solve::Command),
    #[command(about = say!("help-arena"))]
    Arena(arena::Command),
    #[command(about = say!("help-balance"))]
    Balance(balance::Command),
    #[command(about = say!("help-report"))]
    Report(report::Command),
    #[command(about = say!("help-completions"))]
    Completions {
        #[arg(ignore_case = true, help = say!("help-shell"))]
        shell: clap_complete::Shell,
    },
}

fn language(tag: &str) -> Result<Lang, String> {
    Lang::from_tag(tag).ok_or_else(|| say!("lang-unknown"))
}

impl Cli {
    pub fn run(self) -> Outcome {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().map_err(|cause| {
                Failure::Other(crate::message!(
                    "threads-failed",
                    threads = threads,
                    cause = cause.to_string()
                ))
            })?;
        }
        match self.command {
            Command::Play(command) => command.run(),
            Command::Review(command) => command.run(),
            Command::Serve(command) => command.run(),
            Command::Balance(command) => command.run(),
            Command::Report(command) => command.run(),
            Command::Rules(command) => command.run(),
            Command::Round(command) => command.run(),
            Command::Sweep(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::Arena(command) => command.run(),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "dss", &mut script);
                print(&String::from_utf8_lossy(&script))
            }
        }
    }
}
