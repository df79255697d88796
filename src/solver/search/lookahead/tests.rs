use std::sync::Arc;

use itertools::Itertools;
use rand::RngExt;

use super::*;
use crate::chance::stream;
use crate::game::{Game, Lookup, Rules};
use crate::quietly;
use crate::solver::Analyst;
use crate::solver::matrix::mix::{dot, most};
use crate::testing::{random_game, random_rules};

/// By the plain rules: what each of the first seat's pairs earns if the others play these mixes, and `later` follows.
fn plain_shares(game: &Game, mixes: &ByPair, later: &dyn Fn(&Game) -> f64) -> Vec<f64> {
    let mut shares = vec![0.0; mixes[0].len()];
    let pairs = game.hands().iter().map(|hand| hand.pairs()).collect_vec();
    for places in (0..game.players()).map(|_| 0..mixes[0].len()).multi_cartesian_product() {
        let chance: f64 = (1..game.players()).map(|seat| mixes[seat][places[seat]]).product();
        if chance > 0.0 {
            let mut next = game.clone();
            next.play(&places.iter().zip(&pairs).map(|(&place, pairs)| pairs[place]).collect_vec()).unwrap();
            shares[places[0]] += chance * if next.is_finished() { next.share(0) } else { later(&next) };
        }
    }
    shares
}

fn shares_against_random(game: &Game) -> Vec<f64> {
    let even = crate::solver::uniform(game.hands()[0].pairs().len());
    plain_shares(game, &vec![even; game.players()], &|next| most(shares_against_random(next)))
}

/// A game of one deal with at most so many cards in hand.
fn position_with(cards: usize, players: usize, number: u64) -> (Game, Model, Position) {
    let rng = &mut stream(number, &[cards as u64, players as u64]);
    let rules = random_rules(rng, cards + 1..=12);
    let game = random_game(rules, players, (rules.cards().len() - cards).div_ceil(2), rng);
    let lookup = Arc::new(Lookup::new(&rules));
    let position = Position::of(&lookup, &game);
    (game, Model::new(&lookup, players, rng.random()), position)
}

fn assert_near(found: &[f64], plain: &[f64], game: &Game) {
    assert!(found.iter().zip_eq(plain).all(|(a, b)| (a - b).abs() < 2e-5), "{found:?} {plain:?} {game:?}");
}

#[test]
fn a_last_choice_has_the_shares_of_the_plain_rules_and_is_nearly_an_equilibrium() {
    for (players, number) in itertools::iproduct!(2..=6, 0..12) {
        let (game, model, position) = position_with(4, players, number);
        let Estimate { mixes, shares, .. } = estimate(&model, &position, Against::Perfect, &quietly).unwrap();
        assert_near(&shares[0], &plain_shares(&game, &mixes, &|next| shares_against_random(next)[0]), &game);
        assert!(most(shares[0].iter().copied()) - dot(&mixes[0], &shares[0]) < 0.05, "{game:?}");
    }
}

#[test]
fn the_best_reply_to_random_play_is_that_of_the_plain_rules() {
    for (cards, players, count) in [(6, 2, 6), (5, 3, 6), (6, 3, 1), (4, 4, 6)] {
        for number in 0..count {
            let (game, model, position) = position_with(cards, players, number);
            let found = estimate(&model, &position, Against::Random, &quietly).unwrap();
            assert_near(&found.shares[0], &shares_against_random(&game), &game);
        }
    }
}

#[test]
fn two_players_get_the_solved_value() {
    for number in 0..10 {
        let (game, model, position) = position_with(if number < 8 { 6 } else { 8 }, 2, number);
        let Estimate { mixes, shares, .. } = estimate(&model, &position, Against::Perfect, &quietly).unwrap();
        let solved = Analyst::new(game.rules(), 0).rate(&position, 0, &quietly).unwrap().value;
        assert!((dot(&mixes[0], &shares[0]) - solved).abs() < 1e-9, "{game:?}");
    }
}

#[test]
fn three_players_foresee_how_they_will_play_the_last_choice() {
    for keys in ["cards = [2, 3, 4, 6, 8, 9]", "cards = [2, 3, 4, 6, 9]\ntie_break = 'latest'"] {
        let game = Game::new(Rules::from_toml(keys).unwrap(), 3).unwrap();
        let lookup = Arc::new(Lookup::new(game.rules()));
        let model = Model::new(&lookup, 3, 0);
        let look =
            |game: &Game| estimate(&model, &Position::of(&lookup, game), Against::Perfect, &quietly).unwrap();
        let Estimate { mixes, shares, .. } = look(&game);
        let played = plain_shares(&game, &mixes, &|next| {
            let Estimate { mixes, shares, .. } = look(next);
            dot(&mixes[0], &shares[0])
        });
        assert!(shares[0].iter().zip(&played).all(|(foreseen, played)| (foreseen - played).abs() < 0.03));
    }
}
