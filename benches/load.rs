//! 500 rooms of four connected players, each moving once a second for a minute, on loopback and the real disk.
//! `cargo bench --bench load -- 1000` asks for another number of rooms.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/server/support.rs"]
mod support;
mod timing;

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::json;
use support::{Client, Room, Server};

const SECONDS: u32 = 60;

/// The few fields that a player needs. Reading no more leaves the processor to the server.
#[derive(Deserialize)]
struct View {
    game: usize,
    round: usize,
    finished: bool,
    hand: Vec<u8>,
}

/// One player's minute. For each round: when it sent its move, and when it saw the reveal.
fn play(client: &Client, room: &Room, seat: usize, start: Instant) -> Vec<(Instant, Instant)> {
    let client = timing::lean(client);
    // A browser has its connection open from loading the page.
    client.view(room, &room.tokens[seat]);
    let mut socket = client.socket(room, &room.tokens[seat]);
    let mut next_view = || {
        std::iter::repeat_with(|| serde_json::from_slice::<View>(&socket.0.read().unwrap().into_data()))
            .find_map(Result::ok)
            .unwrap()
    };
    let mut view = next_view();
    let rounds = (0..SECONDS).map(|second| {
        let (game, round) = (second as usize / 4 + 1, second as usize % 4 + 1);
        if view.finished && seat == 0 {
            client.ok(&room.at("POST /games"), &room.tokens[0], json!({}));
        }
        while view.game != game {
            view = next_view();
        }
        std::thread::sleep(
            (start + Duration::from_secs(second.into())).saturating_duration_since(Instant::now()),
        );
        let hand = &view.hand;
        let (cards, sent) = ([hand[0], hand[1 + seat % (hand.len() - 1)]], Instant::now());
        assert_eq!(client.lay(room, seat, [game, round], cards), 200);
        while (view.game, view.round, view.finished) == (game, round, false) {
            view = next_view();
        }
        (sent, Instant::now())
    });
    rounds.collect()
}

fn main() {
    let count: u32 = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(500);
    rlimit::increase_nofile_limit(40 * u64::from(count)).unwrap();
    let mut server = Server::start(&format!("--max-sockets {}", 10 * count));
    let rooms: Vec<_> = (0..count).map(|_| server.game(json!({}), 4, &[])).collect();
    let (client, start) = (&server.client, Instant::now() + Duration::from_millis(10) * count);
    let waits: Vec<Duration> = std::thread::scope(|scope| {
        // Rooms are spread over the second. Within a room, all four move at the same instant.
        let table = |(room, place)| {
            [0, 1, 2, 3].map(|seat| {
                scope.spawn(move || play(client, room, seat, start + Duration::from_secs(1) * place / count))
            })
        };
        let tables: Vec<_> = rooms.iter().zip(0..).map(table).collect();
        let waits = tables.into_iter().flat_map(|players| {
            let players = players.map(|player| player.join().unwrap());
            (0..SECONDS as usize).map(move |round| {
                let last = |pick: fn((Instant, Instant)) -> Instant| {
                    players.iter().map(|times| pick(times[round])).max().unwrap()
                };
                last(|(_, seen)| seen) - last(|(sent, _)| sent)
            })
        });
        waits.collect()
    });
    let took = start.elapsed().as_secs_f64();
    timing::kill_and_print_usage(&mut server);

    let stored = "SELECT sum(json_array_length(record, '$.rounds')) FROM games";
    let stored: u32 =
        rusqlite::Connection::open(server.db()).unwrap().query_row(stored, [], |row| row.get(0)).unwrap();
    assert_eq!(stored, count * SECONDS, "no move is lost");
    println!("{} moves in {took:.1} s, all stored", 4 * stored);
    timing::print_waits("last move to reveal", waits);
}
