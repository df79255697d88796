//! Long work beside short work. benches/long_work.rs times the same.

use std::io::{ErrorKind, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::costly::{big_deck, long_record};
use crate::support::*;

/// Asks for a long review. Dropping the connection hangs up.
fn ask_for_review(server: &Server, seed: u64) -> TcpStream {
    let (mut stream, body) = (TcpStream::connect(&server.address).unwrap(), long_record(seed).to_string());
    let size = body.len();
    write!(stream, "POST /api/reviews HTTP/1.1\r\nHost: dss\r\nContent-Length: {size}\r\n\r\n{body}")
        .unwrap();
    stream
}

#[test]
fn long_reviews_and_a_ten_card_solve_hold_up_no_short_work() {
    let server = Server::start("");
    let reviews = [1, 2].map(|seed| ask_for_review(&server, seed));
    let slow = server.game(big_deck(), 1, &["expert"]);

    for (rules, bot) in [(json!("original"), "greedy"), (json!({ "cards": [2, 3, 4, 6, 8, 9] }), "expert")] {
        let quick = server.game(json!({ "rules": rules }), 1, &[bot]);
        server.wait_for(&quick, |view| view["seats"][1]["ready"] == true);
    }
    let hinted = server.game(json!({}), 1, &["random"]);
    server.ok(&hinted.at("GET /hint"), &hinted.tokens[0], Value::Null);
    server.ok("POST /page/puzzle", "", json!({ "rules": "standard", "seed": "1", "number": 2 }));
    server.ok("POST /api/reviews", "", json!(include_str!("../fixtures/records/standard.json")));

    assert_eq!(server.view(&slow, "")["seats"][1]["ready"], false);
    for review in reviews {
        review.set_nonblocking(true).unwrap();
        assert_eq!(review.peek(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn work_stops_when_its_client_hangs_up_or_its_game_is_stopped() {
    use std::time::{Duration, Instant};

    let server = Server::start("");
    // Each job has a thread of its own.
    let jobs = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", server.child.id())).unwrap();
        let names =
            threads.filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("comm")).ok());
        names.filter(|name| name == "solver\n").count()
    };
    let review = ask_for_review(&server, 1);
    let room = server.game(big_deck(), 1, &["expert"]);
    until(|| jobs() == 2);
    drop(review);
    server.ok(&room.at("POST /games/1/stop"), &room.tokens[0], json!({}));
    let hung_up = Instant::now();
    until(|| jobs() == 0);
    assert!(hung_up.elapsed() < Duration::from_secs(8), "left alone, they take over twenty seconds");
}
