//! 25 classes of 40 pupils behind one address, on loopback and the real disk, under the default limits.
//! They join at once. Then each pupil moves once a second for a minute, and works out each round's points.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/server/support.rs"]
mod support;
mod timing;

use std::sync::Barrier;
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};
use support::{Class, Client, Room, Server, Socket, string};

const CLASSES: u32 = 25;
const PUPILS: usize = 40;
const GAMES: usize = 15;
const ROUNDS: usize = 4;

/// The few fields that a pupil needs. Reading no more leaves the processor to the server.
#[derive(Deserialize)]
struct View {
    game: usize,
    round: usize,
    finished: bool,
    hand: Vec<u8>,
}

/// When a pupil sent a move, and when they saw its reveal.
struct Move {
    /// The table, the game and the round.
    turn: (String, usize, usize),
    sent: Instant,
    seen: Instant,
}

fn next_view(socket: &mut Socket) -> View {
    let mut read = || serde_json::from_slice(&socket.0.read().unwrap().into_data());
    std::iter::repeat_with(&mut read).find_map(Result::ok).unwrap()
}

/// One pupil's lesson, with the two sockets that their page holds. The class meets at `bell` between games.
fn attend(client: &Client, class: &Class, token: &str, bell: &Barrier, start: Instant) -> Vec<Move> {
    let client = timing::lean(client);
    let events = Room { path: format!("/page/classes/{}", class.code), tokens: Vec::new() };
    let mut news = client.socket(&events, token);
    let mut moves = Vec::new();
    for game in 1..=GAMES {
        bell.wait();
        let seated = std::iter::repeat_with(|| news.next("view")).find(|view| view["game"] == game).unwrap();
        let path = format!("/api/rooms/{}", string(&seated["room"]));
        let table = Room { path, tokens: vec![token.to_owned()] };
        let mut socket = client.socket(&table, token);
        let mut view = next_view(&mut socket);
        for round in 1..=ROUNDS {
            let due = start + Duration::from_secs(((game - 1) * ROUNDS + round) as u64);
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            let (number, sent) = (view.game, Instant::now());
            assert_eq!(client.lay(&table, 0, [number, round], [view.hand[0], view.hand[1]]), 200);
            while (view.round, view.finished) == (round, false) {
                view = next_view(&mut socket);
            }
            moves.push(Move { turn: (table.path.clone(), game, round), sent, seen: Instant::now() });
            client.ok(
                &table.at("POST /answers"),
                token,
                json!({ "game": number, "round": round, "points": 0 }),
            );
        }
    }
    moves
}

/// The teacher starts each game when the last has ended, and has the desk and the projector open.
fn teach(client: &Client, class: &Class, start: Instant) -> Vec<Move> {
    let bell = Barrier::new(PUPILS + 1);
    std::thread::scope(|scope| {
        let pupils =
            class.pupils.iter().map(|token| scope.spawn(|| attend(client, class, token, &bell, start)));
        let pupils = pupils.collect_vec();
        for _ in 0..2 {
            let events = Room { path: format!("/page/classes/{}", class.code), tokens: Vec::new() };
            let mut screen = client.socket(&events, &class.teacher);
            std::thread::spawn(move || while screen.0.read().is_ok() {});
        }
        for _ in 0..GAMES {
            bell.wait();
            client.ok(&class.at("POST /games"), &class.teacher, json!({ "table_size": 4 }));
        }
        pupils.into_iter().flat_map(|pupil| pupil.join().unwrap()).collect()
    })
}

fn for_each_class<T: Send>(work: impl Fn(u32) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let work = &work;
        let threads = (0..CLASSES).map(|place| scope.spawn(move || work(place))).collect_vec();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

fn main() {
    rlimit::increase_nofile_limit(20_000).unwrap();
    let mut server = Server::start("");
    let (client, began) = (server.client.clone(), Instant::now());
    let names = (0..PUPILS).map(|number| format!("Pupil {number}")).collect_vec();
    let classes = for_each_class(|_| client.class(json!({}), &names));
    println!("{} pupils joined in {:.1?}", CLASSES as usize * PUPILS, began.elapsed());

    // Classes are spread over the second. Within a class, all 40 move at the same instant.
    let start = Instant::now() + Duration::from_secs(5);
    let moves = for_each_class(|place| {
        teach(&client, &classes[place as usize], start + Duration::from_secs(1) * place / CLASSES)
    });
    let took = start.elapsed();

    timing::kill_and_print_usage(&mut server);
    server.relaunch();
    for class in &classes {
        for pupil in
            server.ok(&class.at("GET /results"), &class.teacher, Value::Null)["pupils"].as_array().unwrap()
        {
            assert_eq!((&pupil["games"], &pupil["answers"]), (&json!(GAMES), &json!(GAMES * ROUNDS)));
        }
    }
    let moves = moves.into_iter().flatten().collect_vec();
    println!("{} moves and as many sums in {took:.1?}, all stored", moves.len());
    let turns = moves.iter().into_group_map_by(|each| &each.turn).into_values();
    let wait = |moves: Vec<&Move>| {
        moves.iter().map(|each| each.seen).max().unwrap() - moves.iter().map(|each| each.sent).max().unwrap()
    };
    timing::print_waits("last move to reveal", turns.map(wait).collect());
}
