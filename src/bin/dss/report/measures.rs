//! Is it a good game? The measures, and how they vary with the table size.

use dss::internal::{Balance, Figure, Study};
use itertools::Itertools;
use maud::{Markup, html};

use super::charts::{self, Titles};
use super::numbers::{amount, part, players, table};
use crate::language::say;

pub struct Measure {
    pub label: String,
    pub of: fn(&Balance) -> Option<Figure>,
    show: fn(Figure) -> String,
    /// Whether a designer wants more of it; `None` if that is a matter of taste.
    pub wanted: Option<bool>,
    /// Whether it follows from a game's length, so that only games of one length compare.
    pub needs_same_length: bool,
}

/// The first five are parts of random play; the next two are what skill earns.
pub fn measures() -> [Measure; 8] {
    let measure =
        |label, of, wanted| Measure { label, of, show: part, wanted: Some(wanted), needs_same_length: false };
    [
        measure(say!("measure-ties"), |balance| Some(balance.ties), false),
        measure(say!("measure-cancelled"), |balance| Some(balance.cancelled), false),
        measure(say!("measure-blank"), |balance| Some(balance.blank_rounds), false),
        measure(say!("measure-comebacks"), |balance| Some(balance.comebacks), true),
        Measure {
            needs_same_length: true,
            ..measure(say!("measure-settled"), |balance| balance.settled_early, false)
        },
        measure(say!("measure-pairing"), |balance| Some(balance.best_pairing), true),
        measure(say!("measure-expert"), |balance| balance.expert, true),
        Measure {
            label: say!("measure-rounds"),
            of: |balance| Some(balance.rounds),
            show: amount,
            wanted: None,
            needs_same_length: false,
        },
    ]
}

impl Measure {
    pub fn cell(&self, balance: &Balance) -> String {
        (self.of)(balance).map_or("—".to_owned(), self.show)
    }

    fn series(&self, balances: &[&Balance]) -> (String, Vec<Option<Figure>>) {
        (self.label.clone(), balances.iter().map(|balance| (self.of)(balance)).collect())
    }
}

/// Why some cells have no figure.
pub fn gaps(balances: &[&Balance]) -> Markup {
    html! {
        @if balances.iter().any(|balance| balance.settled_early.is_none()) { p.note { (say!("gap-settled")) } }
        @if balances.iter().any(|balance| balance.expert.is_none()) { p.note { (say!("gap-expert")) } }
    }
}

pub fn by_table_size(study: &Study) -> Markup {
    let (measures, balances) = (measures(), study.tables.iter().map(|table| &table.balance).collect_vec());
    let sizes = study.tables.iter().map(|table| table.players.to_string()).collect_vec();
    let series = |measures: &[Measure]| {
        measures
            .iter()
            .map(|measure| measure.series(&balances))
            .filter(|(_, figures)| figures.iter().any(Option::is_some))
            .collect_vec()
    };
    let even = study.tables.iter().map(|table| Some(Figure::exact(1.0 / table.players as f64))).collect_vec();
    let rows = measures.iter().map(|measure| {
        [measure.label.clone()]
            .into_iter()
            .chain(balances.iter().map(|balance| measure.cell(balance)))
            .collect()
    });
    let even_row =
        [say!("measure-even")].into_iter().chain(even.iter().flatten().copied().map(part)).collect();
    let header = [say!("column-measure")]
        .into_iter()
        .chain(study.tables.iter().map(|table| players(table.players)))
        .collect();
    html! {
        p { (say!("about-balance")) }
        (charts::bars(&Titles(say!("chart-balance"), say!("axis-players"), say!("axis-how-often")), &sizes, &series(&measures[..5])))
        (charts::bars(&Titles(say!("chart-skill"), say!("axis-players"), say!("column-share")), &sizes, &[vec![(say!("measure-even"), even)], series(&measures[5..7])].concat()))
        (table(&say!("table-balance"), header, rows.chain([even_row])))
        (gaps(&balances))
    }
}
