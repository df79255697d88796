use crate::support::*;

#[test]
fn every_figure_is_exact_or_within_a_hundredth() {
    let result = json("balance --rules standard --rules split --seed 1");
    let variants = result["variants"].as_array().unwrap();
    for table in variants.iter().flat_map(|variant| variant["tables"].as_array().unwrap()) {
        for (name, figure) in table["balance"].as_object().unwrap() {
            let is_left_out = name == "expert" && table["players"] != 2;
            assert!(
                if is_left_out { figure.is_null() } else { figure["margin"].as_f64().unwrap() <= 0.01 },
                "{name}"
            );
        }
    }
    let blank =
        |variant: usize| variants[variant]["tables"][4]["balance"]["blank_rounds"]["value"].as_f64().unwrap();
    assert_eq!(format!("{:.3} {:.3}", blank(0), blank(1)), "0.570 0.001");
}

#[test]
fn it_agrees_with_the_report() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("six.toml"), "cards = [2, 3, 4, 6, 8, 9]").unwrap();
    let [quick, whole] = ["balance", "report"].map(|command| {
        let line = format!("{command} --rules six.toml --players 2 --seed 1 --format json");
        serde_json::from_str::<serde_json::Value>(&stdout(&mut dss_in(&folder, &line))).unwrap()
    });
    assert_eq!(quick["variants"][0]["name"], "six.toml");
    assert_eq!(quick["variants"][0]["tables"][0]["balance"], whole["variants"][0]["tables"][0]["balance"]);
}

#[test]
fn a_seed_decides_the_text_on_any_thread_count() {
    let line = "balance --rules race --players 3 --players 2 --seed 4";
    let table = text(&format!("{line} --threads 1"));
    assert_eq!(table, text(&format!("{line} --threads 3")));
    assert!(table.starts_with("Race to 100\n") && table.contains("with a division") && table.contains('±'));
    assert!(text("balance --players 2 --format csv").contains("\nstandard,2,balance,,cancelled,0.25,0\n"));
}

#[test]
fn what_cannot_be_played_is_refused() {
    assert_refused(&mut dss("balance --players 7"), "7");
    assert_refused(&mut dss("balance --rules standard --rules legacy"), "legacy");
}
