//! The game in a browser. `room` holds the logic, `store` the SQL, and `routes` the HTTP.

mod driver;
mod error;
mod limits;
mod live;
mod room;
mod rooms;
mod routes;
mod secret;

mod store;
mod thinking;
mod view;
mod visits;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use axum::extract::ConnectInfo;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use itertools::Itertools;
use socket2::{Domain, Socket, Type};
use tokio::sync::Semaphore;

use crate::failure::Outcome;
use limits::Guards;
pub use limits::Limits;
use rooms::Rooms;
pub use store::Store;
use store::StoredRoom;
use thinking::Thinking;

/// How long a connection may sit idle, or take to send a request's headers.
const IDLE: Duration = Duration::from_secs(60);

pub struct Settings {
    pub limits: Limits,
    /// The address that invitations carry when the page itself was opened on loopback.
    pub shared_url: Option<String>,
    /// Whether they carry it wherever the page was opened.
    pub always_share: bool,
    /// Makes the bots' draws repeat.
    pub seed: Option<u64>,
}

/// What every request shares.
struct App {
    settings: Settings,
    guards: Guards,
    store: Store,
    rooms: Rooms,
    thinking: Thinking,
}

/// Milliseconds since 1970.
fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}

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

/// Serves until Ctrl-C or a signal to end.
pub fn run(listener: TcpListener, store: Store, rooms: Vec<StoredRoom>, settings: Settings) -> Outcome {
    let connections = 3 * settings.limits.max_sockets.get() as usize + 1000;
    // Many systems allow only 256 or 1,024 open files until asked for more.
    let _ = rlimit::increase_nofile_limit(2 * connections as u64);
    let (stop, mut stopped) = tokio::sync::mpsc::channel(1);
    ctrlc::set_handler(move || _ = stop.try_send(())).map_err(crate::failure::Failure::other)?;

    let app = Arc::new(App {
        guards: Guards::new(&settings.limits),
        settings,
        store,
        rooms: Rooms::default(),
        thinking: Thinking::new()?,
    });
    tokio::runtime::Runtime::new()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        rooms::restore(&app, rooms).await;
        tokio::select! {
            () = accept(listener, routes::router(app.clone()), connections) => {}
            () = rooms::tidy(&app) => {}
            _ = stopped.recv() => {}
        }
        app.store.close().await;
        Ok(())
    })
}

/// `axum::serve` has no limit on connections or on slow headers, so this loop takes its place.
async fn accept(listener: tokio::net::TcpListener, router: axum::Router, connections: usize) {
    let places = Arc::new(Semaphore::new(connections));
    while let Ok(place) = places.clone().acquire_owned().await {
        let Ok((stream, peer)) = listener.accept().await else {
            // Out of files, most likely; some will close.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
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
