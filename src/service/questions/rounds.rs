//! One round, explained and ready to be revealed.

use serde::{Deserialize, Serialize};

use super::{GivenRules, Question};
use crate::game::{Pair, Round, Rules, Step};
use crate::service::Result;
use crate::teach::beats;
use crate::text::{Lang, Value, texts};
use crate::words::steps::{Stage, explain};
use crate::words::{Passage, numbered};

/// A [`Passage`] in one language.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ToldPassage {
    title: String,
    lines: Vec<String>,
}

impl ToldPassage {
    fn new(passage: &Passage, lang: Lang) -> Self {
        Self { title: passage.title.text(lang), lines: texts(&passage.lines, lang) }
    }

    pub(super) fn all(passages: &[Passage], lang: Lang) -> Vec<Self> {
        passages.iter().map(|passage| Self::new(passage, lang)).collect()
    }
}

/// A `Beat` in one language.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ToldBeat {
    stage: Stage,
    caption: ToldPassage,
    step: Option<Step>,
    milliseconds: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Explained {
    #[serde(flatten)]
    round: Round,
    /// The whole story, to read.
    passages: Vec<ToldPassage>,
    /// The same, to watch.
    beats: Vec<ToldBeat>,
}

impl Explained {
    pub(super) fn new(rules: &Rules, round: &Round, names: &[Value], lang: Lang) -> Self {
        let explanation = explain(rules, round, names);
        let beats = beats(&explanation).into_iter().map(|beat| ToldBeat {
            stage: beat.stage,
            caption: ToldPassage::new(&beat.caption, lang),
            step: beat.step,
            milliseconds: beat.milliseconds,
        });
        Self {
            round: round.clone(),
            passages: ToldPassage::all(&explanation.passages(), lang),
            beats: beats.collect(),
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoundQuestion {
    rules: GivenRules,
    table: Vec<Pair>,
    /// Seats beyond these are numbered.
    #[serde(default)]
    names: Vec<String>,
}

impl Question for RoundQuestion {
    type Reply = Explained;

    fn answer(self, lang: Lang) -> Result<Explained> {
        let rules = self.rules.read()?;
        let round = rules.score(&self.table)?;
        let mut names = numbered(self.table.len());
        for (name, given) in names.iter_mut().zip(self.names) {
            *name = given.into();
        }
        Ok(Explained::new(&rules, &round, &names, lang))
    }
}
