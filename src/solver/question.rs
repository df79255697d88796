//! From what a user says of a position to the position, with whatever has to be assumed.

use itertools::Itertools;
use serde::Serialize;

use super::position::Position;
use super::search::Against;
use crate::error::Result;
use crate::game::{Game, Hand, Lookup, MAX_PLAYERS, Pair, PairId, Rules, Slots, TieBreak};
use crate::refuse;

/// Far above any total that play can reach, and low enough that adding to it cannot overflow.
const MAX_SCORE: u16 = 10_000;

/// The most tables that are tried for the rounds behind some hands. What they do not settle is left open.
const MAX_TABLES: usize = 1_000_000;

/// The position that [`solve`](super::solve) looks at. The default is the two-player opening.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Seats at the table. If `None`, as many as there are pairs in a round, hands or scores, or else 2.
    pub players: Option<usize>,
    /// A hand for each seat, the solver's own first. If empty, all hands are full.
    pub hands: Vec<Hand>,
    /// A total for each seat. If empty, all are 0. With `after`, they are the totals before those rounds.
    pub scores: Vec<u16>,
    /// In place of `hands`: the rounds played since the start of a deal, each with a pair for every seat.
    pub after: Vec<Vec<Pair>>,
    /// How the other seats play.
    pub against: Against,
    /// Decides the search's playouts.
    pub seed: u64,
    /// Solves the whole remaining game from nothing, with no shipped solution and no lean. It takes a race for two
    /// up to the size of `original`, or three players in one deal with up to eight cards, and refuses anything larger.
    pub full: bool,
}

/// What a [`Solution`](super::Solution) takes for granted, where the hands and totals leave it open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Assumption {
    /// Someone has scored in this deal of a race, so the deal cannot end the game by having no points.
    ScoredInDeal,
    /// Among seats with equal totals, nobody holds the tie-break.
    NoTieBreakHolder,
}

pub(super) struct Question {
    pub position: Position,
    pub assumes: Vec<Assumption>,
}

impl Question {
    pub fn new(lookup: &Lookup, options: &SolveOptions) -> Result<Self> {
        let rules = &lookup.rules;
        let (hands, scores) = checked(rules, options)?;
        if hands[0] == rules.cards() {
            return Self::after(lookup, &scores, &options.after);
        }
        if let Some(question) = Self::after_one_round(lookup, &hands, &scores) {
            return Ok(question);
        }

        let mut position = Position::opening(lookup, hands.len());
        for (seat, &hand) in hands.iter().enumerate() {
            position.hands[seat] = lookup.slots_of(hand);
            position.standing.scores[seat] = scores[seat];
        }
        let scored = rules.target().map_or(Some(false), |_| has_anyone_scored(lookup, &position));
        position.standing.scored = scored.unwrap_or(true);
        let is_level = scores.iter().tuple_combinations().any(|(one, other)| one == other && *one > 0);
        Ok(Self::assuming(rules, position, scored.is_none(), is_level))
    }

    fn assuming(rules: &Rules, position: Position, scored_is_open: bool, holder_is_open: bool) -> Self {
        let assumes = [
            scored_is_open.then_some(Assumption::ScoredInDeal),
            (holder_is_open && rules.tie_break() != TieBreak::None).then_some(Assumption::NoTieBreakHolder),
        ];
        Self { position, assumes: assumes.into_iter().flatten().collect() }
    }

    /// After these rounds, from the start of a deal with these totals.
    fn after(lookup: &Lookup, scores: &[u16], rounds: &[Vec<Pair>]) -> Result<Self> {
        let mut game = Game::with_scores(lookup.rules, scores)?;
        for table in rounds {
            game.play(table)?;
            if game.is_finished() {
                refuse!("after-game-over", round = game.rounds().len());
            }
        }
        // In a race, the totals came from earlier rounds, which still count between seats that have been level since.
        let is_open = |(one, other): (usize, usize)| {
            let level_since = game.rounds().iter().all(|round| round.points[one] == round.points[other]);
            scores[one] == scores[other] && scores[one] > 0 && level_since
        };
        let holder_is_open =
            lookup.rules.target().is_some() && (0..scores.len()).tuple_combinations().any(is_open);
        Ok(Self::assuming(&lookup.rules, Position::of(lookup, &game), false, holder_is_open))
    }

    /// Hands that lack one pair each show the round that was played. `None` if the totals do not fit it.
    fn after_one_round(lookup: &Lookup, hands: &[Hand], scores: &[u16]) -> Option<Self> {
        let laid = |&hand: &Hand| match lookup.pairs_in(lookup.deck() ^ lookup.slots_of(hand)) {
            &[pair] => Some(lookup.pair(pair)),
            _ => None,
        };
        let table: Vec<Pair> = hands.iter().map(laid).collect::<Option<_>>()?;
        let points = lookup.rules.score(&table).ok()?.points;
        let before: Vec<u16> = scores
            .iter()
            .zip(points)
            .map(|(score, points)| score.checked_sub(points.into()))
            .collect::<Option<_>>()?;
        let fits = lookup.rules.target().is_some() || before.iter().all(|&score| score == 0);
        fits.then(|| Self::after(lookup, &before, &[table]).ok())?
    }
}

/// Whether anyone has scored in this deal of a race, if the cards that are gone and the totals settle it.
fn has_anyone_scored(lookup: &Lookup, position: &Position) -> Option<bool> {
    let gone = position.hands[..position.players].iter().map(|hand| lookup.deck() ^ hand).collect_vec();
    let totals = position.standing.scores[..position.players].to_vec();
    let mut histories = Histories { lookup, tables_left: MAX_TABLES };
    // A card that only one seat has laid was worth something, unless it was forfeited.
    let laid_once = |place: usize| gone.iter().filter(|&cards| cards >> place & 1 == 1).count() == 1;
    let must_score = !lookup.rules.forfeit() && (0..lookup.rules.cards().len()).any(laid_once);
    if must_score || !histories.exists(&gone, &vec![0; gone.len()], false)? {
        return Some(true);
    }
    let may_score = position.standing.top() > 0 && histories.exists(&gone, &totals, true)?;
    (!may_score).then_some(false)
}

/// A search among the rounds in which some cards could have been laid.
struct Histories<'a> {
    lookup: &'a Lookup,
    tables_left: usize,
}

impl Histories<'_> {
    /// Whether each seat can lay these cards for no more than these points. `None` if that takes too long to say.
    fn exists(&mut self, cards: &[Slots], most_points: &[u16], must_score: bool) -> Option<bool> {
        if cards[0] == 0 {
            return Some(!must_score);
        }
        let lookup = self.lookup;
        let mut pairs: Vec<&[PairId]> = cards.iter().map(|&cards| lookup.pairs_in(cards)).collect();
        // The order of the rounds changes nothing here, so the first seat begins with its lowest card.
        pairs[0] = &pairs[0][..cards[0].count_ones() as usize - 1];
        for mut number in 0..pairs.iter().map(|pairs| pairs.len() as u64).product() {
            self.tables_left = self.tables_left.checked_sub(1)?;
            let mut table = [0; MAX_PLAYERS];
            for (laid, pairs) in table.iter_mut().zip(&pairs) {
                *laid = pairs[(number % pairs.len() as u64) as usize];
                number /= pairs.len() as u64;
            }
            let points = lookup.score(&table[..cards.len()]);
            if most_points.iter().zip(points).any(|(&most, points)| u16::from(points) > most) {
                continue;
            }
            let most_left =
                most_points.iter().zip(points).map(|(most, points)| most - u16::from(points)).collect_vec();
            let left = cards.iter().zip(table).map(|(cards, pair)| cards ^ lookup.slots(pair)).collect_vec();
            if self.exists(&left, &most_left, must_score && points == [0; 8])? {
                return Some(true);
            }
        }
        Some(false)
    }
}

/// Every seat's hand and total, as they were given.
fn checked(rules: &Rules, options: &SolveOptions) -> Result<(Vec<Hand>, Vec<u16>)> {
    if !options.after.is_empty() && !options.hands.is_empty() {
        refuse!("after-with-hands");
    }
    let by_table = options.after.first().map(Vec::len);
    let given = [options.hands.len(), options.scores.len()].into_iter().find(|&count| count > 0);
    let players = options.players.or(by_table).or(given.filter(|&count| count > 1)).unwrap_or(2);
    if by_table == Some(1) {
        refuse!("after-one-pair");
    }
    rules.check_players(players)?;
    let hands = if options.hands.is_empty() { vec![rules.cards(); players] } else { options.hands.clone() };
    let scores = if options.scores.is_empty() { vec![0; players] } else { options.scores.clone() };
    if hands.len() != players {
        refuse!("hands-count", found = hands.len(), players = players);
    }
    if scores.len() != players {
        refuse!("scores-count", found = scores.len(), players = players);
    }
    for hand in &hands {
        rules.check_cards(hand.cards())?;
        if hand.len() % 2 != rules.cards().len() % 2 {
            return Err(rules.wrong_hand_size(hand.len()).into());
        }
        if hand.len() != hands[0].len() {
            refuse!("hands-differ", one = hands[0].len(), other = hand.len());
        }
    }
    let top = scores.iter().copied().fold(0, u16::max);
    match rules.target() {
        _ if hands[0].len() < 2 => refuse!("game-over"),
        Some(target) if rules.ends(top, false, true) => refuse!("race-over", score = top, target = target),
        _ if top > MAX_SCORE => refuse!("score-out-of-range", score = top),
        _ => Ok((hands, scores)),
    }
}
