//! Is it a good game? The same measures by table size, and by variant.

use dss::internal::{Balance, Figure, Study};
use itertools::Itertools;
use maud::{Markup, html};

use super::Variant;
use super::charts::{self, Titles};
use super::numbers::{amount, part, players, table};
use crate::language::say;

/// How many variants stand beside the first in one chart or table.
const COMPARED: usize = 3;

struct Measure {
    label: String,
    of: fn(&Balance) -> Option<Figure>,
    show: fn(Figure) -> String,
    /// Whether a designer wants more of it; `None` if that is a matter of taste.
    wanted: Option<bool>,
    /// Whether it follows from a game's length, so that only games of one length compare.
    needs_same_length: bool,
}

/// The first five are parts of random play; the next two are what skill earns.
fn measures() -> [Measure; 8] {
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
    fn cell(&self, balance: &Balance) -> String {
        (self.of)(balance).map_or("—".to_owned(), self.show)
    }

    fn series(&self, balances: &[&Balance]) -> (String, Vec<Option<Figure>>) {
        (self.label.clone(), balances.iter().map(|balance| (self.of)(balance)).collect())
    }

    /// Better or worse than `base`, where the intervals allow a word.
    fn change(&self, balance: &Balance, base: &Balance) -> Option<String> {
        if self.needs_same_length && balance.rounds.value != base.rounds.value {
            return None;
        }
        let (figure, base, wanted) = ((self.of)(balance)?, (self.of)(base)?, self.wanted?);
        let more = [(figure, base), (base, figure)]
            .iter()
            .position(|(one, other)| one.exceeds(*other) == Some(true))?
            == 0;
        Some(format!(
            " {} {}",
            if more { '▲' } else { '▼' },
            if more == wanted { say!("better") } else { say!("worse") }
        ))
    }
}

/// Why some cells have no figure.
fn gaps(balances: &[&Balance]) -> Markup {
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

/// The first variant against the others, in groups that fit a page and have a colour each.
pub fn side_by_side(variants: &[Variant]) -> Markup {
    let balances = variants.iter().flat_map(|variant| &variant.study.tables).map(|table| &table.balance);
    html! {
        p { (say!("about-variants", name = &variants[0].name)) }
        @for others in variants[1..].chunks(COMPARED) { (compared(&variants[..1].iter().chain(others).collect_vec())) }
        (gaps(&balances.collect_vec()))
    }
}

fn compared(variants: &[&Variant]) -> Markup {
    let measures = measures();
    let at = |size: usize| variants.iter().map(|variant| &variant.study.tables[size].balance).collect_vec();
    let header = [say!("column-measure")]
        .into_iter()
        .chain(variants.iter().map(|variant| variant.name.clone()))
        .collect_vec();
    let rows = |balances: Vec<&Balance>| {
        let cell = |measure: &Measure, balance| {
            measure.cell(balance) + &measure.change(balance, balances[0]).unwrap_or_default()
        };
        measures
            .iter()
            .map(|measure| {
                [measure.label.clone()]
                    .into_iter()
                    .chain(balances.iter().map(|balance| cell(measure, balance)))
                    .collect()
            })
            .collect_vec()
    };
    let tables = &variants[0].study.tables;
    let groups = [
        say!("short-ties"),
        say!("fate-cancelled"),
        say!("short-blank"),
        say!("short-comebacks"),
        say!("short-settled"),
        say!("short-pairing"),
        say!("bot-expert"),
    ];
    let series = variants.iter().zip(at(0)).map(|(variant, balance)| {
        (
            dss::text::excerpt(&variant.name),
            measures[..7].iter().map(|measure| (measure.of)(balance)).collect(),
        )
    });
    html! {
        (charts::bars(&Titles(say!("chart-variants", players = tables[0].players), say!("column-measure"), say!("axis-chance")), &groups, &series.collect_vec()))
        @for (size, of) in tables.iter().enumerate() { (table(&players(of.players), header.clone(), rows(at(size)))) }
    }
}
