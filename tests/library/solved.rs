//! Races for two and one deal for three: solved in full, and from the shipped solutions.

use std::collections::HashMap;
use std::ops::ControlFlow;

use dss::{Against, Assumption, Bot, Bots, Game, Method, Rules, Seat, Solution, SolveOptions};
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::*;

fn position(rules: &Rules, hands: &str, scores: &[u16], full: bool) -> SolveOptions {
    let mut options = SolveOptions::default();
    options.hands = hands.split_whitespace().map(|hand| rules.parse_hand(hand).unwrap()).collect();
    (options.scores, options.full) = (scores.to_vec(), full);
    options
}

fn solve(rules: &Rules, hands: &str, scores: &[u16], full: bool) -> Solution {
    dss::solve(rules, &position(rules, hands, scores, full)).unwrap()
}

fn solve_after(game: &Game, full: bool) -> Solution {
    let mut options = SolveOptions::default();
    (options.after, options.full) = (game.rounds().iter().map(|round| round.table.clone()).collect(), full);
    dss::solve(game.rules(), &options).unwrap()
}

fn assert_exact(solution: &Solution, value: f64) {
    assert!((solution.value - value).abs() < 1e-9, "{value} {solution:?}");
    assert_eq!((solution.method, solution.seed), (Method::Exact, None));
    assert!(solution.exploitability.unwrap() < 1e-8, "{solution:?}");
    assert!((solution.moves.iter().map(|rated| rated.probability).sum::<f64>() - 1.0).abs() < 1e-9);
    for rated in &solution.moves {
        assert!(rated.guarantee.unwrap() <= rated.share && rated.share <= solution.value);
        assert!(rated.probability < 0.01 || rated.loss == 0.0, "{rated:?} {solution:?}");
    }
}

#[test]
fn races_have_their_expected_values() {
    for row in expected("races") {
        let (rules, value) = (preset(&row["rules"]), row["value"].parse().unwrap());
        let hands = format!("{} {}", row["hand"], row["other_hand"]);
        let scores = [&row["score"], &row["other_score"]].map(|score| score.parse::<u16>().unwrap());
        // A first round of `original` takes seconds, so only one is solved.
        if !row["hand"].starts_with("1+2+3+4+5+6+7+8+9") || scores == [86, 85] {
            assert_exact(&solve(&rules, &hands, &scores, false), value);
        }
        if scores[1] >= if row["rules"] == "race" { 74 } else { 87 } {
            assert_exact(&solve(&rules, &hands, &scores, true), value);
        }
    }
}

#[test]
fn positions_under_the_tie_break_and_odd_decks_have_their_expected_values() {
    for row in expected("endings-positions") {
        let rules = Rules::from_json(&serde_json::from_str(&row["rules"]).unwrap()).unwrap();
        let game = played(rules, &row["rounds"].split(" / ").collect_vec());
        assert_exact(&solve_after(&game, false), row["value"].parse().unwrap());
    }
}

#[test]
fn hands_settle_whether_anyone_has_scored_or_the_answer_says_that_they_do_not() {
    let race = preset("race");
    let mirrored = solve(&race, "456789 456789", &[39, 37], false);
    assert!((mirrored.value - 0.80558).abs() < 1e-5 && mirrored.assumes.is_empty());

    let open = solve(&race, "23 23", &[50, 49], false);
    assert!((open.value - 0.649).abs() < 1e-3 && open.assumes == [Assumption::ScoredInDeal]);
    let mut options = position(&race, "", &[50, 49], false);
    options.after = ["45 45", "67 67", "89 89"].map(|round| table(&race, round)).into();
    let blank = dss::solve(&race, &options).unwrap();
    assert_eq!((blank.value, &blank.hands, &blank.scores), (1.0, &open.hands, &open.scores));
    assert!(blank.assumes.is_empty());
}

#[test]
fn level_totals_leave_the_holder_open_unless_the_hands_show_the_round() {
    let plus = preset("plus");
    let assumes = |hands: &str, scores: [u16; 2]| solve(&plus, hands, &scores, false).assumes;
    assert_eq!(assumes("2+3+4 2+3+5", [30, 30]), [Assumption::NoTieBreakHolder]);
    assert_eq!(assumes("2+3+4 2+3+5", [30, 29]), []);
    assert_eq!(assumes("2+3+4+6+7+9+10 2+3+4+5+8+9+10", [13, 13]), []);
}

#[test]
fn a_small_race_is_solved_for_solve_reviews_and_the_expert_alike() {
    let rules = Rules::from_toml("cards = [2,3,5,99]\nsame = 'split'\nforfeit = true\ntarget = 20").unwrap();
    let solution = solve(&rules, "", &[7, 5], false);
    assert_exact(&solution, solve(&rules, "", &[7, 5], true).value);
    assert!((solution.value - 0.854).abs() < 1e-3);

    let (bots, mut game) = (Bots::new(&rules, 0).unwrap(), Game::new(rules, 2).unwrap());
    while !game.is_finished() {
        let lay = |bot, seat| bots.choose(&Seat::Bot(bot), game.view(seat), 1).unwrap();
        game.play(&[lay(Bot::Expert, 0), lay(Bot::Random, 1)]).unwrap();
    }
    let review = dss::review(&game, 0, &dss::quietly).unwrap();
    assert!(review.method == Method::Exact && review.rounds.iter().all(|round| round.seats[0].loss == 0.0));
}

#[test]
fn hints_reviews_and_the_expert_agree_in_a_solved_race() {
    for (name, seed) in [("race", 1), ("race", 2), ("original", 3)] {
        let rules = preset(name);
        let (bots, mut game) = (Bots::new(&rules, 0).unwrap(), Game::new(rules, 2).unwrap());
        while !game.is_finished() {
            let lay = |bot, seat| bots.choose(&Seat::Bot(bot), game.view(seat), seed).unwrap();
            let table = [lay(Bot::Expert, 0), lay(Bot::Habit, 1)];
            game.play(&table).unwrap();
        }
        let review = dss::review(&game, 0, &dss::quietly).unwrap();
        assert_eq!(
            (review.method, review.seed, review.rounds[0].seats[0].before),
            (Method::Exact, None, 0.5)
        );
        for round in &review.rounds {
            assert_eq!(round.seats[0].loss, 0.0, "{name} {round:?}");
            assert!((round.seats[0].before + round.seats[1].before - 1.0).abs() < 1e-9);
        }
    }
}

#[test]
fn a_race_that_is_settled_is_still_played_for_points() {
    let rules = preset("race");
    let replies = rules.parse_hand("4567").unwrap().pairs();
    let lead = |pair| {
        let points = replies.iter().map(|&reply| rules.score(&[pair, reply]).unwrap().points);
        points.map(|points| i32::from(points[0]) - i32::from(points[1])).sum::<i32>()
    };
    for scores in [[80, 10], [10, 80]] {
        let moves = solve(&rules, "2389 4567", &scores, false).moves;
        let of_pairing = |place: usize| lead(moves[place].cards) + lead(moves[5 - place].cards);
        let laid = moves.iter().position(|rated| rated.probability == 1.0).unwrap();
        assert!(moves.iter().all(|rated| rated.loss == 0.0));
        assert!(
            of_pairing(laid) > of_pairing(0) && (0..3).all(|other| of_pairing(laid) >= of_pairing(other))
        );
    }
}

#[test]
fn three_experts_play_a_checked_equilibrium_and_alike() {
    let rules = Rules::default();
    let opening = solve(&rules, "", &[0; 3], false);
    assert!((opening.value - 1.0 / 3.0).abs() < 1e-6 && opening.method == Method::Search);
    let bound = opening.exploitability.unwrap();
    assert!(bound <= 0.01 && opening.moves.iter().all(|rated| rated.share <= opening.value + bound + 1e-6));

    let bots = Bots::new(&rules, 0).unwrap();
    let game = played(rules, &["29 29 46"]);
    let mixes = [0, 1].map(|seat| bots.mix(Bot::Expert, game.view(seat)).unwrap());
    let solution = solve(&rules, "345678 345678 235789", game.scores(), false);
    assert_eq!(mixes[0], mixes[1]);
    assert!(
        mixes[0]
            .iter()
            .zip_eq(&solution.moves)
            .all(|(chance, rated)| (chance - rated.probability).abs() < 1e-4)
    );
    assert!(solution.exploitability.unwrap() < 0.03);
}

#[test]
fn three_players_with_an_even_deck_are_solved_under_the_tie_break() {
    let rules = Rules::from_toml("cards = [2, 3, 4, 6, 8, 9]\ntie_break = 'latest'").unwrap();
    let solution = solve(&rules, "", &[0; 3], true);
    assert!((solution.value - 1.0 / 3.0).abs() < 1e-6 && solution.exploitability.unwrap() <= 0.002);
}

#[test]
fn a_full_solve_past_its_limit_is_refused_with_its_size() {
    let twelve = "cards = [1,2,3,4,5,6,7,8,9,10,11,12]";
    for (rules, players, cause) in [
        ("target = 1000", 2, "3238 million positions"),
        (&format!("{twelve}\ntarget = 5"), 2, "12 cards"),
        (twelve, 2, "2 players with these 12 cards"),
        ("cards = [1,2,3,4,5,6,7,8,98,99]", 2, "155 or less"),
        ("cards = [1,2,3,4,5,6,7,8,98,99]\ntarget = 60", 2, "2 GB"),
        (twelve, 3, "3 players with these 12 cards"),
        ("", 4, "4 players with these 8 cards"),
        ("target = 20", 3, "this one has 3"),
    ] {
        let rules = Rules::from_toml(rules).unwrap();
        let error = dss::solve(&rules, &position(&rules, "", &vec![0; players], true)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let mut options = position(&preset("race"), "", &[], true);
    options.against = Against::Random;
    assert!(dss::solve(&preset("race"), &options).unwrap_err().to_string().contains("against perfect play"));
}

#[test]
fn a_full_solve_can_be_cancelled() {
    for (name, scores) in [("original", &[0, 0][..]), ("standard", &[0, 0, 0])] {
        let options = position(&preset(name), "", scores, true);
        let stopped = dss::solve_with_progress(&preset(name), &options, &|_| ControlFlow::Break(()));
        assert!(stopped.unwrap_err().is_cancelled());
    }
}

/// The first seat's value, from nothing but `Game` and a general solver of linear programs.
fn plain_value(game: &Game, known: &mut HashMap<String, f64>) -> f64 {
    use microlp::{ComparisonOp, OptimizationDirection, Problem};
    if game.is_finished() {
        return game.share(0);
    }
    let in_this_deal = game.rounds().len() % game.rules().rounds_per_deal();
    let scored = game.rounds().iter().rev().take(in_this_deal).any(|round| round.points != [0, 0]);
    let key = format!("{:?} {:?} {:?} {scored}", game.hands(), game.scores(), game.tie_break_holders());
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let mix = game.hands()[0]
        .pairs()
        .into_iter()
        .map(|pair| (pair, problem.add_var(0.0, (0.0, 1.0))))
        .collect_vec();
    let floor = problem.add_var(1.0, (0.0, 1.0));
    problem.add_constraint(mix.iter().map(|&(_, chance)| (chance, 1.0)), ComparisonOp::Eq, 1.0);
    for reply in game.hands()[1].pairs() {
        let terms = mix.iter().map(|&(pair, chance)| {
            let mut next = game.clone();
            next.play(&[pair, reply]).unwrap();
            // The general solver cannot take the dust of its own rounding.
            (chance, (plain_value(&next, known) * 1e9).round() / 1e9)
        });
        problem.add_constraint(terms.chain([(floor, -1.0)]).collect_vec(), ComparisonOp::Ge, 0.0);
    }
    let value = problem.solve().unwrap().into_solution().unwrap().objective();
    known.insert(key, value);
    value
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn any_small_race_has_the_value_that_plain_play_finds(rules in any_rules(2..=3, Some(1..=25)), dice in any_dice()) {
        prop_assume!(rules.cards().len() <= 6);
        let mut game = Game::new(rules, 2).unwrap();
        let pairs = rules.cards().pairs();
        game.play(&[pairs[dice[0] % pairs.len()], pairs[dice[1] % pairs.len()]]).unwrap();
        prop_assume!(!game.is_finished());
        let value = plain_value(&game, &mut HashMap::new());
        for full in [true, false] {
            let solution = solve_after(&game, full);
            prop_assert!((solution.value - value).abs() < 1e-6 && solution.assumes.is_empty(), "{solution:?}");
            assert_exact(&solution, solution.value);
        }
    }

    #[test]
    fn any_small_duel_has_the_value_that_plain_play_finds(rules in any_rules(2..=3, None), dice in any_dice()) {
        let mut game = Game::new(rules, 2).unwrap();
        game.play(&some_table(&game, &mut dice.into_iter())).unwrap();
        assert_exact(&solve_after(&game, false), plain_value(&game, &mut HashMap::new()));
    }

    #[test]
    fn three_players_get_an_equilibrium_under_any_rules(rules in any_rules(2..=3, None), lead in 0..4_u16) {
        // Seven cards take seconds, and so do six where the order of the last two rounds matters.
        prop_assume!(rules.cards().len() <= if rules.tie_break() == dss::TieBreak::None { 6 } else { 5 });
        let shares = [[lead, 0, 0], [0, lead, 0], [0, 0, lead]].map(|scores| {
            let solution = solve(&rules, "", &scores, true);
            assert!(solution.exploitability.unwrap() <= 0.002, "{solution:?}");
            solution.value
        });
        prop_assert_eq!(shares[1], shares[2]);
        prop_assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-6);
    }
}
