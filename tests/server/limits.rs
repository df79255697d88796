use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::Message;

use crate::support::*;

#[test]
fn the_size_limit_holds_from_both_sides() {
    let server = Server::start("");
    let padded = |size: usize| format!("{{{}}}", " ".repeat(size - 2));
    assert_eq!(
        [16_384, 16_385].map(|size| server.call("POST /api/rooms", "", json!(padded(size))).0),
        [200, 413]
    );
    let room = server.room(json!({}), 1, &[]);
    for (size, kind) in [(16_384, "view"), (16_385, "error")] {
        let mut socket = server.try_socket(&room).unwrap();
        socket.0.send(Message::text(padded(size))).unwrap();
        assert_eq!(socket.next(kind)["type"], kind);
    }
}

/// Sends a body well after its headers, then a second request, and returns all that comes back.
fn with_a_late_body(server: &Server, line: &str, size: usize) -> String {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    write!(stream, "{line} HTTP/1.1\r\nHost: dss\r\nContent-Length: {size}\r\n\r\n").unwrap();
    std::thread::sleep(Duration::from_millis(100));
    stream.write_all(" ".repeat(size).as_bytes()).unwrap();
    if size <= 16_384 {
        write!(stream, "GET /healthz HTTP/1.1\r\nHost: dss\r\nConnection: close\r\n\r\n").unwrap();
    }
    let mut answers = String::new();
    stream.read_to_string(&mut answers).unwrap();
    answers
}

#[test]
fn a_refusal_does_not_cost_the_client_its_next_request() {
    let server = Server::start("");
    for line in ["POST /api/rooms/NOROOM/moves", "POST /nowhere", "PUT /api/rooms", "GET /healthz"] {
        let answers = with_a_late_body(&server, line, 2);
        assert!(answers.matches("HTTP/1.1 ").count() == 2 && answers.ends_with("ok\n"), "{line}: {answers}");
    }
}

#[test]
fn a_client_that_sends_far_too_much_still_reads_why_it_was_refused() {
    let answer = with_a_late_body(&Server::start(""), "POST /api/reviews", 8_000_000);
    assert!(answer.contains("too_large") && answer.contains("connection: close"), "{answer}");
}

#[test]
fn a_route_that_takes_a_record_takes_256_kib() {
    let server = Server::start("");
    let record = include_str!("../fixtures/records/standard.json");
    let padded = |size: usize| json!(record.to_owned() + &" ".repeat(size - record.len()));
    for route in ["POST /api/reviews", "POST /page/replay", "POST /page/review"] {
        assert_eq!([0, 1].map(|over| server.call(route, "", padded(256 * 1024 + over)).0), [200, 413]);
    }
}

#[test]
fn languages_count_by_their_weights() {
    let server = Server::start("");
    for (accepted, words) in
        [("en;q=0.2, zh-CN;q=0.9", "地址"), ("fr, zh;q=0, en;q=0.1", "address"), ("zh;q=0", "address")]
    {
        let request = server.agent.get(format!("http://{}/nowhere", server.address));
        let answer =
            request.header("Accept-Language", accepted).call().unwrap().body_mut().read_to_string().unwrap();
        assert!(answer.contains(words), "{accepted}: {answer}");
    }
}

#[test]
fn a_flood_stops_only_its_sender() {
    let server = Server::start("--seat-rate 2");
    let (room, other) = (server.game(json!({}), 2, &[]), server.game(json!({}), 2, &[]));
    for token in [&room.tokens[0], ""] {
        let refused = (0..200)
            .map(|_| server.call(&room.at("GET "), token, Value::Null))
            .find(|(status, _)| *status == 429);
        assert!(string(&refused.unwrap().1["message"]).contains("2 a second"));
    }
    assert_eq!([server.lay(&room, 1, [1, 1], [2, 3]), server.lay(&other, 0, [1, 1], [2, 3])], [200, 200]);
}

#[test]
fn a_guesser_is_shut_out_of_strange_rooms_only() {
    let server = Server::start("--guess-rate 3 --behind-proxy");
    let (own, strange) = (server.room(json!({}), 1, &[]), server.room(json!({}), 1, &[]));
    let from = |address, path: &str| {
        let request = server.agent.get(format!("http://{}{path}", server.address));
        request.header("X-Forwarded-For", format!("127.0.0.77, {address}")).call().unwrap().status().as_u16()
    };
    assert_eq!(from("127.0.0.8", &own.path.to_lowercase()), 200);
    assert_eq!([0; 4].map(|_| from("127.0.0.8", "/api/rooms/NOROOM")), [404, 404, 404, 429]);
    assert_eq!(
        [from("127.0.0.8", &strange.path), from("127.0.0.8", &own.path), from("127.0.0.9", &strange.path)],
        [429, 200, 200]
    );
    let again = server.agent.get(format!("http://{}{}", server.address, strange.path));
    let refused = again.header("X-Forwarded-For", "127.0.0.8").call().unwrap();
    let wait: u32 = refused.headers()["retry-after"].to_str().unwrap().parse().unwrap();
    assert!((30..=60).contains(&wait));
}

#[test]
fn rooms_and_sockets_have_their_limits() {
    let server = Server::start("--max-rooms 2 --max-sockets 2");
    let rooms = [0; 2].map(|_| server.room(json!({}), 1, &[]));
    assert!(string(&server.call("POST /api/rooms", "", json!({})).1["message"]).contains("2 rooms"));
    let sockets = [0; 3].map(|_| server.try_socket(&rooms[0]));
    assert_eq!(sockets.each_ref().map(Option::is_some), [true, true, false]);
}

#[test]
fn a_reader_that_never_reads_holds_nobody_up() {
    let server = Server::start("--seat-rate 100000");
    let room = server.game(json!({ "rules": { "target": 1000 } }), 1, &["random"; 5]);
    let _stalled = [0; 8].map(|_| server.socket(&room, ""));
    let mut socket = server.socket(&room, "");
    // Bots alone play some 450 rounds, whose views add up to megabytes.
    server.ok(&room.at("DELETE /seats/0"), &room.tokens[0], Value::Null);
    let last = std::iter::repeat_with(|| socket.next("view")).find(|view| view["finished"] == true).unwrap();
    assert!(last["rounds"].as_array().unwrap().len() >= 4);
}

#[test]
fn costly_rules_are_refused_at_once() {
    let server = Server::start("");
    let twelve = json!({ "rules": { "cards": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] } });
    let room = server.room(twelve.clone(), 1, &["greedy"]);
    assert_eq!(
        server.call(&room.at("POST /seats"), &room.tokens[0], json!({ "bot": "expert" })).1["error"],
        "too_costly"
    );
    assert_eq!(server.view(&room, &room.tokens[0])["may_hint"], false);
    let room = server.room(json!({}), 1, &["expert"]);
    assert_eq!(server.call(&room.at("PATCH "), &room.tokens[0], twelve).1["error"], "too_costly");
}

#[test]
fn any_wrong_request_gets_a_4xx_that_names_the_cause() {
    let server = Server::start("");
    let room = server.game(json!({}), 2, &[]);
    for (line, body, status, cause) in [
        ("POST /api/rooms".to_owned(), json!("{"), 400, "not the JSON object"),
        ("POST /api/rooms".to_owned(), json!([]), 400, "not the JSON object"),
        ("POST /api/rooms".to_owned(), json!({ "rules": "legacy" }), 400, "only for"),
        ("POST /api/rooms".to_owned(), json!({ "rules": { "forfit": true } }), 400, "forfeit"),
        ("POST /api/rooms".to_owned(), json!({ "rule": "race" }), 400, "`rules`"),
        ("POST /api/rooms?lang=zh".to_owned(), json!({ "timer": 0 }), 400, "计时"),
        (room.at("POST /moves"), json!({ "game": 1, "round": "x", "cards": [2, 3] }), 400, "round"),
        (room.at("POST /moves"), json!({ "game": 1, "round": 1, "cards": [2] }), 400, "not a pair"),
        (room.at("PATCH "), json!({ "name": "x" }), 400, "not a setting"),
        (room.at("PATCH /seats/1"), json!({ "bto": "greedy" }), 400, "`bot`"),
        (room.at("POST /games"), json!({ "rules": "race" }), 400, "`rules`"),
        (room.at("PATCH /seats/9"), json!({}), 404, "seat"),
        (room.at("GET /games/x"), Value::Null, 404, "nothing"),
        (room.at("GET /events"), Value::Null, 400, "WebSocket"),
        (room.at("GET /moves"), Value::Null, 405, "method"),
        ("GET /assets/../Cargo.toml".to_owned(), Value::Null, 404, "nothing"),
        ("GET /api/rooms/%FF".to_owned(), Value::Null, 404, "no room"),
    ] {
        let (found, answer) = server.call(&line, &room.tokens[0], body);
        assert!(found == status && string(&answer["message"]).contains(cause), "{line}: {found} {answer}");
    }
}

#[test]
fn pages_come_with_a_strict_policy() {
    let server = Server::start("");
    for path in
        ["/", "/r/ABCDEF", "/g/x", "/learn", "/puzzles", "/referee", "/class", "/print?lang=zh", "/healthz"]
    {
        let response = server.agent.get(format!("http://{}{path}", server.address)).call().unwrap();
        let policy = response.headers()["content-security-policy"].to_str().unwrap();
        assert!(
            response.status() == 200 && policy.contains("default-src 'none'") && !policy.contains("unsafe"),
            "{path}"
        );
        assert!(path == "/healthz" || policy.contains(&format!(" ws://{} ", server.address)), "{policy}");
    }
}
