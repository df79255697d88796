use std::fs;

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn a_piped_game_explains_itself_and_asks_again() {
    let input = "\u{feff}29\r\n22\n23\nhint\n\n３８\n45\n67";
    insta::assert_snapshot!(stdout(dss("play human 46572839 --name Mei").write_stdin(input)));
}

#[test]
fn without_a_person_the_game_is_printed_and_json_is_only_the_record() {
    assert!(text("play 29384567 46572839").ends_with("Plan 1 wins with 37 points!\n"));
    let record: Value =
        serde_json::from_str(&stdout(dss("play human human --format json").write_stdin("28\n46\n"))).unwrap();
    assert_eq!((&record["rounds"], &record["winners"]), (&json!([[[2, 8], [4, 6]]]), &json!([])));
    assert_eq!(record["players"][1], json!({"name": "Player 2", "seat": "human"}));
}

#[test]
fn a_game_under_custom_rules_resumes_anywhere_as_if_never_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("mine.toml"), "cards = [2, 3, 4, 6, 8, 12]").unwrap();
    for (name, input) in [("whole", "2 12\n34\n68\n"), ("part", "2 12\nquit\n34\n")] {
        dss_in(&folder, &format!("play --rules mine.toml --seed 5 --save {name}"))
            .write_stdin(input)
            .assert()
            .success();
    }
    fs::remove_file(folder.path().join("mine.toml")).unwrap();
    assert!(stdout(&mut dss_in(&folder, "review part")).contains("not finished"));
    dss_in(&folder, "play --resume part --seed 5").write_stdin("34\n68\n").assert().success();
    assert_eq!(file("part"), file("whole"));

    let replacing = dss_in(&folder, "play --save whole").write_stdin("").assert().success();
    assert!(
        String::from_utf8_lossy(&replacing.get_output().stderr).contains("will replace what is in whole")
    );
    assert_eq!(file("part"), file("whole"), "a game with no round replaces no other");
}

#[test]
fn a_review_rates_each_move_and_keeps_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let mut record = json("play 24385967 29384567");
    (record["players"][0]["name"], record["players"][1]["name"]) = (json!("=1+1"), json!("\u{1b}[2J{name}"));
    fs::write(folder.path().join("game.json"), record.to_string()).unwrap();
    insta::assert_snapshot!(stdout(&mut dss_in(&folder, "review game.json")));
    assert!(stdout(&mut dss_in(&folder, "review game.json --format csv")).contains("\n1,1,'=1+1,24,4,0.5,"));
    let review: Value =
        serde_json::from_str(&stdout(&mut dss_in(&folder, "review game.json --format json"))).unwrap();
    assert_eq!((&review["scores"], &review["winners"]), (&record["scores"], &record["winners"]));
    assert_eq!(review["rounds"][0]["seats"][1]["cards"], json!([2, 9]));
}

#[test]
fn one_record_gets_one_review() {
    let review = || text("review tests/fixtures/records/forfeit.json --format json");
    assert_eq!(review(), review());
}

#[test]
fn a_game_of_plus_shows_who_holds_the_tie_break_why_it_won_and_the_spare_cards() {
    let mut command = dss("play human --rules plus --name Mei");
    let game = stdout(command.arg("5+7 6+8 3+4 9+10").write_stdin("6+8\n5+7\n3+4\n9+10\n"));
    assert!(game.contains("Level at 26: Plan holds the tie-break."), "{game}");
    let words = game.split_whitespace().collect::<Vec<_>>().join(" ");
    let why = "Both have 38. Counting back from the last round, Plan came out ahead in round 2.";
    assert!(words.ends_with(&format!("{why} Spare cards: Mei kept the 2 and Plan kept the 2.")), "{game}");
}
