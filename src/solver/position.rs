//! Hands and totals at a table of any size.

use super::exact::{Hands, RaceSpot, Spot, Trio, is_small_enough};
use crate::game::{Game, Lookup, MAX_PLAYERS, PairId, Round, Slots, Standing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub players: usize,
    pub hands: [Slots; MAX_PLAYERS],
    pub standing: Standing,
}

impl Position {
    pub fn opening(lookup: &Lookup, players: usize) -> Self {
        let hands = std::array::from_fn(|seat| if seat < players { lookup.deck() } else { 0 });
        Self { players, hands, standing: Standing::default() }
    }

    pub fn of(lookup: &Lookup, game: &Game) -> Self {
        let hands =
            std::array::from_fn(|seat| game.hands().get(seat).map_or(0, |&hand| lookup.slots_of(hand)));
        Self { players: game.players(), hands, standing: game.standing() }
    }

    /// Where each of a game's rounds was played from.
    pub fn before_each_round(lookup: &Lookup, game: &Game) -> Vec<Self> {
        let mut replay = Game::new(*game.rules(), game.players()).expect("the game's own rules");
        let before = |round: &Round| {
            let position = Self::of(lookup, &replay);
            replay.play(&round.table).expect("the game's own moves");
            position
        };
        game.rounds().iter().map(before).collect()
    }

    pub fn hand_size(&self) -> u32 {
        self.hands[0].count_ones()
    }

    /// Plays a round, and returns whether the game is over. Empty hands are not dealt again.
    #[inline(always)]
    pub fn play(&mut self, lookup: &Lookup, table: &[PairId]) -> bool {
        for (hand, &pair) in self.hands.iter_mut().zip(table) {
            *hand ^= lookup.slots(pair);
        }
        self.standing.add(&lookup.rules, lookup.score(table), self.hands[0] == 0)
    }

    /// The first seat that is placed exactly as this one.
    pub fn twin(&self, seat: usize) -> usize {
        (0..seat).find(|&other| self.placing(other) == self.placing(seat)).unwrap_or(seat)
    }

    /// One seat of each set that is placed alike.
    pub fn distinct_seats(&self) -> Vec<usize> {
        (0..self.players).filter(|&seat| self.twin(seat) == seat).collect()
    }

    fn placing(&self, seat: usize) -> (Slots, u16) {
        (self.hands[seat], self.standing.scores[seat])
    }

    /// The one form of all positions that play alike, and where each seat went in it.
    pub fn canonical(&self, lookup: &Lookup) -> (Self, Vec<usize>) {
        let mut seats: Vec<usize> = (0..self.players).collect();
        seats.sort_by_key(|&seat| self.placing(seat));
        // Without a finish line, only the differences between totals matter.
        let lowest = self.standing.scores[..self.players].iter().copied().fold(u16::MAX, u16::min);
        let common = if lookup.rounds_just_add_up() { lowest } else { 0 };
        let mut sorted = *self;
        for (place, &seat) in seats.iter().enumerate() {
            sorted.hands[place] = self.hands[seat];
            sorted.standing.scores[place] = self.standing.scores[seat] - common;
        }
        let places = (0..self.players)
            .map(|seat| seats.iter().position(|&other| other == seat).expect("every seat is placed"));
        (sorted, places.collect())
    }

    /// Whether it is a duel in one deal that is small enough to solve.
    #[cfg(feature = "report")]
    pub fn is_solved_duel(&self, lookup: &Lookup) -> bool {
        self.spot(lookup, 0).is_some()
    }

    /// The position from one chair, if it is a race for two.
    pub(super) fn race_spot(&self, lookup: &Lookup, seat: usize) -> Option<RaceSpot> {
        (self.players == 2 && lookup.race_target().is_some()).then(|| RaceSpot {
            hands: Hands {
                mine: self.hands[seat],
                theirs: self.hands[1 - seat],
                scored: self.standing.scored,
            },
            totals: [seat, 1 - seat].map(|seat| self.standing.scores[seat].into()),
        })
    }

    /// The position, if it has three players in one deal.
    pub(super) fn trio(&self, lookup: &Lookup) -> Option<Trio> {
        (self.players == 3 && lookup.rounds_just_add_up()).then(|| Trio {
            hands: std::array::from_fn(|seat| self.hands[seat]),
            totals: std::array::from_fn(|seat| self.standing.scores[seat]),
        })
    }

    /// The position from one chair, if it is a duel in one deal that is small enough to solve.
    pub(super) fn spot(&self, lookup: &Lookup, seat: usize) -> Option<Spot> {
        let fits = |&hand: &Slots| is_small_enough(lookup, hand);
        let exact = self.players == 2 && lookup.rounds_just_add_up() && self.hands[..2].iter().all(fits);
        let score = |seat: usize| i32::from(self.standing.scores[seat]);
        exact.then(|| Spot {
            mine: self.hands[seat],
            theirs: self.hands[1 - seat],
            lead: score(seat) - score(1 - seat),
        })
    }
}
