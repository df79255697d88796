//! `dss serve`

use std::net::{IpAddr, SocketAddr, TcpListener, ToSocketAddrs};
use std::path::PathBuf;

use clap::Args;
use dss::refuse;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use crate::failure::{Failure, Outcome, note};
use crate::flags::within;
use crate::language::say;
use crate::layout::HEADING;
use crate::output::print;
use crate::server::{self, Limits, Settings, Store};

#[derive(Args)]
pub struct Command {
    #[arg(long, default_value = "127.0.0.1", help = say!("help-host"))]
    host: String,
    #[arg(long, default_value_t = 8246, value_parser = within::<u16>(0..=65_535), help = say!("help-port"))]
    port: u16,
    #[arg(long, value_name = "FILE", help = say!("help-db"))]
    db: Option<PathBuf>,
    #[arg(long, value_name = "URL", value_parser = public_url, help = say!("help-public-url"))]
    public_url: Option<String>,
    #[arg(long, help = say!("help-open"))]
    open: bool,
    #[arg(long, value_name = "N", value_parser = within::<u64>(0..=u64::MAX), help = say!("help-serve-seed"))]
    seed: Option<u64>,
    #[command(flatten)]
    limits: Limits,
}

/// With a closing slash, so that paths can follow it.
fn public_url(text: &str) -> Result<String, String> {
    let uri = text.parse::<axum::http::Uri>().ok();
    let sound =
        uri.is_some_and(|uri| matches!(uri.scheme_str(), Some("http" | "https")) && uri.query().is_none());
    if sound && text.len() < 200 && !text.contains('#') {
        Ok(format!("{}/", text.trim_end_matches('/')))
    } else {
        Err(say!("url-unreadable"))
    }
}

/// The addresses at which other devices can reach this listener, the likeliest first.
fn network_addresses(listening: SocketAddr) -> Vec<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return Vec::from_iter(Some(listening).filter(|address| !address.ip().is_loopback()));
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = interfaces.filter(|interface| {
        interface.ip().is_ipv4() && !interface.is_loopback() && !interface.is_link_local()
    });
    let mut addresses: Vec<IpAddr> = usable.map(|interface| interface.ip()).collect();
    // Home and school networks are mostly 192.168 and 10; 172 is mostly a container's.
    addresses
        .sort_by_key(|ip| ["192.168.", "10.", ""].iter().position(|start| ip.to_string().starts_with(start)));
    addresses.into_iter().map(|ip| SocketAddr::new(ip, listening.port())).collect()
}

impl Command {
    pub fn run(self) -> Outcome {
        let listener = self.listen()?;
        let db = match self.db {
            Some(db) => db,
            None => {
                let Some(folder) = dirs::data_local_dir().map(|folder| folder.join("dss")) else {
                    refuse!("no-data-folder")
                };
                std::fs::create_dir_all(&folder)?;
                folder.join("dss.sqlite")
            }
        };
        let (store, rooms) = Store::open(&db)?;

        let listening = listener.local_addr()?;
        let own = if listening.ip().is_unspecified() {
            format!("http://127.0.0.1:{}/", listening.port())
        } else {
            format!("http://{listening}/")
        };
        let network: Vec<_> =
            network_addresses(listening).iter().map(|address| format!("http://{address}/")).collect();
        let shared = self.public_url.clone().or_else(|| network.first().cloned());
        let mut lines =
            vec![say!("serve-running", url = &own), say!("serve-db", path = db.display().to_string())];
        match &shared {
            Some(url) => {
                lines.push(format!("{HEADING}{}{HEADING:#}", say!("serve-shared", url = url)));
                lines.extend(
                    network.iter().filter(|other| *other != url).map(|other| say!("serve-also", url = other)),
                );
                let code = QrCode::new(url).map_err(Failure::other)?;
                // Light on dark, as most terminals are; where there is colour it is forced.
                let code =
                    code.render::<Dense1x2>().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
                lines.extend(code.lines().map(|line| format!("\x1b[97;40m{line}\x1b[0m")));
            }
            None => lines.push(say!("serve-local")),
        }
        lines.push(say!("serve-stop"));
        // A server goes on even if nobody reads what it says.
        let _ = print(&(lines.join("\n") + "\n"));
        if self.open && open::that_detached(&own).is_err() {
            note(say!("serve-no-browser", url = &own));
        }
        let settings = Settings {
            limits: self.limits,
            shared_url: shared,
            always_share: self.public_url.is_some(),
            seed: self.seed,
        };
        server::run(listener, store, rooms, settings)
    }

    fn listen(&self) -> Outcome<TcpListener> {
        let Ok(addresses) = (self.host.trim_matches(['[', ']']), self.port).to_socket_addrs() else {
            refuse!("host-unknown", host = &self.host)
        };
        server::listen(addresses).map_err(|cause| {
            Failure::Other(dss::message!(
                "cannot-listen",
                host = &self.host,
                port = self.port,
                cause = cause.to_string()
            ))
        })
    }
}
