use dss::{Game, Lang, Rules};
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::*;

#[test]
fn every_listed_table_scores_as_expected() {
    let rows = expected("rounds");
    assert_eq!(rows.len(), 2128);
    for row in rows {
        let rules = preset(&row["rules"]);
        assert_eq!(
            rules.score(&table(&rules, &row["table"])).unwrap().points.iter().join(" "),
            row["points"],
            "{row:?}"
        );
    }
}

#[test]
fn every_listed_table_of_a_variant_scores_as_expected() {
    let rows = expected("variants");
    assert_eq!(rows.len(), 300);
    for row in rows {
        let rules: Rules = serde_json::from_str(&row["rules"]).unwrap();
        let round = rules.score(&table(&rules, &row["table"])).unwrap();
        assert_eq!(round.points.iter().join(" "), row["points"], "{row:?}");
    }
}

#[test]
fn each_copy_of_a_split_card_has_a_step() {
    let round = preset("split").score(&table(&preset("split"), "28 58")).unwrap();
    let step = |seat| serde_json::json!({ "step": "split", "seat": seat, "card": 8, "by": 2, "to": 4 });
    assert_eq!(serde_json::json!(round.steps[..2]), serde_json::json!([step(0), step(1)]));
    assert_eq!(round.worth, [[2, 4], [5, 4]]);
}

#[test]
fn each_key_changes_the_points_as_the_rules_say() {
    for (file, laid, points) in [
        ("protect_partner = false", "28 57", vec![5, 12]),
        ("division = 'none'", "28 46", vec![10, 10]),
        ("cards = [1, 2, 3, 4]", "13 24", vec![4, 6]),
        ("cards = [1, 2, 3, 4]\nforfeit = true", "13 24", vec![4, 6]),
        ("division = 'coprime'", "48 57", vec![12, 12]),
        // The 2 sets off one division by 2; after it, only one player holds multiples.
        ("division = 'coprime'", "48 27", vec![6, 8]),
        ("division = 'coprime'\nforfeit = true", "47 69 35", vec![0, 0, 0]),
        ("cards = [3, 7, 14, 20]\ndivision = 'coprime'", "3+7 14+20", vec![4, 22]),
        ("cards = [3, 5, 47, 94]\ndivision = 'coprime'", "3+47 5+94", vec![4, 7]),
    ] {
        let rules = Rules::from_toml(file).unwrap();
        assert_eq!(rules.score(&table(&rules, laid)).unwrap().points, points, "{file}");
    }
}

#[test]
fn the_posts_program_scores_110_tables_wrongly() {
    let tables = itertools::iproduct!(preset("standard").cards().pairs(), preset("standard").cards().pairs());
    let points = |name, one, other| preset(name).score(&[one, other]).unwrap().points;
    assert_eq!(
        tables.filter(|&(one, other)| points("standard", one, other) != points("legacy", one, other)).count(),
        110
    );
}

#[test]
fn every_listed_game_has_its_expected_winners() {
    let rows = expected("endings-games");
    assert_eq!(rows.len(), 64);
    for row in rows {
        let game =
            played(serde_json::from_str(&row["rules"]).unwrap(), &row["rounds"].split(" / ").collect_vec());
        assert!(game.is_finished(), "{row:?}");
        assert_eq!(game.winners().iter().join(" "), row["winners"], "{row:?}");
    }
}

#[test]
fn a_tie_break_says_who_holds_it_and_which_round_decided() {
    let rules =
        Rules::from_toml("cards = [1, 2, 3, 4, 5, 6, 7]\ndivision = 'none'\ntie_break = 'latest'").unwrap();
    let rounds = ["13 24", "57 36", "26 17"];
    let names = dss::words::numbered(2);
    let after = |count: usize| played(rules, &rounds[..count]);
    assert_eq!((after(1).tie_break_holders(), after(1).spare_cards()), (vec![], vec![]));
    let level = played(rules, &["13 24", "47 36"]);
    assert_eq!((level.scores(), level.tie_break_holders()), (&[15, 15][..], vec![0]));
    assert_eq!(
        dss::words::level_totals(&level, &names)[0].text(Lang::En),
        "Level at 15: Player 1 holds the tie-break."
    );

    let game = played(rules, &["13 24", "47 36", "26 17"]);
    assert_eq!((game.winners(), game.tie_break_round(), game.spare_cards()), (vec![0], Some(2), vec![5, 5]));
    assert!(
        dss::words::ending(&game, &names).text(Lang::En).ends_with("Player 1 came out ahead in round 2.")
    );
    assert_eq!(after(3).tie_break_round(), None);
    let mirrored = played(rules, &["13 13", "57 57", "26 26"]);
    assert_eq!((mirrored.winners(), mirrored.tie_break_holders()), (vec![0, 1], vec![]));
}

#[test]
fn a_race_can_end_in_mid_deal() {
    let game = played(Rules::from_toml("target = 12").unwrap(), &["28 57"]);
    assert_eq!((game.is_finished(), game.winners()), (true, vec![1]));
}

#[test]
fn a_race_deals_again_and_ends_after_a_deal_without_points() {
    let mut rounds = vec!["23 45", "45 23", "67 67", "89 89"];
    let game = played(preset("race"), &rounds);
    assert_eq!((game.is_finished(), game.hands()[1].len()), (false, 8));
    rounds.extend(["23 23", "45 45", "67 67", "89 89"]);
    assert_eq!(played(preset("race"), &rounds).winners(), [0, 1]);
}

#[test]
fn an_illegal_round_is_named_and_changes_nothing() {
    let before = played(preset("standard"), &["28 46"]);
    let mut game = before.clone();
    let error = game.play(&table(&preset("standard"), "35 47")).unwrap_err().to_string();
    assert!(error.starts_with("round 2, seat 2: the card 4 has been played"), "{error}");
    assert_eq!(game, before);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn seats_can_be_permuted(
        rules in any_game_rules(2..=6),
        seats in (2..=6_usize).prop_flat_map(|n| Just(Vec::from_iter(0..n)).prop_shuffle()),
        dice in any_dice(),
    ) {
        let mut dice = dice.into_iter().cycle();
        let mut game = Game::new(rules, seats.len()).unwrap();
        let mut permuted = game.clone();
        while !game.is_finished() {
            let table = some_table(&game, &mut dice);
            let round = game.play(&table).unwrap();
            for (pair, &points) in table.iter().zip(&round.points) {
                prop_assert!(points <= pair.cards().iter().sum());
            }
            permuted.play(&seats.iter().map(|&seat| table[seat]).collect_vec()).unwrap();
            prop_assert_eq!(permuted.scores(), seats.iter().map(|&seat| game.scores()[seat]).collect_vec());
            prop_assert_eq!(permuted.is_finished(), game.is_finished());
        }
        let counted_back = game.rounds().iter().rev().filter(|_| rules.tie_break() == dss::TieBreak::Latest);
        let claim = |&seat: &usize| {
            (game.scores()[seat], counted_back.clone().map(|round| round.points[seat]).collect_vec())
        };
        prop_assert_eq!(game.winners(), (0..seats.len()).max_set_by_key(claim));
        prop_assert!(rules.target().is_some() || game.rounds().len() == rules.rounds_per_deal());
    }
}
