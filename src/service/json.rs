//! The JSON of requests and replies.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Refusal, Result, refusal};

/// Reads a request's body, which is one object. An empty body is `{}`.
pub fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_path_to_error::deserialize(object(body)?).map_err(|cause| unreadable(&cause))
}

fn object(body: &[u8]) -> Result<Value> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body).trim_ascii();
    let fields = serde_json::from_slice(if body.is_empty() { b"{}" } else { body });
    fields.map(Value::Object).map_err(|cause| unreadable(&cause))
}

fn unreadable(cause: &dyn std::fmt::Display) -> Refusal {
    let cause: String = cause.to_string().chars().take(200).collect();
    refusal!(BadRequest, "request-unreadable", cause = cause)
}

pub fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the service's types have only text keys")
}
