//! `solve`: checks a position, and rates every legal pair in it.

use serde::Serialize;

use super::analyst::Approach;
use super::exact::{Spot, best_response};
use super::{Analyst, Appraisal, Move, Position};
use crate::error::Result;
use crate::game::{Hand, Lookup, Rules};
use crate::progress::{Meter, Progress, Stages, quietly};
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
    /// Solves the whole remaining game from nothing, with no shipped solution and no lean. It takes a race for two
    /// up to the size of `original`, or three players in one deal with up to eight cards, and refuses anything larger.
    pub full: bool,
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
    /// play gives it. With three players, the most that one seat can add to its share while the others keep
    /// to their mixes. With a shipped solution it is an upper bound. Only if solved, and against perfect play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exploitability: Option<f64>,
    /// Every legal pair, ascending.
    pub moves: Vec<Move>,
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
    solve_with_progress(rules, options, &quietly)
}

/// As [`solve`], with a callback that is told the progress and can cancel.
pub fn solve_with_progress(rules: &Rules, options: &SolveOptions, progress: Progress) -> Result<Solution> {
    let (hands, scores) = checked(rules, options)?;
    let analyst = Analyst::new(rules, options.seed);
    let position = position(&analyst.lookup, &hands, &scores);
    let approach = analyst.approach(&position, 0);
    let with_check = |(appraisal, exploitability)| (appraisal, Some(exploitability));
    let (Appraisal { value, moves, .. }, exploitability) = match (approach, options.against) {
        (Approach::Duel(spot), Against::Perfect) => {
            with_check(solve_duel(&analyst, &position, spot, progress)?)
        }
        (Approach::Duel(spot), Against::Random) => {
            analyst.duel().find_best_against_random_below(spot, progress)?;
            (analyst.rate_against_random(&position), None)
        }
        (_, Against::Random) if options.full => refuse!("full-against-random"),
        (_, Against::Perfect) if options.full => with_check(analyst.solve_in_full(&position, progress)?),
        (Approach::Race(race, spot), Against::Perfect) => {
            with_check(analyst.solve_in_race(race, spot, progress)?)
        }
        (Approach::Trio(trio), Against::Perfect) => {
            let exploitability = analyst.exploitability_of_trio(trio, progress)?;
            (analyst.rate(&position, 0), Some(exploitability))
        }
        // A search takes a fraction of a second, so it is one step.
        (_, against) => {
            let meter = Meter::new(progress, 1);
            meter.advance(0)?;
            let appraisal = match against {
                Against::Perfect => analyst.rate(&position, 0),
                Against::Random => analyst.rate_against_random(&position),
            };
            meter.advance(1)?;
            (appraisal, None)
        }
    };
    let is_exact =
        position.players == 2 && (exploitability.is_some() || matches!(approach, Approach::Duel(_)));
    let (method, seed) = if is_exact { (Method::Exact, None) } else { (Method::Search, Some(options.seed)) };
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

/// As [`solve`] against perfect play, but as quickly as a hint: with no check, and from stored rounds.
pub(crate) fn appraise(
    rules: &Rules,
    options: &SolveOptions,
    progress: Progress,
) -> Result<(Appraisal, Method)> {
    let (hands, scores) = checked(rules, options)?;
    let analyst = Analyst::new(rules, options.seed);
    let position = position(&analyst.lookup, &hands, &scores);
    // Only a duel can take long enough to need cancelling.
    if let Approach::Duel(spot) = analyst.approach(&position, 0) {
        let mut stages = Stages::new(progress, 2);
        analyst.duel().find_values_below(spot, &stages.next())?;
        analyst.duel().find_mixes_below(spot, &stages.next())?;
    }
    Ok((analyst.rate(&position, 0), analyst.method(&position)))
}

fn position(lookup: &Lookup, hands: &[Hand], scores: &[u16]) -> Position {
    let mut position = Position::opening(lookup, hands.len());
    for (seat, &hand) in hands.iter().enumerate() {
        position.hands[seat] = lookup.slots_of(hand);
        position.standing.scores[seat] = scores[seat];
    }
    // Totals do not tell whether anyone has scored in this deal of a race; they nearly always have.
    position.standing.scored =
        lookup.rules.target().is_some() && hands[0] != lookup.rules.cards() && position.standing.top() > 0;
    position
}

/// The appraisal of a duel in one deal, and its exploitability.
fn solve_duel(
    analyst: &Analyst,
    position: &Position,
    spot: Spot,
    progress: Progress,
) -> Result<(Appraisal, f64)> {
    let (duel, mut stages) = (analyst.duel(), Stages::new(progress, 3));
    duel.find_values_below(spot, &stages.next())?;
    duel.find_mixes_below(spot, &stages.next())?;
    let appraisal = analyst.rate(position, 0);
    let taken = best_response(&analyst.lookup, spot, &|spot| duel.mix(spot), &stages.next())?;
    // A best response below the value would show a wrong value, so that counts too.
    Ok((appraisal, (taken - duel.value(spot.turned())).abs()))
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
