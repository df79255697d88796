use serde_json::json;

use crate::support::*;

#[test]
fn rounds_are_explained_in_both_languages() {
    let tables = [
        "28 46",
        "28 57",
        "29 29",
        "27 46 28",
        "28 46 --rules forfeit",
        "47 69 --rules ORIGINAL",
        "29 39 --rules legacy",
    ];
    for lang in ["en", "zh"] {
        let all = tables
            .map(|table| format!("$ dss round {table}\n{}", text(&format!("round {table} --lang {lang}"))));
        insta::assert_snapshot!(format!("round_{lang}"), all.join("\n"));
    }
}

#[test]
fn json_and_csv_give_the_points() {
    let round = json("round 82 4,6");
    assert_eq!((&round["points"], &round["table"]), (&json!([9, 5]), &json!([[2, 8], [4, 6]])));
    assert_eq!(round["steps"][1], json!({"step": "protected", "seat": 0, "card": 8, "by": 2}));
    assert_eq!(round["rules"]["target"], json!(null));
    assert_eq!(text("round 28 46 --format CSV"), "seat,cards,points\n1,28,9\n2,46,5\n");
}

#[test]
fn the_rules_file_that_is_printed_can_be_played() {
    let folder = tempfile::tempdir().unwrap();
    dss_in(&folder, "rules original --format toml --lang zh -o mine.toml").assert().success().stdout("");
    assert_eq!(stdout(&mut dss_in(&folder, "rules mine.toml")), text("rules original"));
    assert!(text("rules original").contains("reaches 100"));
}

#[test]

fn the_locale_picks_the_language_unless_a_flag_does() {
    assert!(stdout(dss("rules").env("LC_ALL", "zh_CN.UTF-8")).contains("相同牌"));
    assert!(stdout(dss("--help").env("LC_ALL", "zh_CN.UTF-8")).contains("纸牌游戏"));
    assert!(stdout(dss("rules --lang=EN").env("LC_ALL", "zh_CN.UTF-8")).contains("The Same"));
    assert_refused(&mut dss("round 22 34 --lang zh"), "2 重复了");
}

#[test]
#[cfg(target_os = "linux")]
fn the_first_system_language_that_is_spoken_is_taken() {
    assert!(stdout(dss("rules").env_remove("LC_ALL").env("LANGUAGE", "fr:zh")).contains("相同牌"));
}
