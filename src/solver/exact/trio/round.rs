//! The equilibrium of one round, given what each position after it is worth.

use std::array::from_fn;

use super::Trio;
use crate::game::{Lookup, Standing};
use crate::parallel;
use crate::solver::matrix::mix::dot;
use crate::solver::matrix::path::{BySeat, ThreeSeats, earnings, moves};
use crate::solver::matrix::vectorised;

/// Each seat's share of a position. Single precision, since millions are kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worth {
    pub shares: [f32; 3],
    /// If it keeps to its mixes, and the other two play at random.
    pub against_random: [f32; 3],
}

impl Worth {
    /// From the worth of a canonical position, that of the position whose seats have these places in it.
    pub fn for_places(self, places: [usize; 3]) -> Self {
        Self {
            shares: places.map(|place| self.shares[place]),
            against_random: places.map(|place| self.against_random[place]),
        }
    }
}

/// How a position is played. The lists are by seat, then by that seat's pairs, ascending.
#[derive(Clone, Debug)]
pub struct Play {
    pub mixes: [Vec<f64>; 3],
    /// What each pair earns against the other seats' mixes.
    pub shares: [Vec<f64>; 3],
    pub worth: Worth,
}

/// `lean` adds that part of what a pair earns against random play to its worth.
/// `worth_of` is asked about canonical positions, and only if the hands have over four cards.
pub fn play(lookup: &Lookup, trio: Trio, lean: f64, worth_of: &(dyn Fn(Trio) -> Worth + Sync)) -> Play {
    match trio.hand_size() {
        2 => last_round(lookup, trio),
        3 => last_choice::<3, 12>(lookup, trio, lean),
        4 if lookup.rounds_just_add_up() => last_two_rounds(lookup, trio, lean),
        4 => last_choice::<6, 24>(lookup, trio, lean),
        5 => earlier_round::<10, 36>(lookup, trio, lean, worth_of),
        6 => earlier_round::<15, 48>(lookup, trio, lean, worth_of),
        7 => earlier_round::<21, 68>(lookup, trio, lean, worth_of),
        _ => earlier_round::<28, 88>(lookup, trio, lean, worth_of),
    }
}

fn last_round(lookup: &Lookup, trio: Trio) -> Play {
    let shares = trio.result(lookup);
    let rounded = shares.map(|share| share as f32);
    Play {
        mixes: from_fn(|_| vec![1.0]),
        shares: shares.map(|share| vec![share]),
        worth: Worth { shares: rounded, against_random: rounded },
    }
}

/// For hands with `M` pairs, after which at most a forced round is left.
fn last_choice<const M: usize, const W: usize>(lookup: &Lookup, trio: Trio, lean: f64) -> Play {
    let pairs = trio.hands.map(|hand| lookup.pairs_in(hand));
    let result = |table: usize| {
        let moves = moves::<3, M>(table);
        trio.after(lookup, from_fn(|seat| pairs[seat][moves[seat]])).result(lookup)
    };
    let shares: Vec<[f64; 3]> = (0..M * M * M).map(result).collect();
    let (mixes, earned, worth) = equilibrium::<M, W>(trio, lean, &shares, &shares);
    Play { mixes: mixes.map(Vec::from), shares: earned.map(Vec::from), worth }
}

/// Where swapping the last two rounds changes nothing, a seat may as well choose one of its three pairings and
/// toss a coin for the order. With four cards, the pair that goes with the one at `place` is at `5 - place`.
fn last_two_rounds(lookup: &Lookup, trio: Trio, lean: f64) -> Play {
    let pairs = trio.hands.map(|hand| lookup.pairs_in(hand));
    let points = |places: [usize; 3]| lookup.score(&from_fn::<_, 3, _>(|seat| pairs[seat][places[seat]]));
    let mut shares = [[0.0; 3]; 27];
    for (table, mean) in shares.iter_mut().enumerate() {
        let [a, b, c] = moves::<3, 3>(table);
        for places in [[a, b, c], [a, b, 5 - c], [a, 5 - b, c], [a, 5 - b, 5 - c]] {
            let (first, second) = (points(places), points(places.map(|place| 5 - place)));
            let scores =
                from_fn(|seat| trio.standing.scores[seat] + u16::from(first[seat]) + u16::from(second[seat]));
            let ended: [f64; 3] = Standing { scores, ..trio.standing }.shares();
            *mean = from_fn(|seat| mean[seat] + ended[seat] / 4.0);
        }
    }
    let (mixes, earned, worth) = equilibrium::<3, 12>(trio, lean, &shares, &shares);
    let by_pair = |[a, b, c]: [f64; 3]| vec![a, b, c, c, b, a];
    Play {
        mixes: mixes.map(|mix| by_pair(mix.map(|chance| chance / 2.0))),
        shares: earned.map(by_pair),
        worth,
    }
}

fn earlier_round<const M: usize, const W: usize>(
    lookup: &Lookup,
    trio: Trio,
    lean: f64,
    worth_of: &(dyn Fn(Trio) -> Worth + Sync),
) -> Play {
    let pairs = trio.hands.map(|hand| lookup.pairs_in(hand));
    let worth_after = |table: usize| {
        let moves = moves::<3, M>(table);
        let (next, places) = trio.after(lookup, from_fn(|seat| pairs[seat][moves[seat]])).canonical();
        let worth = worth_of(next).for_places(places);
        (worth.shares.map(f64::from), worth.against_random.map(f64::from))
    };
    let by_first_move = parallel::map(&from_fn::<_, M, _>(|first| first * M * M), |&start| {
        Vec::from_iter((start..start + M * M).map(worth_after))
    });
    let (shares, against_random): (Vec<_>, Vec<_>) = by_first_move.into_iter().flatten().unzip();
    let (mixes, earned, worth) = equilibrium::<M, W>(trio, lean, &shares, &against_random);
    Play { mixes: mixes.map(Vec::from), shares: earned.map(Vec::from), worth }
}

/// The mixes, what each move earns against them, and the position's worth.
fn equilibrium<const M: usize, const W: usize>(
    trio: Trio,
    lean: f64,
    shares: &[[f64; 3]],
    against_random: &[[f64; 3]],
) -> (BySeat<3, M>, BySeat<3, M>, Worth) {
    let twins = trio.twins();
    let from_random = earnings(against_random, &[[1.0 / M as f64; M]; 3]);
    let bonuses = from_random.map(|earned| earned.map(|share| lean * share));
    let game = ThreeSeats::<M, W> { shares, bonuses, twins };
    // The rounds of an odd deck are too few to be worth compiling twice.
    let mixes =
        if const { M == 10 || M == 21 } { game.equilibrium() } else { vectorised!(game.equilibrium()) };
    let earned = earnings(shares, &mixes);
    let mean = |earned: &BySeat<3, M>| twins.map(|seat| dot(&mixes[seat], &earned[seat]) as f32);
    let worth = Worth { shares: mean(&earned), against_random: mean(&from_random) };
    (mixes, twins.map(|seat| earned[seat]), worth)
}
