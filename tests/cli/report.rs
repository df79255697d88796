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
        "playing every pairing against an expert would take too long",
        "about cards or rules that this variant lacks",
        "2 and 3 are the attacking",
        "Variants side by side",
        "&amp;",
        "For beginners:",
        "from a bad one. This holds in part.",
        "more rounds with a division (",
        "differs from the rules that they published: the cards are 1, 5, 7 and 11; nothing is divided.",
    ] {
        assert!(english.contains(expected), "{expected}");
    }
    assert!(!english.contains(name) && !english.contains("NaN") && !english.contains("29 and 38"));
    assert!(page("--lang zh").contains("玩法对比"));
}

#[test]
fn variants_are_named_by_their_files() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("decks")).unwrap();
    std::fs::write(folder.path().join("decks/six.toml"), "cards = [2, 3, 4, 5, 6, 8]").unwrap();
    std::fs::write(folder.path().join("four.toml"), "cards = [2, 3, 4, 6]").unwrap();
    let page =
        stdout(&mut dss_in(&folder, "report --rules decks/six.toml --rules four.toml --players 2 --seed 1"));
    assert!(page.contains("&quot;six&quot; or &quot;four&quot;?") && !page.contains("decks/"));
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
    assert!(page.contains("no pairing does measurably better than another"));
    assert!(!page.contains("100.0% ±") && !page.contains(">0.0% ±"));
    assert!(text("arena 29384567 46572839 --games 40").contains("100.00% (93.85–100.00)"));
}

#[test]
fn the_report_is_a_paper_that_shows_its_working() {
    let text = text("report --players 2 --seed 1 --format markdown");
    let headings = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("## ")));
    let parts = ["Summary", "rules", "Questions", "Method", "Answers", "claims", "Conclusion"];
    assert!(headings.len() == parts.len() && headings.iter().zip(parts).all(|(all, end)| all.ends_with(end)));
    let summary = text.split("\n\n").nth(2).unwrap();
    assert_eq!(summary.split(". ").count(), 5, "{summary}");
    for expected in [
        "the best pairings are \"29 38 45 67\" and \"29 38 47 56\", which each earn 61.6%",
        "28 × 15 × 6 × 1 = 2,520",
        "29.6% of random games end in a tie, and 50.9% of games among experts",
        "experts tie more often with 2 players",
        "Against one expert ",
        "Among 2 experts, that takes ties from 50.9% of games down to 16.2%.",
        "![Figure 2. What skill earns, by table size](data:image/svg+xml,",
    ] {
        assert!(text.contains(expected), "{expected}");
    }
    assert!(!text.contains("order of the pairs"));

    // The count by hand, repeated with the command that scores a round.
    let pair = &text.split_once("you open with ").unwrap().1[..2];
    let beaten = text.lines().find_map(|line| line.strip_prefix("| You score more | ")).unwrap();
    for reply in beaten.split(" | ").next().unwrap().split(", ") {
        let points = &json(&format!("round {pair} {reply}"))["points"];
        assert!(points[0].as_u64() > points[1].as_u64(), "{reply}");
    }
}

#[test]
fn a_word_file_has_real_headings_captions_and_charts() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a&b's.toml"), "cards = [2, 3, 4, 6]").unwrap();
    let line = "report --rules a&b's.toml --players 2,3 --lang zh --seed 1";
    stdout(&mut dss_in(&folder, &format!("{line} -o 报告.docx")));
    let bytes = std::fs::read(folder.path().join("报告.docx")).unwrap();
    let piped = dss_in(&folder, &format!("{line} --format docx")).output().unwrap();
    assert!(piped.stdout == bytes);

    let docx = docx_rs::read_docx(&bytes).unwrap().json();
    assert!(["Heading1", "Heading2", "Caption", "摘要", "a&b's"].iter().all(|part| docx.contains(part)));
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let mut part = |name: &str| std::io::read_to_string(archive.by_name(name).unwrap()).unwrap();
    let text = part("word/document.xml");
    assert_eq!([text.matches("<c:chart ").count(), text.matches("SEQ 图").count()], [5, 5]);
    for number in 1..=5 {
        let name = format!("charts/chart{number}.xml");
        assert!(
            part("word/_rels/document.xml.rels").contains(&name)
                && part("[Content_Types].xml").contains(&name)
        );
        assert!(part(&format!("word/{name}")).contains("<c:val><c:numLit>"));
    }
    assert!(!text.contains("各项指标一览"), "the appendix is left out");
}

#[test]
fn a_race_names_no_lucky_winner_and_shows_what_order_is_worth() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("short.toml"), "cards = [2, 3, 4, 6, 8, 9]\ntarget = 10").unwrap();
    let run =
        |line: &str| stdout(&mut dss_in(&folder, &format!("{line} --rules short.toml --players 4 --seed 3")));
    let [report, sweep]: [Value; 2] = ["report", "sweep --samples 1000000"]
        .map(|line| run(&format!("{line} --format json")).parse().unwrap());
    let table = &report["variants"][0]["tables"][0];
    let (named, rows) = (&table["plans"][0], sweep["rows"].as_array().unwrap());
    let share = |row: &Value| row["share"].as_f64().unwrap();
    let truth = share(rows.iter().find(|row| row["plan"] == named["plan"]).unwrap());
    assert!(share(&rows[0]) - truth < 0.003 && (share(named) - truth).abs() < 0.003, "{named}");
    assert_eq!(table["balance"]["best_pairing"]["value"], named["share"]);
    assert!(run("report").contains("Yes, and most with 4 players"));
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
    assert!(text.starts_with("# An analysis of the card game DSS: \\[a\\]\\_b\\$\n"), "{text}");
    let charts = text.lines().filter(|line| line.starts_with("![")).collect::<Vec<_>>();
    assert_eq!(charts.len(), 5);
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
    assert!(page.contains("No card is ever divided") && page.contains("Claims 1, 2, 3, 4 and 6 are about"));
    assert!(!page.contains("protects them"));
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
    let (beginners, practised) = page.split_once("For practised players:").unwrap();
    for verdicts in [beginners, practised] {
        assert!(verdicts.contains("- With 2 players, \"plain\" and \"halves\" are the same game"));
    }
    assert!(beginners.contains("fewer rounds without points (") && practised.contains("- With 4 players"));
}

#[test]
fn a_tie_break_and_a_spare_card_change_the_reports_reasoning() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("five.toml"), "cards = [2, 3, 4, 6, 8]\ntie_break = 'latest'").unwrap();
    let page = stdout(&mut dss_in(&folder, "report --rules five.toml --players 2,4 --seed 1 --format md"));
    for expected in [
        "The best of the 15 pairings",
        "in a fresh random order",
        "Each pairing leaves one card unplayed",
        "10 × 3 = 30",
        "the tie-break favours whoever scored late",
    ] {
        assert!(page.contains(expected), "{expected}");
    }
    assert!(!page.contains("every pairing lays the same cards") && !page.contains("A race can end"));
}
