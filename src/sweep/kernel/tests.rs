use itertools::Itertools;
use rand::RngExt;

use super::*;
use crate::chance::stream;
use crate::game::{Game, Lookup, Pair};
use crate::testing::random_rules;

/// Every preset, and then random rules that the kernel takes.
fn kernels(count: usize) -> Vec<(Rules, Kernel)> {
    let mut rng = stream(2, &[]);
    let presets = Rules::PRESETS.iter().map(|name| Rules::preset(name).unwrap());
    let mut kernels = presets.map(|rules| (rules, Kernel::new(&rules).expect("a preset"))).collect_vec();
    let random = std::iter::repeat_with(|| {
        let rules = random_rules(&mut rng, 8..=11);
        Rules { target: rng.random_bool(0.5).then(|| rng.random_range(1..=230)), ..rules }
    });
    kernels.extend(random.filter_map(|rules| Some((rules, Kernel::new(&rules)?))).take(count));
    kernels
}

#[test]
fn every_table_of_two_or_three_scores_as_the_plain_rules() {
    dispatch!(Level::new(), simd => score_every_table(simd));
}

#[inline(always)]
fn score_every_table(simd: impl Simd) {
    for (rules, kernel) in kernels(20) {
        let lookup = Lookup::new(&rules);
        for players in 2..=if rules.cards().len() == 8 { 3 } else { 2 } {
            for table in std::iter::repeat_n(rules.cards().pairs(), players).multi_cartesian_product() {
                let mut plans: Plans<_, 1, 2> = [[Cards::splat(simd, 0)]; MAX_PLAYERS];
                for (plan, &pair) in plans.iter_mut().zip(&table) {
                    plan[0] = Cards::splat(simd, lookup.slots(lookup.id(pair)));
                }
                let points = kernel.points_in_deal(
                    Size { players, digits: kernel.digits, plain: false },
                    &plans,
                    &mut [Outcome::blank(simd)],
                );
                assert_eq!(
                    points.map(|lanes| lanes[0])[..players],
                    rules.score(&table).unwrap().points,
                    "{table:?} {rules:?}"
                );
            }
        }
    }
}

/// Deals as the kernel does, and plays each lane as a `Game`.
fn plain_tally<const ROUNDS: usize>(simd: impl Simd, rules: Rules, job: &Job) -> Tally {
    let deck = rules.cards().cards().collect_vec();
    let pair =
        |set: Slots| Pair::new(deck[set.trailing_zeros() as usize], deck[set.ilog2() as usize]).unwrap();
    let (dealer, mut generators) = (Dealer::new(), Generators::new(simd, &mut stream(3, &[])));
    let mut finished = Vec::new();
    while finished.len() < job.games as usize {
        let mut games = vec![Game::new(rules, job.players).unwrap(); LANES as usize];
        while !games.iter().all(Game::is_finished) {
            let order = job.shuffled.then(|| shuffle::<_, ROUNDS>(&mut generators));
            let plans = (1..job.players).map(|_| dealer.deal::<_, ROUNDS, 2>(&mut generators)).collect_vec();
            for (lane, round) in itertools::iproduct!(0..games.len(), 0..ROUNDS) {
                let own = job.plan[order.map_or(round, |order| order[round][lane].into())];
                let table = [own].into_iter().chain(plans.iter().map(|plan| plan[round].lane(lane)));
                if !games[lane].is_finished() {
                    games[lane].play(&table.map(pair).collect_vec()).unwrap();
                }
            }
        }
        finished.extend(games);
    }
    let mut tally = Tally::default();
    for game in &finished[..job.games as usize] {
        tally.0[if game.winners().contains(&0) { game.winners().len() } else { 0 }] += 1;
    }
    tally
}

#[test]
fn the_tally_is_that_of_the_same_deals_under_the_plain_rules() {
    for ((rules, kernel), players) in itertools::iproduct!(&kernels(60), 2..=6) {
        let cards = rules.cards().len();
        let plan = (0..cards / 2).map(|round| 1 << round | 1 << (cards - 1 - round)).collect_vec();
        let job =
            Job { players, plan: &plan, shuffled: rules.target().is_some() && players != 3, games: 140 };
        let expected = dispatch!(Level::baseline(), simd => match cards {
            8 => plain_tally::<4>(simd, *rules, &job),
            _ => plain_tally::<5>(simd, *rules, &job),
        });
        for level in [Level::new(), Level::baseline()] {
            assert_eq!(kernel.play(level, &job, &mut stream(3, &[])), expected, "{rules:?} {level:?}");
        }
    }
}

#[test]
fn it_declines_what_a_byte_or_a_look_up_cannot_hold() {
    let takes = |keys: &str| Kernel::new(&Rules::from_toml(keys).unwrap()).is_some();
    assert!(takes("target = 239") && !takes("target = 240"));
    assert!(takes("cards = [1, 2, 3, 4, 5, 43, 98, 99]") && !takes("cards = [1, 2, 3, 4, 5, 44, 98, 99]"));
    assert!(!takes("cards = [2, 3, 4, 8, 9, 16, 18, 24]\ndivision = 'coprime'"));
    assert!(!takes("cards = [2, 3, 4, 6, 8, 9]"));
}
