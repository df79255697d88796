//! Variants side by side: what each makes better or worse than the first.

use crate::analysis::study::Balance;
use crate::message;
use crate::text::{Value, excerpt};
use itertools::Itertools;
use maud::{Markup, html};

use super::Variant;
use super::charts::{self, Series, Titles};
use super::measures::{Measure, Subject, gaps};
use super::numbers::{headed, players, table};
use super::say;
use crate::text::Lang;

/// How many variants stand beside the first in one chart or table. More would not fit a page.
const COMPARED: usize = 3;

/// Nobody at a table would notice a smaller change, however exact.
const NOTICEABLE: f64 = 0.005;

/// Whether `balance` is better than `base`; `None` if the figures allow no word.
fn is_better(measure: Measure, balance: &Balance, base: &Balance) -> Option<bool> {
    // This one follows from a game's length, so only games of one length compare.
    if measure == Measure::Settled && balance.rounds.value != base.rounds.value {
        return None;
    }
    let (figure, base) = (measure.of(balance)?, measure.of(base)?);
    let more = figure.exceeds(base).filter(|_| (figure.value - base.value).abs() >= NOTICEABLE)?;
    Some(more == measure.wanted()?)
}

/// A sentence for each table size.
fn verdicts(lang: Lang, variant: &Variant, base: &Variant) -> impl Iterator<Item = String> {
    variant.study.tables.iter().zip(&base.study.tables).map(move |(table, base)| {
        let [better, worse] = [true, false].map(|verdict| {
            let labels = Measure::ALL
                .iter()
                .filter(|&&measure| is_better(measure, &table.balance, &base.balance) == Some(verdict))
                .map(|measure| measure.label(lang).to_lowercase())
                .collect_vec();
            if labels.is_empty() { message!("none").into() } else { Value::list(labels) }
        });
        say!(lang, "variant-verdict", players = table.players, better = better, worse = worse)
    })
}

pub fn side_by_side(lang: Lang, variants: &[Variant]) -> Markup {
    let base = &variants[0];
    let balances = variants.iter().flat_map(|variant| &variant.study.tables).map(|table| &table.balance);
    html! {
        p { (say!(lang, "about-variants", name = &base.name)) }
        @for (place, variant) in variants.iter().enumerate() {
            h3 { a href={ "#variant-" (place) } { (variant.name) } }
            p.note { code { (keys(variant)) } }
            @if place > 0 { ul { @for verdict in verdicts(lang, variant, base) { li { (verdict) } } } }
        }
        @for others in variants[1..].chunks(COMPARED) {
            @let names = Value::list(others.iter().map(|other| &other.name));
            h3 { (say!(lang, "variants-against", base = &base.name, others = names)) }
            (compared(lang, &[base].into_iter().chain(others).collect_vec()))
        }
        (gaps(lang, &balances.collect_vec()))
    }
}

/// Its rules file, on one line.
fn keys(variant: &Variant) -> String {
    let file = variant.study.rules.to_toml(Lang::default());
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).join("; ")
}

/// The variants' balances at the table size with this place in their studies.
fn balances<'a>(variants: &[&'a Variant], place: usize) -> Vec<&'a Balance> {
    variants.iter().map(|variant| &variant.study.tables[place].balance).collect()
}

fn chart(lang: Lang, variants: &[&Variant]) -> Markup {
    let measures = Measure::ALL.iter().filter(|measure| measure.subject() != Subject::Length);
    let groups = measures.clone().map(|measure| measure.short_label(lang)).collect_vec();
    let series = variants.iter().zip(balances(variants, 0)).map(|(variant, balance)| Series {
        label: excerpt(&variant.name),
        figures: measures.clone().map(|measure| measure.of(balance)).collect(),
    });
    let titles = Titles {
        title: say!(lang, "chart-variants", players = variants[0].study.tables[0].players),
        across: say!(lang, "column-measure"),
        up: say!(lang, "axis-chance"),
    };
    charts::bars(&titles, &groups, &series.collect_vec())
}

fn compared(lang: Lang, variants: &[&Variant]) -> Markup {
    let header = headed(say!(lang, "column-measure"), variants.iter().map(|variant| variant.name.clone()));
    let row = |measure: Measure, balances: &[&Balance]| {
        // The word goes first, so that the digits stay in line.
        let cells = balances.iter().map(|balance| {
            measure.cell(balance).reworded(|figure| match is_better(measure, balance, balances[0]) {
                Some(true) => format!("✓ {} {figure}", say!(lang, "better")),
                Some(false) => format!("✕ {} {figure}", say!(lang, "worse")),
                None => figure,
            })
        });
        headed(measure.label(lang), cells)
    };
    html! {
        (chart(lang, variants))
        @for (place, of) in variants[0].study.tables.iter().enumerate() {
            @let rows = Measure::ALL.iter().map(|&measure| row(measure, &balances(variants, place)));
            (table(lang, &players(lang, of.players), header.clone(), rows))
        }
    }
}
