//! The `dss` program: reads the command line, runs one command, and turns its failure into a status.

mod commands;
mod failure;
mod files;
mod flags;
mod language;
mod layout;
mod progress;
mod reading;
mod report;
mod server;
mod sitting;

use std::process::ExitCode;

use clap::Parser;

use commands::Cli;

fn main() -> ExitCode {
    match Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
