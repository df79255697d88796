//! Looks at every table to the end of the deal, where few enough are left.

use dashmap::DashMap;
use itertools::Itertools;

use super::lean::Lean;
use super::playout::Model;
use super::{Against, Estimate};
use crate::error::Result;
use crate::game::{PairId, Points, TieBreak};
use crate::parallel;
use crate::progress::{Meter, Progress};
use crate::solver::Position;
use crate::solver::matrix::tensor::{Effort, Profile, Tensor, moves};

/// At the root, and below it.
const THOROUGH: Effort = Effort { iterations: 1024, gap: 1e-3 };
const QUICK: Effort = Effort { iterations: 32, gap: 0.02 };

/// A position without its empty seats: `scored`, and each seat's tie-break, hand and total.
type Packed<const N: usize> = [u32; N];

fn packed<const N: usize>(Position { hands, standing, .. }: &Position) -> Packed<N> {
    std::array::from_fn(|seat| {
        let flags = u32::from(standing.scored) << 3 | u32::from(standing.outranked[seat]);
        flags << 28 | u32::from(hands[seat]) << 16 | u32::from(standing.scores[seat])
    })
}

/// Whether the hands are small enough to look at every table.
pub fn reaches(position: &Position) -> bool {
    matches!((position.hand_size(), position.players), (..=4, _) | (..=6, ..=3) | (..=8, 2))
}

pub struct Lookahead<'a, const N: usize> {
    model: &'a Model<'a, N>,
    against: Against,
    /// Many orders of play lead to one position. Two threads may both value it, but they agree.
    known: DashMap<Packed<N>, [f64; N], foldhash::fast::FixedState>,
}

impl<'a, const N: usize> Lookahead<'a, N> {
    pub fn new(model: &'a Model<'a, N>, against: Against) -> Self {
        Self { model, against, known: DashMap::default() }
    }

    /// For a position that it [`reaches`].
    pub fn estimate(&self, position: &Position, progress: Progress) -> Result<Estimate> {
        let meter = Meter::new(progress, 1);
        meter.advance(0)?;
        if position.hand_size() > 6 {
            self.look_in_parallel(position, progress)?;
        }
        // The constant guards keep tensors that are never needed from being compiled.
        let estimate = match position.hand_size() {
            2 => self.root::<1>(position),
            3 => self.root::<3>(position),
            4 if N > 2 && self.order_is_free(position) => self.root_of_pairings(position),
            4 => self.root::<6>(position),
            5 if const { N <= 3 } => self.root::<10>(position),
            6 if const { N <= 3 } => self.root::<15>(position),
            7 if const { N == 2 } => self.root::<21>(position),
            8 if const { N == 2 } => self.root::<28>(position),
            _ => unreachable!("the look-ahead does not reach {position:?}"),
        };
        meter.advance(1).map(|()| estimate)
    }

    fn root_of_pairings(&self, position: &Position) -> Estimate {
        let pairings = self.play(&self.pairings(position), position, THOROUGH);
        let pairs = |by_pairing: [f64; 3], scale| {
            (0..6).map(|pair: usize| by_pairing[pair.min(5 - pair)] * scale).collect()
        };
        Estimate {
            mixes: pairings.mixes.map(|mix| pairs(mix, 0.5)).into(),
            shares: pairings.shares.map(|shares| pairs(shares, 1.0)).into(),
            matrix: None,
        }
    }

    /// Values the positions after the next round on all threads, for [`Self::root`] to find.
    fn look_in_parallel(&self, position: &Position, progress: Progress) -> Result<()> {
        let hands = position.hands[..N].iter().map(|&hand| self.model.lookup.pairs_in(hand));
        let tables = hands.multi_cartesian_product().collect_vec();
        parallel::each(tables.len(), progress, &|place| {
            self.values_after(position, &std::array::from_fn(|seat| *tables[place][seat]));
            Ok(())
        })
    }

    #[inline(always)]
    fn values_after(&self, position: &Position, table: &[PairId; N]) -> [f64; N] {
        let mut next = *position;
        self.model.play(&mut next, table).unwrap_or_else(|| self.values(&next))
    }

    fn root<const M: usize>(&self, position: &Position) -> Estimate {
        let tensor = self.tensor::<M>(position);
        // Fewer iterations for the largest tensors keep the work of a move level.
        let iterations = THOROUGH.iterations.min(20_000_000 / (N * M.pow(N as u32)));
        let Profile { mixes, shares } = self.play(&tensor, position, Effort { iterations, ..THOROUGH });
        Estimate {
            mixes: mixes.map(Vec::from).into(),
            shares: shares.map(Vec::from).into(),
            matrix: (N == 2).then(|| tensor.matrix()),
        }
    }

    fn play<const M: usize>(
        &self,
        tensor: &Tensor<N, M>,
        position: &Position,
        effort: Effort,
    ) -> Profile<N, M> {
        // Seats that are placed alike play alike, or one chair would be better than another.
        let twins = std::array::from_fn(|seat| position.twin(seat));
        match self.against {
            Against::Perfect => {
                if const { N == 2 } {
                    tensor.solve_for_two(twins)
                } else {
                    tensor.match_regrets(twins, &Lean::at_table_of(N).bonuses(tensor), effort)
                }
            }
            Against::Random => tensor.against_random(),
        }
    }

    fn values_of<const M: usize>(&self, tensor: &Tensor<N, M>, position: &Position) -> [f64; N] {
        if const { N == 2 } && self.against == Against::Perfect {
            let value = tensor.value();
            return std::array::from_fn(|seat| if seat == 0 { value } else { 1.0 - value });
        }
        self.play(tensor, position, QUICK).values()
    }

    /// Each seat's share from a position with at most six cards in hand.
    fn values(&self, position: &Position) -> [f64; N] {
        let key = packed(position);
        if let Some(values) = self.known.get(&key) {
            return *values;
        }
        let values = match position.hand_size() {
            3 => self.values_of(&self.tensor::<3>(position), position),
            4 if self.order_is_free(position) => self.values_of(&self.pairings(position), position),
            4 => self.values_of(&self.tensor::<6>(position), position),
            5 if const { N == 2 } => self.values_of(&self.tensor::<10>(position), position),
            6 if const { N == 2 } => self.values_of(&self.tensor::<15>(position), position),
            _ => unreachable!("the look-ahead does not pass {position:?}"),
        };
        self.known.insert(key, values);
        values
    }

    fn tensor<const M: usize>(&self, position: &Position) -> Tensor<N, M> {
        let (model, lookup) = (self.model, self.model.lookup);
        let pairs: [&[PairId; M]; N] = std::array::from_fn(|seat| {
            lookup.pairs_in(position.hands[seat]).try_into().expect("M pairs in each hand")
        });
        let lay = |moves: [usize; N]| -> [PairId; N] { std::array::from_fn(|seat| pairs[seat][moves[seat]]) };
        Tensor::new(|moves| {
            if const { M != 6 } {
                return self.values_after(position, &lay(moves));
            }
            // With four cards, the pairs left for the last round are the pairs laid, in reverse order.
            let mut standing = position.standing;
            let mut over = standing.add(&lookup.rules, lookup.score(&lay(moves)), false);
            if !over {
                let last = lay(std::array::from_fn(|seat| 5 - moves[seat]));
                over = standing.add(&lookup.rules, lookup.score(&last), true);
            }
            model.shares(&standing, over)
        })
    }

    /// With four cards in hand: whether the order of the two rounds cannot matter.
    fn order_is_free(&self, position: &Position) -> bool {
        let lookup = self.model.lookup;
        let can_finish = |target| {
            (0..N).any(|seat| {
                position.standing.scores[seat] + lookup.hand(position.hands[seat]).best_pair >= target
            })
        };
        lookup.rules.tie_break() == TieBreak::None && !lookup.rules.target().is_some_and(can_finish)
    }

    /// The last two rounds as a choice among three pairings, each laid in an order tossed by a coin.
    fn pairings(&self, position: &Position) -> Tensor<N, 3> {
        let lookup = self.model.lookup;
        let pairs: [&[PairId; 6]; N] =
            std::array::from_fn(|seat| lookup.pairs_in(position.hands[seat]).try_into().expect("four cards"));
        Tensor::new(|pairings| {
            // Flipping every coin gives the same game, so the first seat's stays put.
            let orders = 1 << (N - 1);
            let mut sums = [0.0; N];
            for coins in (0..orders).map(moves::<N, 2>) {
                let points = |round: usize| {
                    let table: [PairId; N] = std::array::from_fn(|seat| {
                        let place = if coins[seat] == round { pairings[seat] } else { 5 - pairings[seat] };
                        pairs[seat][place]
                    });
                    u64::from_le_bytes(lookup.score(&table))
                };
                // Two rounds' points fit a byte, so all seats add as one number.
                let both: Points = (points(0) + points(1)).to_le_bytes();
                let mut standing = position.standing;
                let over = standing.add(&lookup.rules, both, true);
                let shares = self.model.shares(&standing, over);
                sums = std::array::from_fn(|seat| sums[seat] + shares[seat]);
            }
            sums.map(|sum| sum / orders as f64)
        })
    }
}
