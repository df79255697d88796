use dss::{Arena, ArenaOptions, Bot, Bots, Entrant, Game, Rules, Seat};
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::*;

fn arena(rules: Rules, seats: &str, games: u64) -> Arena {
    let entrants = seats.split(' ').map(|seat| Entrant::Seat(rules.parse_seat(seat).unwrap())).collect_vec();
    let mut options = ArenaOptions::default();
    options.games = games;
    dss::arena(&rules, &entrants, &options, &dss::quietly).unwrap()
}

fn share(rules: &str, seats: &str, games: u64) -> f64 {
    arena(preset(rules), seats, games).seats[0].rating.share
}

#[test]
fn random_seats_share_evenly() {
    let seats = arena(preset("standard"), "random random random random", 20_000).seats;
    assert!((seats.iter().map(|seat| seat.rating.share).sum::<f64>() - 1.0).abs() < 1e-12);
    assert!(seats.iter().all(|seat| (seat.rating.share - 0.25).abs() < 2.0 * seat.rating.margin));
}

#[test]
fn each_bot_beats_the_weaker_ones() {
    assert!(share("standard", "greedy random", 20_000) > 0.51);
    assert!(share("standard", "expert random", 5000) > 0.61);
    assert!(share("standard", "expert greedy", 5000) > 0.5);
    assert!(share("standard", "random expert expert", 300) < 0.7 / 3.0);
    assert!(share("race", "habit 29384567", 40) > 0.85);
}

#[test]
fn a_table_of_easy_bots_is_a_contest() {
    for &name in Rules::PRESETS {
        let is_race = preset(name).target().is_some();
        let games = if is_race { 150 } else { 1200 };
        let duel = arena(preset(name), "greedy greedy", games).seats[0].rating;
        assert!(duel.ties * 10 < games * 6, "{name}: {duel:?}");
        // The benchmark `bots -- easy` has the races of six, which are long.
        for players in if is_race { vec![3] } else { vec![3, 6] } {
            let seats = format!("random{}", " greedy".repeat(players - 1));
            let random = arena(preset(name), &seats, games).seats[0].rating;
            assert!(random.share < 1.2 / players as f64, "{name}, {players}: {random:?}");
        }
    }
}

#[test]
fn plans_are_played_as_written() {
    let result = arena(preset("standard"), "29384567 46572839", 3);
    assert_eq!(
        result.seats.iter().map(|seat| (seat.rating.wins, seat.mean_score)).collect_vec(),
        [(3, 37.0), (0, 36.0)]
    );
}

#[test]
fn the_seed_decides_the_result_on_any_thread_count() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            [
                arena(preset("standard"), "expert greedy", 300),
                arena(Rules::from_toml("target = 25").unwrap(), "habit greedy expert", 6),
            ]
        })
    };
    assert_eq!(on(1), on(4));
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn every_bot_plays_legally_under_any_rules(
        rules in any_game_rules(2..=4),
        players in 2..=6_usize,
        seed in any::<u64>(),
    ) {
        let bots = Bots::new(&rules, seed).unwrap();
        let mut game = Game::new(rules, players).unwrap();
        while !game.is_finished() && game.rounds().len() < 10 {
            let bot = |seat: usize| Seat::Bot(Bot::ALL[(seat + game.rounds().len()) % 4]);
            let table = (0..players).map(|seat| bots.choose(&bot(seat), game.view(seat), seed).unwrap()).collect_vec();
            let mix = bots.mix(Bot::Habit, game.view(0)).unwrap();
            prop_assert!((mix.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{mix:?}");
            prop_assert!(game.play(&table).is_ok());
        }
    }
}
