use crate::support::*;

#[test]
fn bad_input_gets_status_2_and_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("odd.toml"), "cards = [2, 3, 4]").unwrap();
    std::fs::write(folder.path().join("huge.toml"), "#".repeat(70_000)).unwrap();
    for (line, cause) in [
        ("round 22 34", "2 is repeated"),
        ("round 21 34", "no card 1"),
        ("round 23", "2 to 6 players, not 1"),
        ("round 23 23 23 23 23 23 23", "2 to 6 players, not 7"),
        ("round 23 45 67 --rules legacy", "for 2 players"),
        ("rules legacy", "only for `dss round` and `dss sweep`"),
        ("rules odd.toml", "odd.toml: a deck has 4 to 12 cards, not 3"),
        ("rules huge.toml", "64 KiB"),
        ("rules standrd", "neither a preset nor a file"),
        ("rules odd", "write odd.toml"),
        ("rules .", "cannot read ."),
        ("rules --lang fr", "en and zh"),
        ("solve 2345 23", "different sizes, 4 and 2"),
        ("solve 2345", "1 hand was given for 2 players"),
        ("solve 234 234", "even number"),
        ("solve 12 23", "no card 1"),
        ("solve 23 23 --scores 1,2,3", "3 scores were given for 2 players"),
        ("solve 23 23 --scores -1,2", "from 0 to 10000"),
        ("solve 23 23 --scores 10001,2", "from 0 to 10000"),
        ("solve 23 23 --scores 15 14", "like 15,14"),
        ("solve 23 23 --players 3", "2 hands were given for 3 players"),
        ("solve --rules race --scores 100,3", "the game is over"),
        ("solve --rules legacy", "only for `dss round`"),
        ("arena expert", "not 1"),
        ("arena expert human", "dss play"),
        ("arena expert exprt", "is not a seat"),
        ("arena random random --games 0", "1 to 1,000,000,000,000"),
        ("arena random random --rules legacy", "only for `dss round`"),
        ("play --rules legacy", "only for `dss round`"),
        ("play --name abcdefghijklmnopqrstuvwxy", "24 characters"),
        ("play --name \u{3164}", "one that can be seen"),
        ("arena 29 38 45 67", "one set of quotes"),
        ("play --name A --name B", "1 seat is human"),
        ("play --save missing/game.json", "cannot write"),
        ("play --resume odd.toml", "not a record"),
        ("review nothing.json", "cannot read nothing.json"),
        ("report --players 7", "not 7"),
        ("report --rules standard --rules legacy", "only for `dss round`"),
        ("serve --public-url example.org", "whole address"),
        ("serve --port 0 --db missing/dss.sqlite", "cannot use the database"),
        ("sweep --players 7", "not 7"),
        ("sweep --players 6 --exact", "limit is 120,000,000,000; use --samples"),
        ("sweep --rules race --exact", "use --samples"),
        ("sweep --samples 0", "1 to 1,000,000,000,000"),
        ("sweep --samples 1000000000001", "10^12"),
        ("sweep --samples 99999999999999999999999", "10^12"),
        ("sweep --samples 5 --exact", "--exact"),
        ("sweep --plan 293845", "all 8 cards, not 6"),
        ("sweep --top 0", "--top"),
        ("", "name a command"),
        ("swep", "Did you mean sweep?"),
        ("sweep --player 3", "Did you mean --players?"),
        ("sweep --plan 29 38 45 67", "needs quotes"),
        ("sweep --players", "needs a value"),
        ("sweep --players 2 --players 3", "only once"),
        ("sweep --samples 2,3", "write a whole number"),
        ("sweep --format xml", "text, json, csv and legacy"),
        ("sweep --players three --lang zh", "不能是“three”：请写一个 2 到 6 之间的整数"),
        ("sweep --\x1b[2J", "\"--\\u{1b}[2J\""),
        ("review --lang zh", "缺少 <FILE>"),
        ("serve --port 65536", "from 0 to 65,535"),
        ("serve --max-rooms 0", "from 1 to 1,000,000"),
        ("sweep --threads 0", "--threads"),
        ("sweep --format legacy --players 3", "two players"),
        (
            "sweep --samples 1e12 -o missing/out.csv",
            "cannot write missing/out.csv: its folder does not exist",
        ),
    ] {
        assert_refused(&mut dss_in(&folder, line), cause);
    }
}

#[test]
fn a_short_plan_in_quotes_is_not_told_to_add_them() {
    let output = dss("sweep").args(["--plan", "29 38"]).assert().code(2).get_output().clone();
    assert!(String::from_utf8(output.stderr).unwrap().ends_with("all 8 cards, not 4\n"));
}
