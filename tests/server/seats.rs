use serde_json::{Value, json};

use crate::support::*;

#[test]
fn only_the_host_does_host_things() {
    let server = Server::start("");
    let room = server.room(json!({}), 3, &[]);
    let stranger = server.room(json!({}), 1, &[]).tokens.remove(0);
    let before = server.view(&room, "");
    for (route, body) in [
        ("POST /games", json!({})),
        ("POST /games/1/stop", json!({})),
        ("POST /seats", json!({ "bot": "random" })),
        ("PATCH ", json!({ "hints": true })),
        ("PATCH /seats/0", json!({ "name": "x" })),
        ("PATCH /seats/2", json!({ "bot": "random" })),
        ("PATCH /seats/2", json!({ "bot": null })),
        ("DELETE /seats/2", Value::Null),
    ] {
        let statuses =
            ["", &stranger, &room.tokens[1]].map(|token| server.call(&room.at(route), token, body.clone()).0);
        assert_eq!(statuses, [401, 401, 403], "{route}");
    }
    assert_eq!(server.view(&room, ""), before);
}

#[test]
fn a_seat_goes_to_a_bot_and_back_and_old_tokens_stop_working() {
    let server = Server::start("");
    let mut room = server.game(json!({}), 2, &[]);
    let mut socket = server.socket(&room, &room.tokens[1]);
    socket.next("view");
    server.ok(&room.at("PATCH /seats/1"), &room.tokens[0], json!({ "bot": "Expert" }));
    assert_eq!(socket.next("error")["error"], "unauthorized");
    assert_eq!([server.lay(&room, 1, [1, 1], [2, 3]), server.lay(&room, 0, [1, 1], [2, 3])], [401, 200]);
    server.wait_for(&room, |view| view["round"] == 2);
    for _ in 0..2 {
        let old = room.tokens[1].clone();
        room.tokens[1] =
            string(&server.ok(&room.at("PATCH /seats/1"), &room.tokens[0], json!({ "bot": null }))["token"]);
        assert_eq!(server.call(&room.at("GET "), &old, Value::Null).0, 401);
        assert_eq!(server.view(&room, &room.tokens[1])["hand"].as_array().unwrap().len(), 6);
    }
}

#[test]
fn a_table_goes_on_when_its_host_leaves() {
    let server = Server::start("--away-after 1");
    let room = server.game(json!({ "rules": { "cards": [2, 3, 4, 6] } }), 2, &[]);
    let _present = server.socket(&room, &room.tokens[1]);
    std::thread::sleep(std::time::Duration::from_millis(1100));
    let guest = |route, body| server.call(&room.at(route), &room.tokens[1], body).0;
    assert_eq!(guest("PATCH /seats/0", json!({ "bot": null })), 403);
    assert_eq!(guest("PATCH /seats/0", json!({ "bot": "greedy" })), 200);
    server.lay(&room, 1, [1, 1], [2, 3]);
    server.wait_for(&room, |view| view["round"] == 2);
    server.lay(&room, 1, [1, 2], [4, 6]);
    server.wait_for(&room, |view| view["finished"] == true);
    assert_eq!(guest("POST /games", json!({})), 200);

    server.ok(&room.at("PATCH /seats/0"), &room.tokens[0], json!({ "bot": null }));
    assert_eq!(server.view(&room, &room.tokens[0])["seat"], 0);
}

#[test]
fn seats_are_taken_and_left_between_games() {
    let server = Server::start("");
    let sit = |room: &Room| server.call(&room.at("POST /seats"), "", json!({ "name": "late" })).0;
    assert_eq!([sit(&server.room(json!({}), 6, &[])), sit(&server.game(json!({}), 2, &[]))], [409, 409]);

    let room = server.game(json!({}), 2, &[]);
    server.play_out(&room, 1);
    assert_eq!(sit(&room), 200);
    server.ok(&room.at("DELETE /seats/0"), &room.tokens[0], Value::Null);
    let view = server.view(&room, &room.tokens[1]);
    assert_eq!((&view["seat"], &view["lobby"]), (&json!(0), &json!(true)));
    server.ok(&room.at("POST /games"), &room.tokens[0], json!({}));
    assert_eq!([0, 1].map(|token| server.lay(&room, token, [2, 1], [2, 3])), [403, 200]);
    assert_eq!(server.ok("POST /api/rooms", "", json!({}))["seat"], Value::Null);
}

#[test]
fn bots_are_numbered_among_their_own_kind_as_they_come_and_go() {
    let server = Server::start("");
    let room = server.room(json!({}), 1, &["greedy", "expert", "random", "greedy"]);
    let names_after = |route, body| {
        server.ok(&room.at(route), &room.tokens[0], body);
        let view = server.view(&room, "");
        view["seats"]
            .as_array()
            .unwrap()
            .iter()
            .map(|seat| string(&seat["name"]))
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(names_after("PATCH /seats/2", json!({ "name": "Max" })), "P0, Greedy, Max, Random, Greedy 2");
    assert_eq!(names_after("DELETE /seats/1", Value::Null), "P0, Max, Random, Greedy");
    assert_eq!(names_after("PATCH /seats/2", json!({ "bot": "expert" })), "P0, Max, Expert, Greedy");
    // A bot that stands in for someone goes by their name, and does not count.
    assert_eq!(names_after("PATCH /seats/0", json!({ "bot": "random" })), "P0, Max, Expert, Greedy");
    assert_eq!(names_after("POST /seats", json!({ "bot": "random" })), "P0, Max, Expert, Greedy, Random");
}

#[test]
fn new_rules_lead_back_to_the_lobby() {
    let server = Server::start("");
    let room = server.game(json!({}), 2, &[]);
    let change = || server.call(&room.at("PATCH "), &room.tokens[0], json!({ "rules": "original" })).0;
    assert_eq!(change(), 409);
    server.play_out(&room, 1);
    assert_eq!((change(), &server.view(&room, "")["lobby"]), (200, &json!(true)));
}

#[test]
fn names_are_text_of_up_to_24_characters() {
    let server = Server::start("");
    let room = server.room(json!({}), 1, &[]);
    for name in ["<img src=x onerror=a()>", "'); DROP TABLE rooms;--", &"🦊".repeat(24)] {
        let seat = server.ok(&room.at("POST /seats"), "", json!({ "name": name }))["seat"].as_u64().unwrap();
        assert_eq!(server.view(&room, "")["seats"][seat as usize]["name"], name);
    }
    for name in
        [json!("x".repeat(25)), json!("  "), json!("a\u{1b}b"), json!("a\u{202e}b"), json!(5), Value::Null]
    {
        assert_eq!(server.call(&room.at("POST /seats"), "", json!({ "name": name })).0, 400, "{name}");
    }
}

#[test]
fn a_player_may_swap_their_token_but_not_take_back_a_pair() {
    let server = Server::start("");
    let mut room = server.game(json!({}), 2, &[]);
    assert_eq!(server.lay(&room, 1, [1, 1], [2, 3]), 200);
    let route = room.at("POST /claim").replace("/api/", "/page/");
    let claim = |old: &str, new: &str| server.call(&route, old, json!({ "token": new })).0;
    let [host, guest] = [&room.tokens[0], &room.tokens[1]];
    assert_eq!(
        [claim(host, "new"), claim(guest, host), claim(guest, "new"), claim(guest, "newer")],
        [409, 409, 200, 401]
    );
    room.tokens[1] = "new".to_owned();
    assert_eq!([[4, 5], [2, 3]].map(|cards| server.lay(&room, 1, [1, 1], cards)), [409, 200]);
}

#[test]
fn a_name_must_show_but_may_hold_joiners_and_need_not_be_unique() {
    let server = Server::start("");
    let room = server.room(json!({}), 1, &[]);
    let sit = |name: &str| server.call(&room.at("POST /seats"), "", json!({ "name": name })).0;
    assert_eq!(["\u{200b}", "\u{3164}", "\u{2800} \u{feff}", "\u{301}", "\u{ad}"].map(sit), [400; 5]);
    assert_eq!(["👨\u{200d}👩\u{200d}👧", "علی\u{200c}رضا", "P0"].map(sit), [200; 3]);
}
