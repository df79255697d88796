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
