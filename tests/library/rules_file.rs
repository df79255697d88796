use dss::{Lang, Rules};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn a_file_reads_however_it_was_saved() {
    let text = "# 冲线\r\ntarget = 100\r\ndivision = \"Smallest\"\r\n";
    let marked = format!("\u{feff}{text}");
    let files: [Vec<u8>; 8] = [
        "target = 100\ncards = [2、3、4、5、6、7、8、9]\ndivision = ‘smallest’".into(),
        text.replace("\r\n", "\r").into(),
        "target\u{a0}＝ １００\ndivision = “smallest”".into(),
        text.into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        b"# \xb3\xe5\xcf\xdf\ntarget = 100".into(),
    ];
    for file in files {
        assert_eq!(Rules::from_toml(file), Ok(preset("race")));
    }
}

/// Users have files like these. Never regenerate them.
#[test]
fn released_files_open_whole() {
    assert_eq!(Rules::from_toml(include_str!("../fixtures/rules/standard.toml")), Ok(preset("standard")));
    assert_eq!(
        serde_json::json!(Rules::from_toml(include_str!("../fixtures/rules/variant.toml")).unwrap()),
        serde_json::json!({
            "cards": [1, 2, 3, 4, 6, 8, 9, 12, 18, 20],
            "division": "coprime",
            "protect_partner": false,
            "forfeit": true,
            "target": 150,
        })
    );
}

#[test]
fn a_file_has_no_key_that_release_1_would_refuse_unless_it_needs_it() {
    let sets_same = |name| preset(name).to_toml(Lang::En).contains("\nsame = ");
    assert!(sets_same("split") && !sets_same("standard"));
}

#[test]
fn a_refusal_names_the_cause() {
    for (file, cause) in [
        ("forfit = true", "the nearest is \"forfeit\""),
        ("Target = 9", "the nearest is \"target\""),
        ("protect-partner = true", "the nearest is \"protect_partner\""),
        ("protect = true", "the nearest is \"protect_partner\""),
        ("jokers = 1", "unknown key \"jokers\". The keys are"),
        ("deck = [2, 3, 4, 5]", "the nearest is \"cards\""),
        ("cards = [2, 3, 4, 5\nforfeit = true", "missing comma"),
        ("target = null", "target must be a whole number from 1 to 1000, or left out"),
        ("forfeit = True", "true or false, in lower case"),
        ("target = 5\ntarget = 6", "duplicate key"),
        ("legacy = true", "unknown key \"legacy\""),
        ("cards = [2, 3, 4]", "4 to 12 cards, not 3"),
        ("cards = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]", "4 to 12 cards, not 13"),
        ("tie_break = 'first'", "\"none\" or \"latest\""),
        ("tiebreak = 'latest'", "tie_break"),
        ("cards = [2, 3]", "4 to 12 cards, not 2"),
        ("cards = [1,2,3,4,5,6,7,8,9,10,11,12,13,14]", "4 to 12 cards, not 14"),
        ("cards = [2, 3, 4, 4]", "4 is repeated"),
        ("cards = [2, 3, 4, 100]", "100 is not a card"),
        ("same = 'share'", "\"discard\" or \"split\""),
        ("cards = [0, 3, 4, 5]", "0 is not a card"),
        ("cards = [2, 3, 4, 258]", "258 is not a card"),
        ("cards = 'many'", "a list"),
        ("target = 0", "1 to 1000"),
        ("target = 1001", "1 to 1000"),
        ("target = 10²", "1 to 1000"),
        ("target = nan", "1 to 1000"),
        ("forfeit = 'yes'", "true or false"),
        ("division = 'biggest'", "\"coprime\""),
        ("\n\ndivision = coprime", "line 3"),
    ] {
        let error = Rules::from_toml(file).expect_err(file).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_size_limit_holds_from_both_sides() {
    assert!(Rules::from_toml("#".repeat(64 * 1024)).is_ok());
    assert!(Rules::from_toml("#".repeat(64 * 1024 + 1)).unwrap_err().to_string().contains("64 KiB"));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn written_rules_read_back(rules in any_game_rules(2..=6)) {
        prop_assert_eq!(Rules::from_toml(rules.to_toml(Lang::Zh)), Ok(rules));
        prop_assert_eq!(serde_json::from_value::<Rules>(serde_json::json!(rules)).unwrap(), rules);
    }
}
