//! The pages and their files, embedded in the binary.

use axum::http::uri::Authority;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use maud::{DOCTYPE, Markup, html};

use super::call::Call;
use super::router::Routes;
use crate::message;
use crate::server::config::Config;
use crate::service::pages::{PAGES, STYLES, tidy_path};
use crate::service::{Result, refusal};
use crate::text::Lang;

#[derive(rust_embed::Embed)]
#[folder = "web/"]
struct Web;

pub fn add(routes: &mut Routes) {
    routes.add("GET /assets/{*path}", asset);
    for page in PAGES {
        routes.add(&format!("GET /{}", page.path), move |call| async move {
            Ok(redirect_if_untidy(&call).unwrap_or_else(|| show(&call, page.name)))
        });
    }
}

/// Where there is no route. A person gets a page, and a program gets JSON.
pub async fn elsewhere(call: Call) -> Result<Response> {
    let is_read = [Method::GET, Method::HEAD].contains(&call.parts.method);
    let is_person = call.header(header::ACCEPT).is_some_and(|accepted| accepted.contains("text/html"));
    let lost = || is_person.then(|| (StatusCode::NOT_FOUND, show(&call, "lost")).into_response());
    let response = is_read.then(|| redirect_if_untidy(&call).or_else(lost)).flatten();
    response.ok_or_else(|| refusal!(NotFound, "no-such-route"))
}

/// The way from the address that was asked for up to the site's root. Every link is relative, so the pages work
/// under any sub-path.
fn root(call: &Call) -> String {
    match call.parts.uri.path().matches('/').count() {
        ..=1 => "./".to_owned(),
        depth => "../".repeat(depth - 1),
    }
}

/// Sends a link to which a chat app has added something on to its page. The browser carries the fragment over.
fn redirect_if_untidy(call: &Call) -> Option<Response> {
    let asked = call.parts.uri.path().strip_prefix('/')?;
    let path = tidy_path(asked).filter(|&path| path != asked)?;
    let query = call.parts.uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    Some((StatusCode::TEMPORARY_REDIRECT, [(header::LOCATION, root(call) + path + &query)]).into_response())
}

fn show(call: &Call, page: &str) -> Response {
    let config = &call.app.context.config;
    let policy = [(header::CONTENT_SECURITY_POLICY, policy(config, &call.parts.headers))];
    (policy, Html(shell(config, call.lang, page, &root(call)).into_string())).into_response()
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

fn shell(config: &Config, lang: Lang, page: &str, root: &str) -> Markup {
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
            body class=(page) data-page=(page) {
                // All that shows until a script has replaced it, so that no failure leaves a blank page.
                noscript { (message!("needs-script").text(lang)) }
                p #loading .unready { (message!("loading").text(lang)) }
                p #too-old .unready hidden { (message!("browser-too-old").text(lang)) }
                script src={ (assets) "/boot.js" } {}
            }
        }
    }
}

async fn asset(call: Call) -> Result<Response> {
    let file =
        Web::get(&call.in_path::<String>("path")?).ok_or_else(|| refusal!(NotFound, "no-such-route"))?;
    let hash = file.metadata.sha256_hash();
    let tag = format!("\"{:x}\"", u64::from_le_bytes(std::array::from_fn(|place| hash[place])));
    let unchanged = call.header(header::IF_NONE_MATCH).is_some_and(|sent| sent.ends_with(&tag));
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
