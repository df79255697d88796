//! A game from its first round to its last, and what one seat sees of it.

use super::{Hand, Pair, Points, Round, Rules, Standing};
use crate::error::Result;
use crate::text::Value;
use crate::{message, refuse};

/// A game as everyone sees it. It takes whole rounds, so it never holds a face-down pair.
///
/// ```
/// use dss::{Game, Rules};
///
/// let rules = Rules::default();
/// let plans = [rules.parse_plan("29 38 45 67")?, rules.parse_plan("46 57 28 39")?];
/// let mut game = Game::new(rules, 2)?;
/// for round in 0..4 {
///     game.play(&[plans[0].pairs()[round], plans[1].pairs()[round]])?;
/// }
/// assert_eq!(game.scores(), [37, 36]);
/// assert_eq!(game.winners(), [0]);
/// # Ok::<(), dss::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    hands: Vec<Hand>,
    standing: Standing,
    rounds: Vec<Round>,
    finished: bool,
}

impl Game {
    /// A new game for 2 to 6 players.
    pub fn new(rules: Rules, players: usize) -> Result<Self> {
        rules.check_playable()?;
        rules.check_players(players)?;
        let hands = vec![rules.cards; players];
        Ok(Self { rules, hands, standing: Standing::default(), rounds: Vec::new(), finished: false })
    }

    /// A game at the start of a deal, with these totals and no earlier rounds.
    pub(crate) fn with_scores(rules: Rules, scores: &[u16]) -> Result<Self> {
        let mut game = Self::new(rules, scores.len())?;
        game.standing.scores[..scores.len()].copy_from_slice(scores);
        Ok(game)
    }

    /// Reveals and scores a pair for each seat. A refused round changes nothing.
    pub fn play(&mut self, table: &[Pair]) -> Result<&Round> {
        let number = self.rounds.len() + 1;
        if self.finished {
            refuse!("round-after-end", round = number);
        }
        if table.len() != self.players() {
            refuse!("round-size", round = number, players = self.players(), found = table.len());
        }
        for (seat, &pair) in table.iter().enumerate() {
            self.view(seat).check(pair).map_err(|cause| {
                message!("move-illegal", round = number, seat = seat + 1, cause = cause.into_message())
            })?;
        }

        let round = self.rules.score(table)?;
        for (hand, &pair) in self.hands.iter_mut().zip(table) {
            *hand = hand.without(pair);
        }
        let mut points = Points::default();
        points[..table.len()].copy_from_slice(&round.points);
        let deal_over = self.hands[0].len() < 2;
        self.finished = self.standing.add(&self.rules, points, deal_over);
        if deal_over && !self.finished {
            self.hands.fill(self.rules.cards);
        }
        self.rounds.push(round);
        Ok(&self.rounds[number - 1])
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many seats there are.
    pub fn players(&self) -> usize {
        self.hands.len()
    }

    /// Each seat's cards. Played cards are public, so everyone knows every hand.
    pub fn hands(&self) -> &[Hand] {
        &self.hands
    }

    /// Each seat's total.
    pub fn scores(&self) -> &[u16] {
        &self.standing.scores[..self.players()]
    }

    pub(crate) fn standing(&self) -> Standing {
        self.standing
    }

    /// The rounds revealed so far.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// Whether the game is over.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// The seats that have the highest total and lose no tie-break; none until the game is over.
    pub fn winners(&self) -> Vec<usize> {
        let leaders = self.standing.leaders(self.players());
        (0..self.players()).filter(|&seat| self.finished && leaders >> seat & 1 == 1).collect()
    }

    /// For each seat: by how many seats with the same total it would lose the tie-break now.
    #[doc(hidden)]
    pub fn outranked(&self) -> &[u8] {
        &self.standing.outranked[..self.players()]
    }

    /// The seats with the same total as this one, itself included.
    pub(crate) fn level_with(&self, seat: usize) -> Vec<usize> {
        (0..self.players()).filter(|&other| self.scores()[other] == self.scores()[seat]).collect()
    }

    /// The seats that would now win the tie-break against someone with the same total, and lose it to nobody.
    #[doc(hidden)]
    pub fn tie_break_holders(&self) -> Vec<usize> {
        let is_outranked = |seat: usize| self.outranked()[seat] > 0;
        let holds =
            |&seat: &usize| !is_outranked(seat) && self.level_with(seat).into_iter().any(is_outranked);
        (0..self.players()).filter(holds).collect()
    }

    /// If the game was won on the tie-break: the round, from 1, back to which that had to count.
    #[doc(hidden)]
    pub fn tie_break_round(&self) -> Option<usize> {
        let winner = *self.winners().first()?;
        let last_difference =
            |seat: usize| self.rounds.iter().rposition(|round| round.points[seat] != round.points[winner]);
        let beaten = self.level_with(winner).into_iter().filter(|&seat| self.outranked()[seat] > 0);
        beaten.filter_map(last_difference).min().map(|place| place + 1)
    }

    /// Each seat's spare card, if the game ended with a deal of an odd deck.
    #[doc(hidden)]
    pub fn spare_cards(&self) -> Vec<u8> {
        self.hands.iter().filter(|hand| hand.len() == 1).map(|hand| hand.highest()).collect()
    }

    /// A seat's share: 1 for a win, 1/k for a tie among k, and 0 for a loss or an unfinished game.
    pub fn share(&self, seat: usize) -> f64 {
        let winners = self.winners();
        if winners.contains(&seat) { 1.0 / winners.len() as f64 } else { 0.0 }
    }

    /// What one seat sees.
    ///
    /// # Panics
    /// If there is no such seat.
    pub fn view(&self, seat: usize) -> View<'_> {
        assert!(seat < self.players(), "no seat {seat} at a table of {}", self.players());
        View { game: self, seat }
    }
}

/// All that a seat may know when it chooses. There is no place in it for another seat's choice.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    game: &'a Game,
    seat: usize,
}

impl<'a> View<'a> {
    /// The public game.
    pub fn game(&self) -> &'a Game {
        self.game
    }

    /// The seat that is looking, from 0.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// That seat's cards.
    pub fn hand(&self) -> Hand {
        self.game.hands[self.seat]
    }

    /// Says why the seat cannot lay this pair, if it cannot.
    pub fn check(&self, pair: Pair) -> Result<()> {
        if self.game.finished {
            refuse!("game-over");
        }
        self.game.rules.check_cards(pair.cards())?;
        match pair.cards().into_iter().find(|&card| !self.hand().contains(card)) {
            Some(card) => refuse!("card-played", card = card, hand = Value::list(self.hand().cards())),
            None => Ok(()),
        }
    }
}
