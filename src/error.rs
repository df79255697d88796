//! The library's one error type.

use std::fmt;

use crate::text::{Lang, Message};

/// Why a call was refused. It names the cause and what would be right, in either language.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Message);

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Returns an [`Error`] with the sentence that [`message!`](crate::message) builds.
#[doc(hidden)]
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::from($crate::message!($($message)*)).into())
    };
}

impl Error {
    /// The cause in words. `Display` gives the English.
    pub fn text(&self, lang: Lang) -> String {
        self.0.text(lang)
    }

    /// Whether a progress callback stopped the work. Every other error is bad input.
    pub fn is_cancelled(&self) -> bool {
        *self == Self::cancelled()
    }

    pub(crate) fn cancelled() -> Self {
        Self(crate::message!("cancelled"))
    }

    #[doc(hidden)]
    pub fn into_message(self) -> Message {
        self.0
    }
}

#[doc(hidden)]
impl From<Message> for Error {
    fn from(message: Message) -> Self {
        Self(message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Lang::En))
    }
}

impl std::error::Error for Error {}
