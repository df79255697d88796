use dss::Record;
use serde_json::{Value, json};

use crate::support::*;

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/records/{name}.json", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn changed(change: impl FnOnce(&mut Value)) -> Result<Record, String> {
    let mut json = serde_json::from_str(&fixture("standard")).unwrap();
    change(&mut json);
    Record::from_json(json.to_string()).map_err(|error| error.to_string())
}

/// Users have files like these. Never regenerate them.
#[test]
fn a_format_1_file_of_each_preset_opens_whole() {
    for (name, scores, winners, rounds) in [
        ("standard", vec![19, 19], vec![0, 1], 4),
        ("forfeit", vec![12, 13, 6, 19], vec![3], 4),
        ("race", vec![105, 97], vec![0], 15),
        ("original", vec![102, 96], vec![0], 16),
    ] {
        let record = Record::from_json(fixture(name)).unwrap();
        let game = record.game();
        assert_eq!(
            (*game.rules(), game.scores(), game.winners(), game.rounds().len()),
            (preset(name), &scores[..], winners, rounds)
        );
        assert_eq!(record.players()[0].name(), "Greedy");
        assert_eq!(Record::from_json(record.to_json()), Ok(record));
    }
}

/// Never regenerate it either.
#[test]
fn a_format_2_file_opens_whole() {
    let record = Record::from_json(fixture("split-sevens")).unwrap();
    let rules = dss::Rules::from_toml("cards = [7, 8, 9, 14, 21, 28, 56, 63]\nsame = 'split'").unwrap();
    assert_eq!((*record.game().rules(), record.game().scores()), (rules, &[114, 113, 116, 46][..]));
    assert_eq!(record.to_json(), fixture("split-sevens"));
}

#[test]
fn only_rules_that_release_1_would_misread_take_format_2() {
    for (keys, format) in
        [("cards = [1, 2, 3, 20]\nsame = 'discard'", 1), ("cards = [1, 2, 3, 21]", 2), ("same = 'split'", 2)]
    {
        let players = vec![dss::Player::new("A", dss::Seat::Human).unwrap(); 2];
        let json = json!(Record::new(dss::Rules::from_toml(keys).unwrap(), players).unwrap());
        assert_eq!(json["format"], format);
        assert_eq!(json["rules"].get("same").is_some(), keys.contains("split"));
    }
    assert!(changed(|json| json["rules"]["same"] = json!("split")).unwrap_err().contains("need format 2"));
    // It is one letter from `same`, but format 1 has no such key to miss.
    assert!(changed(|json| json["rules"]["name"] = json!("mine")).is_ok());
    let unknown = changed(|json| (json["format"], json["rules"]["note"]) = (json!(2), json!(1)));
    assert!(unknown.unwrap_err().contains("unknown key \"note\""));
}

#[test]
fn a_record_reads_however_it_was_saved_or_annotated() {
    let clean = Record::from_json(fixture("standard")).unwrap();
    let notepad = format!("\u{feff}{:#}", json!(clean)).replace('\n', "\r\n");
    assert_eq!(Record::from_json(&notepad).as_ref(), Ok(&clean));
    assert_eq!(
        Record::from_json(Vec::from_iter(notepad.encode_utf16().flat_map(u16::to_le_bytes))).as_ref(),
        Ok(&clean)
    );
    let annotated = changed(|json| {
        (json["scores"], json["winners"], json["note"]) = (json!([99, 0]), json!("me"), json!(1));
        (json["rules"]["note"], json["players"][0]["seat"]) = (json!(1), json!("GREEDY"));
        json["rounds"][0][0].as_array_mut().unwrap().reverse();
    });
    assert_eq!(annotated, Ok(clean));
}

#[test]
fn a_refusal_names_the_cause() {
    for (pointer, value, cause) in [
        ("/format", json!(3), "format 3"),
        ("/rules/cards/0", json!(21), "need format 2"),
        ("/format", json!("1"), "\"format\""),
        ("/rules", json!(null), "\"rules\""),
        ("/rules/target", json!(0), "1 to 1000"),
        ("/players/1", json!("B"), "\"players\""),
        ("/players/1/seat", json!("wizard"), "not a seat"),
        ("/players/1/name", json!("x".repeat(25)), "24 characters"),
        ("/rounds/1/0", json!([7, 9]), "round 2, seat 1: the card 7 has been played"),
        ("/rounds/2/1", json!([3, 3]), "round 3, seat 2: the card 3 is repeated"),
        ("/rounds/0/1", json!([2, 11]), "round 1, seat 2: there is no card 11"),
        ("/rounds/0/1", json!([2, 300]), "round 1, seat 2: [2,300] is not a pair"),
        ("/rounds/0/1", json!([2, 3, 4]), "round 1, seat 2: [2,3,4] is not a pair"),
        ("/rounds/3", json!([]), "round 4 has 0 pairs"),
    ] {
        let error = changed(|json| *json.pointer_mut(pointer).unwrap() = value).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    let error =
        changed(|json| json["rounds"].as_array_mut().unwrap().push(json!([[2, 3], [2, 3]]))).unwrap_err();
    assert!(error.contains("round 5 comes after the end"), "{error}");
    assert!(Record::from_json("[".repeat(100_000)).unwrap_err().to_string().contains("not a record"));
}

#[test]
fn a_misspelt_rule_is_refused_only_where_the_rule_itself_is_absent() {
    for (key, typed) in [("forfeit", "forfiet"), ("protect_partner", "protectPartner"), ("target", "Target")]
    {
        let beside = |json: &mut Value| json["rules"][typed] = json!(true);
        assert!(changed(beside).is_ok());
        let instead = changed(|json| {
            beside(json);
            json["rules"].as_object_mut().unwrap().remove(key);
        });
        assert!(instead.unwrap_err().contains(&format!("\"{typed}\" but no \"{key}\"")));
    }
    assert!(changed(|json| json["rules"] = json!({ "tiebreak": 1, "target_note": "" })).is_ok());
}

#[test]
fn a_name_that_can_no_longer_be_chosen_still_loads() {
    let record = changed(|json| json["players"][0]["name"] = json!("\u{200b}")).unwrap();
    assert_eq!(record.players()[0].name(), "\u{200b}");
}

#[test]
fn the_size_limit_holds_from_both_sides() {
    let padded = |size: usize| fixture("standard") + &" ".repeat(size - fixture("standard").len());
    assert!(Record::from_json(padded(4 << 20)).is_ok());
    assert!(Record::from_json(padded((4 << 20) + 1)).unwrap_err().to_string().contains("4 MiB"));
}
