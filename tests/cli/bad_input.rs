use crate::support::*;

#[test]
fn bad_input_gets_status_2_and_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("odd.toml"), "cards = [2, 3, 4, 5, 6]").unwrap();
    std::fs::write(folder.path().join("huge.toml"), "#".repeat(70_000)).unwrap();
    for (line, cause) in [
        ("round 22 34", "2 is repeated"),
        ("round 21 34", "no card 1"),
        ("round 23", "2 to 6 players, not 1"),
        ("round 23 23 23 23 23 23 23", "2 to 6 players, not 7"),
        ("round 23 45 67 --rules legacy", "for 2 players"),
        ("rules legacy", "only for `dss round` and `dss sweep`"),
        ("rules odd.toml", "odd.toml: the deck has 5 cards"),
        ("rules huge.toml", "64 KiB"),
        ("rules standrd", "neither a preset nor a file"),
        ("rules .", "cannot read ."),
        ("rules --lang fr", "en and zh"),
        ("sweep --players 7", "not 7"),
        ("sweep --players 6 --exact", "limit is 120,000,000,000; use --samples"),
        ("sweep --rules race --exact", "use --samples"),
        ("sweep --samples 0", "1 to 1,000,000,000,000"),
        ("sweep --samples 1000000000001", "10^12"),
        ("sweep --samples 99999999999999999999999", "10^12"),
        ("sweep --samples 5 --exact", "--exact"),
        ("sweep --plan 293845", "all 8 cards, not 6"),
        ("sweep --top 0", "--top"),
        ("sweep --threads 0", "--threads"),
        ("sweep --format legacy --players 3", "two players"),
        ("sweep --samples 1e12 -o missing/out.csv", "cannot write missing/out.csv"),
    ] {
        assert_refused(&mut dss_in(&folder, line), cause);
    }
}
