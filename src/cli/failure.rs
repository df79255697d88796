//! How a command fails.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::message;
use crate::text::Message;

use crate::cli::language::{lang, say};
use crate::cli::layout::ALERT;

#[derive(Debug)]
pub enum Failure {
    /// The user can mend it: status 2.
    BadInput(Message),
    /// Nobody reads the output any more, which is no fault.
    ClosedPipe,
    /// Anything else: status 1.
    Other(Message),
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn other(cause: impl ToString) -> Self {
        Self::Other(message!("failed", cause = cause.to_string()))
    }

    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::BadInput(message) => (message, 2),
            Self::Other(message) => (message, 1),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        note(format!("{ALERT}{}{ALERT:#} {}", say!("error"), message.text(lang())));
        ExitCode::from(status)
    }
}

/// Prints a line on standard error. If that is closed, there is nobody left to tell.
pub fn note(line: impl AsRef<str>) {
    let _ = writeln!(anstream::stderr(), "{}", line.as_ref());
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        Self::BadInput(error.into_message())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::ClosedPipe } else { Self::other(error) }
    }
}
