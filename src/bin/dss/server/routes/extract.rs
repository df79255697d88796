//! Reads who is asking, and for what, out of a request. Each refuses in the API's own form.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, FromRequestParts, Path, RawPathParams};
use axum::http::header;
use axum::http::request::Parts;
use dss::Lang;

use serde::de::DeserializeOwned;

use crate::server::App;
use crate::server::error::{Answer, Refusal, refusal};
use crate::server::limits::Asker;
use crate::server::live::Live;
use crate::server::secret::Key;

/// From `?lang=`, or else the first language in `Accept-Language` that DSS speaks.
pub struct Language(pub Lang);

impl<S: Sync> FromRequestParts<S> for Language {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let asked =
            parts.uri.query().unwrap_or_default().split('&').filter_map(|part| part.strip_prefix("lang="));
        let accepted = parts
            .headers
            .get(header::ACCEPT_LANGUAGE)
            .and_then(|value| value.to_str().ok())
            .unwrap_or_default();
        Ok(Self(asked.chain(accepted.split([',', ';'])).find_map(Lang::from_tag).unwrap_or_default()))
    }
}

/// The client's address, as the limits count it.
pub struct Address(pub IpAddr);

impl FromRequestParts<Arc<App>> for Address {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Infallible> {
        // Only the last entry is the proxy's own; a client can write any that come before it.
        let forwarded = parts
            .headers
            .get_all("x-forwarded-for")
            .iter()
            .next_back()
            .filter(|_| app.settings.limits.behind_proxy);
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

/// Someone let into the room in the path, with their token if they sent one.
pub struct Visitor {
    pub live: Arc<Live>,
    pub key: Option<Key>,
    pub address: IpAddr,
}

impl Visitor {
    pub fn holder(&self) -> Answer<Key> {
        self.key.clone().ok_or_else(|| refusal!(Unauthorized, "token-missing"))
    }

    /// While the host is away, the other players may do what it takes to go on, and no more.
    pub fn check_may_unfreeze(&self, app: &App) -> Answer<()> {
        self.holder()?;
        if self.live.is_away(app, self.live.room().host()) { Ok(()) } else { self.check_host() }
    }

    pub fn check_host(&self) -> Answer<()> {
        if self.holder()? == *self.live.room().host() {
            Ok(())
        } else {
            Err(refusal!(Forbidden, "host-only"))
        }
    }
}

impl FromRequestParts<Arc<App>> for Visitor {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        let Ok(Address(address)) = Address::from_request_parts(parts, app).await;
        let path = RawPathParams::from_request_parts(parts, app).await.ok();
        let Some(live) = path.and_then(|path| app.rooms.get(path.iter().next()?.1)) else {
            app.guards.charge_wrong_guess(address)?;
            return Err(refusal!(NotFound, "no-such-room"));
        };
        // Other schemes, such as a proxy's Basic, are not meant for this server.
        let credentials =
            parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let sent = credentials
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .map(|(_, token)| Key::of(token.trim()));
        let key = sent.clone().filter(|key| live.room().knows(key));
        if key.is_none() && !live.visits.has_met(address) {
            app.guards.check_not_guessing(address)?;
        }
        app.guards.charge_asker(
            &key.clone().map_or_else(|| Asker::Stranger(live.code.clone(), address), Asker::Holder),
        )?;
        if sent != key {
            return Err(refusal!(Unauthorized, "token-unknown"));
        }
        live.visits.meet(address, key.as_ref());
        Ok(Self { live, key, address })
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
