//! The pace of a reveal. The pages play these beats, and a room's timer waits for them.

use crate::game::{Round, Rules, Step};
use crate::message;
use crate::text::Message;
use crate::words::steps::{Explanation, Stage, explain};
use crate::words::{Passage, numbered};

/// Allowed beyond the beats, for a page to fetch them. In milliseconds, like every time here.
const SLACK: u64 = 1000;

/// The least that a timer waits.
const SHORTEST_WAIT: u64 = 6000;

/// One thing to see, with its caption.
pub struct Beat {
    pub stage: Stage,
    pub caption: Passage,
    /// What to mark on the cards.
    pub step: Option<Step>,
    pub milliseconds: u64,
}

pub fn beats(explanation: &Explanation) -> Vec<Beat> {
    let beat = |stage, title: Message, lines: &[Message], milliseconds| Beat {
        stage,
        caption: Passage { title, lines: lines.to_vec() },
        step: None,
        milliseconds,
    };
    let Explanation { same, splits, any_repeated, division_title, division, score } = explanation;
    let mut beats = vec![
        beat(Stage::FaceDown, message!("reveal-ready"), &[], 450),
        beat(Stage::FaceUp, message!("reveal-turn"), &[], 1100),
    ];
    if splits.is_empty() {
        beats.push(beat(
            Stage::Same,
            same.title.clone(),
            &same.lines,
            if *any_repeated { 1900 } else { 900 },
        ));
    }
    let pace = if splits.len() + division.len() > 6 { 1000 } else { 1500 };
    for (stage, title, lines) in
        [(Stage::Same, &same.title, splits), (Stage::Division, division_title, division)]
    {
        for line in lines {
            let told = beat(stage, title.clone(), std::slice::from_ref(&line.sentence), pace);
            beats.push(Beat { step: line.step, ..told });
        }
    }
    // At a big table, a line for each seat would push the cards off the screen.
    let sums: &[Message] = if score.lines.len() > 3 { &[] } else { &score.lines };
    beats.push(beat(Stage::Score, score.title.clone(), sums, 1500));
    beats
}

/// How long a timer waits for this round's reveal.
pub fn reveal_time(rules: &Rules, round: &Round) -> u64 {
    let beats = beats(&explain(rules, round, &numbered(round.table.len())));
    let playing: u64 = beats.iter().map(|beat| beat.milliseconds).sum();
    (playing + SLACK).max(SHORTEST_WAIT)
}
