//! What the server's benchmarks share.

use std::time::Duration;

use wait4::Wait4;

use crate::support::{Client, Server};

/// A client with a connection of its own.
pub fn lean(client: &Client) -> Client {
    // With a timeout, ureq starts a thread for each request; and its default buffers are 256 KiB a player.
    let config =
        ureq::Agent::config_builder().proxy(None).input_buffer_size(8192).output_buffer_size(4096).build();
    Client { agent: config.into(), ..client.clone() }
}

pub fn kill_and_print_usage(server: &mut Server) {
    server.child.kill().unwrap();
    let used = server.child.wait4().unwrap().rusage;
    println!("server: {:.0} MB, {:.1?} of processor time", used.maxrss as f64 / 1e6, used.utime + used.stime);
}

pub fn print_waits(what: &str, mut waits: Vec<Duration>) {
    waits.sort();
    let [median, worst_percent, worst] =
        [50, 99, 100].map(|percent| waits[(waits.len() - 1) * percent / 100]);
    println!("{what}: median {median:.1?}, 99th percentile {worst_percent:.1?}, longest {worst:.1?}");
}
