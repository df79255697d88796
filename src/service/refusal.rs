//! Why a request is refused.

use serde::Serialize;

use crate::error::Error;
use crate::text::{Lang, Message};

/// The `error` field of an answer. Clients rely on these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Code {
    BadRequest,
    IllegalMove,
    TooCostly,
    Unauthorized,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    Conflict,
    TooLarge,
    TooMany,
    StorageFailed,
    /// A fault in DSS itself, such as a panic.
    InternalError,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub code: Code,
    pub message: Message,
    /// Seconds until asking again may help, if waiting is all that it takes.
    pub retry_after: Option<u64>,
}

/// A [`Refusal`] as it is sent.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Refused {
    error: Code,
    message: String,
}

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

impl Refusal {
    pub fn new(code: Code, message: Message) -> Self {
        let retry_after = matches!(code, Code::TooMany | Code::StorageFailed).then_some(1);
        Self { code, message, retry_after }
    }

    pub fn in_words(&self, lang: Lang) -> Refused {
        Refused { error: self.code, message: self.message.text(lang) }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::new(Code::BadRequest, error.into_message())
    }
}

/// A [`Refusal`] with a code and what `message!` takes.
macro_rules! refusal {
    ($code:ident, $($message:tt)*) => {
        $crate::service::Refusal::new($crate::service::Code::$code, $crate::message!($($message)*))
    };
}
pub(crate) use refusal;
