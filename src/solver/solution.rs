//! `solve`: checks a position, and rates every legal pair in it.

use serde::Serialize;

use super::analyst::OPENING_WORK;
use super::best_response::best_response;
use super::lookahead::Lookahead;
use super::mix::{ROUNDING, dot, most, only_the_best};
use super::playout::Model;
use super::{Analyst, Position};
use crate::error::Result;
use crate::game::{Hand, Pair, Rules, with_players};
use crate::rating::Method;
use crate::refuse;

/// Far above any total that play can reach, and low enough that adding to it cannot overflow.
const MAX_SCORE: u16 = 10_000;

/// How the other seats are taken to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Against {
    /// As well as possible.
    #[default]
    Perfect,
    /// Any legal pair, each as likely.
    Random,
}

/// The position that [`solve`] looks at. The default is the two-player opening.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Seats at the table. If `None`, as many as there are hands or scores, or else 2.
    pub players: Option<usize>,
    /// A hand for each seat, the solver's own first. If empty, all hands are full.
    pub hands: Vec<Hand>,
    /// A total for each seat. If empty, all are 0.
    pub scores: Vec<u16>,
    /// How the other seats play.
    pub against: Against,
    /// Decides the search's playouts.
    pub seed: u64,
}

/// The result of [`solve`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The rules played.
    pub rules: Rules,
    /// Each seat's hand.
    pub hands: Vec<Hand>,
    /// Each seat's total.
    pub scores: Vec<u16>,
    /// How the other seats play.
    pub against: Against,
    /// Exact, or estimated by a search.
    pub method: Method,
    /// The seed, if it is a search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// The first seat's share with best play.
    pub value: f64,
    /// What a best response takes from these mixes over the rest of the game, beyond what perfect
    /// play gives it. Only if exact and against perfect play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exploitability: Option<f64>,
    /// Every legal pair, ascending.
    pub moves: Vec<Move>,
}

/// One legal pair in a [`Solution`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The pair.
    pub cards: Pair,
    /// How often `expert` plays it, or the best reply to random play does.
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

/// Finds the best play for the first seat.
///
/// ```
/// let opening = dss::solve(&dss::Rules::default(), &Default::default())?;
/// assert_eq!((opening.value, opening.moves.len()), (0.5, 28));
/// assert!(opening.exploitability.is_some_and(|lost| lost < 1e-9));
/// # Ok::<(), dss::Error>(())
/// ```
pub fn solve(rules: &Rules, options: &SolveOptions) -> Result<Solution> {
    let (hands, scores) = checked(rules, options)?;
    let analyst = Analyst::new(rules, options.seed);
    let tables = &*analyst.tables;
    let mut position = Position::opening(tables, hands.len());
    for (seat, &hand) in hands.iter().enumerate() {
        position.hands[seat] = tables.slots_of(hand);
        position.standing.scores[seat] = scores[seat];
    }
    // Totals do not tell whether anyone has scored in this deal of a race; they nearly always have.
    position.standing.scored =
        rules.target().is_some() && hands[0] != rules.cards() && position.standing.top() > 0;

    let (value, moves) = match options.against {
        Against::Perfect => analyst.rate(&position, 0),
        Against::Random => analyst.rate_against_random(&position),
    };
    let spot = position.spot(tables, 0);
    let exploitability = spot.filter(|_| options.against == Against::Perfect).map(|spot| {
        let duel = analyst.duel();
        // A best response below the value would show a wrong value, so that counts too.
        (best_response(tables, spot, &|spot| duel.mix(spot)) - duel.value(spot.turned())).abs()
    });
    let (method, seed) = (position.method(tables), spot.is_none().then_some(options.seed));
    Ok(Solution {
        rules: *rules,
        hands,
        scores,
        against: options.against,
        method,
        seed,
        value,
        exploitability,
        moves,
    })
}

/// Every seat's hand and total.
fn checked(rules: &Rules, options: &SolveOptions) -> Result<(Vec<Hand>, Vec<u16>)> {
    rules.check_playable()?;
    let given = [options.hands.len(), options.scores.len()].into_iter().find(|&count| count > 0);
    let players = options.players.or(given.filter(|&count| count > 1)).unwrap_or(2);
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
        if hand.len() % 2 == 1 {
            refuse!("hand-odd", found = hand.len());
        }
        if hand.len() != hands[0].len() {
            refuse!("hands-differ", one = hands[0].len(), other = hand.len());
        }
    }
    let top = scores.iter().copied().fold(0, u16::max);
    match rules.target() {
        _ if hands[0].is_empty() => refuse!("game-over"),
        Some(target) if top >= target => refuse!("race-over", score = top, target = target),
        _ if top > MAX_SCORE => refuse!("score-out-of-range", score = top),
        _ => Ok((hands, scores)),
    }
}

/// Drops the noise in the last digits, so that a half prints as 0.5.
fn tidy(share: f64) -> f64 {
    (share.clamp(0.0, 1.0) * 1e14).round() / 1e14 + 0.0
}

impl Analyst {
    /// A seat's share and its moves, when the other seats play well.
    pub fn rate(&self, position: &Position, seat: usize) -> (f64, Vec<Move>) {
        let Some(spot) = position.spot(&self.tables, seat) else {
            let (estimate, places) = self.search(position);
            let (mix, shares) = (&estimate.mixes[places[seat]], &estimate.shares[places[seat]]);
            return self.moves(position, seat, dot(mix, shares), mix, shares);
        };
        let duel = self.duel();
        let (mix, matrix) = (duel.mix(spot), duel.matrix(spot));
        let (value, mut moves) = self.moves(position, seat, duel.value(spot), &mix, &matrix.least_shares());
        for (rated, guarantee) in moves.iter_mut().zip(matrix.guarantees()) {
            rated.guarantee = Some(tidy(guarantee).min(rated.share));
        }
        (value, moves)
    }

    fn rate_against_random(&self, position: &Position) -> (f64, Vec<Move>) {
        let shares = match position.spot(&self.tables, 0) {
            Some(spot) => self.duel().shares_against_random(spot),
            None => with_players!(position.players, N => {
                let model = Model::<N>::new(&self.tables);
                match Lookahead::new(&model, Against::Random).estimate(position) {
                    Some(mut estimate) => estimate.shares.swap_remove(0),
                    None => model.shares_against_random(position, OPENING_WORK, &mut self.stream(position)),
                }
            }),
        };
        let value = most(shares.iter().copied());
        self.moves(position, 0, value, &only_the_best(shares.clone()), &shares)
    }

    fn moves(
        &self,
        position: &Position,
        seat: usize,
        value: f64,
        mix: &[f64],
        shares: &[f64],
    ) -> (f64, Vec<Move>) {
        let value = tidy(value);
        let pairs = self.tables.pairs_in(position.hands[seat]);
        let moves = itertools::izip!(pairs, mix, shares).map(|(&pair, &probability, &share)| {
            let share = if (value - share).abs() < ROUNDING { value } else { tidy(share) };
            Move {
                cards: self.tables.pair(pair),
                probability,
                share,
                loss: tidy(value - share),
                guarantee: None,
            }
        });
        (value, moves.collect())
    }
}
