//! The pages and their files, embedded in the binary.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use dss::message;
use maud::{DOCTYPE, html};
use qrcode::{Color, QrCode};
use serde::Deserialize;
use serde_json::{Value, json};

use super::body::Body;
use super::extract::{Language, Place};
use crate::server::App;
use crate::server::error::{Answer, refusal};

#[derive(rust_embed::Embed)]
#[folder = "web/"]
struct Web;

/// Each page's path, and its script in web/pages/.
const PAGES: [(&str, &str); 9] = [
    ("/", "home"),
    ("/r/{room}", "room"),
    ("/g/{id}", "review"),
    ("/review", "review"),
    ("/learn", "learn"),
    ("/puzzles", "puzzles"),
    ("/referee", "referee"),
    ("/class", "class"),
    ("/print", "print"),
];

const STYLES: [&str; 5] = ["base", "cards", "table", "pages", "paper"];

pub fn router() -> Router<Arc<App>> {
    PAGES.into_iter().fold(Router::new(), |router, (path, page)| {
        router.route(
            path,
            get(async move |State(app): State<Arc<App>>, lang: Language, uri: Uri| {
                shell(&app, lang, &uri, page)
            }),
        )
    })
}

/// Every link is relative, so the pages work under any sub-path.
fn shell(app: &App, Language(lang): Language, uri: &Uri, page: &str) -> Html<String> {
    let root = if uri.path().matches('/').count() > 1 { "../" } else { "./" };
    let shell = html! {
        (DOCTYPE)
        html lang=(lang.tag()) data-shared-url=[&app.settings.shared_url] data-always-share[app.settings.always_share] {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="description" content=(message!("tagline").text(lang));
                title { "DSS" }
                link rel="icon" href={ (root) "assets/icon.svg" };
                @for style in STYLES {
                    link rel="stylesheet" href={ (root) "assets/styles/" (style) ".css" };
                }
                script type="module" src={ (root) "assets/pages/" (page) ".js" } {}
            }
            body class=(page) { noscript { (message!("needs-script").text(lang)) } }
        }
    };
    Html(shell.into_string())
}

pub async fn asset(Place(path): Place<String>, headers: HeaderMap) -> Answer<Response> {
    let file = Web::get(&path).ok_or_else(|| refusal!(NotFound, "no-such-route"))?;
    let hash = file.metadata.sha256_hash();
    let tag = format!("\"{:x}\"", u64::from_le_bytes(std::array::from_fn(|place| hash[place])));
    let unchanged =
        headers.get(header::IF_NONE_MATCH).is_some_and(|sent| sent.as_bytes().ends_with(tag.as_bytes()));
    // Checked on every use, so that an upgrade never mixes old files with new.
    let headers = [
        (header::CONTENT_TYPE, file.metadata.mimetype().to_owned()),
        (header::ETAG, tag),
        (header::CACHE_CONTROL, "no-cache".to_owned()),
    ];
    Ok(if unchanged {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, file.data).into_response()
    })
}

pub async fn text(Language(lang): Language) -> Response {
    Json(dss::text::for_pages(lang)).into_response()
}

#[derive(Deserialize)]
pub struct Link {
    url: String,
}

/// A POST, since a link that gives a seat back holds a token, which no URL may carry to the server.
pub async fn qr_code(Body(link): Body<Link>) -> Answer<Json<Value>> {
    let code = Some(link.url).filter(|url| url.len() <= 300).and_then(|url| QrCode::new(url).ok());
    let code = code.ok_or_else(|| refusal!(BadRequest, "link-too-long"))?;
    let dark = code.to_colors().into_iter().enumerate().filter(|&(_, color)| color == Color::Dark);
    let path: String = dark
        .map(|(place, _)| format!("M{} {}h1v1h-1z", place % code.width(), place / code.width()))
        .collect();
    Ok(Json(json!({ "size": code.width(), "path": path })))
}
