//! What a host meets, and the recipes of docs/hosting.md. The nginx one is among the browser tests.

use std::fs;
use std::path::Path;

use rusqlite::{Connection, OpenFlags};
use serde_json::{Value, json};

use crate::support::*;

fn log(server: &Server) -> String {
    fs::read_to_string(server.folder.path().join("log")).unwrap()
}

/// The SQL of the documented `sqlite3` command that has this word in it.
fn recipe(word: &str) -> &'static str {
    let lines = include_str!("../../docs/hosting.md").lines();
    let line = lines.filter(|line| line.starts_with("sqlite3 ")).find(|line| line.contains(word)).unwrap();
    line.split('"').nth(1).unwrap()
}

/// A server on a copy of this one file.
fn restored(file: &Path) -> Server {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(file, folder.path().join("db")).unwrap();
    Server::start_in(folder, "")
}

#[test]
#[cfg(unix)]
fn a_link_does_not_let_a_second_server_in() {
    let server = Server::start("");
    let link = server.folder.path().join("link");
    std::os::unix::fs::symlink(server.db(), &link).unwrap();
    let refused = serve_command(&link, "").output().unwrap();
    assert!(String::from_utf8(refused.stderr).unwrap().contains("is using"));
}

#[cfg(unix)]
fn signal(server: &Server, name: &str) {
    let sent = std::process::Command::new("kill").args([name, &server.child.id().to_string()]).status();
    assert!(sent.unwrap().success());
}

#[test]
#[cfg(unix)]
fn a_stopped_servers_one_file_is_whole_or_it_says_so() {
    for (shell_does, status) in [("SELECT * FROM rooms", 0), ("BEGIN; SELECT * FROM rooms", 1)] {
        let mut server = Server::start("");
        let shell = Connection::open(server.db()).unwrap();
        shell.execute_batch(shell_does).unwrap();
        let room = server.game(json!({}), 2, &[]);
        signal(&server, "-INT");
        assert_eq!(server.child.wait().unwrap().code(), Some(status));
        if status == 0 {
            assert_eq!(restored(&server.db()).view(&room, "")["game"], 1);
        } else {
            assert!(log(&server).contains("-wal file"));
        }
    }
}

#[test]
#[cfg(unix)]
fn under_nohup_it_outlasts_a_logout() {
    let folder = tempfile::tempdir().unwrap();
    let plain = serve_command(&folder.path().join("db"), "");
    let mut command = std::process::Command::new("nohup");
    command.arg(plain.get_program()).args(plain.get_args());
    let server = Server::start_by(command, folder);
    let room = server.room(json!({}), 1, &[]);
    signal(&server, "-HUP");
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert_eq!(server.view(&room, "")["lobby"], true);
}

#[test]
fn a_busy_server_can_be_backed_up() {
    let server = Server::start("");
    let rooms = [0; 4].map(|_| server.game(json!({ "rules": { "target": 1000 } }), 1, &["random"; 5]));
    for room in &rooms {
        server.ok(&room.at("DELETE /seats/0"), &room.tokens[0], Value::Null);
    }
    let copy = server.folder.path().join("copy.sqlite");
    let reader = Connection::open_with_flags(server.db(), OpenFlags::SQLITE_OPEN_READ_ONLY).unwrap();
    reader.execute_batch(&recipe("VACUUM INTO").replace("copy.sqlite", copy.to_str().unwrap())).unwrap();
    let restored = restored(&copy);
    assert!(rooms.iter().all(|room| restored.view(room, "")["game"] == 1));
}

#[test]
fn the_recipes_for_erasing_leave_no_name_behind() {
    let mut server = Server::start("");
    let [old, recent] = ["Aurelia", "Bartholomew"].map(|name| {
        let room = server.game(json!({}), 2, &[]);
        server.ok(&room.at("PATCH /seats/1"), &room.tokens[0], json!({ "name": name }));
        server.play_out(&room, 1);
        room
    });
    server.kill();
    let shell = Connection::open(server.db()).unwrap();
    let holds = |name: &str| {
        let files = fs::read_dir(&server.folder).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap());
        files.into_iter().any(|bytes| String::from_utf8_lossy(&bytes).contains(name))
    };
    shell.execute_batch("PRAGMA foreign_keys = ON").unwrap();
    shell.execute("DELETE FROM rooms WHERE code = ?", [old.code()]).unwrap();
    shell.execute_batch(recipe("room IS NULL")).unwrap();
    drop(shell);
    assert_eq!(["Aurelia", "Bartholomew"].map(holds), [false, true]);
    Connection::open(server.db()).unwrap().execute_batch(recipe("DELETE FROM rooms")).unwrap();
    assert!(!holds("Bartholomew"));
    server.restart();
    assert_eq!(server.call(&recent.at("GET "), "", Value::Null).0, 404);
}

#[test]
fn a_damaged_room_shuts_no_other_and_the_log_quotes_no_name() {
    let mut server = Server::start("");
    let [garbled, misshapen, sound] = [0; 3].map(|_| server.room(json!({}), 1, &[]));
    server.kill();
    let shell = Connection::open(server.db()).unwrap();
    for (room, state) in
        [(&garbled, "state || CAST(x'ff' AS TEXT)"), (&misshapen, "'{\"chairs\":\"Aurelia\"}'")]
    {
        shell.execute(&format!("UPDATE rooms SET state = {state} WHERE code = ?"), [room.code()]).unwrap();
    }
    server.restart();
    let statuses = [garbled, misshapen, sound].map(|room| server.call(&room.at("GET "), "", Value::Null).0);
    assert_eq!(statuses, [404, 404, 200]);
    assert!(
        log(&server).matches("ERROR a room is damaged").count() == 2 && !log(&server).contains("Aurelia")
    );
}

#[test]
fn a_database_that_cannot_be_written_is_refused_at_the_start() {
    let mut server = Server::start("");
    server.kill();
    Connection::open(server.db()).unwrap().execute_batch("PRAGMA journal_mode = DELETE").unwrap();
    // Permissions do not bind root, but a newer "write version" in the header makes it read-only for anyone.
    let mut bytes = fs::read(server.db()).unwrap();
    (bytes[18], bytes[19]) = (3, 2);
    fs::write(server.db(), bytes).unwrap();
    let refused = serve_command(&server.db(), "").output().unwrap();
    assert!(
        refused.status.code() == Some(2) && String::from_utf8(refused.stderr).unwrap().contains("readonly")
    );
}

#[test]
fn the_health_check_fails_for_as_long_as_storing_does() {
    let server = Server::start("");
    let health =
        || server.agent.get(format!("http://{}/healthz", server.address)).call().unwrap().status().as_u16();
    let other = Connection::open(server.db()).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!((server.call("POST /api/rooms", "", json!({})).0, health()), (503, 503));
    drop(other);
    assert_eq!(health(), 200);
    assert_eq!(log(&server).matches("storing fails").count(), 1);
}

#[test]
fn neither_a_restart_nor_its_timer_makes_a_room_young_again() {
    let mut server = Server::start("");
    let room = server.game(json!({ "timer": 1 }), 2, &[]);
    server.kill();
    let shell = Connection::open(server.db()).unwrap();
    let changed = || shell.query_row("SELECT changed FROM rooms", [], |row| row.get::<_, i64>(0)).unwrap();
    shell.execute_batch("UPDATE rooms SET changed = changed - 6 * 86400000").unwrap();
    let before = changed();
    server.restart();
    server.wait_for(&room, |view| view["round"] != 1);
    assert_eq!(changed(), before);
}

#[test]
fn a_proxy_that_drops_the_upgrade_header_is_named_once() {
    let server = Server::start("");
    let room = server.room(json!({}), 1, &[]);
    for _ in 0..2 {
        assert!(
            string(&server.call(&room.at("GET /events"), "", Value::Null).1["message"]).contains("Upgrade")
        );
    }
    assert!(log(&server).matches("Upgrade header").count() == 1 && !log(&server).contains(room.code()));
}
