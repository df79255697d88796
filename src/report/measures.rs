//! Is it a good game? The measures, and how they vary with the table size.

use itertools::Itertools;
use maud::{Markup, html};

use super::charts::{self, Series, Titles};
use super::numbers::{Cell, amount, headed, part, players, table};
use super::say;
use crate::analysis::study::{Balance, Figure, Study};
use crate::listed::listed;
use crate::text::Lang;

listed! {
    /// One figure of a [`Balance`].
    #[derive(Clone, Copy, PartialEq)]
    pub enum Measure {
        Ties,
        Cancelled,
        Blank,
        Comebacks,
        Settled,
        BestPairing,
        Expert,
        Rounds,
    }
    pub const ALL;
}

/// What a measure is a measure of.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// How often something happens in random play.
    RandomPlay,
    /// The share that skill earns.
    Skill,
    Length,
}

impl Measure {
    pub fn of(self, balance: &Balance) -> Option<Figure> {
        match self {
            Self::Ties => Some(balance.ties),
            Self::Cancelled => Some(balance.cancelled),
            Self::Blank => Some(balance.blank_rounds),
            Self::Comebacks => Some(balance.comebacks),
            Self::Settled => balance.settled_early,
            Self::BestPairing => Some(balance.best_pairing),
            Self::Expert => balance.expert,
            Self::Rounds => Some(balance.rounds),
        }
    }

    pub fn subject(self) -> Subject {
        match self {
            Self::Ties | Self::Cancelled | Self::Blank | Self::Comebacks | Self::Settled => {
                Subject::RandomPlay
            }
            Self::BestPairing | Self::Expert => Subject::Skill,
            Self::Rounds => Subject::Length,
        }
    }

    /// Whether a designer wants more of it; `None` if that is a matter of taste.
    pub fn wanted(self) -> Option<bool> {
        match self {
            Self::Ties | Self::Cancelled | Self::Blank | Self::Settled => Some(false),
            Self::Comebacks | Self::BestPairing | Self::Expert => Some(true),
            Self::Rounds => None,
        }
    }

    pub fn label(self, lang: Lang) -> String {
        match self {
            Self::Ties => say!(lang, "measure-ties"),
            Self::Cancelled => say!(lang, "measure-cancelled"),
            Self::Blank => say!(lang, "measure-blank"),
            Self::Comebacks => say!(lang, "measure-comebacks"),
            Self::Settled => say!(lang, "measure-settled"),
            Self::BestPairing => say!(lang, "measure-pairing"),
            Self::Expert => say!(lang, "measure-expert"),
            Self::Rounds => say!(lang, "measure-rounds"),
        }
    }

    /// To go under a bar.
    pub fn short_label(self, lang: Lang) -> String {
        match self {
            Self::Ties => say!(lang, "short-ties"),
            Self::Cancelled => say!(lang, "fate-cancelled"),
            Self::Blank => say!(lang, "short-blank"),
            Self::Comebacks => say!(lang, "short-comebacks"),
            Self::Settled => say!(lang, "short-settled"),
            Self::BestPairing => say!(lang, "short-pairing"),
            Self::Expert => say!(lang, "bot-expert"),
            Self::Rounds => self.label(lang),
        }
    }

    pub fn cell(self, balance: &Balance) -> Cell {
        match self.of(balance) {
            Some(figure) if self.subject() == Subject::Length => amount(figure),
            Some(figure) => part(figure),
            None => "—".to_owned().into(),
        }
    }
}

/// Why some cells have no figure.
pub fn gaps(lang: Lang, balances: &[&Balance]) -> Markup {
    let is_missing = |measure: Measure| balances.iter().any(|balance| measure.of(balance).is_none());
    html! {
        @if is_missing(Measure::Settled) { p.note { (say!(lang, "gap-settled")) } }
        @if is_missing(Measure::Expert) { p.note { (say!(lang, "gap-expert")) } }
    }
}

/// A series for each measure of this subject that has a figure.
fn series(lang: Lang, subject: Subject, balances: &[&Balance]) -> Vec<Series> {
    let measures = Measure::ALL.iter().filter(|measure| measure.subject() == subject);
    let all = measures.map(|measure| Series {
        label: measure.label(lang),
        figures: balances.iter().map(|balance| measure.of(balance)).collect(),
    });
    all.filter(|series| series.figures.iter().any(Option::is_some)).collect()
}

pub fn by_table_size(lang: Lang, study: &Study) -> Markup {
    let balances = study.tables.iter().map(|table| &table.balance).collect_vec();
    let sizes = study.tables.iter().map(|table| table.players).collect_vec();
    let even = sizes.iter().map(|&size| Figure::exact(1.0 / size as f64));

    let groups = sizes.iter().map(usize::to_string).collect_vec();
    let titles = |title, up| Titles { title, across: say!(lang, "axis-players"), up };
    let random_play = series(lang, Subject::RandomPlay, &balances);
    let mut skill = series(lang, Subject::Skill, &balances);
    skill.insert(0, Series::whole(say!(lang, "measure-even"), even.clone()));

    let header = headed(say!(lang, "column-measure"), sizes.iter().map(|&size| players(lang, size)));
    let row =
        |measure: &Measure| headed(measure.label(lang), balances.iter().map(|balance| measure.cell(balance)));
    let rows = Measure::ALL.iter().map(row).chain([headed(say!(lang, "measure-even"), even.map(part))]);
    html! {
        p { (say!(lang, "about-balance")) }
        (charts::bars(&titles(say!(lang, "chart-balance"), say!(lang, "axis-how-often")), &groups, &random_play))
        (charts::bars(&titles(say!(lang, "chart-skill"), say!(lang, "column-share")), &groups, &skill))
        (table(lang, &say!(lang, "table-balance"), header, rows))
        (gaps(lang, &balances))
    }
}
