//! Playouts: 32 games at a time, played from a position to the end of its deal.

use std::array::from_fn;

use rand::Rng as _;

use super::ByPair;
use super::model::Model;
use super::outcome::WHOLE;
use super::plans::{DRAWN, Drawn, Plans};
use crate::chance::{Rng, take_below};
use crate::error::Result;
use crate::game::{MAX_PLAYERS, MAX_ROUNDS};
use crate::progress::{Meter, Progress};
use crate::solver::Position;
use crate::sweep::{LANES, Row, Seats, pack};

/// Batches of 32 games between two reports of progress.
pub const REPORT_EVERY: usize = 32;

/// How the seats play after this round.
#[derive(Clone, Copy)]
pub struct Later<'a> {
    /// The seat whose pairs are being tried.
    pub own: &'a Plans,
    pub others: &'a Plans,
}

/// A pair that a seat can lay now, packed, and its later rounds.
#[derive(Clone, Copy)]
struct Choice<'a> {
    pair: u8,
    as_own: &'a [Drawn],
    as_other: &'a [Drawn],
}

pub struct Playouts<'a> {
    model: &'a Model,
    position: Position,
    /// By seat, then by pair.
    choices: Vec<Vec<Choice<'a>>>,
    /// By round: the pairs that were dealt, those pairs with one seat's replaced, and what that scores.
    dealt: Vec<Seats<u8>>,
    tried: Vec<Seats<u8>>,
    points: [Seats<u8>; MAX_ROUNDS],
    /// The seat that is being tried, and where its drawn plans begin.
    seat: usize,
    first_plan: usize,
}

/// The mean of 32 shares.
#[inline]
pub fn mean(shares: &Row<u16>) -> f64 {
    f64::from(shares.iter().fold(0_u16, |sum, &share| sum.wrapping_add(share)))
        / (LANES as f64 * f64::from(WHOLE))
}

impl Model {
    pub(super) fn playouts<'a>(&'a self, position: &Position, later: Later<'a>) -> Playouts<'a> {
        let lookup = &self.lookup;
        let choices_of = |&hand| {
            let choice = |&pair| {
                let left = hand ^ lookup.slots(pair);
                Choice {
                    pair: pack(lookup, pair),
                    as_own: later.own.of(left),
                    as_other: later.others.of(left),
                }
            };
            lookup.pairs_in(hand).iter().map(choice).collect()
        };
        let rounds = vec![[[0; LANES]; MAX_PLAYERS]; position.hand_size() as usize / 2];
        Playouts {
            model: self,
            position: *position,
            choices: position.hands[..self.players].iter().map(choices_of).collect(),
            dealt: rounds.clone(),
            tried: rounds,
            points: [[[0; LANES]; MAX_PLAYERS]; MAX_ROUNDS],
            seat: 0,
            first_plan: 0,
        }
    }

    /// Playouts among good players.
    pub(super) fn sensible_playouts(&self, position: &Position) -> Playouts<'_> {
        self.playouts(position, Later { own: self.sensible_plans(), others: self.sensible_plans() })
    }

    /// Playouts of a good player among random ones.
    pub(super) fn playouts_against_random(&self, position: &Position) -> Playouts<'_> {
        self.playouts(position, Later { own: self.sensible_plans(), others: &self.random_plans })
    }

    /// What each of `seat`'s pairs earns if the other seats play these mixes now.
    pub fn shares_against(
        &self,
        position: &Position,
        seat: usize,
        mixes: &[Vec<f64>],
        rng: &mut Rng,
    ) -> Vec<f64> {
        let shares = self.sensible_playouts(position).shares(&[seat], mixes, 128, rng, &crate::quietly);
        shares.expect("nothing cancels it").swap_remove(seat)
    }

    /// Each seat's share once all have laid the pairs at these places in their hands.
    pub fn shares_after(&self, position: &Position, places: &[usize], rng: &mut Rng) -> Vec<f64> {
        const BATCHES: u8 = 24;
        let (mut playouts, mut shares) = (self.sensible_playouts(position), vec![0.0; self.players]);
        for _ in 0..BATCHES {
            for (seat, &place) in places.iter().enumerate() {
                (playouts.seat, playouts.first_plan) = (seat, take_below(&mut rng.next_u64(), DRAWN));
                playouts.lay_pair(place);
            }
            for (sum, games) in shares.iter_mut().zip(&playouts.play()) {
                *sum += mean(games);
            }
        }
        shares.into_iter().map(|sum| sum / f64::from(BATCHES)).collect()
    }
}

impl Playouts<'_> {
    /// How many each hand has.
    pub fn pairs(&self) -> usize {
        self.choices[0].len()
    }

    /// Deals 32 games, in which the seats lay their next pairs by these mixes.
    pub fn deal(&mut self, mixes: &[Vec<f64>], rng: &mut Rng) {
        let (now, later) = self.dealt.split_first_mut().expect("a round to play");
        for (seat, (choices, mix)) in self.choices.iter().zip(mixes).enumerate() {
            for (game, place) in spread(mix, rng).into_iter().enumerate() {
                let Choice { pair, as_other, .. } = choices[usize::from(place)];
                now[seat][game] = pair;
                let plan = take_below(&mut rng.next_u64(), DRAWN);
                for (table, drawn) in later.iter_mut().zip(as_other) {
                    table[seat][game] = drawn[plan];
                }
            }
        }
    }

    /// Makes ready to try this seat's pairs. Each will meet the same games, so that their differences show sooner.
    pub fn turn_to(&mut self, seat: usize, rng: &mut Rng) {
        self.tried.copy_from_slice(&self.dealt);
        (self.seat, self.first_plan) = (seat, take_below(&mut rng.next_u64(), DRAWN));
    }

    /// The seat's share in each game, if it lays the pair at this place.
    pub fn try_pair(&mut self, place: usize) -> Row<u16> {
        self.lay_pair(place);
        self.play()[self.seat]
    }

    /// As [`Self::try_pair`], with one drawn plan in all the games.
    pub fn try_plan(&mut self, place: usize, plan: usize) -> Row<u16> {
        self.lay(place, |drawn| [drawn[plan]; LANES]);
        self.play()[self.seat]
    }

    fn lay_pair(&mut self, place: usize) {
        let first = self.first_plan;
        self.lay(place, |drawn| *drawn[first..].first_chunk().expect("a run after each plan"));
    }

    fn lay(&mut self, place: usize, later: impl Fn(&Drawn) -> Row<u8>) {
        let Choice { pair, as_own, .. } = self.choices[self.seat][place];
        self.tried[0][self.seat] = [pair; LANES];
        for (table, drawn) in self.tried[1..].iter_mut().zip(as_own) {
            table[self.seat] = later(drawn);
        }
    }

    #[inline(never)]
    fn play(&mut self) -> Seats<u16> {
        let Model { scorer, finish, players, .. } = self.model;
        scorer.score(*players, &self.tried, &mut self.points);
        let (rounds, mut shares) = (self.points.each_ref(), [[0; LANES]; MAX_PLAYERS]);
        finish.add_shares(&self.position.standing, &rounds[..self.tried.len()], &mut shares[..*players]);
        shares
    }

    /// What each pair of these seats earns against these mixes. Any other seat gets zeros.
    pub fn shares(
        &mut self,
        seats: &[usize],
        mixes: &[Vec<f64>],
        batches: usize,
        rng: &mut Rng,
        progress: Progress,
    ) -> Result<ByPair> {
        let mut shares = vec![vec![0.0; self.pairs()]; self.choices.len()];
        let meter = Meter::new(progress, batches.div_ceil(REPORT_EVERY) as u64);
        for batch in 0..batches {
            if batch % REPORT_EVERY == 0 {
                meter.advance(1)?;
            }
            self.deal(mixes, rng);
            for &seat in seats {
                self.turn_to(seat, rng);
                for (place, share) in shares[seat].iter_mut().enumerate() {
                    *share += mean(&self.try_pair(place));
                }
            }
        }
        shares.iter_mut().flatten().for_each(|share| *share /= batches as f64);
        Ok(shares)
    }
}

/// A place for each game, in random order. Each comes as often as its chance says, but for rounding.
fn spread(mix: &[f64], rng: &mut Rng) -> Row<u8> {
    let last = mix.iter().rposition(|&chance| chance > 0.0).expect("a mix plays something");
    // By game: how many pairs are passed over before it.
    let mut steps = [0_u8; LANES + 1];
    let mut reached = (rng.next_u64() >> 11) as f64 / (1_u64 << 53) as f64;
    for chance in &mix[..last] {
        reached += chance * LANES as f64;
        steps[(reached as u8 as usize).min(LANES)] += 1;
    }
    let mut place = 0;
    let mut places: Row<u8> = from_fn(|game| {
        place += steps[game];
        place
    });
    let mut bits = 0;
    for game in 1..LANES {
        if game % 8 == 1 {
            bits = rng.next_u64();
        }
        places.swap(game, take_below(&mut bits, game + 1));
    }
    places
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::chance::stream;
    use crate::game::{Lookup, Rules};
    use crate::solver::uniform;
    use crate::{Counting, SweepOptions, quietly, sweep};

    #[test]
    fn games_are_spread_as_the_mix_says_in_every_lane() {
        let (mix, rng, mut counts) =
            ([0.0, 0.3, 0.0, 0.01, 0.69, 0.0], &mut stream(1, &[]), [[0.0; 6]; LANES]);
        for _ in 0..20_000 {
            counts
                .iter_mut()
                .zip(spread(&mix, rng))
                .for_each(|(count, place)| count[usize::from(place)] += 5e-5);
        }
        for (&found, chance) in counts.iter().flat_map(|count| count.iter().zip(mix)) {
            assert!(f64::abs(found - chance) < 0.015 && (found == 0.0) == (chance == 0.0));
        }
    }

    #[test]
    fn random_playouts_rate_each_opening_as_an_exact_sweep_does() {
        for keys in ["", "cards = [2, 3, 4, 6, 8, 9, 12]\nsame = 'split'\ntie_break = 'latest'"] {
            let rules = Rules::from_toml(keys).unwrap();
            let options = SweepOptions {
                players: 3,
                all_orders: true,
                counting: Counting::Exact,
                ..Default::default()
            };
            let rows = sweep(&rules, &options, &quietly).unwrap().rows;

            let lookup = Arc::new(Lookup::new(&rules));
            let (model, mixes) = (Model::new(&lookup, 3, 0), vec![uniform(lookup.pair_count()); 3]);
            let later = Later { own: &model.random_plans, others: &model.random_plans };
            let mut playouts = model.playouts(&Position::opening(&lookup, 3), later);
            let shares = playouts.shares(&[1], &mixes, 2000, &mut stream(0, &[]), &quietly).unwrap();
            for (pair, share) in rules.cards().pairs().into_iter().zip(&shares[1]) {
                let exact = rows.iter().filter(|row| row.plan.pairs()[0] == pair).map(|row| row.rating.share);
                assert!(
                    (exact.clone().sum::<f64>() / exact.count() as f64 - share).abs() < 0.012,
                    "{pair:?}"
                );
            }
        }
    }
}
