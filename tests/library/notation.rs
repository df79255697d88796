use dss::{Hand, Rules};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn every_form_that_people_type_is_read() {
    let rules = Rules::default();
    for text in
        ["29", "92", "2+9", "2,9", " 2  9 ", "2-9", "２９", "２＋９", "2，9", "2、9", "2\u{3000}9", "[2, 9]"]
    {
        assert_eq!(rules.parse_pair(text).unwrap().cards(), [2, 9], "{text}");
    }
    for text in ["29384567", "29/38/45/67", "2-9|3-8|4-5|6-7", " 92, 83 ,54 76", "２９／３８、４５｜６７"]
    {
        assert_eq!(rules.write_pairs(rules.parse_plan(text).unwrap().pairs()), "29 38 45 67", "{text}");
    }
}

#[test]
fn a_run_of_digits_is_read_when_it_splits_one_way() {
    let rules = preset("original");
    for (text, written) in [("210", "2+10"), ("102", "2+10"), ("110", "1+10"), ("12", "1+2")] {
        assert_eq!(rules.write_pair(rules.parse_pair(text).unwrap()), written);
    }
    let rules = Rules::from_toml("cards = [1, 2, 11, 12]").unwrap();
    assert!(rules.parse_pair("112").unwrap_err().to_string().contains("could be 11+2 or 1+12"));
}

#[test]
fn one_card_to_each_run_wins_over_other_readings() {
    let rules = Rules::from_toml("cards = [2, 3, 4, 6, 24, 36]").unwrap();
    let read =
        |text| rules.parse_hand(text).map(|hand| rules.write_hand(hand)).map_err(|error| error.to_string());
    assert_eq!([read("24+36"), read("24")], [Ok("24+36".into()), Ok("2+4".into())]);
    assert!(read("2436").unwrap_err().contains("could be"));
    assert!(read("24+57").unwrap_err().contains("no card 57 "));
}

#[test]
fn a_refusal_names_the_cause() {
    for (text, cause) in [
        ("22", "the card 2 is repeated"),
        ("21", "no card 1 "),
        ("20", "no card 20 "),
        ("290", "no card 0 "),
        ("2+10", "no card 10 "),
        ("210", "no card 10 "),
        ("234", "2 cards, not 3"),
        ("2", "2 cards, not 1"),
        ("2³", "\"³\" is not a digit"),
        ("2x", "\"x\" is not a digit"),
        ("2\x1b", "\"\\u{1b}\" is not a digit"),
        (" ", "names no card"),
        (&"2".repeat(100_000), "at most 12"),
    ] {
        let error = Rules::default().parse_pair(text).unwrap_err().to_string();
        assert!(error.contains(cause) && error.len() < 200, "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn what_is_written_reads_back(rules in any_rules(2..=6, None), keep in 1..=6_usize) {
        for pair in rules.cards().pairs() {
            prop_assert_eq!(rules.parse_pair(&rules.write_pair(pair)), Ok(pair));
        }
        let hand = Hand::new(rules.cards().cards().take(2 * keep + rules.cards().len() % 2)).unwrap();
        prop_assert_eq!(rules.parse_hand(&rules.write_hand(hand)), Ok(hand));
    }

    #[test]
    fn any_text_is_refused_or_is_cards_of_the_deck(rules in any_rules(2..=6, None), text in "[0-9１２+ ,x²]{0,12}") {
        if let Ok(hand) = rules.parse_hand(&text) {
            prop_assert_eq!(hand.len() % 2, rules.cards().len() % 2);
            prop_assert!(hand.cards().all(|card| rules.cards().contains(card)));
        }
    }
}

#[test]
fn a_plan_leaves_the_spare_card_out_and_a_hand_includes_it() {
    let rules = preset("plus");
    assert_eq!(rules.write_pairs(rules.parse_plan("2+10 38 45 67").unwrap().pairs()), "2+10 3+8 4+5 6+7");
    assert!(
        rules.parse_plan("2+10 38 45 67 9").unwrap_err().to_string().contains("leaves the spare card out")
    );
    assert_eq!(rules.parse_hand("2910").unwrap().len(), 3);
    assert!(rules.parse_hand("2389").unwrap_err().to_string().contains("includes the spare card"));
}

#[test]
fn a_table_reads_however_its_pairs_are_parted() {
    let rules = preset("plus");
    for text in ["2+10 4+6", "210 64", "2,10 4,6", "2+10,4+6", "210/46", "2 10 4 6", " ２＋１０、４＋６ "]
    {
        assert_eq!(rules.write_pairs(&rules.parse_table(text).unwrap()), "2+10 4+6", "{text}");
    }
    assert!(rules.parse_table("28 4").unwrap_err().to_string().contains("\"4\""));
}
