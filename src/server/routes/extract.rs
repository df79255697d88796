//! Reads who is asking, and for what, out of a request. Each refuses in the API's own form.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use axum::Json;
use axum::extract::{ConnectInfo, FromRequestParts, Path, RawPathParams};
use axum::http::header;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;

use super::Reply;
use super::venue::Venue;
use crate::server::App;
use crate::server::limits::Asker;
use crate::server::live::{Live, Sender};
use crate::server::table::Table;
use crate::server::world::RealWorld;
use crate::service::class::{Class, TableCommand};
use crate::service::{Answer, Refusal, TokenHash, refusal};
use crate::text::Lang;

/// From `?lang=`, or else the most wanted language in `Accept-Language` that DSS speaks.
pub struct Language(pub Lang);

impl<S: Sync> FromRequestParts<S> for Language {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let query = parts.uri.query().unwrap_or_default();
        let asked = query.split('&').filter_map(|part| part.strip_prefix("lang=")).find_map(Lang::from_tag);
        let accepted = || {
            let header = parts.headers.get(header::ACCEPT_LANGUAGE)?.to_str().ok()?;
            let by_weight = accept_language::parse_with_quality(header);
            by_weight.iter().filter(|(_, weight)| *weight > 0.0).find_map(|(tag, _)| Lang::from_tag(tag))
        };
        Ok(Self(asked.or_else(accepted).unwrap_or_default()))
    }
}

/// The client's address, as the limits count it.
pub struct Address(pub IpAddr);

impl FromRequestParts<Arc<App>> for Address {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Infallible> {
        // Only the last entry is the proxy's own; a client can write any that come before it.
        let forwarded =
            parts.headers.get_all("x-forwarded-for").iter().next_back().filter(|_| app.config.behind_proxy);
        let forwarded =
            forwarded.and_then(|value| value.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
        let ConnectInfo::<SocketAddr>(peer) = parts.extensions.get().expect("every connection has a peer");
        Ok(Self(match forwarded.unwrap_or(peer.ip()).to_canonical() {
            // One subscriber has a whole /64.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        }))
    }
}

/// Someone let into the room or the class in the path, with their token if they sent one.
pub struct Visitor<V = Table> {
    pub venue: V,
    pub holder: Option<TokenHash>,
    pub address: IpAddr,
    pub lang: Lang,
}

pub type ClassVisitor = Visitor<Arc<Live<Class>>>;

impl<V: Venue> Visitor<V> {
    pub fn sender(&self) -> Sender {
        Sender::Person { holder: self.holder.clone(), lang: self.lang }
    }

    pub fn world<'a>(&'a self, app: &'a App) -> RealWorld<'a> {
        RealWorld { config: &app.config, visits: self.venue.visits(), lang: self.lang }
    }

    /// Whom the limits count.
    pub fn asker(&self, holder: Option<&TokenHash>) -> Asker {
        holder
            .cloned()
            .map_or_else(|| Asker::Stranger(self.venue.code().to_owned(), self.address), Asker::Holder)
    }
}

impl Visitor {
    pub async fn run<C>(&self, app: &Arc<App>, command: C) -> Reply<C::Reply>
    where
        C: TableCommand<Reply: Send> + Send + 'static,
    {
        self.venue.run(app, self.sender(), command).await.map(Json)
    }
}

impl<V: Venue> FromRequestParts<Arc<App>> for Visitor<V> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        let Ok(Address(address)) = Address::from_request_parts(parts, app).await;
        let Ok(Language(lang)) = Language::from_request_parts(parts, app).await;
        let path = RawPathParams::from_request_parts(parts, app).await.ok();
        let Some(venue) = path.and_then(|path| V::find(app, path.iter().next()?.1)) else {
            app.guards.charge_wrong_guess(address)?;
            return Err(V::missing());
        };
        // Other schemes, such as a proxy's Basic, are not meant for this server.
        let credentials =
            parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let sent = credentials
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .map(|(_, token)| TokenHash::of(token.trim()));
        let holder = sent.clone().filter(|holder| venue.knows(holder));
        let visitor = Self { venue, holder, address, lang };
        let (venue, holder) = (&visitor.venue, visitor.holder.as_ref());
        if holder.is_none() && !venue.visits().has_met(address) {
            app.guards.check_not_guessing(address)?;
        }
        app.guards.charge_asker(&visitor.asker(holder))?;
        if sent != visitor.holder {
            return Err(refusal!(Unauthorized, "token-unknown"));
        }
        venue.visits().meet(address, holder);
        venue.welcome(app, holder).await?;
        Ok(visitor)
    }
}

/// The values in the path.
pub struct Place<T>(pub T);

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Place<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Answer<Self> {
        Path::from_request_parts(parts, state)
            .await
            .map(|Path(values)| Self(values))
            .map_err(|_| refusal!(NotFound, "no-such-route"))
    }
}
