//! Help, and mistakes on the command line, in the user's language. clap itself speaks only English.

use crate::message;
use crate::text::{Message, Value, excerpt};
use clap::error::{ContextKind, ErrorKind};

use crate::cli::failure::{Failure, Outcome, note};
use crate::cli::language::say;
use crate::cli::output::print;

/// Prints the help that was asked for, or says what is wrong.
pub fn explain(error: &clap::Error) -> Outcome {
    match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => return print(&help(error)),
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => note(help(error)),
        _ => {}
    }
    let nearest = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue];
    Err(Failure::BadInput(match nearest.into_iter().find_map(|kind| error.get(kind)) {
        Some(nearest) => message!("usage-nearest", cause = cause(error), nearest = nearest.to_string()),
        None => message!("usage-help", cause = cause(error)),
    }))
}

fn help(error: &clap::Error) -> String {
    let phrases = [
        ("Usage:", say!("usage-usage")),
        ("Commands:", say!("usage-commands")),
        ("Arguments:", say!("usage-arguments")),
        ("Options:", say!("usage-options")),
        ("Print this message or the help of the given subcommand(s)", say!("usage-help-command")),
        ("Print help", say!("usage-help-flag")),
        ("Print version", say!("usage-version")),
        ("[default:", say!("usage-default")),
        ("[possible values:", say!("usage-choices")),
    ];
    phrases.iter().fold(error.render().ansi().to_string(), |help, (english, own)| help.replace(english, own))
}

fn cause(error: &clap::Error) -> Message {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (flag, value) = (excerpt(&part(ContextKind::InvalidArg)), excerpt(&part(ContextKind::InvalidValue)));
    match error.kind() {
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand | ErrorKind::MissingSubcommand => {
            message!("usage-no-command")
        }
        ErrorKind::InvalidSubcommand => {
            message!("usage-command", found = excerpt(&part(ContextKind::InvalidSubcommand)))
        }
        ErrorKind::UnknownArgument if flag.starts_with('-') => message!("usage-unexpected", found = flag),
        ErrorKind::UnknownArgument => message!("usage-stray", found = flag),
        ErrorKind::MissingRequiredArgument => message!("usage-missing", flag = flag),
        ErrorKind::TooManyValues => message!("usage-unexpected", found = value),
        ErrorKind::ArgumentConflict => match part(ContextKind::PriorArg) {
            other if other == flag => message!("usage-repeated", flag = flag),
            other => message!("usage-conflict", flag = flag, other = other),
        },
        ErrorKind::InvalidValue if value.is_empty() => message!("usage-no-value", flag = flag),
        ErrorKind::InvalidValue => {
            let choices = Value::list(part(ContextKind::ValidValue).split(", "));
            message!(
                "usage-value",
                flag = flag,
                found = value,
                cause = message!("usage-one-of", choices = choices)
            )
        }
        ErrorKind::ValueValidation => {
            let cause = std::error::Error::source(error).map(ToString::to_string).unwrap_or_default();
            message!("usage-value", flag = flag, found = value, cause = cause)
        }
        kind => message!("failed", cause = kind.to_string()),
    }
}
