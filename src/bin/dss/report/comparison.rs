//! Variants side by side: what each makes better or worse than the first.

use dss::internal::Balance;
use dss::message;
use dss::text::{Value, excerpt};
use itertools::Itertools;
use maud::{Markup, html};

use super::Variant;
use super::charts::{self, Titles};
use super::measures::{Measure, gaps, measures};
use super::numbers::{players, table};
use crate::language::say;

/// How many variants stand beside the first in one chart or table. More would not fit a page.
const COMPARED: usize = 3;

/// Nobody at a table would notice a smaller change, however exact.
const NOTICEABLE: f64 = 0.005;

/// Whether `balance` is better than `base`; `None` if the figures allow no word.
fn is_better(measure: &Measure, balance: &Balance, base: &Balance) -> Option<bool> {
    if measure.needs_same_length && balance.rounds.value != base.rounds.value {
        return None;
    }
    let (figure, base) = ((measure.of)(balance)?, (measure.of)(base)?);
    let more = figure.exceeds(base).filter(|_| (figure.value - base.value).abs() >= NOTICEABLE)?;
    Some(more == measure.wanted?)
}

/// A sentence for each table size.
fn verdicts(variant: &Variant, base: &Variant) -> impl Iterator<Item = String> {
    variant.study.tables.iter().zip(&base.study.tables).map(|(table, base)| {
        let [better, worse] = [true, false].map(|verdict| {
            let labels = measures()
                .into_iter()
                .filter(|measure| is_better(measure, &table.balance, &base.balance) == Some(verdict))
                .map(|measure| measure.label.to_lowercase())
                .collect_vec();
            if labels.is_empty() { message!("none").into() } else { Value::list(labels) }
        });
        say!("variant-verdict", players = table.players, better = better, worse = worse)
    })
}

pub fn side_by_side(variants: &[Variant]) -> Markup {
    let base = &variants[0];
    let balances = variants.iter().flat_map(|variant| &variant.study.tables).map(|table| &table.balance);
    html! {
        p { (say!("about-variants", name = &base.name)) }
        @for (place, variant) in variants.iter().enumerate() {
            h3 { a href={ "#variant-" (place) } { (variant.name) } }
            p.note { code { (keys(variant)) } }
            @if place > 0 { ul { @for verdict in verdicts(variant, base) { li { (verdict) } } } }
        }
        @for others in variants[1..].chunks(COMPARED) {
            h3 { (say!("variants-against", base = &base.name, others = Value::list(others.iter().map(|other| &other.name)))) }
            (compared(&[base].into_iter().chain(others).collect_vec()))
        }
        (gaps(&balances.collect_vec()))
    }
}

/// Its rules file, on one line.
fn keys(variant: &Variant) -> String {
    let file = variant.study.rules.to_toml(dss::Lang::default());
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).join("; ")
}

fn compared(variants: &[&Variant]) -> Markup {
    let measures = measures();
    let at = |size: usize| variants.iter().map(|variant| &variant.study.tables[size].balance).collect_vec();
    let header = [say!("column-measure")]
        .into_iter()
        .chain(variants.iter().map(|variant| variant.name.clone()))
        .collect_vec();
    let rows = |balances: Vec<&Balance>| {
        // The word goes first, so that the digits stay in line.
        let cell = |measure: &Measure, balance| match is_better(measure, balance, balances[0]) {
            Some(true) => format!("✓ {} {}", say!("better"), measure.cell(balance)),
            Some(false) => format!("✕ {} {}", say!("worse"), measure.cell(balance)),
            None => measure.cell(balance),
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
        (excerpt(&variant.name), measures[..7].iter().map(|measure| (measure.of)(balance)).collect())
    });
    html! {
        (charts::bars(&Titles(say!("chart-variants", players = tables[0].players), say!("column-measure"), say!("axis-chance")), &groups, &series.collect_vec()))
        @for (size, of) in tables.iter().enumerate() { (table(&players(of.players), header.clone(), rows(at(size)))) }
    }
}
