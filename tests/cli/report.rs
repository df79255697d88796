use serde_json::{Value, json};

use crate::support::*;

fn assert_exactly(figure: &Value, value: f64) {
    assert!(
        (figure["value"].as_f64().unwrap() - value).abs() < 1e-9 && figure["margin"] == 0.0,
        "{figure} is not {value}"
    );
}

#[test]
fn the_standard_game_has_its_known_figures() {
    let report = json("report --players 3 --players 2 --seed 1");
    let study = &report["variants"][0];
    let [two, three] = [0, 1].map(|size| &study["tables"][size]["balance"]);
    assert_eq!(format!("{:.3}", two["ties"]["value"].as_f64().unwrap()), "0.296");
    assert!(two.as_object().unwrap().values().all(|figure| figure["margin"] == 0.0));
    assert_exactly(&two["blank_rounds"], 1.0 / 28.0);
    assert_exactly(&three["cancelled"], 1.0 - 0.75 * 0.75);
    assert!(three["comebacks"]["margin"].as_f64().unwrap() > 0.0);
    assert_exactly(&study["perfect_play"]["against_random"], 3743.0 / 5040.0);
    assert_exactly(&study["perfect_play"]["plan_share"], 0.0);
    // 28 against 46 scores 9 to 5.
    assert_eq!(study["leads"][5][14], 4);
    let fourth: Value = study["claims"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|test| test["claim"] == 4)
        .map(|test| test["holds"].clone())
        .collect();
    assert_eq!(fourth, json!([true, false]));
}

#[test]
fn a_part_that_cannot_be_computed_says_why_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let name = if cfg!(unix) { "<b>&.toml" } else { "&.toml" };
    std::fs::write(folder.path().join(name), "cards = [2, 3, 4, 6]\ntarget = 12").unwrap();
    std::fs::write(folder.path().join("plain.toml"), "cards = [1, 5, 7, 11]\ndivision = 'none'").unwrap();
    let page = |flags| {
        stdout(&mut dss_in(
            &folder,
            &format!("report --rules {name} --rules plain.toml --players 2 --seed 1 {flags}"),
        ))
    };
    let english = page("--threads 1");
    assert_eq!(english, page("--threads 3"));
    for expected in [
        "A race is not solved exactly",
        "lacks are left out",
        "2 and 3 are the attacking",
        "Variants side by side",
        "&amp;.toml",
        "✕ worse",
        "With 2 players, better in: ",
    ] {
        assert!(english.contains(expected), "{expected}");
    }
    assert!(!english.contains(name) && !english.contains("NaN") && !english.contains("29 and 38"));
    assert!(page("--lang zh").contains("变体对比"));
}

#[test]
fn variants_are_named_by_their_files_and_early_results_compare_only_like_decks() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("decks")).unwrap();
    std::fs::write(folder.path().join("decks/six.toml"), "cards = [2, 3, 4, 5, 6, 8]").unwrap();
    std::fs::write(folder.path().join("four.toml"), "cards = [2, 3, 4, 6]").unwrap();
    let page =
        stdout(&mut dss_in(&folder, "report --rules decks/six.toml --rules four.toml --players 2 --seed 1"));
    assert!(page.contains("six.toml") && !page.contains("decks/"));
    let mut rows =
        page.split("<tr>").filter(|row| row.contains("ettled")).map(|row| row.split("</tr>").next().unwrap());
    assert!(rows.clone().any(|row| row.contains('%')) && !rows.any(|row| row.contains(['✓', '✕'])));
}

#[test]
fn a_spreadsheet_gets_every_figure_and_can_read_the_names() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("=四张.toml"), "cards = [2, 3, 4, 6]").unwrap();
    stdout(&mut dss_in(&folder, "report --rules =四张.toml --players 2,3 -o figures.CSV"));
    let sheet = std::fs::read_to_string(folder.path().join("figures.CSV")).unwrap();
    assert!(sheet.starts_with("\u{feff}variant,players,subject,item,figure,value,margin\n"), "{sheet}");
    for row in
        ["2,balance,,cancelled,0.5,0", "3,card,6,cancelled,0.75,0", "3,pair,23,share,", "2,plan,23 46,share,"]
    {
        assert!(sheet.contains(&format!("\n'=四张.toml,{row}")), "{row}");
    }
}

#[test]
fn no_interval_passes_certainty_and_equal_pairs_are_not_ranked() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("four.toml"), "cards = [1, 2, 3, 4]").unwrap();
    let page = stdout(&mut dss_in(&folder, "report --rules four.toml --players 2 --seed 1"));
    assert!(page.contains("no pair can be told from the others"));
    assert!(!page.contains("100.0% ±") && !page.contains(">0.0% ±"));
    assert!(text("arena 29384567 46572839 --games 40").contains("100.00% (93.85–100.00)"));
}
