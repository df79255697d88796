//! How long hints and a small custom room's expert take, while two costly requests repeat without pause: a review of
//! 150 rounds for six, and the first move of an expert with ten cards. Each is new every time, so none is remembered.
//! `cargo bench --bench long_work -- 20` asks for another number of seconds, and `DSS` may name another program.

#[path = "../tests/server/costly.rs"]
mod costly;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/server/support.rs"]
mod support;
mod timing;

use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use support::{Client, Room, Server, serve_command};

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// Plays a game of one deal in the first seat, and times `step` in each round.
fn each_round(client: &Client, room: &Room, step: impl Fn(usize)) -> Vec<Duration> {
    let rounds = client.view(room, &room.tokens[0])["hand"].as_array().unwrap().len() / 2;
    let play = |round: usize| {
        let took = timed(|| step(round));
        let hand: Vec<u8> =
            serde_json::from_value(client.view(room, &room.tokens[0])["hand"].clone()).unwrap();
        client.lay(room, 0, [1, round], [hand[0], hand[hand.len() / 2]]);
        took
    };
    (1..=rounds).map(play).collect()
}

/// A hint in each round, at tables of two to six in turn.
fn hints(client: &Client, game: usize) -> Vec<Duration> {
    let room = client.game(json!({}), 1, &["random"; 5][..1 + game % 5]);
    each_round(client, &room, |round| {
        while client.view(&room, "")["round"] != round {}
        client.ok(&room.at("GET /hint"), &room.tokens[0], Value::Null);
    })
}

/// The expert's move in each round, with eight cards that the server has not met lately.
fn expert_moves(client: &Client, game: usize) -> Vec<Duration> {
    let cards = [2, 3, 4, 6, 8, 9, 10 + game % 5, 15 + game % 13];
    let room = client.game(json!({ "rules": { "cards": cards } }), 1, &["expert"]);
    each_round(client, &room, |round| {
        while !matches!(client.view(&room, ""), view if view["round"] == round && view["seats"][1]["ready"] == true)
        {
            std::thread::sleep(Duration::from_millis(2));
        }
    })
}

/// These two return nothing once the server is gone.
fn long_review(client: &Client, number: usize) -> Option<()> {
    let (status, _) = client.attempt("POST /api/reviews", "", costly::long_record(number as u64)).ok()?;
    (status == 200).then_some(())
}

fn long_first_move(client: &Client, number: usize) -> Option<()> {
    let mut options = costly::big_deck();
    options["rules"]["cards"][8] = json!(47 - number % 20);
    let room = client.game(options, 1, &["expert"]);
    while client.attempt(&room.at("GET "), "", Value::Null).ok()?.1["seats"][1]["ready"] != true {
        std::thread::sleep(Duration::from_millis(20));
    }
    Some(())
}

fn main() {
    let seconds = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(90);
    let folder = tempfile::tempdir().unwrap();
    let own = serve_command(&folder.path().join("db"), "--seat-rate 100000");
    let mut command = Command::new(std::env::var_os("DSS").unwrap_or(own.get_program().into()));
    command.args(own.get_args());
    let mut server = Server::start_by(command, folder);
    let [client, reviewer, player] = [0; 3].map(|_| timing::lean(&server));

    std::thread::scope(|scope| {
        let repeat = |request: fn(&Client, usize) -> Option<()>, client| {
            scope.spawn(move || (0..).map_while(|number| request(client, number)).count())
        };
        let (reviews, first_moves) = (repeat(long_review, &reviewer), repeat(long_first_move, &player));
        let (start, mut hinted, mut moved) = (Instant::now(), Vec::new(), Vec::new());
        for game in (0..).take_while(|_| start.elapsed().as_secs() < seconds) {
            hinted.extend(hints(&client, game));
            moved.extend(expert_moves(&client, game));
        }
        timing::kill_and_print_usage(&mut server);
        timing::print_waits(&format!("{} hints", hinted.len()), hinted);
        timing::print_waits(&format!("{} moves of the expert", moved.len()), moved);
        let [reviews, first_moves] = [reviews, first_moves].map(|repeated| repeated.join().unwrap());
        println!("finished meanwhile: {reviews} long reviews and {first_moves} long first moves");
    });
}
