//! What each of a seat's pairs is worth.

use serde::Serialize;

use super::analyst::{Approach, OPENING_WORK};
use super::matrix::Matrix;
use super::matrix::mix::{ROUNDING, dot, most, only_the_best};
use super::search::{Lookahead, Model, lookahead};
use super::{Against, Analyst, Position};
use crate::chance::pick;
use crate::game::{Pair, Slots, with_players};

/// A search cannot tell smaller differences in share from its own error, so it faults none.
const SEARCH_ERROR: f64 = 0.03;

/// The look-ahead leans, so a pair that it lays this often is no fault, whatever its share.
const OFTEN: f64 = 0.05;

/// One legal pair in a [`Solution`](super::Solution).
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RatedPair", optional_fields))]
#[non_exhaustive]
pub struct Move {
    /// The pair.
    pub cards: Pair,
    /// How often good play lays it, or the best reply to random play does.
    pub probability: f64,
    /// What it earns against the other seats' play. If exact and against perfect play, the least
    /// that it earns against any optimal mix.
    pub share: f64,
    /// The position's value less `share`. If exact, it is 0 just when some optimal mix plays the pair.
    pub loss: f64,
    /// What it earns if the opponent knows it beforehand. Only if exact and against perfect play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guarantee: Option<f64>,
}

/// Where a seat's shares come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Exact,
    /// Every table was looked at, but the mixes may lean.
    Lookahead,
    Playouts,
}

/// A seat's share and its moves.
pub(crate) struct Appraisal {
    pub value: f64,
    pub moves: Vec<Move>,
    source: Source,
}

impl Appraisal {
    /// Adds what each pair earns if the opponent knows it, from the value after each pair and reply.
    pub(super) fn with_guarantees(mut self, matrix: &Matrix) -> Self {
        for (rated, guarantee) in self.moves.iter_mut().zip(matrix.guarantees()) {
            rated.guarantee = Some(tidy(guarantee).min(rated.share));
        }
        self
    }

    /// What a pair gave up, beyond any doubt in the figures.
    pub fn fault(&self, pair: Pair) -> f64 {
        let rated = self.moves.iter().find(|rated| rated.cards == pair).expect("a pair of the hand");
        let forgiven = match self.source {
            Source::Exact => false,
            Source::Lookahead => rated.loss <= SEARCH_ERROR || rated.probability >= OFTEN,
            Source::Playouts => rated.loss <= SEARCH_ERROR,
        };
        if forgiven { 0.0 } else { rated.loss }
    }

    /// The pairs that give up nothing, the most recommended first. There is always one.
    pub fn best_first(&self) -> Vec<Move> {
        let merit =
            |rated: &Move| if self.source == Source::Playouts { rated.share } else { rated.probability };
        let mut best: Vec<Move> = self.moves.iter().copied().filter(|rated| rated.loss == 0.0).collect();
        best.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        best
    }
}

/// Drops the noise in the last digits, so that a half prints as 0.5.
fn tidy(share: f64) -> f64 {
    (share.clamp(0.0, 1.0) * 1e14).round() / 1e14 + 0.0
}

impl Analyst {
    /// A seat's share and its moves, when the other seats play well.
    pub fn rate(&self, position: &Position, seat: usize) -> Appraisal {
        match self.approach(position, seat) {
            Approach::Duel(spot) => {
                let duel = self.duel();
                let (mix, matrix) = (duel.mix(spot), duel.matrix(spot));
                let shares = matrix.least_shares();
                self.appraisal(spot.mine, Source::Exact, duel.value(spot), &mix, &shares)
                    .with_guarantees(&matrix)
            }
            Approach::Race(race, spot) => self.rate_in_race(race, spot),
            Approach::Trio(trio) => self.rate_in_trio(trio, seat),
            Approach::Search => self.rate_by_search(position, seat),
        }
    }

    fn rate_by_search(&self, position: &Position, seat: usize) -> Appraisal {
        let mix = self.expected_mix(position, seat);
        let (source, shares) = if lookahead::reaches(position) {
            let (estimate, places) = self.search(position);
            (Source::Lookahead, estimate.shares[places[seat]].clone())
        } else {
            (Source::Playouts, self.smooth_shares(position, seat))
        };
        self.appraisal(position.hands[seat], source, dot(&mix, &shares), &mix, &shares)
    }

    /// How the appraisal takes a seat to play.
    fn expected_mix(&self, position: &Position, seat: usize) -> Vec<f64> {
        let is_searched = matches!(self.approach(position, seat), Approach::Search);
        if !is_searched || lookahead::reaches(position) {
            self.mix(position, seat)
        } else {
            self.smooth_mix(position, seat)
        }
    }

    /// Tables that the seats could lay, drawn from the mixes that the appraisal expects.
    pub fn likely_tables(&self, position: &Position, count: usize) -> Vec<Vec<Pair>> {
        let seats = 0..position.players;
        let mixes: Vec<_> = seats.clone().map(|seat| self.expected_mix(position, seat)).collect();
        let rng = &mut self.stream(position);
        let mut draw = |seat: usize| {
            let pairs = self.lookup.pairs_in(position.hands[seat]);
            self.lookup.pair(pairs[pick(&mixes[seat], rng)])
        };
        (0..count).map(|_| seats.clone().map(&mut draw).collect()).collect()
    }

    /// A seat's share once this table is laid: from the solution where that is quick, and otherwise an estimate.
    pub fn outlook(&self, position: &Position, table: &[Pair], seat: usize) -> f64 {
        let table = self.lookup.ids(table);
        match self.approach(position, seat) {
            Approach::Duel(spot) => self.duel().value(spot.after(&self.lookup, table[seat], table[1 - seat])),
            Approach::Race(race, spot) if self.stored_round(race, spot).is_none() => {
                let place = |seat: usize| {
                    let pairs = self.lookup.pairs_in(position.hands[seat]);
                    pairs.binary_search(&table[seat]).expect("a pair of the hand")
                };
                let matrix = self.race_matrix(race, spot);
                matrix.cells[place(seat) * matrix.size + place(1 - seat)]
            }
            Approach::Trio(trio) if trio.hand_size() > 2 => {
                self.trio_share(trio.after(&self.lookup, [table[0], table[1], table[2]]), seat)
            }
            _ => with_players!(position.players, N => {
                let table = std::array::from_fn(|seat| table[seat]);
                Model::<N>::new(&self.lookup).shares_after(position, &table, &mut self.stream(position))[seat]
            }),
        }
    }

    /// The first seat's share and its moves, when the other seats play at random.
    pub(super) fn rate_against_random(&self, position: &Position) -> Appraisal {
        let (source, shares) = match position.spot(&self.lookup, 0) {
            Some(spot) => (Source::Exact, self.duel().shares_against_random(spot)),
            None => with_players!(position.players, N => {
                let model = Model::<N>::new(&self.lookup);
                if lookahead::reaches(position) {
                    let mut estimate = Lookahead::new(&model, Against::Random).estimate(position);
                    (Source::Lookahead, estimate.shares.swap_remove(0))
                } else {
                    let rng = &mut self.stream(position);
                    (Source::Playouts, model.shares_against_random(position, OPENING_WORK, rng))
                }
            }),
        };
        let value = most(shares.iter().copied());
        self.appraisal(position.hands[0], source, value, &only_the_best(shares.clone()), &shares)
    }

    pub(super) fn appraisal(
        &self,
        hand: Slots,
        source: Source,
        value: f64,
        mix: &[f64],
        shares: &[f64],
    ) -> Appraisal {
        let value = tidy(value);
        let pairs = self.lookup.pairs_in(hand);
        let moves = itertools::izip!(pairs, mix, shares).map(|(&pair, &probability, &share)| {
            let share = if (value - share).abs() < ROUNDING { value } else { tidy(share) };
            Move {
                cards: self.lookup.pair(pair),
                probability,
                share,
                loss: tidy(value - share),
                guarantee: None,
            }
        });
        Appraisal { value, moves: moves.collect(), source }
    }
}
