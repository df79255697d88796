use std::collections::HashMap;
use std::ops::RangeInclusive;

use dss::{Game, Pair, Rules};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

/// The rows of a file of right answers, which a separate implementation computed.
pub fn expected(name: &str) -> Vec<HashMap<String, String>> {
    let path = format!("{}/tests/expected/{name}.csv", env!("CARGO_MANIFEST_DIR"));
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2024), failure_persistence: None, ..Default::default() }
}

pub fn preset(name: &str) -> Rules {
    Rules::preset(name).unwrap()
}

pub fn table(rules: &Rules, text: &str) -> Vec<Pair> {
    text.split(' ').map(|pair| rules.parse_pair(pair).unwrap()).collect()
}

/// A game after these rounds, each written as a table.
pub fn played(rules: Rules, rounds: &[&str]) -> Game {
    let mut game = Game::new(rules, rounds[0].split(' ').count()).unwrap();
    for round in rounds {
        game.play(&table(&rules, round)).unwrap();
    }
    game
}

/// Any rules with this many rounds in a deal, and a race if `targets` is given.
pub fn any_rules(
    rounds: RangeInclusive<usize>,
    targets: Option<RangeInclusive<u16>>,
) -> impl Strategy<Value = Rules> {
    let up_to = |top| Vec::from_iter(1..=top);
    let with_many_factors = vec![2, 3, 6, 7, 8, 9, 11, 14, 21, 32, 47, 56, 64, 81, 94, 96, 98, 99];
    let pools = select(vec![up_to(12), up_to(12), up_to(20), up_to(99), with_many_factors]);
    let deck = (rounds, select(vec![0, 0, 1]), pools)
        .prop_flat_map(|(rounds, spare, cards)| subsequence(cards, (2 * rounds + spare).min(12)));
    let tie_break = select(vec!["none", "latest"]);
    let same = select(vec!["discard", "discard", "split"]);
    let division = select(vec!["smallest", "smallest", "coprime", "coprime", "none"]);
    let target = targets
        .map_or(Just(String::new()).boxed(), |range| range.prop_map(|n| format!("target = {n}")).boxed());
    (deck, same, division, any::<bool>(), any::<bool>(), tie_break, target).prop_map(
        |(cards, same, division, protect, forfeit, tie_break, target)| {
            let switches =
                format!("protect_partner = {protect}\nforfeit = {forfeit}\ntie_break = '{tie_break}'");
            let file =
                format!("cards = {cards:?}\nsame = '{same}'\ndivision = '{division}'\n{switches}\n{target}");
            Rules::from_toml(file).unwrap()
        },
    )
}

pub fn any_game_rules(rounds: RangeInclusive<usize>) -> impl Strategy<Value = Rules> {
    prop_oneof![any_rules(rounds.clone(), None), any_rules(rounds, Some(1..=80))]
}

/// A legal table, picked by `dice`.
pub fn some_table(game: &Game, dice: &mut impl Iterator<Item = usize>) -> Vec<Pair> {
    game.hands()
        .iter()
        .map(|hand| hand.pairs())
        .map(|pairs| pairs[dice.next().unwrap() % pairs.len()])
        .collect()
}

pub fn any_dice() -> impl Strategy<Value = Vec<usize>> {
    proptest::collection::vec(0..10_000_usize, 97)
}
