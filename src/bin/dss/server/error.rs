//! Why the server refuses a request.

use dss::text::Message;
use serde::Serialize;

/// The `error` field of an answer. Clients rely on these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
}

impl Code {
    pub fn status(self) -> u16 {
        match self {
            Self::BadRequest | Self::IllegalMove | Self::TooCostly => 400,
            Self::Unauthorized => 401,
            Self::Forbidden => 403,
            Self::NotFound => 404,
            Self::MethodNotAllowed => 405,
            Self::Conflict => 409,
            Self::TooLarge => 413,
            Self::TooMany => 429,
            Self::StorageFailed => 503,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Refusal(pub Code, pub Message);

pub type Answer<T> = Result<T, Refusal>;

impl From<dss::Error> for Refusal {
    fn from(error: dss::Error) -> Self {
        Self(Code::BadRequest, error.into_message())
    }
}

/// A [`Refusal`] with a code and what [`dss::message!`] takes.
macro_rules! refusal {
    ($code:ident, $($message:tt)*) => {
        $crate::server::error::Refusal($crate::server::error::Code::$code, dss::message!($($message)*))
    };
}
pub(super) use refusal;
