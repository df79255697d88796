use serde_json::json;

use crate::support::*;

#[test]
fn the_table_is_ranked_and_says_how_it_was_counted() {
    insta::assert_snapshot!(
        text("sweep --top 4") + &text("sweep --top 2 --players 6 --samples 1e5 --seed 1 --lang zh")
    );
}

#[test]
fn json_and_csv_have_the_fixed_fields() {
    let sweep = json("sweep --top 1");
    assert_eq!((&sweep["players"], &sweep["method"]), (&json!(2), &json!("exact")));
    let row = json!({
        "plan": [[2, 9], [3, 8], [4, 5], [6, 7]],
        "games": 2520,
        "wins": 1207,
        "ties": 691,
        "losses": 622,
        "share": 1552.5 / 2520.0,
        "margin": 0.0
    });
    assert_eq!(sweep["rows"], json!([row]));
    let csv = text("sweep --plan 67/45/38/29 --format csv");
    assert_eq!(
        csv,
        "plan,games,wins,ties,losses,share,margin\n67 45 38 29,2520,1207,691,622,0.6160714285714286,0\n"
    );
}

#[test]
fn a_drawn_seed_is_shown_and_repeats_the_run() {
    let first = json("sweep --players 5 --samples 1,000");
    assert_eq!(
        first,
        json(&format!("sweep --players 5 --samples 1000 --threads 3 --seed {}", first["seed"]))
    );
    dss("sweep --samples 10 --format csv --seed 77").assert().stderr("Seed 77.\n");
}

fn legacy_output(flags: &str) -> Vec<[u32; 4]> {
    let output = text(&format!("sweep --format legacy {flags}"));
    let lines: Vec<_> = output.lines().collect();
    let entry = |lines: &[&str]| {
        assert_eq!((lines[1], lines[5]), ("", ""));
        [lines[0].strip_prefix("Data ").unwrap(), lines[2], lines[3], lines[4]]
            .map(|number| number.parse().unwrap())
    };
    let entries: Vec<_> = lines.chunks(6).map(entry).collect();
    assert!(entries.len() == 40_320 && entries.is_sorted());
    entries
}

#[test]
fn the_posts_output_lists_every_order() {
    assert!(legacy_output("").contains(&[76_548_392, 1207 * 16, 622 * 16, 691 * 16]));
    assert_eq!(legacy_output("--rules legacy")[0], [23_456_789, 926 * 16, 1198 * 16, 396 * 16]);
    let sampled = legacy_output("--samples 1000 --seed 1");
    assert!(sampled.iter().all(|entry| entry[1..].iter().sum::<u32>() == 1000));
    assert_ne!(sampled[0][1..], sampled[1][1..], "two orders of one plan get games of their own");
}

#[test]
fn under_a_tie_break_the_posts_output_tells_the_orders_apart() {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("latest.toml");
    std::fs::write(&rules, "tie_break = 'latest'").unwrap();
    let output = stdout(dss("sweep --format legacy --rules").arg(rules));
    assert!(output.contains(&format!("Data 86579324\n\n{}\n{}\n{}\n", 702 * 16, 1815 * 16, 3 * 16)));
}

#[test]
fn a_sweep_of_plus_says_how_its_rows_are_played() {
    insta::assert_snapshot!(
        text("sweep --rules plus --top 2") + &text("sweep --rules plus --all-orders --top 2")
    );
    assert_refused(&mut dss("sweep --rules plus --plan 2+3+4+5+6+7+8+9+10"), "spare");
}

#[test]
fn a_sweep_against_a_plan_or_a_bot_agrees_with_the_arena() {
    let share = |row: &serde_json::Value| row["share"].as_f64().unwrap();
    let counter = json("sweep --against 29384567 --all-orders");
    assert_eq!([&counter["against"], &counter["method"]], ["29 38 45 67", "exact"]);
    assert_eq!((counter["rows"].as_array().unwrap().len(), share(&counter["rows"][0])), (2520, 1.0));
    let against_itself = |flags: &str| json(&format!("sweep --against 29384567 --plan 29384567 {flags}"));
    assert_eq!(against_itself("--rules race")["rows"][0]["ties"], 1);
    assert_eq!(json("sweep --against 29384567")["rows"][0]["games"], 24);

    for bot in ["greedy", "expert"] {
        let exact = json(&format!("sweep --against {bot} --plan 26394857"));
        let played = &json(&format!("arena 26394857 {bot} --games 4000 --seed 1"))["seats"][0];
        assert!(exact["method"] == "exact" && (share(&exact["rows"][0]) - share(played)).abs() < 0.02);
    }
    // A pairing in random order is a random player's choice, so together they earn what that player does.
    let pairings = json("sweep --against expert");
    let mean = pairings["rows"].as_array().unwrap().iter().map(share).sum::<f64>() / 105.0;
    assert!((mean - 0.362).abs() < 0.001 && share(&pairings["rows"][0]) <= 0.5);
    assert_eq!(json("sweep")["against"], "random");
}

#[test]
fn a_sampled_sweep_against_bots_follows_its_seed_and_refuses_what_makes_no_sense() {
    let on = |threads: u8| {
        text(&format!("sweep --against expert --players 3 --samples 6 --seed 2 --threads {threads}"))
    };
    assert_eq!(on(1), on(3));
    assert!(on(1).contains("with expert in every other seat"));
    for (flags, cause) in [
        ("--against 29384567 --players 3", "its copies would cancel"),
        ("--against human", "dss play"),
        ("--against exprt", "is not a seat"),
        ("--against expert --players 3 --exact", "can only be sampled"),
        ("--against expert --format legacy", "leave out --against"),
        ("--against expert --rules original --players 6 --all-orders", "Name plans with --plan"),
    ] {
        assert_refused(&mut dss(&format!("sweep {flags}")), cause);
    }
}
