use std::ops::ControlFlow;
use std::sync::Mutex;

use dss::{Against, Hand, Method, Rules, Solution, SolveOptions};
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::*;

fn solve(rules: &Rules, hands: &[Hand], scores: &[u16], against: Against) -> Solution {
    let mut options = SolveOptions::default();
    (options.hands, options.scores, options.against) = (hands.to_vec(), scores.to_vec(), against);
    dss::solve(rules, &options).unwrap()
}

fn solve_text(rules: &Rules, hands: &str, scores: &[u16], against: Against) -> Solution {
    solve(rules, &hands.split(' ').map(|hand| rules.parse_hand(hand).unwrap()).collect_vec(), scores, against)
}

fn assert_near(found: f64, expected: &str) {
    assert!((found - expected.parse::<f64>().unwrap()).abs() < 1e-10, "{found} is not {expected}");
}

#[test]
fn every_opening_has_its_expected_guarantee() {
    let rules = Rules::default();
    let opening = solve(&rules, &[], &[], Against::Perfect);
    for (rated, row) in opening.moves.iter().zip_eq(expected("openings")) {
        assert_eq!(rules.write_pair(rated.cards), row["pair"]);
        assert_near(rated.guarantee.unwrap(), &row["guarantee"]);
    }
    assert!((solve(&rules, &[], &[], Against::Random).value - 3743.0 / 5040.0).abs() < 1e-12);
}

#[test]
fn positions_have_their_expected_values() {
    for row in expected("positions") {
        let hands = format!("{} {}", row["hand"], row["other_hand"]);
        let scores = [&row["score"], &row["other_score"]].map(|score| score.parse().unwrap());
        assert_near(solve_text(&Rules::default(), &hands, &scores, Against::Perfect).value, &row["value"]);
        assert_near(
            solve_text(&Rules::default(), &hands, &scores, Against::Random).value,
            &row["value_against_random"],
        );
    }
}

#[test]
fn ten_cards_are_exact_and_twelve_are_searched() {
    let rules = Rules::from_toml("cards = [1,2,3,4,5,6,7,8,9,10,11,12]\ndivision = 'coprime'").unwrap();
    let ten = solve_text(&rules, "1+2+3+4+5+6+7+8+9+10 1+2+3+4+5+6+7+8+11+12", &[6, 0], Against::Perfect);
    assert!(ten.method == Method::Exact && ten.exploitability.unwrap() < 1e-9);
    let twelve = solve(&rules, &[], &[], Against::Perfect);
    assert_eq!((twelve.method, twelve.exploitability, twelve.moves.len()), (Method::Search, None, 66));
    assert!((twelve.value - 0.5).abs() < 0.03);
}

#[test]
fn ten_high_cards_are_searched_until_eight_are_left() {
    let rules = Rules::from_toml("cards = [7, 8, 9, 14, 21, 28, 56, 63, 98, 99]").unwrap();
    assert_eq!(solve(&rules, &[], &[], Against::Perfect).method, Method::Search);
    let eight =
        solve_text(&rules, "7+8+9+14+21+28+56+63 7+8+9+14+21+28+98+99", &[197, 119], Against::Perfect);
    assert!(eight.method == Method::Exact && eight.exploitability.unwrap() < 1e-9);
}

#[test]
fn the_search_sees_the_finish_line_in_mid_deal() {
    // Both hands add up to 22, so only the order matters: 89 wins at once, and kept for later it comes too late.
    let rules = Rules::from_toml("target = 100\ndivision = 'none'").unwrap();
    let solution = solve_text(&rules, "2389 4567", &[90, 90], Against::Perfect);
    assert_eq!((solution.value, solution.moves[5].probability), (1.0, 1.0));
    assert!(solution.moves[0].loss > 0.0);
}

#[test]
fn the_search_finds_more_than_a_fair_share_against_random_play() {
    assert!(solve(&Rules::default(), &[], &[0; 3], Against::Random).value > 0.37);
}

#[test]
fn in_a_race_to_one_point_the_lean_costs_no_more_than_stated() {
    let rules = Rules::from_toml("cards = [1, 2, 3, 4]\ntarget = 1").unwrap();
    let solution = solve(&rules, &[], &[0; 3], Against::Perfect);
    assert!(solution.moves.iter().all(|rated| rated.share < solution.value + 0.04), "{solution:?}");
}

#[test]
fn an_estimate_is_sampled_but_hardly_moves_with_the_seed() {
    for (rules, hands, scores) in [
        ("standard", "245678 235679 345679 356789 234789", &[10, 0, 0, 0, 7][..]),
        ("standard", "235789 456789 234569 234569 235679 256789", &[3, 1, 0, 0, 0, 0]),
        ("race", "23456789 23456789 23456789 23456789", &[98, 66, 93, 93]),
        ("original", "12345678910 12345678910 12345678910", &[88, 91, 80]),
    ] {
        let (rules, mut options) = (preset(rules), SolveOptions::default());
        options.hands = hands.split(' ').map(|hand| rules.parse_hand(hand).unwrap()).collect();
        options.scores = scores.to_vec();
        let by_seed = [0, 1, 2, 4].map(|seed| {
            options.seed = seed;
            let solution = dss::solve(&rules, &options).unwrap();
            solution.moves.iter().map(|rated| rated.share).chain([solution.value]).collect_vec()
        });
        for [one, other] in by_seed.iter().array_combinations() {
            assert_ne!(one, other);
            assert!(one.iter().zip(other).all(|(a, b)| (a - b).abs() <= 0.04), "{hands}");
        }
    }
}

#[test]
fn solving_reports_its_progress_and_can_be_cancelled() {
    for (players, against) in [(2, Against::Perfect), (2, Against::Random), (4, Against::Perfect)] {
        let mut options = SolveOptions::default();
        (options.players, options.against) = (Some(players), against);
        let seen = Mutex::new(Vec::new());
        let watch = |done| {
            seen.lock().unwrap().push(done);
            ControlFlow::Continue(())
        };
        let watched = dss::solve_with_progress(&Rules::default(), &options, &watch);
        assert_eq!(watched, dss::solve(&Rules::default(), &options));
        assert_eq!(seen.into_inner().unwrap().into_iter().fold(0.0, f64::max), 1.0);
        let stopped = dss::solve_with_progress(&Rules::default(), &options, &|_| ControlFlow::Break(()));
        assert!(stopped.unwrap_err().is_cancelled());
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn exact_answers_are_equilibria(
        rules in any_rules(2..=6, None),
        size in 1..=4_usize,
        scores in [0..8_u16, 0..8_u16],
        dice in any_dice(),
    ) {
        let hand = |dice: &[usize]| {
            let shuffled = rules.cards().cards().zip(dice).sorted_by_key(|&(_, die)| die);
            Hand::new(shuffled.take(2 * size + rules.cards().len() % 2).map(|(card, _)| card)).unwrap()
        };
        let hands = [hand(&dice), hand(&dice[20..])];
        let mine = solve(&rules, &hands, &scores, Against::Perfect);
        let theirs = solve(&rules, &[hands[1], hands[0]], &[scores[1], scores[0]], Against::Perfect);
        prop_assert!(mine.exploitability.unwrap() < 1e-9 && theirs.exploitability.unwrap() < 1e-9);
        prop_assert!((mine.value + theirs.value - 1.0).abs() < 1e-9);
        prop_assert!((mine.moves.iter().map(|rated| rated.probability).sum::<f64>() - 1.0).abs() < 1e-9);
        for rated in &mine.moves {
            prop_assert!(rated.guarantee.unwrap() <= rated.share && rated.share <= mine.value);
            prop_assert!(rated.probability < 1e-9 || rated.loss == 0.0, "{rated:?}");
        }
        prop_assert!(solve(&rules, &hands, &scores, Against::Random).value > mine.value - 1e-9);
    }

    #[test]
    fn searched_endings_are_fair_and_lean_no_further_than_stated(
        rules in any_game_rules(2..=2),
        players in 3..=5_usize,
    ) {
        let solution = solve(&rules, &[], &vec![0; players], Against::Perfect);
        let is_sampled = rules.cards().len() > 4 && players > 3;
        // The look-ahead counts in single precision, and a race's chances in small whole parts.
        let doubt = if is_sampled { 0.02 } else { 1e-3 };
        prop_assert!((solution.value - 1.0 / players as f64).abs() < doubt);
        let most = solution.value + 0.04;
        prop_assert!(is_sampled || solution.moves.iter().all(|rated| rated.share < most), "{solution:?}");
        prop_assert!((solution.moves.iter().map(|rated| rated.probability).sum::<f64>() - 1.0).abs() < 1e-9);
    }
}
