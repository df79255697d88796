use dss::{Bot, Bots, Game, Method, Review, Rules, Seat};
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::*;

fn review(game: &Game) -> Review {
    dss::review(game, 1, &dss::quietly).unwrap()
}

#[test]
fn bad_luck_is_told_from_a_bad_choice() {
    let unlucky = &review(&played(Rules::default(), &["68 29"])).rounds[0].seats[0];
    assert_eq!((unlucky.before, unlucky.loss, unlucky.luck, unlucky.after), (0.5, 0.0, -0.5, 0.0));
    let careless = &review(&played(Rules::default(), &["24 29"])).rounds[0].seats[0];
    assert!(careless.loss > 0.1 && careless.better.len() == 3);
}

#[test]
fn an_optimal_pair_is_not_faulted_even_if_expert_never_plays_it() {
    let bots = Bots::new(&Rules::default(), 0).unwrap();
    let game = played(Rules::default(), &["37 37"]);
    let start = Game::new(Rules::default(), 2).unwrap();
    let place = start.hands()[0].pairs().binary_search(&game.rounds()[0].table[0]).unwrap();
    assert_eq!(bots.mix(Bot::Expert, start.view(0)).unwrap()[place], 0.0);
    assert_eq!(review(&game).rounds[0].seats[0].loss, 0.0);
}

#[test]
fn estimates_are_marked_and_a_game_without_rounds_is_empty() {
    let estimated = review(&played(Rules::default(), &["29 38 45"]));
    assert_eq!((estimated.method, estimated.seed, estimated.winners.len()), (Method::Search, Some(1), 0));
    assert_eq!(review(&Game::new(Rules::default(), 2).unwrap()).rounds, []);
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn expert_is_never_faulted_and_the_shares_add_up(rules in any_rules(2..=4, None), seed in any::<u64>()) {
        let bots = Bots::new(&rules, 0).unwrap();
        let mut game = Game::new(rules, 2).unwrap();
        while !game.is_finished() {
            let choose = |bot, seat| bots.choose(&Seat::Bot(bot), game.view(seat), seed).unwrap();
            let table = [choose(Bot::Expert, 0), choose(Bot::Random, 1)];
            game.play(&table).unwrap();
        }
        let rounds = review(&game).rounds;
        prop_assert!(rounds.iter().all(|round| round.seats[0].loss == 0.0 && round.seats[0].better.is_empty()));
        for (one, next) in rounds.iter().map(|round| &round.seats[1]).tuple_windows() {
            prop_assert!((one.before - one.loss + one.luck - next.before).abs() < 1e-10);
            prop_assert!(one.luck == 0.0 || one.luck.abs() > 1e-12, "rounding is not luck");
        }
    }
}
