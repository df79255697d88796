//! The pages and their files, embedded in the binary.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use maud::{DOCTYPE, Markup, html};

use super::Shared;
use super::extract::{Language, Place};
use crate::message;
use crate::server::{App, Config};
use crate::service::pages::{PAGES, Page, STYLES};
use crate::service::{Answer, refusal};
use crate::text::Lang;

#[derive(rust_embed::Embed)]
#[folder = "web/"]
struct Web;

pub fn router() -> Router<Arc<App>> {
    PAGES.iter().fold(Router::new(), |router, page| {
        let serve = async move |State(app): Shared, Language(lang): Language, headers: HeaderMap| {
            let policy = [(header::CONTENT_SECURITY_POLICY, policy(&app.config, &headers))];
            (policy, Html(shell(&app.config, lang, page).into_string()))
        };
        router.route(&format!("/{}", page.path), get(serve))
    })
}

/// Safari before 16 does not count a WebSocket as `'self'`, so the site's own is named too.
fn policy(config: &Config, headers: &HeaderMap) -> String {
    let asked = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let public = config.shared_url.as_ref().and_then(|url| url.parse::<Uri>().ok()?.authority().cloned());
    // A policy has no way to write other signs, such as an IPv6 address's.
    let fits = |sign: char| sign.is_ascii_alphanumeric() || ".-:".contains(sign);
    let hosts = [asked, public].into_iter().flatten().filter(|host| host.as_str().chars().all(fits));
    let sockets: String = hosts.map(|host| format!(" ws://{host} wss://{host}")).collect();
    format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets}; \
         base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
}

/// Every link is relative, so the pages work under any sub-path.
fn shell(config: &Config, lang: Lang, page: &Page) -> Markup {
    let root = if page.path.contains('/') { "../" } else { "./" };
    let assets = format!("{root}assets");
    html! {
        (DOCTYPE)
        html lang=(lang.tag()) data-root=(root)
            data-shared-url=[&config.shared_url] data-always-share[config.always_share] {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="description" content=(message!("tagline").text(lang));
                title { "DSS" }
                link rel="icon" href={ (assets) "/icon.svg" };
                @for style in STYLES {
                    link rel="stylesheet" href={ (assets) "/styles/" (style) ".css" };
                }
            }
            body class=(page.name) data-page=(page.name) {
                // All that shows until a script has replaced it, so that no failure leaves a blank page.
                noscript { (message!("needs-script").text(lang)) }
                p #loading .unready { (message!("loading").text(lang)) }
                p #too-old .unready hidden { (message!("browser-too-old").text(lang)) }
                script src={ (assets) "/boot.js" } {}
            }
        }
    }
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
