//! The totals, when a game ends, and who wins it.

use super::{MAX_PLAYERS, Rules};

/// Seats padded to a width that adds as one vector. Empty seats score 0.
pub(crate) type Points = [u8; 8];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Standing {
    pub scores: [u16; 8],
    /// Whether anyone has scored in this deal.
    pub scored: bool,
}

impl Standing {
    /// Adds a round's points, and returns whether the game is over.
    #[inline]
    pub fn add(&mut self, rules: &Rules, points: Points, deal_over: bool) -> bool {
        for (score, points) in self.scores.iter_mut().zip(points) {
            *score += u16::from(points);
        }
        let Some(target) = rules.target else { return deal_over };
        let scored = self.scored || points != [0; 8];
        self.scored = scored && !deal_over;
        // Without the second ending, two players who mirror each other would never finish.
        self.top() >= target || (deal_over && !scored)
    }

    #[inline]
    pub fn top(&self) -> u16 {
        self.scores.into_iter().fold(0, u16::max)
    }

    /// How many winners `seat` would be one of if the game ended now; 0 if it would lose.
    #[inline]
    pub fn winners_with(&self, seat: usize, players: usize) -> usize {
        let top = self.top();
        let winners = self.scores[..players.min(MAX_PLAYERS)].iter().filter(|&&score| score == top).count();
        winners * usize::from(self.scores[seat] == top)
    }
}
