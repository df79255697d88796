//! The shipped data is worked out again: whole where that is quick, and otherwise a sample, from its successors.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::chance::stream;
use crate::quietly;
use crate::solver::exact::{Deal, RaceSpot, WholeGame};
use crate::solver::matrix::solver::MatrixSolver;

#[test]
fn the_generator_reproduces_the_file_of_race() {
    assert!(generate::generate("race").unwrap().bytes == include_bytes!("race.bin"));
}

#[test]
fn the_value_of_a_deal_follows_from_those_of_later_deals() {
    let mut rng = stream(15, &[]);
    for (preset, samples) in [("race", 60), ("original", 3)] {
        let lookup = Lookup::new(&Rules::preset(preset).unwrap());
        let race = SolvedRace::of(&lookup.rules).unwrap();
        assert!(race.bound < 1e-8);
        for _ in 0..samples {
            let own: i32 = rng.random_range(0..100);
            let totals = [own, (own + rng.random_range(-8..=8)).clamp(0, 99)];
            let spot = RaceSpot::deal_start(&lookup, totals);
            let matrix = Deal::solve(&lookup, race.starts, spot, &quietly).unwrap().matrix();
            let value = race.starts.value(totals);
            assert!((MatrixSolver::of(matrix.clone()).solve() - value).abs() < 1e-9, "{preset} {totals:?}");

            assert_eq!(race.first_round(totals).is_some(), preset == "original");
            if let Some(stored) = race.first_round(totals) {
                assert!(matrix.guarantee(&stored.mix) > value - 0.001);
                for (loss, share) in stored.losses.iter().zip(matrix.nearly_least_shares()) {
                    assert!((value - loss - share).abs() < 0.001, "{totals:?}");
                }
            }
        }
    }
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
