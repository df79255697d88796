//! Perfect play in a race for two, at the start of a deal.

use serde::Serialize;

use crate::solver::{Analyst, Move, Position};

/// The races that are solved all end at 100, so no total here may reach it.
const TRAILING_TOTALS: [u16; 4] = [0, 30, 60, 80];
const MAX_LEAD: u16 = 15;

/// Behind, level and ahead.
const STANDINGS: [[u16; 2]; 3] = [[50, 53], [50, 50], [53, 50]];

#[derive(Clone, Debug, Serialize)]
pub struct RacePlay {
    pub chances: Vec<Chances>,
    pub openings: [Opening; 3],
}

#[derive(Clone, Debug, Serialize)]
pub struct Chances {
    /// The total of the player who is behind.
    pub trailing: u16,
    /// The other one's share, by lead from 0.
    pub shares: Vec<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Opening {
    /// One's own total first.
    pub scores: [u16; 2],
    pub value: f64,
    pub moves: Vec<Move>,
}

/// `None` unless the rules are a race whose solution is shipped.
pub fn race_play(analyst: &Analyst) -> Option<RacePlay> {
    let chances = |trailing| {
        let shares = (0..=MAX_LEAD).map(|lead| analyst.race_value([trailing + lead, trailing]));
        Some(Chances { trailing, shares: shares.collect::<Option<_>>()? })
    };
    let opening = |scores: [u16; 2]| {
        let mut position = Position::opening(&analyst.lookup, 2);
        position.standing.scores[..2].copy_from_slice(&scores);
        let appraisal = analyst.rate(&position, 0, &crate::quietly).expect("nothing cancels it");
        Opening { scores, value: appraisal.value, moves: appraisal.moves }
    };
    let chances = TRAILING_TOTALS.into_iter().map(chances).collect::<Option<_>>()?;
    Some(RacePlay { chances, openings: STANDINGS.map(opening) })
}
