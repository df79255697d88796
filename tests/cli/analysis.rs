use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::*;

fn keys(object: &Value) -> String {
    object.as_object().unwrap().keys().join(" ")
}

#[test]
fn solve_explains_its_figures() {
    insta::assert_snapshot!(
        text("solve 2379 2479 --scores 15,14")
            + &text("solve 2379 2479 4568 --scores 15，14，9 --seed 1 --lang zh")
    );
}

#[test]
fn solve_and_arena_have_the_fixed_fields() {
    let exact = json("solve");
    assert_eq!(keys(&exact), "rules hands scores assumes against method value exploitability moves");
    assert_eq!(keys(&exact["moves"][0]), "cards probability share loss guarantee");
    let searched = json("solve 23 45 67 --against RANDOM --seed 4");
    assert_eq!(
        (&searched["method"], &searched["seed"], &searched["value"]),
        (&json!("search"), &json!(4), &json!(0.0))
    );
    let arena = json("arena Expert 29384567 --games 10");
    assert_eq!(keys(&arena), "rules seed games seats");
    assert_eq!(keys(&arena["seats"][1]), "player games wins ties losses share margin mean_score");
    assert_eq!(arena["seats"][1]["player"], "29 38 45 67");
    assert_eq!(text("arena random random --format csv").lines().count(), 3);
}

#[test]
fn an_estimate_faults_a_blunder_against_an_opponent_who_had_lost() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "cards = [2, 3, 4, 5, 6, 8, 10, 12, 15]\nsame = 'split'\ntarget = 40\ntie_break = 'latest'";
    std::fs::write(folder.path().join("dash.toml"), rules).unwrap();
    let mut solve = dss_in(&folder, "solve --rules dash.toml --format json");
    solve.args(["--after", "2+12 4+6", "--after", "10+15 12+15"]);
    let solution: Value = serde_json::from_str(&stdout(&mut solve)).unwrap();
    let sound = solution["moves"].as_array().unwrap().iter().filter(|rated| rated["loss"] == 0.0);
    assert_eq!(Vec::from_iter(sound.map(|rated| &rated["cards"])), [&json!([5, 8])]);
    assert_eq!(solution["method"], "search");
}

#[test]
fn solve_takes_the_rounds_played_and_states_what_hands_leave_open() {
    let solve = |rounds: &[&str], flags: &str| {
        let mut command = dss(&format!("solve {flags}"));
        command.args(rounds.iter().flat_map(|round| ["--after", round]));
        command
    };
    let after: Value =
        serde_json::from_str(&stdout(&mut solve(&["28 46", "３９　５７"], "--format json"))).unwrap();
    assert_eq!(after, json("solve 4567 2389 --scores 21,17"));
    assert!(stdout(&mut solve(&["28 46 57", "39 57 23", "45 23 46"], "")).contains("You hold 67"));
    assert!(text("solve 23 23 --rules race --scores 50,49").contains("takes it that someone has scored"));
    assert_eq!(json("solve 23 23 --rules race --scores 50,49")["assumes"], json!(["scored_in_deal"]));

    assert_refused(&mut solve(&["28 46"], "2345 2345"), "--after");
    assert_refused(&mut solve(&["28"], ""), "one set of quotes");
    assert_refused(&mut solve(&["28 46", "29 57"], ""), "round 2");
    assert_refused(&mut solve(&["28 46", "39 57 23"], ""), "round 2");
    assert_refused(&mut solve(&["23 23", "45 45", "67 67", "89 89"], "--rules race"), "ends with round 4");
}

#[test]
fn solve_asks_for_the_totals_of_a_game_under_way() {
    let note = |line| String::from_utf8(dss(line).assert().success().get_output().stderr.clone()).unwrap();
    assert!(note("solve 2379 2479").contains("--scores"));
    assert_eq!([note("solve 2379 2479 --scores 0,0"), note("solve")], ["", ""]);
}
