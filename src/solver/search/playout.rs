//! Random play to the end of a deal, and what that end is worth.

use rand::Rng as _;

use crate::chance::{Rng, pick, stream, take_below};
use crate::error::Result;
use crate::game::{Lookup, MAX_ROUNDS, PairId, Pile, Points, Standing, is_spent};
use crate::progress::{Meter, Progress};
use crate::solver::Position;
use crate::solver::matrix::mix::decay;

/// In a race, any seat further behind is taken to be this far.
const FAR_BEHIND: usize = 127;

/// Tables sampled between two reports of progress.
const REPORT_EVERY: usize = 1024;

/// The game at a table of `N`, as the search sees it: one deal, then a guess at the rest of a race.
pub struct Model<'a, const N: usize> {
    pub lookup: &'a Lookup,
    /// By the highest total, then by how far behind it a seat is: its odds against the leader.
    odds: Vec<[f64; FAR_BEHIND + 1]>,
}

impl<'a, const N: usize> Model<'a, N> {
    pub fn new(lookup: &'a Lookup) -> Self {
        let mut model = Self { lookup, odds: Vec::new() };
        if let Some(target) = lookup.rules.target() {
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
            let mut position = Position::opening(self.lookup, N);
            while !position.is_deal_over() {
                position.play(self.lookup, &self.random_table(&position, &mut rng));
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
            let pairs = self.lookup.pairs_in(position.hands[seat]);
            pairs[take_below(&mut bits, pairs.len())]
        })
    }

    /// Plays a round. If that ends the game or the deal, returns each seat's share.
    #[inline(always)]
    pub fn play(&self, position: &mut Position, table: &[PairId; N]) -> Option<[f64; N]> {
        let over = position.play(self.lookup, table);
        (over || position.is_deal_over()).then(|| self.shares(&position.standing, over))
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
        if over {
            return standing.shares();
        }
        let top = standing.top();
        let odds = &self.odds[usize::from(top)];
        let weights: [f64; N] =
            std::array::from_fn(|seat| odds[usize::from(top - standing.scores[seat]).min(FAR_BEHIND)]);
        let scale = 1.0 / weights.iter().sum::<f64>();
        weights.map(|weight| weight * scale)
    }
}

/// What the other seats lay in one round of a playout.
#[derive(Clone, Copy)]
struct Others<const N: usize> {
    /// The place of the seat that is being rated means nothing.
    table: [PairId; N],
    pile: Pile,
}

/// Playouts that rate every pair of one seat.
impl<const N: usize> Model<'_, N> {
    pub fn draw_table(&self, position: &Position, mixes: &[Vec<f64>], rng: &mut Rng) -> [PairId; N] {
        std::array::from_fn(|seat| self.lookup.pairs_in(position.hands[seat])[pick(&mixes[seat], rng)])
    }

    /// Plays out each of `seat`'s pairs at this table, with random play to the end of the deal, and reports
    /// its place and its share. Every pair meets the same later luck, so their differences show sooner.
    #[inline(always)]
    pub fn try_pairs(
        &self,
        position: &Position,
        table: [PairId; N],
        seat: usize,
        rng: &mut Rng,
        mut report: impl FnMut(usize, f64),
    ) {
        let deal = self.others_deal(position, table, seat, rng);
        let luck = rng.next_u64();
        for (place, &pair) in self.lookup.pairs_in(position.hands[seat]).iter().enumerate() {
            report(place, self.play_out(position, &deal, seat, pair, luck));
        }
    }

    /// The others' rounds to the end of the deal: this table, and then random ones.
    #[inline(always)]
    fn others_deal(
        &self,
        position: &Position,
        first: [PairId; N],
        seat: usize,
        rng: &mut Rng,
    ) -> [Others<N>; MAX_ROUNDS] {
        let mut deal = [Others { table: first, pile: Pile::default() }; MAX_ROUNDS];
        let mut rest = *position;
        for (round, others) in deal.iter_mut().enumerate().take(position.hand_size() as usize / 2) {
            if round > 0 {
                others.table = self.random_table(&rest, rng);
            }
            for other in (0..N).filter(|&other| other != seat) {
                let slots = self.lookup.slots(others.table[other]);
                rest.hands[other] ^= slots;
                others.pile = others.pile.with(slots);
            }
        }
        deal
    }

    /// The seat's share if it lays `pair` now, and then whatever the bits of `luck` pick.
    #[inline(always)]
    fn play_out(
        &self,
        position: &Position,
        deal: &[Others<N>],
        seat: usize,
        mut pair: PairId,
        mut luck: u64,
    ) -> f64 {
        let lookup = self.lookup;
        let mut hand = position.hands[seat];
        let mut standing = position.standing;
        for others in deal {
            hand ^= lookup.slots(pair);
            let over = standing.add(&lookup.rules, self.points(others, seat, pair), is_spent(hand));
            if over || is_spent(hand) {
                return self.shares(&standing, over)[seat];
            }
            let pairs = lookup.pairs_in(hand);
            pair = pairs[take_below(&mut luck, pairs.len())];
        }
        unreachable!("a hand lasts no longer than a deal")
    }

    #[inline(always)]
    fn points(&self, others: &Others<N>, seat: usize, pair: PairId) -> Points {
        if !self.lookup.only_survivors_score() {
            let mut table = others.table;
            table[seat] = pair;
            return self.lookup.score(&table);
        }
        let survivors = others.pile.with(self.lookup.slots(pair)).survivors();
        let by_pair = self.lookup.points_by_pair(survivors);
        // Gathered in a register, as in `Lookup::score`.
        let mut packed = 0_u64;
        for each in 0..N {
            let laid = if each == seat { pair } else { others.table[each] };
            packed |= u64::from(by_pair[usize::from(laid)]) << (8 * each);
        }
        packed.to_le_bytes()
    }

    /// How many tables `work` pays for, when each of the hand's pairs is played out `times` at each.
    /// Work counts pairs laid.
    pub fn tables_for(&self, position: &Position, times: usize, work: usize) -> usize {
        let pairs = self.lookup.pairs_in(position.hands[0]).len();
        let laid_in_playout = N * (position.hand_size() as usize / 2);
        work / (times * pairs * laid_in_playout)
    }

    /// What each of `seat`'s pairs earns against these mixes.
    pub fn shares_against(
        &self,
        position: &Position,
        seat: usize,
        mixes: &[Vec<f64>],
        work: usize,
        rng: &mut Rng,
        progress: Progress,
    ) -> Result<Vec<f64>> {
        let samples = self.tables_for(position, 1, work);
        let mut shares = vec![0.0; mixes[seat].len()];
        let meter = Meter::new(progress, samples.div_ceil(REPORT_EVERY) as u64);
        for sample in 0..samples {
            if sample % REPORT_EVERY == 0 {
                meter.advance(1)?;
            }
            let table = self.draw_table(position, mixes, rng);
            self.try_pairs(position, table, seat, rng, |place, share| {
                shares[place] += share / samples as f64
            });
        }
        Ok(shares)
    }
}
