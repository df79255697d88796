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
        "This race does not come solved",
        "that this deck lacks",
        "2 and 3 are the attacking",
        "Variants side by side",
        "&amp;.toml",
        "✕ worse",
        "Which is the better game?",
        "With 2 players it hurts, in that the ",
        "differs from the standard rules: the cards are 1, 5, 7 and 11; nothing is divided.",
    ] {
        assert!(english.contains(expected), "{expected}");
    }
    assert!(!english.contains(name) && !english.contains("NaN") && !english.contains("29 and 38"));
    assert!(page("--lang zh").contains("玩法对比"));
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

#[test]
fn the_report_says_why_and_shows_its_working() {
    let text = text("report --players 2 --seed 1 --format markdown");
    for expected in [
        "Over the 28 replies, 29 and 38 lead by 35 + 11 = 46 in all.",
        "The same cards as 28 and 39 lead by −12 + 38 = 26.",
        "Mean points mislead here",
        "So the better choice for two is the worse one for three.",
        "8! ÷ 16 = 2,520",
        "1,207 + 691 ÷ 2) ÷ 2,520 = 61.6%",
        "1 − (6/8) = 25.0%",
        "35 ÷ 28 = +1.25",
        "of games tie, against 29.6% at random",
        "![Figure 2. Each pair's mean lead and its sources, with 2 players](data:image/svg+xml,",
    ] {
        assert!(text.contains(expected), "{expected}");
    }
    let experts_ties = text.split("When 2 experts play, ").nth(1).unwrap()[..4].parse::<f64>().unwrap();
    assert!((49.0..53.0).contains(&experts_ties), "{experts_ties}");
}

#[test]
fn a_solved_race_has_its_chances_and_openings() {
    let report = json("report --rules race --players 2 --seed 1");
    let race = &report["variants"][0]["race"];
    let solved = json("solve --rules race --scores 35,30");
    assert_eq!(race["chances"][1]["trailing"], 30);
    assert!(
        (race["chances"][1]["shares"][5].as_f64().unwrap() - solved["value"].as_f64().unwrap()).abs() < 1e-6
    );
    let quick = json("balance --rules race --players 2 --seed 2");
    let [ties, quick_ties] = [&report, &quick].map(|result| {
        let figure = &result["variants"][0]["tables"][0]["balance"]["ties"];
        figure["value"].as_f64().unwrap()
    });
    assert!((ties - quick_ties).abs() < 0.005, "{ties} {quick_ties}");
    let values = [0, 1, 2].map(|place| race["openings"][place]["value"].as_f64().unwrap());
    assert!(values[0] < 0.2 && (values[1] - 0.5).abs() < 1e-6 && (values[0] + values[2] - 1.0).abs() < 1e-6);
}

#[test]
fn markdown_has_its_charts_beside_it_and_keeps_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("[a]_b$.toml"), "cards = [2, 3, 4, 6]").unwrap();
    stdout(&mut dss_in(&folder, "report --rules [a]_b$.toml --players 2,3 -o 报告(1).md"));
    let text = std::fs::read_to_string(folder.path().join("报告(1).md")).unwrap();
    assert!(text.starts_with("# DSS analysed: \\[a\\]\\_b\\$\n"), "{text}");
    let charts = text.lines().filter(|line| line.starts_with("![")).collect::<Vec<_>>();
    assert_eq!(charts.len(), 8);
    for (chart, number) in charts.into_iter().zip(1..) {
        assert!(chart.starts_with(&format!("![Figure {number}. ")));
        assert!(chart.ends_with(&format!("(%E6%8A%A5%E5%91%8A%281%29-charts/figure-{number}.svg)")));
        let file = folder.path().join(format!("报告(1)-charts/figure-{number}.svg"));
        assert!(std::fs::read_to_string(file).unwrap().starts_with("<svg"));
    }

    std::fs::write(folder.path().join("taken-charts"), "").unwrap();
    assert_refused(&mut dss_in(&folder, "report -o taken.md"), "taken-charts");
}

#[test]
fn verdicts_say_what_was_not_tested() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("plain.toml"), "cards = [2, 3, 8, 9]\ndivision = 'none'").unwrap();
    let page = stdout(&mut dss_in(&folder, "report --rules plain.toml --players 3 --seed 1"));
    assert!(page.contains("No card is ever divided") && page.contains("leaves out other table sizes"));
    assert!(!page.contains("to protect them"));
}

#[test]
fn a_report_that_is_stopped_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    dss_in(&folder, "report -o x.md").timeout(std::time::Duration::from_millis(300)).assert().failure();
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_comparison_knows_the_same_game_and_asks_the_experts() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("plain.toml"), "cards = [2, 3, 4, 6]").unwrap();
    std::fs::write(folder.path().join("halves.toml"), "cards = [2, 3, 4, 6]\nsame = 'split'").unwrap();
    let line = "report --rules plain.toml --rules halves.toml --players 2,4 --seed 1 --format md";
    let page = stdout(&mut dss_in(&folder, line));
    let for_two = page.split(": Table ").nth(1).unwrap();
    assert!(for_two.contains("| 50.0% | 0.0% |") && !for_two.contains(['✓', '✕']), "{for_two}");
    let verdicts = page.lines().find(|line| line.contains("are the same game: ")).unwrap();
    assert!(verdicts.starts_with("With 2 players") && verdicts.contains("With 4 players"), "{verdicts}");
    assert!(!verdicts.contains("rests on games with random players alone"), "experts play at four too");
}

#[test]
fn a_tie_break_and_a_spare_card_change_the_reports_reasoning() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("five.toml"), "cards = [2, 3, 4, 6, 8]\ntie_break = 'latest'").unwrap();
    let page = stdout(&mut dss_in(&folder, "report --rules five.toml --players 2,4 --seed 1 --format md"));
    for expected in [
        "Each of the 15 pairings",
        "in a fresh random order",
        "Each pairing leaves out a spare card",
        "each of a pairing's 2 orders meets every way in which the opponents can play: 60 games",
        "5! ÷ 4 = 30",
        "too many endings to try",
    ] {
        assert!(page.contains(expected), "{expected}");
    }
    assert!(!page.contains("Every pairing lays the same cards") && !page.contains("A race has no fixed"));
}
