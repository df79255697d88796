use serde_json::{Value, json};

use crate::support::*;

#[test]
fn hints_among_people_need_the_hosts_word() {
    let server = Server::start("");
    let alone = server.game(json!({}), 1, &["random"]);
    assert_eq!(server.ok(&alone.at("GET /hint"), &alone.tokens[0], Value::Null)["cards"], json!([5, 7]));
    let room = server.game(json!({}), 2, &[]);
    let statuses =
        || [0, 1].map(|seat| server.call(&room.at("GET /hint"), &room.tokens[seat], Value::Null).0);
    assert_eq!(statuses(), [403, 403]);
    server.ok(&room.at("PATCH "), &room.tokens[0], json!({ "hints": true }));
    assert_eq!(statuses(), [200, 200]);
}

#[test]
fn a_review_is_the_librarys_and_is_bounded() {
    let server = Server::start("");
    let mut record: Value = serde_json::from_str(include_str!("../fixtures/records/standard.json")).unwrap();
    let expected =
        dss::review(dss::Record::from_json(record.to_string()).unwrap().game(), 0, &dss::quietly).unwrap();
    assert_eq!(server.ok("POST /api/reviews", "", record.clone()), json!(expected));

    let deal = json!([[[2, 3], [2, 4]], [[4, 5], [3, 5]], [[6, 7], [6, 7]], [[8, 9], [8, 9]]]);
    record["rounds"] = deal.as_array().unwrap().iter().cycle().take(151).cloned().collect();
    record["rules"]["target"] = json!(1000);
    assert_eq!(server.call("POST /api/reviews", "", record).1["error"], "too_costly");
}
