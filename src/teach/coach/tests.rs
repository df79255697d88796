use rand::RngExt;

use super::*;
use crate::analysis::{ADVICE_SEED, review};
use crate::chance::stream;
use crate::game::{Lookup, Round, Step};
use crate::testing::{played, random_game, random_rules};
use crate::{Bot, Game, Lang, Rules, Seat, quietly};

/// Every round that the pair can meet, scored by the plain rules.
fn all_rounds(view: View, pair: Pair) -> Vec<Round> {
    let hands = view.game().hands().iter().enumerate();
    let choices = hands.map(|(seat, hand)| if seat == view.seat() { vec![pair] } else { hand.pairs() });
    choices.multi_cartesian_product().map(|table| view.game().rules().score(&table).unwrap()).collect()
}

fn holds(claim: &Claim, view: View, pair: Pair, rounds: &[Round]) -> bool {
    let (seat, rules) = (view.seat(), view.game().rules());
    let worth =
        |round: &Round, card| round.worth[seat][pair.cards().iter().position(|&own| own == card).unwrap()];
    let division = |round: &Round, wanted: u8, own: bool| {
        round.steps.iter().find_map(|step| match *step {
            Step::Divided { seat: owner, card, by, .. } if card == wanted && (owner == seat) == own => {
                Some(by)
            }
            _ => None,
        })
    };
    let divided = |round: &Round, card| division(round, card, true).is_some();
    let copies = |round: &Round, card| round.table.iter().filter(|pair| pair.cards().contains(&card)).count();
    let points = || rounds.iter().map(|round| round.points[seat]);
    let hurt_by_any_copy = |card| {
        let mut met = rounds.iter().filter(|round| copies(round, card) > 1);
        met.clone().count() > 0
            && met.all(|round| worth(round, card) == rules.same().worth(card, copies(round, card) as u8))
    };
    match *claim {
        Claim::LastPair | Claim::WinsForSure => unreachable!("these follow from the appraisal"),
        Claim::Protects { low, high } => {
            rounds.iter().all(|round| copies(round, low) > 1 || !divided(round, high))
        }
        Claim::Divides { card, ref targets } => targets.iter().all(|&target| {
            rounds.iter().any(|round| division(round, target, false) == Some(card) && worth(round, card) == 1)
        }),
        Claim::NeverRepeated { card } => rounds.iter().all(|round| copies(round, card) == 1),
        Claim::NeverDivided { card } => !rounds.iter().any(|round| divided(round, card)),
        Claim::Matches { card } => {
            let others = |round: &Round| (0..round.table.len()).filter(|&other| other != seat).collect_vec();
            let is_highest =
                |round: &Round| others(round).iter().all(|&other| round.table[other].cards()[1] <= card);
            hurt_by_any_copy(card) && rounds.iter().all(is_highest)
        }
        Claim::ScoresAtLeast { points: least } => points().min() == Some(least),
        Claim::ScoresUpTo { points: most } => points().max() == Some(most),
        Claim::Keeps { card } => view.hand().without(pair).contains(card),
        Claim::MayBeRepeated { card, holders } => {
            hurt_by_any_copy(card)
                && rounds.iter().map(|round| copies(round, card)).max() == Some(holders + 1)
        }
        Claim::MayBeDivided { card, worth: least } => {
            rounds.iter().filter(|round| divided(round, card)).map(|round| worth(round, card)).min()
                == Some(least)
        }
        Claim::MayForfeit { card } => {
            let mut hit = rounds.iter().filter(|round| divided(round, card));
            hit.clone().count() > 0 && hit.all(|round| round.points[seat] == 0)
        }
    }
}

#[test]
fn every_claim_is_true_of_the_cards_in_play() {
    let rng = &mut stream(3, &[]);
    let mut kinds = std::collections::HashSet::new();
    for (players, hand) in
        [(2, 12), (2, 6), (2, 4), (3, 8), (4, 6), (5, 4), (6, 4)].into_iter().cycle().take(210)
    {
        // A spare card would make the tables of five and six too many to list.
        let is_small = |rules: &Rules| players < 5 || !rules.has_spare_card();
        let rules = std::iter::repeat_with(|| random_rules(rng, hand..=12)).find(is_small).unwrap();
        let game = random_game(rules, players, rules.rounds_per_deal() - hand / 2, rng);
        let (lookup, view) = (Lookup::new(&rules), game.view(rng.random_range(0..players)));
        for pair in view.hand().pairs().into_iter().step_by(hand - 2) {
            let (prospects, rounds) = (Prospects::new(&lookup, view, pair), all_rounds(view, pair));
            assert_eq!(prospects.cases.iter().map(|case| case.tables).sum::<u64>(), rounds.len() as u64);
            let risk = main_risk(view, &prospects);
            let can_be_cancelled = rounds.iter().any(|round| round.worth[view.seat()].contains(&0));
            assert!(risk.is_some() || !can_be_cancelled);
            for claim in reasons(view, &prospects).into_iter().chain(risk) {
                assert!(holds(&claim, view, pair, &rounds), "{claim:?} of {pair:?} in {game:?}");
                kinds.insert(std::mem::discriminant(&claim));
            }
        }
    }
    assert_eq!(kinds.len(), 11, "every kind of claim was met");
}

fn words(game: &Game, pair: &str) -> String {
    let (view, pair) = (game.view(0), game.rules().parse_pair(pair).unwrap());
    let prospects = Prospects::new(&Lookup::new(game.rules()), view, pair);
    let claims = reasons(view, &prospects).into_iter().chain(main_risk(view, &prospects));
    claims.map(|claim| claim.sentence(game.rules().same()).text(Lang::En)).join(" ")
}

#[test]
fn a_partner_is_called_safe_only_if_no_smaller_card_can_take_over() {
    let opening = Game::new(Rules::default(), 2).unwrap();
    assert!(
        words(&opening, "28").starts_with("Unless your 2 is thrown out, it keeps your 8 from being divided.")
    );
    assert!(!words(&opening, "48").contains("keeps your 8"));
    assert!(words(&played("35 26"), "48").contains("keeps your 8"));
    assert!(
        !words(&Game::new(Rules::preset("original").unwrap(), 2).unwrap(), "4+7")
            .contains("can divide their")
    );
}

#[test]
fn at_a_big_table_the_main_risk_is_a_cancellation() {
    assert!(words(&Game::new(Rules::default(), 6).unwrap(), "39").contains("5 other players hold the 9"));
}

#[test]
fn under_split_nothing_is_said_to_be_thrown_out() {
    for (players, pair) in [(2, "28"), (2, "59"), (6, "39")] {
        let words = words(&Game::new(Rules::preset("split").unwrap(), players).unwrap(), pair);
        assert!(words.contains("share") && !words.contains("thrown") && !words.contains("knocks"), "{words}");
    }
}

#[test]
fn a_review_never_faults_a_hinted_move() {
    for (rules, players, seed) in
        [("", 6, 1), ("", 5, 2), ("", 4, 3), ("target = 25", 3, 4), ("target = 40", 2, 5)]
    {
        let rules = Rules::from_toml(rules).unwrap();
        let (bots, mut game) = (Bots::new(&rules, ADVICE_SEED).unwrap(), Game::new(rules, players).unwrap());
        while !game.is_finished() {
            let random = |seat| bots.choose(&Seat::Bot(Bot::Random), game.view(seat), seed).unwrap();
            let mut table = (0..players).map(random).collect_vec();
            table[1] = hint(&bots, game.view(1), &quietly).unwrap().cards;
            game.play(&table).unwrap();
        }
        for review_seed in [ADVICE_SEED, seed] {
            let rounds = review(&game, review_seed, &quietly).unwrap().rounds;
            assert!(rounds.iter().all(|round| round.seats[1].loss == 0.0), "{rounds:?}");
        }
    }
}
