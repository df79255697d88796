//! Plays 32 games at once, on the best vector instructions at hand.
//!
//! The same code runs on every instruction set and on none, so the counts are identical everywhere.

mod dealer;
mod lanes;
mod scorer;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::chance::Rng;
use crate::game::{MAX_PLAYERS, Rules, Slots, with_players};
use crate::rating::Tally;
use dealer::{Dealer, Generators, MIN_ROUNDS, shuffle};
use lanes::{Cards, LANES, Lanes, SetLookup, any_yes, yes_where};
use scorer::{Outcome, Scorer, Size};

/// Binary digits in the cards of the presets.
const USUAL_DIGITS: usize = 4;

/// By seat, then round.
type Plans<S, const ROUNDS: usize, const BYTES: usize> = [[Cards<S, BYTES>; ROUNDS]; MAX_PLAYERS];

/// By seat.
type Totals<S> = [Lanes<S>; MAX_PLAYERS];

pub(super) struct Kernel {
    dealer: Dealer,
    scorer: Scorer,
    rounds: usize,
    digits: usize,
    target: Option<u8>,
}

/// Games to play for the first seat.
pub(super) struct Job<'a> {
    pub players: usize,
    /// Its pair for each round.
    pub plan: &'a [Slots],
    /// Whether it lays them in a fresh order in each deal of a race.
    pub shuffled: bool,
    pub games: u64,
}

impl Kernel {
    /// `None` for rules that the kernel does not play: decks of other than eight or ten cards, and totals past a byte.
    pub fn new(rules: &Rules) -> Option<Self> {
        let deck: Vec<u16> = rules.cards().cards().map(u16::from).collect();
        let best_pair: u16 = deck.iter().rev().take(2).sum();
        let most_in_a_race = rules.target().map_or(0, |target| target - 1 + best_pair);
        if !matches!(deck.len(), 8 | 10) || most_in_a_race.max(deck.iter().sum()) > u8::MAX.into() {
            return None;
        }
        Some(Self {
            dealer: Dealer::new(),
            scorer: Scorer::new(rules)?,
            rounds: rules.rounds_per_deal(),
            digits: rules.cards().highest().ilog2() as usize + 1,
            target: rules.target().map(|target| target as u8),
        })
    }

    /// Whether these are the rules that it plays fastest.
    pub fn is_usual(&self) -> bool {
        self.rounds == MIN_ROUNDS && self.digits <= USUAL_DIGITS
    }

    pub fn play(&self, level: Level, job: &Job, rng: &mut Rng) -> Tally {
        let mut tally = dispatch!(level, simd => self.play_on(simd, job, rng));
        tally.0[0] = job.games - tally.0.iter().sum::<u64>();
        tally
    }

    /// Picks a copy of the loops. In each, whatever is constant here is unrolled.
    fn play_on<S: Simd>(&self, simd: S, job: &Job, rng: &mut Rng) -> Tally {
        macro_rules! run {
            ($play:ident, $rounds:literal, $bytes:literal, $size:expr) => {
                simd.vectorize(
                    #[inline(always)]
                    || self.$play::<S, $rounds, $bytes>(simd, $size, job, rng),
                )
            };
        }
        macro_rules! deals_or_races {
            ($($how:tt)*) => {
                if self.target.is_some() { run!(play_races, $($how)*) } else { run!(play_deals, $($how)*) }
            };
        }
        let (players, digits) = (job.players, self.digits);
        // The presets get copies of their own, except on processors older than AVX2: those would take minutes to build.
        if const { size_of::<S::u8s>() >= 32 || !cfg!(target_arch = "x86_64") } {
            let usual = |players, plain| Size { players, digits: USUAL_DIGITS, plain };
            match (self.rounds, digits <= USUAL_DIGITS) {
                (4, true) if self.scorer.is_plain() => {
                    return with_players!(players, N => deals_or_races!(4, 1, usual(N, true)));
                }
                (4, true) if self.target.is_none() => {
                    return with_players!(players, N => run!(play_deals, 4, 1, usual(N, false)));
                }
                (5, true) if players == 2 => return deals_or_races!(5, 2, usual(2, false)),
                _ => {}
            }
        }
        let size = Size { players, digits, plain: false };
        if self.rounds == MIN_ROUNDS { deals_or_races!(4, 1, size) } else { deals_or_races!(5, 2, size) }
    }

    #[inline(always)]
    fn play_deals<S: Simd, const ROUNDS: usize, const BYTES: usize>(
        &self,
        simd: S,
        size: Size,
        job: &Job,
        rng: &mut Rng,
    ) -> Tally {
        let mut generators = Generators::new(simd, rng);
        let mut plans: Plans<S, ROUNDS, BYTES> = first_plans(simd, job);
        let mut outcomes = [Outcome::blank(simd); ROUNDS];
        let mut tally = Tally::default();
        for batch in 0..job.games.div_ceil(LANES) {
            self.deal_to_opponents(size, &mut plans, &mut generators);
            count_winners(
                size,
                &self.points_in_deal(size, &plans, &mut outcomes),
                job.games - batch * LANES,
                &mut tally,
            );
        }
        tally
    }

    #[inline(always)]
    fn play_races<S: Simd, const ROUNDS: usize, const BYTES: usize>(
        &self,
        simd: S,
        size: Size,
        job: &Job,
        rng: &mut Rng,
    ) -> Tally {
        let mut generators = Generators::new(simd, rng);
        let mut plans: Plans<S, ROUNDS, BYTES> = first_plans(simd, job);
        let own_pairs = SetLookup::new(|round| job.plan.get(round).copied().unwrap_or(0));
        let target = Lanes::splat(simd, self.target.expect("a race"));
        let zero = Lanes::splat(simd, 0);
        let mut outcomes = [Outcome::blank(simd); ROUNDS];
        let mut tally = Tally::default();
        for batch in 0..job.games.div_ceil(LANES) {
            // Whole deals are cheaper to add up than rounds. So each game sets its last deal aside, and plays that
            // round by round once all 32 have got so far.
            let mut totals = [zero; MAX_PLAYERS];
            let mut last_deal = plans;
            let mut playing = !zero;
            while any_yes(playing) {
                if job.shuffled {
                    for (pair, round) in plans[0].iter_mut().zip(shuffle::<S, ROUNDS>(&mut generators)) {
                        *pair = own_pairs.at(round);
                    }
                }
                self.deal_to_opponents(size, &mut plans, &mut generators);
                let points = self.points_in_deal(size, &plans, &mut outcomes);
                let (mut any_points, mut reached) = (zero, zero);
                for seat in 0..size.players {
                    any_points |= points[seat];
                    reached |= yes_where(points[seat].simd_ge(target - totals[seat]));
                    for (kept, &pair) in last_deal[seat].iter_mut().zip(&plans[seat]) {
                        kept.replace_unless(playing.simd_eq(0), pair);
                    }
                }
                playing &= !(reached | yes_where(any_points.simd_eq(0)));
                for seat in 0..size.players {
                    totals[seat] += points[seat] & playing;
                }
            }
            self.finish_race(size, &last_deal, target, &mut totals);
            count_winners(size, &totals, job.games - batch * LANES, &mut tally);
        }
        tally
    }

    /// Adds a deal's rounds up to the one in which someone reaches the target.
    #[inline(always)]
    fn finish_race<S: Simd, const ROUNDS: usize, const BYTES: usize>(
        &self,
        size: Size,
        plans: &Plans<S, ROUNDS, BYTES>,
        target: Lanes<S>,
        totals: &mut Totals<S>,
    ) {
        let mut outcome = [Outcome::blank(target.simd)];
        let mut top = Lanes::splat(target.simd, 0);
        for round in 0..ROUNDS {
            let playing = yes_where(top.simd_lt(target));
            self.scorer.play(size, plans, round, &mut outcome[0]);
            for seat in 0..size.players {
                totals[seat] += self.scorer.points(size, [plans[seat][round]], &outcome) & playing;
                top = top.max(totals[seat]);
            }
        }
    }

    #[inline(always)]
    fn deal_to_opponents<S: Simd, const ROUNDS: usize, const BYTES: usize>(
        &self,
        size: Size,
        plans: &mut Plans<S, ROUNDS, BYTES>,
        generators: &mut Generators<S>,
    ) {
        for plan in &mut plans[1..size.players] {
            *plan = self.dealer.deal(generators);
        }
    }

    /// `outcomes` is only room to work in. Clearing it for each deal would cost a fifth of the time.
    #[inline(always)]
    fn points_in_deal<S: Simd, const ROUNDS: usize, const BYTES: usize>(
        &self,
        size: Size,
        plans: &Plans<S, ROUNDS, BYTES>,
        outcomes: &mut [Outcome<S, BYTES>; ROUNDS],
    ) -> Totals<S> {
        let simd = plans[0][0].0[0].simd;
        for (round, outcome) in outcomes.iter_mut().enumerate() {
            self.scorer.play(size, plans, round, outcome);
        }
        let mut points = [Lanes::splat(simd, 0); MAX_PLAYERS];
        for seat in 0..size.players {
            points[seat] = self.scorer.points(size, plans[seat], outcomes);
        }
        points
    }
}

/// The job's plan in the first seat, and no cards in the others.
#[inline(always)]
fn first_plans<S: Simd, const ROUNDS: usize, const BYTES: usize>(
    simd: S,
    job: &Job,
) -> Plans<S, ROUNDS, BYTES> {
    let mut plans = [[Cards::splat(simd, 0); ROUNDS]; MAX_PLAYERS];
    for (pair, &cards) in plans[0].iter_mut().zip(job.plan) {
        *pair = Cards::splat(simd, cards);
    }
    plans
}

/// Adds the first seat's wins and ties in a batch, of which at most `wanted` games count.
#[inline(always)]
fn count_winners<S: Simd>(size: Size, totals: &Totals<S>, wanted: u64, tally: &mut Tally) {
    let own = totals[0];
    let (mut top, mut winners) = (own, Lanes::splat(own.simd, 1));
    for &total in &totals[1..size.players] {
        top = top.max(total);
        // All ones is minus one.
        winners -= yes_where(total.simd_eq(own));
    }
    let counted = (1 << wanted.min(LANES)) - 1;
    let on_top = top.simd_eq(own).to_bitmask() & counted;
    for count in 1..=size.players {
        tally.0[count] += u64::from((winners.simd_eq(count as u8).to_bitmask() & on_top).count_ones());
    }
}

#[cfg(test)]
mod tests;
