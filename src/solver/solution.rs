//! `solve`: checks a position, and rates every legal pair in it.

use serde::Serialize;

use super::analyst::Analyst;
use super::appraisal::{Accuracy, Appraisal, Move};
use super::full::solve_in_full;
use super::position::Position;
use super::question::{Assumption, Question, SolveOptions};
use super::search::Against;
use crate::error::Result;
use crate::game::{Hand, Rules};
use crate::progress::{Progress, quietly};
use crate::rating::Method;
use crate::refuse;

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
    /// What had to be taken for granted about the rounds before. Giving those rounds as `after` leaves less open.
    pub assumes: Vec<Assumption>,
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
    answer(rules, options, &|analyst, position| {
        // A duel that is solved at all is solved in full.
        let full = options.full && !position.is_solved_duel(&analyst.lookup);
        match options.against {
            Against::Random if full => refuse!("full-against-random"),
            Against::Random => analyst.rate_against_random(position, progress),
            Against::Perfect if full => solve_in_full(&analyst.lookup, position, progress),
            Against::Perfect => analyst.policy(position).rate_and_check(position, progress),
        }
    })
}

/// As [`solve`] against perfect play, but as quickly as a hint: with no check, and from stored rounds.
pub(crate) fn appraise(rules: &Rules, options: &SolveOptions, progress: Progress) -> Result<Solution> {
    answer(rules, options, &|analyst, position| analyst.rate(position, 0, progress))
}

fn answer(
    rules: &Rules,
    options: &SolveOptions,
    appraise: &dyn Fn(&Analyst, &Position) -> Result<Appraisal>,
) -> Result<Solution> {
    rules.check_playable()?;
    let analyst = Analyst::new(rules, options.seed);
    let Question { position, assumes } = Question::new(&analyst.lookup, options)?;
    let appraisal = appraise(&analyst, &position)?;
    Ok(Solution {
        rules: *rules,
        hands: position.hands[..position.players].iter().map(|&hand| analyst.lookup.cards_of(hand)).collect(),
        scores: position.standing.scores[..position.players].to_vec(),
        assumes,
        against: options.against,
        method: appraisal.method(),
        seed: (appraisal.accuracy != Accuracy::Exact).then_some(options.seed),
        value: appraisal.value,
        exploitability: appraisal.exploitability,
        moves: appraisal.moves,
    })
}
