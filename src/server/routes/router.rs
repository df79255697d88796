//! Leads a request to its route's handler.
//!
//! axum compiles several thousand lines for each type of handler and of extractor. So here all handlers have one type,
//! and take what they need from a [`Call`].

use std::pin::Pin;
use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::http::{Method, header};
use axum::response::Response;
use axum::routing::{MethodFilter, on};

use super::call::Call;
use super::venue::Venue;
use super::visitor::Visitor;
use super::{body, response};
use crate::server::app::App;
use crate::server::limits::MAX_MESSAGE;
use crate::server::live::Pending;
use crate::service::{Result, refusal};

type Responding<T> = Pin<Box<dyn Future<Output = T> + Send>>;

/// A route's handler, with its limits.
#[derive(Clone)]
struct Endpoint {
    app: Arc<App>,
    handler: Arc<dyn Fn(Call) -> Responding<Result<Response>> + Send + Sync>,
    max_body: usize,
    /// Whether a request counts against its address's rate.
    charges_address: bool,
}

impl Endpoint {
    fn for_axum(self) -> impl Fn(Request) -> Responding<Response> + Clone + Send + Sync + 'static {
        move |request| Box::pin(self.clone().respond(request))
    }

    async fn respond(self, request: Request) -> Response {
        let (parts, body) = request.into_parts();
        let mut call = Call::new(self.app.clone(), parts).await;
        let lang = call.lang;
        call.body = match body::take_whole(body, self.max_body).await {
            Ok(whole) => whole,
            Err(refusal) => {
                let mut response = response::finish(Err(refusal), lang);
                response.headers_mut().insert(header::CONNECTION, header::HeaderValue::from_static("close"));
                return response;
            }
        };
        if self.charges_address
            && let Err(refusal) = self.app.limits.charge_address(call.address)
        {
            return response::finish(Err(refusal), lang);
        }
        response::finish((self.handler)(call).await, lang)
    }
}

/// Each `line` is a method and a path, such as `POST /api/rooms/{room}/moves`.
pub struct Routes {
    app: Arc<App>,
    router: Router,
}

/// An async function of one argument, that any thread may run.
pub trait Handler<Argument>: Fn(Argument) -> Self::Future + Copy + Send + Sync + 'static {
    type Future: Future<Output = Result<Response>> + Send + 'static;
}

impl<Argument, H, F> Handler<Argument> for H
where
    H: Fn(Argument) -> F + Copy + Send + Sync + 'static,
    F: Future<Output = Result<Response>> + Send + 'static,
{
    type Future = F;
}

impl Routes {
    pub fn new(app: &Arc<App>) -> Self {
        Self { app: app.clone(), router: Router::new() }
    }

    fn endpoint(&self, handler: impl Handler<Call>) -> Endpoint {
        let handler = Arc::new(move |call| Box::pin(handler(call)) as Responding<_>);
        Endpoint { app: self.app.clone(), handler, max_body: MAX_MESSAGE, charges_address: true }
    }

    fn insert(&mut self, line: &str, endpoint: Endpoint) {
        let (method, path) = line.split_once(' ').expect("a method and a path");
        let method = method.parse::<Method>().ok().and_then(|method| MethodFilter::try_from(method).ok());
        let route = on(method.expect("a method of HTTP"), endpoint.for_axum());
        self.router = std::mem::take(&mut self.router).route(path, route);
    }

    /// A route outside any room or class.
    pub fn add(&mut self, line: &str, handler: impl Handler<Call>) {
        self.add_with_max_body(line, MAX_MESSAGE, handler);
    }

    pub fn add_with_max_body(&mut self, line: &str, max_body: usize, handler: impl Handler<Call>) {
        self.insert(line, Endpoint { max_body, ..self.endpoint(handler) });
    }

    /// A route that no address's rate limits.
    pub fn unlimited(&mut self, line: &str, handler: impl Handler<Call>) {
        self.insert(line, Endpoint { charges_address: false, ..self.endpoint(handler) });
    }

    /// A route inside the room or the class that its path names. Requests there count against their asker.
    pub fn inside<V: Venue>(&mut self, line: &str, handler: impl Handler<Visitor<V>>) {
        self.unlimited(line, move |call| async move { handler(Visitor::enter(call).await?).await });
    }

    /// A route that sends one command there.
    pub fn command<V: Venue>(&mut self, line: &str, send: fn(&Visitor<V>) -> Result<Pending>) {
        self.inside(line, move |visitor| async move { send(&visitor)?.await.map(response::json_text) });
    }

    /// `elsewhere` answers where there is no route.
    pub fn finish(self, elsewhere: impl Handler<Call>) -> Router {
        let wrong_method = self.endpoint(|_| async { Err(refusal!(MethodNotAllowed, "wrong-method")) });
        let elsewhere = self.endpoint(elsewhere);
        self.router.method_not_allowed_fallback(wrong_method.for_axum()).fallback(elsewhere.for_axum())
    }
}
