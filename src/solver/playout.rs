//! Random play to the end of a deal, and what that end is worth.

use rand::Rng as _;

use super::mix::decay;
use super::position::Position;
use crate::chance::{Rng, stream, take_below};
use crate::game::{PairId, Standing, Tables};

/// In a race, any seat further behind is taken to be this far.
const FAR_BEHIND: usize = 127;

/// The game at a table of `N`, as the search sees it: one deal, then a guess at the rest of a race.
pub(super) struct Model<'a, const N: usize> {
    pub tables: &'a Tables,
    /// By the highest total, then by how far behind it a seat is: its odds against the leader.
    odds: Vec<[f64; FAR_BEHIND + 1]>,
}

impl<'a, const N: usize> Model<'a, N> {
    pub fn new(tables: &'a Tables) -> Self {
        let mut model = Self { tables, odds: Vec::new() };
        if let Some(target) = tables.rules.target() {
            let (pace, variance) = model.random_deals();
            // Leads wander as a random walk; 1.7 fits a logistic curve to the normal one. The extra half
            // deal is for the finish line, which falls in mid-deal.
            let steepness = |top| 1.7 / (variance * (f64::from(target - top) / pace + 0.5)).sqrt();
            let odds = |steepness: f64| std::array::from_fn(|behind| decay(-steepness * behind as f64));
            model.odds = (0..target).map(steepness).map(odds).collect();
        }
        model
    }

    /// A seat's mean points in a random deal, and the variance of its lead over another.
    fn random_deals(&self) -> (f64, f64) {
        const DEALS: u32 = 256;
        let (mut rng, mut points, mut squares) = (stream(0, &[]), 1.0, 1.0);
        for _ in 0..DEALS {
            let mut position = Position::opening(self.tables, N);
            while position.hands[0] != 0 {
                position.play(self.tables, &self.random_table(&position, &mut rng));
            }
            let [one, other] = [0, 1].map(|seat| f64::from(position.standing.scores[seat]));
            points += (one + other) / 2.0;
            squares += (one - other) * (one - other);
        }
        (points / f64::from(DEALS), squares / f64::from(DEALS))
    }

    #[inline(always)]
    pub fn random_table(&self, position: &Position, rng: &mut Rng) -> [PairId; N] {
        let mut bits = rng.next_u64();
        std::array::from_fn(|seat| {
            let pairs = self.tables.pairs_in(position.hands[seat]);
            pairs[take_below(&mut bits, pairs.len())]
        })
    }

    /// Plays a round. If that ends the game or the deal, returns each seat's share.
    #[inline(always)]
    pub fn play(&self, position: &mut Position, table: &[PairId; N]) -> Option<[f64; N]> {
        let over = position.play(self.tables, table);
        (over || position.hands[0] == 0).then(|| self.shares(&position.standing, over))
    }

    /// Each seat's share after this table, with random play to the end of the deal.
    pub fn shares_after(&self, position: &Position, table: &[PairId; N], rng: &mut Rng) -> [f64; N] {
        const PLAYOUTS: usize = 400;
        let mut sums = [0.0; N];
        for _ in 0..PLAYOUTS {
            let (mut position, mut table) = (*position, *table);
            let shares = loop {
                match self.play(&mut position, &table) {
                    Some(shares) => break shares,
                    None => table = self.random_table(&position, rng),
                }
            };
            sums = std::array::from_fn(|seat| sums[seat] + shares[seat]);
        }
        sums.map(|sum| sum / PLAYOUTS as f64)
    }

    /// Each seat's share when the game is `over`, or its chances between two deals of a race.
    #[inline(always)]
    pub fn shares(&self, standing: &Standing, over: bool) -> [f64; N] {
        let top = standing.top();
        let weights: [f64; N] = if over {
            std::array::from_fn(|seat| f64::from(u8::from(standing.scores[seat] == top)))
        } else {
            let odds = &self.odds[usize::from(top)];
            std::array::from_fn(|seat| odds[usize::from(top - standing.scores[seat]).min(FAR_BEHIND)])
        };
        let scale = 1.0 / weights.iter().sum::<f64>();
        weights.map(|weight| weight * scale)
    }
}
