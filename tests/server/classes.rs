use std::fs;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

pub fn start(server: &Client, class: &Class, table_size: usize) -> Vec<Room> {
    server.ok(&class.at("POST /games"), &class.teacher, json!({ "table_size": table_size }));
    server.tables(class)
}

pub fn answer(server: &Client, room: &Room, seat: usize, round: usize, points: u32) -> (u16, Value) {
    let sum = json!({ "game": 1, "round": round, "points": points });
    let (status, judged) = server.call(&room.at("POST /answers"), &room.tokens[seat], sum);
    (status, judged["right"].clone())
}

pub fn results(server: &Client, class: &Class) -> Value {
    server.ok(&class.at("GET /results"), &class.teacher, Value::Null)
}

fn names(record: &Value) -> Vec<String> {
    record["players"].as_array().unwrap().iter().map(|player| string(&player["name"])).collect()
}

#[test]
fn a_classs_public_view_has_only_its_promised_fields() {
    let server = Server::start("");
    let class = server.class(json!({}), &["Ann", "Bo"]);
    server.ok(&class.at("POST /games"), &class.teacher, json!({ "table_size": 2 }));
    let fields = |object: &Value| Vec::from_iter(object.as_object().unwrap().keys().cloned()).join(" ");
    let [teacher, pupil] =
        [&class.teacher, &class.pupils[0]].map(|token| server.ok(&class.at("GET "), token, Value::Null));
    let settings = "rules timer hints work_it_out";
    assert_eq!(fields(&teacher), format!("type {settings} name open game pupils tables podium"));
    assert_eq!(fields(&teacher["pupils"][0]), "id name table away thinking stand_in");
    assert_eq!(fields(&teacher["tables"][0]), "number room running over round seats");
    assert_eq!(fields(&teacher["tables"][0]["seats"][0]), "name score winner");
    let own = "name game room table stand_in puzzle_seed puzzle_number";
    assert_eq!(fields(&pupil), format!("type {settings} {own}"));
}

#[test]
fn any_room_judges_a_sum_for_a_revealed_round_and_keeps_its_score() {
    let server = Server::start("");
    let room = server.game(json!({ "work_it_out": true }), 2, &[]);
    server.lay(&room, 0, [1, 1], [2, 8]);
    assert_eq!(answer(&server, &room, 0, 1, 9).0, 409);
    server.lay(&room, 1, [1, 1], [4, 6]);
    assert_eq!(answer(&server, &room, 0, 1, 10), (200, json!(false)));
    assert_eq!(answer(&server, &room, 0, 1, 9), (200, json!(true)));
    assert_eq!(
        server.call(&room.at("POST /answers"), "", json!({ "game": 1, "round": 1, "points": 9 })).0,
        401
    );
    assert_eq!(server.lay(&room, 1, [1, 2], [2, 3]), 200, "no move waits for an answer");
    assert_eq!(server.view(&room, "")["scores"], json!([9, 5]));
    assert_eq!(server.view(&server.room(json!({}), 1, &[]), "")["work_it_out"], false);
}

#[test]
fn results_count_games_wins_and_first_tries_and_keep_names_as_text() {
    let server = Server::start("");
    let class = server.class(json!({}), &["=1+1", "小明"]);
    let table = &start(&server, &class, 2)[0];
    assert_eq!(server.view(table, "")["work_it_out"], true);
    server.play_out(table, 1);
    // The first table is 29 against 46, which scores 10 and 5.
    for (seat, points) in [(0, 10), (1, 7), (1, 5)] {
        answer(&server, table, seat, 1, points);
    }
    start(&server, &class, 2);
    server.ok(&class.page("stop"), &class.teacher, json!({}));

    let results = results(&server, &class);
    let row =
        |pupil: usize| ["games", "wins", "answers", "right"].map(|key| results["pupils"][pupil][key].clone());
    assert_eq!(json!([row(0), row(1)]), json!([[1, 1, 1, 1], [1, 0, 1, 0]]));
    assert_eq!(results["facts"], json!([{ "number": 4, "by": 2, "asked": 1, "missed": 1 }]));
    let url = format!("http://{}/api/classes/{}/results?format=csv", server.address, class.code);
    let file = server.agent.get(url).header("Authorization", format!("Bearer {}", class.teacher)).call();
    let csv = file.unwrap().body_mut().read_to_string().unwrap();
    assert_eq!(
        csv.lines().collect::<Vec<_>>(),
        ["\u{feff}name,games,wins,answers,right", "'=1+1,1,1,1,1", "小明,1,0,1,0"]
    );
}

#[test]
fn a_pupil_can_neither_act_for_others_nor_read_their_results() {
    let server = Server::start("");
    let class = server.class(json!({}), &["Ana", "Bo", "Cy", "Di"]);
    let (tables, other) = (start(&server, &class, 2), server.class(json!({}), &["Eve"]));
    for (line, body) in [
        (class.at("POST /games"), json!({ "table_size": 2 })),
        (class.at("GET /results"), Value::Null),
        (class.at("DELETE "), Value::Null),
        (class.page("settings"), json!({ "hints": true })),
        (class.page("door"), json!({ "open": false })),
        (class.page("stop"), json!({})),
        (class.page("start-table"), json!({ "table": 1 })),
        (class.page("move"), json!({ "pupil": 2, "table": 1 })),
        (class.page("rename"), json!({ "pupil": 2, "name": "X" })),
        (class.page("remove"), json!({ "pupil": 2 })),
        (class.page("stand-in"), json!({ "pupil": 2 })),
        (class.page("new-link"), json!({ "pupil": 2 })),
        (class.page("free"), json!({ "pupil": 2 })),
        (class.page("list"), json!({ "names": ["X"] })),
        (class.page("attendance"), json!({ "absent": true })),
        (class.page("groups"), json!({ "groups": [], "members": [] })),
        (class.page("group-by-weakest"), json!({})),
        (class.page("start-practice"), json!({ "minutes": 1 })),
        (class.look("evidence"), Value::Null),
        (class.look("evidence/2"), Value::Null),
        (class.look("file"), Value::Null),
    ] {
        let status = |token| server.call(&line, token, body.clone()).0;
        assert_eq!([&class.pupils[0], "", &other.teacher].map(status), [403, 401, 401], "{line}");
    }
    let (own, token) = (&tables[0], &tables[0].tokens[0]);
    for (line, body) in [
        ("POST /seats", json!({ "name": "X" })),
        ("PATCH /seats/1", json!({ "bot": "greedy" })),
        ("DELETE /seats/0", Value::Null),
        ("POST /games", json!({})),
        ("POST /games/1/stop", json!({})),
    ] {
        assert_eq!(server.call(&own.at(line), token, body).0, 403, "{line}");
    }
    let intruder = Room { path: tables[1].path.clone(), tokens: own.tokens.clone() };
    assert_eq!(server.lay(&intruder, 0, [1, 1], [2, 3]), 401);
    let seen = server.ok(&class.at("GET "), &class.pupils[0], Value::Null).to_string();
    assert!(seen.contains("Ana") && !seen.contains("Bo") && !seen.contains("right"), "{seen}");
}

#[test]
fn a_changed_name_changes_in_earlier_games_and_a_removed_one_goes() {
    let mut server = Server::start("");
    let class = server.class(json!({}), &["Rude", "Worse"]);
    let table = &start(&server, &class, 2)[0];
    server.play_out(table, 1);
    let id = string(&server.view(table, "")["game_id"]);
    start(&server, &class, 2);
    server.ok(&class.page("rename"), &class.teacher, json!({ "pupil": 1, "name": "Mei" }));
    server.ok(&class.page("remove"), &class.teacher, json!({ "pupil": 2 }));
    for line in [format!("GET /api/games/{id}"), table.at("GET /games/1")] {
        assert_eq!(names(&server.ok(&line, "", Value::Null)), ["Mei", "Player 2"]);
    }
    let now = server.view(table, "").to_string();
    assert!(now.contains("Mei") && !now.contains("Rude") && !now.contains("Worse"), "{now}");
    assert_eq!(server.call(&class.at("GET "), &class.pupils[1], Value::Null).0, 401);
    let stored = server.files_after_kill();
    assert!(stored.contains("Mei") && !stored.contains("Rude") && !stored.contains("Worse"));
}

#[test]
fn a_deleted_class_leaves_no_name_in_any_file() {
    let mut server = Server::start("");
    let names: Vec<_> = (0..30).map(|number| format!("Quokka{number}")).collect();
    let class = server.class(json!({}), &names);
    let stays = server.class(json!({}), &["Wombat"]);
    for game in 1..=2 {
        start(&server, &class, 2).iter().for_each(|table| server.play_out(table, game));
        server.ok(
            &class.page("rename"),
            &class.teacher,
            json!({ "pupil": game, "name": format!("Quokka-{game}") }),
        );
        server.restart();
    }
    let table = server.tables(&class).remove(0);
    let id = string(&server.view(&table, "")["game_id"]);
    server.ok(&class.at("DELETE "), &class.teacher, Value::Null);

    for line in [class.at("GET "), table.at("GET "), format!("GET /api/games/{id}")] {
        assert_eq!(server.call(&line, "", Value::Null).0, 404, "{line}");
    }
    assert_eq!(results(&server, &stays)["pupils"][0]["name"], "Wombat");
    let stored = server.files_after_kill();
    assert!(stored.contains("Wombat") && !stored.contains("Quokka"));
}

#[test]
fn a_class_expires_a_year_after_its_last_change_and_leaves_no_name() {
    let mut server = Server::start("");
    let [old, recent] = ["Quokka", "Wombat"].map(|name| server.class(json!({}), &[name, "Bo"]));
    let table = &start(&server, &old, 2)[0];
    server.play_out(table, 1);
    let id = string(&server.view(table, "")["game_id"]);
    server.kill();
    let age = "UPDATE classes SET changed = changed - 86400000 * iif(code = ?, 367, 365)";
    let shell = rusqlite::Connection::open(server.db()).unwrap();
    shell.execute_batch("PRAGMA secure_delete = ON").unwrap();
    shell.execute(age, [&old.code]).unwrap();
    drop(shell);

    server.restart();
    until(|| server.call(&old.at("GET "), &old.teacher, Value::Null).0 == 404);
    for line in [table.at("GET "), format!("GET /api/games/{id}")] {
        assert_eq!(server.call(&line, "", Value::Null).0, 404, "{line}");
    }
    // A write is stored after the erasing.
    server.room(json!({}), 1, &[]);
    assert_eq!(results(&server, &recent)["pupils"][0]["name"], "Wombat");
    let stored = server.files_after_kill();
    assert!(stored.contains("Wombat") && !stored.contains("Quokka"));
}

#[test]
fn after_a_kill_at_any_point_a_class_is_whole() {
    let mut server = Server::start("--seat-rate 100000");
    let class = server.class(json!({ "rules": { "cards": [2, 3, 4, 6] } }), &["A", "B", "C", "D", "E", "F"]);
    for pause in [20, 45, 80, 130, 200, 1000, 5000, 20_000] {
        let client = server.client.clone();
        // Starts games and plays them until the server dies.
        let play = |pupil: usize| -> Option<()> {
            let token = &class.pupils[pupil];
            let ask = |line: &str, token: &str, body| client.attempt(line, token, body).ok();
            loop {
                ask(&class.at("POST /games"), &class.teacher, json!({ "table_size": 2 }))?;
                let code = ask(&class.at("GET "), token, Value::Null)?.1["room"].clone();
                let path = format!("/api/rooms/{}", code.as_str().unwrap());
                let (_, view) = ask(&format!("GET {path}"), token, Value::Null)?;
                let cards = [&view["hand"][0], &view["hand"][1]];
                let laid = json!({ "game": view["game"], "round": view["round"], "cards": cards });
                ask(&format!("POST {path}/moves"), token, laid)?;
            }
        };
        std::thread::scope(|scope| {
            (0..6).for_each(|pupil| drop(scope.spawn(move || play(pupil))));
            std::thread::sleep(Duration::from_millis(pause));
            server.kill();
        });
        server.restart();

        // Everyone has a seat, and is credited with exactly the games that their tables have finished.
        let view = server.ok(&class.at("GET "), &class.teacher, Value::Null);
        let (started, results) = (view["game"].as_u64().unwrap(), results(&server, &class));
        for (pupil, token) in class.pupils.iter().enumerate().filter(|_| started > 0) {
            let code = string(&server.ok(&class.at("GET "), token, Value::Null)["room"]);
            let table = server.ok(&format!("GET /api/rooms/{code}"), token, Value::Null);
            assert_eq!(table["game"], started);
            assert_eq!(results["pupils"][pupil]["games"], started - u64::from(table["finished"] == false));
        }
        // The longer pauses are for a system too slow to have finished a game yet.
        if pause >= 200 && results["pupils"][0]["games"] != 0 {
            return;
        }
    }
    panic!("no game was finished");
}

#[test]
fn a_class_takes_two_hundred_pupils_unless_its_door_is_closed() {
    let server = Server::start("");
    let class = server.class(json!({}), &(0..199).map(|number| number.to_string()).collect::<Vec<_>>());
    let join = || server.call(&class.at("POST /pupils"), "", json!({ "name": "Last" }));
    server.ok(&class.page("door"), &class.teacher, json!({ "open": false }));
    assert_eq!(join().0, 403);
    server.ok(&class.page("door"), &class.teacher, json!({ "open": true }));
    assert_eq!(join().0, 200);
    assert!(matches!(join(), (409, refusal) if string(&refusal["message"]).contains("200")));
    assert_eq!(start(&server, &class, 2).len(), 100);
}

/// Users have databases like this one. Never regenerate it.
#[test]
fn a_version_2_database_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-2.sqlite");
    fs::copy(fixture, folder.path().join("db")).unwrap();
    let server = Server::start_in(folder, "--keep-days 100000");
    let keys: Value = serde_json::from_str(include_str!("../fixtures/version-2.json")).unwrap();
    let pupils = serde_json::from_value(keys["pupils"].clone()).unwrap();
    let class = Class { code: string(&keys["class"]), teacher: string(&keys["teacher"]), pupils };

    let results = results(&server, &class);
    let second = &results["pupils"][1];
    assert_eq!(json!([second["name"], second["games"], second["answers"]]), json!(["小明", 1, 1]));
    assert_eq!(results["facts"][0], json!({ "number": 4, "by": 2, "asked": 1, "missed": 1 }));
    let record = server.ok(&format!("GET /api/games/{}", string(&keys["game_id"])), "", Value::Null);
    assert_eq!((names(&record), &record["scores"]), (vec!["Mei".into(), "小明".into()], &json!([37, 36])));
    let tables = server.tables(&class);
    assert_eq!(tables[0].tokens.len(), 2, "the latecomer has no seat");
    assert_eq!(server.lay(&tables[0], 1, [2, 1], [5, 8]), 200);
    assert_eq!(server.view(&tables[0], "")["scores"], json!([6, 9]), "28 was laid, under split");
}
