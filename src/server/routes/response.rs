//! What all responses share.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::service::{self, Code, Refusal, Result};
use crate::text::Lang;

pub fn json(reply: &impl Serialize) -> Response {
    json_text(service::json::write(reply))
}

pub fn json_text(text: String) -> Response {
    of_type("application/json", text)
}

pub fn of_type(content_type: &'static str, text: String) -> Response {
    let mut response = text.into_response();
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

fn status(code: Code) -> StatusCode {
    match code {
        Code::BadRequest | Code::IllegalMove | Code::TooCostly => StatusCode::BAD_REQUEST,
        Code::Unauthorized => StatusCode::UNAUTHORIZED,
        Code::Forbidden => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        Code::Conflict => StatusCode::CONFLICT,
        Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::TooMany => StatusCode::TOO_MANY_REQUESTS,
        Code::InternalError => StatusCode::INTERNAL_SERVER_ERROR,
        Code::StorageFailed => StatusCode::SERVICE_UNAVAILABLE,
    }
}

fn refused(refusal: &Refusal, lang: Lang) -> Response {
    let mut response = json(&refusal.in_words(lang));
    *response.status_mut() = status(refusal.code);
    if refusal.code == Code::Unauthorized {
        response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    if let Some(seconds) = refusal.retry_after {
        response.headers_mut().insert(header::RETRY_AFTER, seconds.into());
    }
    response
}

/// Puts a refusal into words, and adds the headers that a route has not set for itself.
pub fn finish(outcome: Result<Response>, lang: Lang) -> Response {
    let mut response = outcome.unwrap_or_else(|refusal| refused(&refusal, lang));
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
