//! What each hand is worth beyond what playouts make of it, learnt from the search's own games.
//!
//! Playouts lay their plans blindly, while good players answer what they see. So playouts overrate some hands, such as
//! those that leave one sensible choice, and a search that trusted them would open badly.

use itertools::Itertools;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::lookahead::{self, Estimate};
use super::model::Model;
use super::{Against, ByPair};
use crate::chance::{Rng, pick, stream};
use crate::error::Result;
use crate::game::Slots;
use crate::limits::MAX_EXPERT_DECK;
use crate::parallel;
use crate::progress::{Progress, Stages, quietly};
use crate::solver::Position;
use crate::solver::matrix::mix::dot;

/// The learning takes about this many microseconds, and plays at most so many games for each opening.
const WORK: usize = 1_000_000;
const GAMES_A_PAIR: usize = 90;

/// How often the opening is searched anew, with what has been learnt so far.
const PASSES: usize = 6;

/// What a sighting still counts after each pass, since it met other play.
const FADING: f64 = 0.7;

/// Batches of 32 games for a search whose only use is its shares.
const ROUGH_SEARCH: usize = 48;

/// After this many sightings, a hand's own figure counts as much as that of its cards.
const DOUBT: f64 = 20.0;

/// By hand: the thousandths that it adds to the share of a seat whose chances are even. Empty if nothing was learnt.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HandWorths(Vec<i16>);

impl HandWorths {
    pub(super) fn of(&self, hand: Slots) -> f64 {
        self.0.get(usize::from(hand)).map_or(0.0, |&thousandths| f64::from(thousandths) / 1000.0)
    }
}

/// One seat's hand in a position that was searched.
#[derive(Clone, Copy)]
struct Sighting {
    hand: Slots,
    /// The seat's share by the search, less its share in playouts.
    surprise: f64,
    openness: f64,
    weight: f64,
}

impl Model {
    /// How much a hand can matter to a seat with this share: 1 if that is even, and 0 if its game is settled.
    pub(super) fn openness(&self, share: f64) -> f64 {
        let even = 1.0 / self.players as f64;
        share * (1.0 - share) / (even * (1.0 - even))
    }

    /// Nothing is learnt for two players, in a race or with over ten cards.
    pub(super) fn learn_hand_worths(&self, progress: Progress) -> Result<HandWorths> {
        let (lookup, opening) = (&self.lookup, Position::opening(&self.lookup, self.players));
        let mut worths = HandWorths::default();
        if self.players == 2
            || lookup.rules.target().is_some()
            || lookup.rules.cards().len() > MAX_EXPERT_DECK
        {
            return Ok(worths);
        }
        let games = (WORK / self.work_of_game()).min(GAMES_A_PAIR * lookup.pair_count()).div_ceil(PASSES);
        let (mut sightings, mut stages) = (Vec::<Sighting>::new(), Stages::new(progress, PASSES as u64));
        for pass in 0..PASSES as u64 {
            let (batches, rng) = (2 * self.batches_for(&opening), &mut stream(self.seed, &[pass]));
            let (mixes, _) = self.fictitious_play(&opening, &worths, batches, rng, &quietly)?;
            let play =
                |&game: &u64| self.sight(&opening, &mixes, &worths, &mut stream(self.seed, &[pass, game]));
            let found = parallel::try_map(&(0..games as u64).collect_vec(), &stages.next(), play)?;
            sightings.iter_mut().for_each(|sighting| sighting.weight *= FADING);
            sightings.extend(found.into_iter().flatten());
            worths = fit(&sightings, usize::from(lookup.deck()) + 1);
        }
        Ok(worths)
    }

    /// About how many microseconds [`Self::sight`] takes.
    fn work_of_game(&self) -> usize {
        let mut position = Position::opening(&self.lookup, self.players);
        let mut work = 0;
        loop {
            position.hands = position.hands.map(|hand| hand >> 2);
            if lookahead::reaches(&position) {
                return work + lookahead::work(self, &position);
            }
            work += self.work_of_batch(&position) * ROUGH_SEARCH / 80;
        }
    }

    /// Plays on from a position with these mixes, as far as the look-ahead. One seat lays any pair, or hands that the
    /// search avoids would never be rated.
    fn sight(
        &self,
        position: &Position,
        mixes: &ByPair,
        worths: &HandWorths,
        rng: &mut Rng,
    ) -> Result<Vec<Sighting>> {
        let lookup = &self.lookup;
        let mut places = mixes.iter().map(|mix| pick(mix, rng)).collect_vec();
        places[0] = rng.random_range(0..mixes[0].len() as u32) as usize;
        let by_playouts = self.shares_after(position, &places, rng);
        let mut next = *position;
        next.play(
            lookup,
            &position
                .hands
                .iter()
                .zip(places)
                .map(|(&hand, place)| lookup.pairs_in(hand)[place])
                .collect_vec(),
        );

        let (mut sightings, by_search) = if lookahead::reaches(&next) {
            let Estimate { mixes, shares, .. } =
                lookahead::estimate(self, &next, Against::Perfect, &quietly)?;
            (Vec::new(), mixes.iter().zip(&shares).map(|(mix, shares)| dot(mix, shares)).collect())
        } else {
            let (mixes, shares) = self.fictitious_play(&next, worths, ROUGH_SEARCH, rng, &quietly)?;
            (self.sight(&next, &mixes, worths, rng)?, shares)
        };
        for ((&hand, blind), searched) in next.hands.iter().zip(by_playouts).zip(by_search) {
            sightings.push(Sighting {
                hand,
                surprise: searched - blind,
                openness: self.openness(blind),
                weight: 1.0,
            });
        }
        Ok(sightings)
    }
}

/// A hand's worth is a part for each of its cards, which hands of one size share, and a part of its own. That one stays
/// small until the hand has often been seen.
fn fit(sightings: &[Sighting], hands: usize) -> HandWorths {
    // By hand: the sums of the surprises and of the openness.
    let mut sums = vec![[0.0; 2]; hands];
    for &Sighting { hand, surprise, openness, weight } in sightings {
        let [surprises, seen] = &mut sums[usize::from(hand)];
        (*surprises, *seen) = (*surprises + weight * surprise, *seen + weight * openness);
    }
    let mut worths = vec![0.0; hands];
    for (_, size, card) in itertools::iproduct!(0..30, 3..=MAX_EXPERT_DECK as u32, 0..hands.ilog2()) {
        let holders =
            (0..hands).filter(|hand| hand.count_ones() == size && hand >> card & 1 == 1).collect_vec();
        // A hand that is seen very often is still only one hand.
        let trust = |hand: usize| DOUBT / (DOUBT + sums[hand][1]);
        let left: f64 =
            holders.iter().map(|&hand| trust(hand) * (sums[hand][0] - sums[hand][1] * worths[hand])).sum();
        let seen: f64 = holders.iter().map(|&hand| trust(hand) * sums[hand][1]).sum();
        holders.iter().for_each(|&hand| worths[hand] += left / (seen + 1.0));
    }
    let own = |(worth, [surprises, seen]): (f64, [f64; 2])| (surprises + DOUBT * worth) / (seen + DOUBT);
    HandWorths(worths.into_iter().zip(sums).map(own).map(|worth| (1000.0 * worth).round() as i16).collect())
}
