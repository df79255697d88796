//! Three players with one choice before the last. Each table of this round leads to a last choice, and those are solved
//! 32 at a time: the games of a row differ in what the second and third seats have laid.

use std::array::from_fn;

use super::{Estimate, LastChoice, bonuses, earnings, play};
use crate::game::{MAX_PLAYERS, PairId};
use crate::solver::Position;
use crate::solver::matrix::tensor::{Effort, Tensor, expected, greatest};
use crate::solver::matrix::{by_game, vectorised};
use crate::solver::search::lean::Lean;
use crate::solver::search::outcome::WHOLE;
use crate::solver::search::{Against, Model};
use crate::sweep::{LANES, Row, Seats, pack};

/// For the last choices. More would move the shares by little, and they are most of the work.
const ROUGH: Effort = Effort { iterations: 24, gap: 0.02 };

pub fn estimate(model: &Model, position: &Position, against: Against) -> Estimate {
    let mut look = Look::new(model, position, against);
    let pairs = look.pairs[0].len();
    let replies = pairs * pairs;
    // By seat, then by table.
    let [mut shares, mut against_random] = from_fn(|_| [0; 3].map(|_| vec![0.0; pairs * replies]));
    for first in (0..replies).step_by(LANES) {
        look.score_replies(first);
        let games = LANES.min(replies - first);
        for own in 0..pairs {
            let worths = vectorised!(look.worths_after(own));
            for (all, by_seat) in [&mut shares, &mut against_random].into_iter().zip(&worths) {
                for (by_table, row) in all.iter_mut().zip(by_seat) {
                    by_table[own * replies + first..][..games].copy_from_slice(&row[..games]);
                }
            }
        }
    }

    let mut tensor = Tensor::new(3, pairs);
    let set_shares = |tensor: &mut Tensor<1>, shares: &[Vec<f32>; 3]| {
        (0..3).for_each(|seat| tensor.set_shares(seat, |table| [shares[seat][table]]));
    };
    set_shares(&mut tensor, &against_random);
    let random_play = tensor.random_play();
    let against_random = earnings(&mut tensor, &random_play);
    set_shares(&mut tensor, &shares);
    play(position, &mut tensor, against_random, against)
}

struct Look<'a> {
    model: &'a Model,
    position: &'a Position,
    against: Against,
    choice: LastChoice,
    pairs: [&'a [PairId]; 3],
    /// By seat, then by its pair: the places of the pairs that are left.
    left: [Vec<Vec<usize>>; 3],
    /// For the replies in hand, by the first seat's pair: the points of this round.
    now: Vec<Seats<u8>>,
    /// And of a later one, by the second and the third seat's places among what they have left, then by that pair.
    later: Vec<Seats<u8>>,
    /// By last choice.
    sums: Vec<[Row<u16>; 3]>,
    tensor: Tensor<LANES>,
}

impl<'a> Look<'a> {
    fn new(model: &'a Model, position: &'a Position, against: Against) -> Self {
        let (lookup, choice) = (&model.lookup, LastChoice::of(model, position));
        let pairs = from_fn(|seat| lookup.pairs_in(position.hands[seat]));
        let left = pairs.map(|pairs: &[PairId]| {
            let is_left = |laid: PairId, place: usize| lookup.slots(laid) & lookup.slots(pairs[place]) == 0;
            pairs
                .iter()
                .map(|&laid| (0..pairs.len()).filter(|&place| is_left(laid, place)).collect())
                .collect()
        });
        let points = |count: usize| vec![[[0; LANES]; MAX_PLAYERS]; count * pairs[0].len()];
        Self {
            model,
            position,
            against,
            choice,
            pairs,
            left,
            now: points(1),
            later: points(choice.pairs * choice.pairs),
            sums: vec![[[0; LANES]; 3]; choice.moves.pow(3)],
            tensor: Tensor::new(3, choice.moves),
        }
    }

    /// Scores every round that can follow 32 replies, from the `first`. A reply is a pair of each of the later seats.
    fn score_replies(&mut self, first: usize) {
        let (lookup, count) = (&self.model.lookup, self.pairs[0].len());
        let laid: Row<[usize; 3]> = from_fn(|game| {
            let reply = (first + game).min(count * count - 1);
            [0, reply / count, reply % count]
        });
        let row = |seat: usize, later: Option<usize>| -> Row<u8> {
            let place = |laid: usize| later.map_or(laid, |later| self.left[seat][laid][later]);
            by_game(|game| pack(lookup, self.pairs[seat][place(laid[game][seat])]))
        };
        let mut tables: Vec<Seats<u8>> =
            self.pairs[0].iter().map(|&own| [[pack(lookup, own); LANES]; MAX_PLAYERS]).collect();
        let mut score = |second: Row<u8>, third: Row<u8>, points: &mut [Seats<u8>]| {
            tables.iter_mut().for_each(|table| (table[1], table[2]) = (second, third));
            self.model.scorer.score(3, &tables, points);
        };
        score(row(1, None), row(2, None), &mut self.now);
        let [seconds, thirds] =
            [1, 2].map(|seat| Vec::from_iter((0..self.choice.pairs).map(|later| row(seat, Some(later)))));
        for ((&second, &third), points) in
            itertools::iproduct!(&seconds, &thirds).zip(self.later.chunks_exact_mut(count))
        {
            score(second, third, points);
        }
    }

    /// Once the first seat has laid this pair: each seat's share, and what its play earns if the others play at random.
    #[inline(always)]
    fn worths_after(&mut self, own: usize) -> [[Row<f32>; 3]; 2] {
        self.set_last_choice(own);
        let (tensor, moves) = (&mut self.tensor, self.choice.moves);
        let from_random = tensor.earnings(&tensor.random_play());
        if self.against == Against::Random {
            return [[greatest(&from_random[..moves]); 3]; 2];
        }
        let bonuses = bonuses(Lean::at_table_of(3).expect("three seats lean"), moves, from_random.clone());
        let mixes = tensor.match_regrets(&[0, 1, 2], &bonuses, ROUGH);
        let mut worths = [[[0.0; LANES]; 3]; 2];
        for (by_seat, earned) in worths.iter_mut().zip([tensor.earnings(&mixes), from_random]) {
            for (seat, worth) in by_seat.iter_mut().enumerate() {
                *worth = expected(&mixes[seat * moves..][..moves], &earned[seat * moves..]);
            }
        }
        worths
    }

    #[inline(always)]
    fn set_last_choice(&mut self, own: usize) {
        let (LastChoice { pairs, moves, tosses }, count) = (self.choice, self.pairs[0].len());
        let (left, later) = (&self.left[0][own], &self.later);
        let points =
            |[first, second, third]: [usize; 3]| &later[(second * pairs + third) * count + left[first]];
        let rounds = if self.choice.has_two_rounds() { 3 } else { 2 };
        for (sums, table) in self.sums.iter_mut().zip(itertools::iproduct!(0..moves, 0..moves, 0..moves)) {
            *sums = [[0; LANES]; 3];
            for toss in 0..tosses {
                let laid =
                    |seat: usize, own: usize| if LastChoice::is_flipped(toss, seat) { 5 - own } else { own };
                let (first, second, third, last) = (table.0, laid(1, table.1), laid(2, table.2), pairs - 1);
                let all = [
                    &self.now[own],
                    points([first, second, third]),
                    points([last - first, last - second, last - third]),
                ];
                self.model.finish.add_shares(&self.position.standing, &all[..rounds], sums);
            }
        }
        let (sums, scale) = (&self.sums, 1.0 / (f32::from(WHOLE) * tosses as f32));
        for seat in 0..3 {
            self.tensor.set_shares(seat, |table| by_game(|game| f32::from(sums[table][seat][game]) * scale));
        }
    }
}
