//! `service` over HTTP and WebSockets, with its rooms and classes in SQLite.

mod app;
mod config;
mod context;
mod database;
mod driver;
mod hosted;
mod lane;
mod limits;
mod live;
mod queries;
mod registry;
mod routes;
mod scheduler;
mod store;
mod table;
mod visits;
mod workers;
mod world;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ConnectInfo;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use itertools::Itertools;
use socket2::{Domain, Socket, Type};
use tokio::sync::Semaphore;

use app::App;
pub use config::Config;
use context::Context;
pub use database::{Database, OpenFailure};
pub use store::Closed;
use store::Store;
use workers::Workers;

/// How long a connection may sit idle, or take to send a request's headers.
const IDLE: Duration = Duration::from_secs(60);

/// Listens on the first address that works, with room for a whole school connecting at once.
pub fn listen(addresses: impl Iterator<Item = SocketAddr>) -> io::Result<TcpListener> {
    let bind = |address: SocketAddr| {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        // On Windows this flag would let two servers share a port.
        socket.set_reuse_address(cfg!(unix))?;
        if address.is_ipv6() {
            // Windows would otherwise leave out IPv4, which the printed links use.
            socket.set_only_v6(false)?;
        }
        socket.bind(&address.into())?;
        socket.listen(4096)?;
        socket.set_nonblocking(true).map(|()| socket.into())
    };
    addresses
        .map(bind)
        .find_or_last(Result::is_ok)
        .unwrap_or_else(|| Err(io::ErrorKind::AddrNotAvailable.into()))
}

/// Serves until `stop` is ready, on the current tokio runtime.
pub async fn serve(
    listener: TcpListener,
    database: Database,
    config: Config,
    stop: impl Future<Output = ()>,
) -> io::Result<Closed> {
    let connections = 3 * config.max_sockets.get() as usize + 1000;
    // Many systems allow only 256 or 1,024 open files until asked for more.
    let _ = rlimit::increase_nofile_limit(2 * connections as u64);
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let store = Store::start(database.connection, database.lock);
    let workers = Workers::new().map_err(io::Error::other)?;
    let app = Arc::new(App::new(Context { config, store, workers }));

    app.rooms.restore(database.rooms).await;
    app.classes.restore(database.classes).await;
    tokio::select! {
        () = accept(listener, routes::all(&app), connections) => {}
        () = app.tidy() => {}
        () = stop => {}
    }
    Ok(app.context.store.close().await)
}

/// `axum::serve` has no limit on connections or on slow headers, so this loop takes its place.
async fn accept(listener: tokio::net::TcpListener, router: axum::Router, connections: usize) {
    let places = Arc::new(Semaphore::new(connections));
    while let Ok(place) = places.clone().acquire_owned().await {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(cause) => {
                // Out of files, most likely; some will close.
                tracing::warn!(%cause, "a connection could not be accepted");
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let _ = stream.set_nodelay(true);
        let router = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            router.call(request)
        });
        tokio::spawn(async move {
            let mut http = hyper::server::conn::http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(IDLE).max_buf_size(limits::MAX_MESSAGE * 2);
            let _ = http.serve_connection(TokioIo::new(stream), service).with_upgrades().await;
            drop(place);
        });
    }
}
