//! The command line: reads it, runs one command, and turns its failure into a status.

mod commands;
mod failure;
mod files;
mod flags;
mod language;
mod layout;
mod output;
mod progress;
mod review_text;
mod terminal;
mod usage;
mod variants;

use std::process::ExitCode;

use clap::Parser;

use commands::Cli;

pub fn run() -> ExitCode {
    match Cli::try_parse().map_or_else(|error| usage::explain(&error), Cli::run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
