//! The totals, when a game ends, and who wins it. Whatever else decides a winner is tested against this file.

use std::array::from_fn;
use std::cmp::Ordering;

use super::{Rules, TieBreak};

/// Seats padded to a width that adds as one vector. Empty seats score 0.
pub(crate) type Points = [u8; 8];

/// All that the rounds so far mean for the result, for up to `SEATS` seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Standing<const SEATS: usize = 8> {
    pub scores: [u16; SEATS],
    /// By how many seats with the same total each would lose the tie-break. Unequal totals need no such order, since
    /// whoever catches up has scored more lately.
    pub outranked: [u8; SEATS],
    /// Whether anyone has scored in this deal of a race.
    pub scored: bool,
}

impl<const SEATS: usize> Default for Standing<SEATS> {
    fn default() -> Self {
        Self { scores: [0; SEATS], outranked: [0; SEATS], scored: false }
    }
}

impl Rules {
    /// Whether the game is over after a round, given the highest total and whether anyone has scored in this deal.
    #[inline]
    pub(crate) fn ends(&self, top: u16, deal_over: bool, scored: bool) -> bool {
        // Without a race's second ending, two players who mirror each other would never finish.
        self.target.map_or(deal_over, |target| top >= target || (deal_over && !scored))
    }
}

impl<const SEATS: usize> Standing<SEATS> {
    /// Adds a round's points, and returns whether the game is over.
    #[inline(always)]
    pub fn add(&mut self, rules: &Rules, points: [u8; SEATS], deal_over: bool) -> bool {
        for (score, points) in self.scores.iter_mut().zip(points) {
            *score += u16::from(points);
        }
        match rules.tie_break {
            TieBreak::None => {}
            TieBreak::Latest => self.outranked = self.outranked_after(points),
        }
        let scored = rules.target.is_some() && (self.scored || points != [0; SEATS]);
        self.scored = scored && !deal_over;
        rules.ends(self.top(), deal_over, scored)
    }

    /// Seats that are level now and scored alike were level before, so their earlier order stands.
    fn outranked_after(&self, points: [u8; SEATS]) -> [u8; SEATS] {
        let claims: [i16; SEATS] =
            from_fn(|seat| i16::from(points[seat]) * SEATS as i16 - i16::from(self.outranked[seat]));
        let mut outranked = [0_i16; SEATS];
        for other in 0..SEATS {
            for seat in 0..SEATS {
                let is_level = self.scores[other] == self.scores[seat];
                outranked[seat] += i16::from(is_level & (claims[other] > claims[seat]));
            }
        }
        outranked.map(|count| count as u8)
    }

    #[inline]
    pub fn top(&self) -> u16 {
        self.scores.into_iter().fold(0, u16::max)
    }

    /// Whether each of the first `PLAYERS` seats would be a winner if the game ended now.
    #[inline(always)]
    fn winning<const PLAYERS: usize>(&self) -> [bool; PLAYERS] {
        let top = self.top();
        from_fn(|seat| (self.scores[seat] == top) & (self.outranked[seat] == 0))
    }

    /// A bit for each seat that would be a winner if the game ended now.
    #[inline]
    pub fn leaders(&self, players: usize) -> u8 {
        let winning = self.winning::<SEATS>();
        (0..players.min(SEATS)).fold(0, |bits, seat| bits | u8::from(winning[seat]) << seat)
    }

    /// How many winners `seat` would be one of if the game ended now; 0 if it would lose.
    #[inline]
    pub fn winners_with(&self, seat: usize, players: usize) -> usize {
        let winning = self.winning::<SEATS>();
        winning.iter().take(players).filter(|&&wins| wins).count() * usize::from(winning[seat])
    }

    /// Each seat's share if the game ended now.
    #[inline(always)]
    pub fn shares<const PLAYERS: usize>(&self) -> [f64; PLAYERS] {
        const SHARES: [f64; 7] = [0.0, 1.0, 1.0 / 2.0, 1.0 / 3.0, 1.0 / 4.0, 1.0 / 5.0, 1.0 / 6.0];
        let wins = self.winning::<PLAYERS>().map(u8::from);
        let share = SHARES[usize::from(wins.iter().sum::<u8>())];
        wins.map(|win| f64::from(win) * share)
    }

    /// How a seat stands against the other of two.
    pub fn lead(&self, seat: usize) -> Lead {
        Lead {
            points: i32::from(self.scores[seat]) - i32::from(self.scores[1 - seat]),
            holder: self.outranked[1 - seat].cmp(&self.outranked[seat]),
        }
    }
}

/// A standing of two seats from one's chair, which is all that matters in one deal. A greater lead is a better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lead {
    pub points: i32,
    /// `Greater` if this seat holds the tie-break, and `Less` if the other does. `Equal` between unequal totals.
    pub holder: Ordering,
}

impl Default for Lead {
    fn default() -> Self {
        Self { points: 0, holder: Ordering::Equal }
    }
}

impl TieBreak {
    /// Who of two would hold it at equal totals, after a round in which the first gained so much on the second.
    #[inline(always)]
    pub(crate) fn holder_after(self, holder: Ordering, gain: i32) -> Ordering {
        match self {
            Self::None => Ordering::Equal,
            Self::Latest => gain.cmp(&0).then(holder),
        }
    }
}

impl Lead {
    /// After a round in which this seat scored `gain` more than the other.
    #[inline(always)]
    pub fn after(self, tie_break: TieBreak, gain: i32) -> Self {
        let points = self.points + gain;
        let holder = if points == 0 { tie_break.holder_after(self.holder, gain) } else { Ordering::Equal };
        Self { points, holder }
    }

    #[inline(always)]
    pub fn turned(self) -> Self {
        Self { points: -self.points, holder: self.holder.reverse() }
    }

    /// The seat's share if the game ended now, in halves.
    #[inline(always)]
    pub fn halves(self) -> u8 {
        ((2 * self.points + self.holder as i32).signum() + 1) as u8
    }

    /// The seat's share if the game ended now.
    #[inline(always)]
    pub fn share(self) -> f64 {
        f64::from(self.halves()) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::RngExt;

    use super::*;
    use crate::chance::stream;

    /// The rule book's way: the totals, and then the rounds from the last back.
    fn plain_winners(rounds: &[Points], players: usize, tie_break: TieBreak) -> Vec<usize> {
        let claim = |&seat: &usize| {
            let points = rounds.iter().rev().map(|round| round[seat]).collect_vec();
            (points.iter().sum::<u8>(), (tie_break == TieBreak::Latest).then_some(points))
        };
        (0..players).max_set_by_key(claim)
    }

    #[test]
    fn every_form_of_the_result_is_the_rule_books() {
        let mut rng = stream(1, &[]);
        for (&tie_break, players, _) in itertools::iproduct!(TieBreak::ALL, 2..=6, 0..300) {
            let rules = Rules { tie_break, ..Rules::default() };
            let (mut standing, mut lead, mut rounds) = (Standing::default(), Lead::default(), Vec::new());
            for _ in 0..12 {
                let points: Points =
                    from_fn(|seat| if seat < players { rng.random_range(0..5) / 2 } else { 0 });
                rounds.push(points);
                standing.add(&rules, points, false);
                let winners = plain_winners(&rounds, players, tie_break);
                assert_eq!(standing.leaders(players), winners.iter().map(|seat| 1 << seat).sum::<u8>());
                let with_first = if winners.contains(&0) { winners.len() } else { 0 };
                assert_eq!(standing.winners_with(0, players), with_first);
                if players == 2 {
                    lead = lead.after(tie_break, i32::from(points[0]) - i32::from(points[1]));
                    assert_eq!((lead, lead.turned()), (standing.lead(0), standing.lead(1)));
                    assert_eq!(lead.share(), [0.0, 1.0, 0.5][with_first]);
                    assert_eq!(standing.shares(), [lead.share(), lead.turned().share()]);
                }
            }
        }
    }
}
