//! The last choice of a deal, among three or more.

use std::iter::repeat_n;

use super::{Estimate, LastChoice, earnings, play};
use crate::game::MAX_PLAYERS;
use crate::solver::Position;
use crate::solver::matrix::tensor::Tensor;
use crate::solver::search::outcome::WHOLE;
use crate::solver::search::{Against, Model};
use crate::sweep::{LANES, Row, Seats, pack};

pub fn estimate(model: &Model, position: &Position, against: Against) -> Estimate {
    let choice = LastChoice::of(model, position);
    let sums = sums_by_table(model, position, choice);
    let scale = 1.0 / (f32::from(WHOLE) * choice.tosses as f32);
    let mut tensor = Tensor::new(model.players, choice.moves);
    for seat in 0..model.players {
        tensor.set_shares(seat, |table| [f32::from(sums[table / LANES][seat][table % LANES]) * scale]);
    }
    let random_play = tensor.random_play();
    let against_random = earnings(&mut tensor, &random_play);
    let mut estimate = play(position, &mut tensor, against_random, against);
    if choice.moves < choice.pairs {
        estimate.mixes.iter_mut().flatten().for_each(|chance| *chance /= 2.0);
        for by_pairing in
            [&mut estimate.mixes, &mut estimate.shares, &mut estimate.against_random].into_iter().flatten()
        {
            by_pairing.extend([2, 1, 0].map(|pairing| by_pairing[pairing]));
        }
    }
    estimate
}

/// For each 32 tables: every seat's shares, added up over the tosses.
fn sums_by_table(model: &Model, position: &Position, choice: LastChoice) -> Vec<Seats<u16>> {
    let players = model.players;
    let laid: Vec<[Vec<u8>; 2]> =
        (0..players).map(|seat| pairs_by_table(model, position, choice, seat)).collect();
    let rounds = if choice.has_two_rounds() { 2 } else { 1 };
    let mut sums = vec![[[0; LANES]; MAX_PLAYERS]; laid[0][0].len() / LANES];
    let [mut tables, mut points] = [[[[0; LANES]; MAX_PLAYERS]; 2]; 2];
    for (run, sums) in sums.iter_mut().enumerate() {
        for toss in 0..choice.tosses {
            for (seat, sides) in laid.iter().enumerate() {
                for (side, pairs) in sides.iter().enumerate() {
                    let row: &Row<u8> = &pairs.as_chunks().0[run];
                    tables[side ^ usize::from(LastChoice::is_flipped(toss, seat))][seat] = *row;
                }
            }
            model.scorer.score(players, &tables[..rounds], &mut points);
            model.finish.add_shares(&position.standing, &points.each_ref()[..rounds], &mut sums[..players]);
        }
    }
    sums
}

/// The packed pair that a seat lays at each table, and the one that goes with it. They are padded to whole rows.
fn pairs_by_table(model: &Model, position: &Position, choice: LastChoice, seat: usize) -> [Vec<u8>; 2] {
    let pairs = model.lookup.pairs_in(position.hands[seat]);
    let [earlier, later] = [seat, model.players - 1 - seat].map(|seats| choice.moves.pow(seats as u32));
    [false, true].map(|is_partner| {
        let mut laid = Vec::with_capacity(choice.moves * later);
        for own in 0..choice.moves {
            let place = if is_partner { pairs.len() - 1 - own } else { own };
            laid.extend(repeat_n(pack(&model.lookup, pairs[place]), later));
        }
        let mut laid = laid.repeat(earlier);
        laid.resize(laid.len().next_multiple_of(LANES), laid[0]);
        laid
    })
}
