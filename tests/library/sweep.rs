use std::ops::ControlFlow;

use dss::{Counting, Game, Method, Pair, Plan, Rating, Rules, Sweep, SweepOptions};
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::*;

fn sweep(rules: &Rules, players: usize, plans: &[Plan], counting: Counting) -> Sweep {
    let mut options = SweepOptions::default();
    (options.players, options.plans, options.counting, options.seed) = (players, plans.to_vec(), counting, 5);
    dss::sweep(rules, &options, &dss::quietly).unwrap()
}

/// Plays out every game with the plain rules: by number of winners that the first seat is one of.
fn brute_force(game: &Game, plan: &[Pair], games: &mut [u64; 7]) {
    if game.is_finished() {
        games[if game.winners().contains(&0) { game.winners().len() } else { 0 }] += 1;
        return;
    }
    let mut choices = game.hands().iter().map(|hand| hand.pairs()).collect_vec();
    choices[0] = vec![plan[game.rounds().len()]];
    for table in choices.into_iter().multi_cartesian_product() {
        let mut next = game.clone();
        next.play(&table).unwrap();
        brute_force(&next, plan, games);
    }
}

fn all_orders(rules: &Rules, players: usize, plans: &[Plan]) -> Result<Sweep, dss::Error> {
    let mut options = SweepOptions::default();
    (options.players, options.plans, options.all_orders) = (players, plans.to_vec(), true);
    dss::sweep(rules, &options, &dss::quietly)
}

fn counts(rating: Rating) -> [u64; 3] {
    [rating.wins, rating.ties, rating.losses]
}

fn some_plan(rules: &Rules, dice: &[usize]) -> Plan {
    let cards = rules.cards().cards().zip(dice).sorted_by_key(|&(_, die)| die).map(|(card, _)| card);
    rules.parse_plan(&cards.take(2 * rules.rounds_per_deal()).format("+").to_string()).unwrap()
}

fn assert_counts_as_brute_force(rules: Rules, players: usize, plan: Plan) {
    let mut games = [0; 7];
    brute_force(&Game::new(rules, players).unwrap(), plan.pairs(), &mut games);
    let rating = sweep(&rules, players, &[plan], Counting::Exact).rows[0].rating;
    assert_eq!([rating.losses, rating.wins, rating.ties], [games[0], games[1], games[2..].iter().sum()]);
    let share = (1..7).map(|k| games[k] as f64 / k as f64).sum::<f64>() / rating.games as f64;
    assert!((rating.share - share).abs() < 1e-12);
}

#[test]
fn exact_sweeps_give_the_expected_tables() {
    let rows = expected("sweeps");
    assert_eq!(rows.len(), 4 * 105);
    for rows in rows.chunks(105) {
        let rules = preset(&rows[0]["rules"]);
        let sweep = sweep(&rules, rows[0]["players"].parse().unwrap(), &[], Counting::Auto);
        assert_eq!((sweep.method, sweep.rows.len(), sweep.seed), (Method::Exact, 105, None));
        assert!(sweep.rows.is_sorted_by(|a, b| a.rating.share >= b.rating.share));
        for row in rows {
            let found = sweep
                .rows
                .iter()
                .find(|found| rules.write_pairs(found.plan.pairs()) == row["plan"])
                .unwrap()
                .rating;
            let counts =
                ["games", "wins", "ties", "losses"].map(|column| row[column].parse::<u64>().unwrap());
            assert_eq!([found.games, found.wins, found.ties, found.losses], counts, "{row:?}");
            assert!(
                (found.share - row["share"].parse::<f64>().unwrap()).abs() < 1e-11 && found.margin == 0.0
            );
        }
    }
}

#[test]
fn plans_under_a_tie_break_or_with_a_spare_card_give_the_expected_counts() {
    let rows = expected("endings-plans");
    assert_eq!(rows.len(), 12);
    for row in rows {
        let rules = Rules::from_json(&serde_json::from_str(&row["rules"]).unwrap()).unwrap();
        let sweep = sweep(&rules, 2, &[rules.parse_plan(&row["plan"]).unwrap()], Counting::Auto);
        assert_eq!(sweep.method, Method::Exact);
        assert_eq!(
            counts(sweep.rows[0].rating),
            ["wins", "ties", "losses"].map(|column| row[column].parse::<u64>().unwrap())
        );
    }
}

#[test]
fn under_a_tie_break_a_pairing_adds_up_all_its_orders() {
    let small = Rules::from_toml("cards = [2, 3, 4, 6, 8, 9]\ntie_break = 'latest'").unwrap();
    for (rules, players, pairings, orders) in [(preset("plus"), 2, 945, 24), (small, 3, 15, 6)] {
        let (by_pairing, by_plan) =
            (sweep(&rules, players, &[], Counting::Auto), all_orders(&rules, players, &[]).unwrap());
        assert_eq!((by_pairing.method, by_pairing.rows.len()), (Method::Exact, pairings));
        assert_eq!((by_plan.method, by_plan.rows.len()), (Method::Exact, pairings * orders));
        assert!(by_plan.rows[0].rating.share > by_pairing.rows[0].rating.share);
        let plans = by_plan
            .rows
            .iter()
            .into_group_map_by(|row| row.plan.pairs().iter().copied().sorted().collect_vec());
        for row in &by_pairing.rows {
            let sum = |column: usize| {
                plans[row.plan.pairs()].iter().map(|row| counts(row.rating)[column]).sum::<u64>()
            };
            assert_eq!(counts(row.rating), [0, 1, 2].map(sum));
        }
    }
}

#[test]
fn all_orders_are_alike_in_the_standard_game_and_too_many_past_ten_cards() {
    let rules = Rules::default();
    let rows = all_orders(&rules, 2, &[]).unwrap().rows;
    assert_eq!(rows.iter().map(|row| &row.plan).unique().count(), 2520);
    assert!(rows[..48].iter().all(|row| row.rating.wins == 1207) && rows[48].rating.wins != 1207);

    let one_pairing = ["29384567", "67453829"].map(|plan| rules.parse_plan(plan).unwrap());
    assert_eq!(all_orders(&rules, 2, &one_pairing).unwrap().rows.len(), 24);
    let eleven = Rules::from_toml("cards = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]").unwrap();
    assert!(all_orders(&eleven, 2, &[]).unwrap_err().to_string().contains("up to 10 cards"));
}

#[test]
fn a_pairing_is_sampled_in_random_order_under_a_tie_break() {
    // Without division every game ends level on points, so only the order decides it.
    for cards in ["2, 3, 4, 5, 6, 7", "2, 3, 4, 5, 6, 7, 8, 9"] {
        let rules =
            Rules::from_toml(format!("cards = [{cards}]\ndivision = 'none'\ntie_break = 'latest'")).unwrap();
        let [exact, sampled] =
            [Counting::Exact, Counting::Samples(5000)].map(|counting| sweep(&rules, 2, &[], counting));
        for (exact, row) in
            sampled.rows.iter().map(|row| (exact.rows.iter().find(|exact| exact.plan == row.plan), row))
        {
            assert!(
                (row.rating.share - exact.unwrap().rating.share).abs() < 2.0 * row.rating.margin,
                "{row:?}"
            );
        }
        assert!(all_orders(&rules, 2, &[]).unwrap().rows[0].rating.share > 0.9);
    }
}

#[test]
fn plus_for_three_is_within_the_limit_of_an_exact_count() {
    let mut options = SweepOptions::default();
    (options.players, options.counting) = (3, Counting::Exact);
    let stopped = |options: &SweepOptions| {
        dss::sweep(&preset("plus"), options, &|_| ControlFlow::Break(())).unwrap_err()
    };
    assert!(stopped(&options).is_cancelled());
    options.players = 4;
    assert!(stopped(&options).to_string().contains("steps"));
}

#[test]
fn the_highest_cards_do_not_overflow_a_lead() {
    for (cards, plan, players) in [
        ("1, 2, 3, 4, 92, 93, 94, 95, 96, 97, 98, 99", "98+99 96+97 94+95 92+93 1+2 3+4", 2),
        ("1, 2, 3, 4, 94, 95, 96, 97, 98, 99", "98+99 96+97 94+95 1+2 3+4", 3),
        ("1, 2, 3, 98, 99", "98+99 1+2", 6),
    ] {
        for tie_break in ["none", "latest"] {
            let rules = Rules::from_toml(format!("cards = [{cards}]\ntie_break = '{tie_break}'")).unwrap();
            let plan = [rules.parse_plan(plan).unwrap()];
            let exact = sweep(&rules, players, &plan, Counting::Exact).rows[0].rating;
            let sampled = sweep(&rules, players, &plan, Counting::Samples(100_000)).rows[0].rating;
            assert!((exact.share - sampled.share).abs() < 2.0 * sampled.margin, "{rules:?}");
        }
    }
}

#[test]
fn a_plan_in_a_race_is_played_as_written_and_a_pairing_is_shuffled() {
    let rules = Rules::from_toml("target = 10").unwrap();
    let share = |plan| {
        sweep(&rules, 2, &[rules.parse_plan(plan).unwrap()], Counting::Samples(20_000)).rows[0].rating.share
    };
    let orders =
        ["23", "45", "67", "89"].into_iter().permutations(4).map(|order| order.concat()).collect_vec();
    let shares = orders.iter().map(|order| share(order.as_str())).collect_vec();
    assert!(shares[23] > shares[0] + 0.3);
    let pairings = sweep(&rules, 2, &[], Counting::Samples(20_000));
    let row = pairings.rows.iter().find(|row| rules.write_pairs(row.plan.pairs()) == "23 45 67 89").unwrap();
    assert!((row.rating.share - shares.iter().sum::<f64>() / 24.0).abs() < 0.015);
}

#[test]
fn the_seed_decides_the_result_on_any_thread_count() {
    for (name, samples) in [("standard", 600_001), ("race", 20_001)] {
        let plan = [preset(name).parse_plan("29384567").unwrap()];
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| sweep(&preset(name), 3, &plan, Counting::Samples(samples)))
        };
        assert_eq!(on(1), on(5));
    }
}

#[test]
fn the_margin_is_a_95_percent_interval() {
    let rules = preset("standard");
    let plans = vec![rules.parse_plan("29384567").unwrap(); 2000];
    let exact = sweep(&rules, 3, &plans[..1], Counting::Exact).rows[0].rating.share;
    let rows = sweep(&rules, 3, &plans, Counting::Samples(1000)).rows;
    let covered = rows.iter().filter(|row| (row.rating.share - exact).abs() <= row.rating.margin).count();
    assert!((1870..=1930).contains(&covered), "{covered}");
    assert!(sweep(&rules, 2, &[], Counting::Samples(1)).rows.iter().all(|row| row.rating.margin > 0.0));
}

#[test]
fn progress_can_cancel() {
    for counting in [Counting::Exact, Counting::Samples(1_000_000_000_000)] {
        let mut options = SweepOptions::default();
        (options.players, options.counting) = (4, counting);
        assert!(
            dss::sweep(&Rules::default(), &options, &|_| ControlFlow::Break(())).unwrap_err().is_cancelled()
        );
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn exact_counts_equal_the_plain_rules(
        tiny in any_rules(2..=2, None),
        small in any_rules(3..=3, None),
        large in any_rules(4..=5, None),
        dice in any_dice(),
    ) {
        for (rules, most) in [(tiny, 6), (small, 3), (large, 2)] {
            // A spare card multiplies each opponent's plans.
            let most = if rules.cards().len() % 2 == 1 { (most / 2).max(2) } else { most };
            for players in (2..=most).filter(|_| rules.cards().len() <= 10) {
                assert_counts_as_brute_force(rules, players, some_plan(&rules, &dice));
            }
        }
    }

    #[test]
    fn sampled_agrees_with_exact(
        small in any_rules(3..=3, None),
        usual in any_rules(4..=4, None),
        large in any_rules(5..=5, None),
        dice in any_dice(),
    ) {
        for (rules, players) in [(small, 4 + dice[0] % 3), (usual, 2 + dice[0] % 3), (large, 2 + dice[0] % 2)] {
            // With a spare card or a tie-break, an exact count for so many takes minutes.
            let is_plain = rules.cards().len() % 2 == 0 && rules.tie_break() == dss::TieBreak::None;
            let players = if is_plain { players } else { players.div_ceil(2).max(2) };
            let plan = [some_plan(&rules, &dice)];
            let exact = sweep(&rules, players, &plan, Counting::Exact).rows[0].rating;
            let sampled = sweep(&rules, players, &plan, Counting::Samples(200_003)).rows[0].rating;
            prop_assert_eq!(sampled.wins + sampled.ties + sampled.losses, 200_003);
            prop_assert!((sampled.share - exact.share).abs() < 2.0 * sampled.margin, "{exact:?} {sampled:?}");
        }
    }

    #[test]
    fn random_pairings_earn_an_even_share(rules in any_rules(2..=4, None), players in 2..=3_usize) {
        let players = if rules.cards().len() == 9 { 2 } else { players };
        let rows = sweep(&rules, players, &[], Counting::Exact).rows;
        let mean = rows.iter().map(|row| row.rating.share).sum::<f64>() / rows.len() as f64;
        prop_assert!((mean - 1.0 / players as f64).abs() < 1e-12);
    }
}
