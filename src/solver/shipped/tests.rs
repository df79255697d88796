//! The shipped data is worked out again: whole where that is quick, and otherwise a sample, from its successors.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::chance::stream;
use crate::solver::Analyst;
use crate::solver::exact::{Deal, RaceSpot, WholeGame};
use crate::solver::matrix::solver::MatrixSolver;
use crate::{Rules, quietly};

#[test]
fn a_generated_race_reads_back_as_the_end_of_the_shipped_one() {
    let lookup = Lookup::new(&Rules::from_toml("target = 12").unwrap());
    let (short, _) = read_race(generate::race(&lookup.rules).unwrap().bytes.leak(), &lookup, 12);
    let (shipped, _) = shipped_race(&Lookup::new(&Rules::preset("race").unwrap())).unwrap();
    for (own, other) in itertools::iproduct!(0..12, 0..12) {
        let value = |starts: &DealStarts, ahead| {
            starts.value(RaceSpot::deal_start(&lookup, [own + ahead, other + ahead]))
        };
        assert!((value(&short, 0) - value(&shipped, 88)).abs() < 1e-10, "{own} {other}");
    }
}

#[test]
#[should_panic(expected = "stale")]
fn a_file_for_other_rules_is_not_read() {
    read_race(
        include_bytes!("race.bin"),
        &Lookup::new(&Rules::from_toml("target = 100\nforfeit = true").unwrap()),
        100,
    );
}

#[test]
fn the_value_of_a_deal_follows_from_those_of_later_deals() {
    let mut rng = stream(15, &[]);
    for (preset, samples) in [("race", 30), ("original", 1)] {
        let lookup = Lookup::new(&Rules::preset(preset).unwrap());
        let (starts, first_rounds) = shipped_race(&lookup).unwrap();
        assert!(starts.bound < 1e-8);
        assert_eq!(
            first_rounds.as_ref().map(|stored| stored.words.len()),
            (preset == "original").then_some(450_000)
        );
        for _ in 0..samples {
            let own: i32 = rng.random_range(0..100);
            let totals = [own, (own + rng.random_range(-8..=8)).clamp(0, 99)];
            let spot = RaceSpot::deal_start(&lookup, totals);
            let matrix = Deal::solve(&lookup, &starts, spot, &quietly).unwrap().matrix();
            let value = starts.value(spot);
            assert!((MatrixSolver::of(matrix.clone()).solve() - value).abs() < 1e-9, "{preset} {totals:?}");

            if let Some(stored) = first_rounds.as_ref().map(|stored| stored.at(totals)) {
                assert!(matrix.guarantee(&stored.mix) > value - 0.001);
                for (loss, share) in stored.losses.iter().zip(matrix.nearly_least_shares()) {
                    assert!((value - loss - share).abs() < 0.001, "{totals:?}");
                }
            }
        }
    }
}

/// Solving each of these would take a second. The library's tests solve the other rows.
#[test]
fn every_listed_start_of_a_deal_has_its_expected_value() {
    let rows =
        csv::Reader::from_reader(&include_bytes!("../../../tests/expected/races.csv")[..]).into_deserialize();
    let mut starts = 0;
    for row in rows {
        let row: HashMap<String, String> = row.unwrap();
        let rules = Rules::preset(&row["rules"]).unwrap();
        if rules.parse_hand(&row["hand"]).unwrap() == rules.cards() {
            let totals = ["score", "other_score"].map(|column| row[column].parse().unwrap());
            let value = Analyst::new(&rules, 0).race_value(totals).unwrap();
            assert!((value - row["value"].parse::<f64>().unwrap()).abs() < 1e-9, "{row:?}");
            starts += usize::from(row["rules"] == "original");
        }
    }
    assert!(starts >= 20);
}

#[test]
fn the_worth_of_three_players_positions_follows_from_their_endings() {
    let lookup = Lookup::new(&Rules::default());
    let solved = SolvedTrio::new(&lookup);
    let positions = Trio::opening(&lookup).successors(&lookup);
    assert_eq!((positions.len(), solved.second_rounds.len()), (4060, 4060));
    assert!(solved.bound <= 0.01);
    let mut rng = stream(16, &[]);
    for _ in 0..40 {
        let trio = *positions.choose(&mut rng).unwrap();
        let afresh = WholeGame::solve(&lookup, trio, LEAN, &quietly).unwrap().play(trio);
        let stored = solved.second_round(trio).unwrap();
        assert_eq!(stored.worth, afresh.worth);
        for (stored, afresh) in stored.mixes.concat().iter().zip(afresh.mixes.concat()) {
            assert!((stored - afresh).abs() < 1e-4);
        }
    }
}

#[test]
fn the_shipped_openings_are_what_the_search_finds() {
    for (name, players) in itertools::iproduct!(["forfeit", "split", "plus"], 3..=6) {
        let mix = shipped_opening(&Lookup::new(&Rules::preset(name).unwrap()), players).unwrap().mix;
        assert!((mix.iter().sum::<f64>() - 1.0).abs() < 1e-12);
    }
    let lookup = std::sync::Arc::new(Lookup::new(&Rules::default()));
    let found = crate::solver::search::Model::new(&lookup, 4, 0).opening(&crate::quietly).unwrap();
    let shipped = shipped_opening(&lookup, 4).unwrap();
    assert!(found.hand_worths == shipped.hand_worths, "renew them with the example `solutions`");
    assert!(found.mix.iter().zip(shipped.mix).all(|(found, shipped)| (found - shipped).abs() < 2e-6));
}
