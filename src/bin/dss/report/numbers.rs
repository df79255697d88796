//! Figures as text, and tables of them.

use dss::internal::Figure;
use dss::text::percent;
use maud::{Markup, html};

use crate::language::say;
use crate::layout::interval;

/// An interval is rounded up, so that it never reads as exact.
fn rounded_up(margin: f64, unit: f64) -> f64 {
    (margin / unit).ceil() * unit
}

/// `61.6%`, or `19.6% ±0.1`.
pub fn part(Figure { value, margin }: Figure) -> String {
    if margin == 0.0 {
        percent(value)
    } else {
        percent(value) + &interval(value, rounded_up(margin, 0.001), 1)
    }
}

pub fn amount(Figure { value, margin }: Figure) -> String {
    if margin == 0.0 {
        format!("{value:.2}")
    } else {
        format!("{value:.2} ±{:.2}", rounded_up(margin, 0.01))
    }
}

pub fn players(count: usize) -> String {
    say!("players-count", players = count)
}

/// A table whose caption says how sure its figures are. The first cell of each row heads it.
pub fn table(caption: &str, header: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> Markup {
    let rows: Vec<_> = rows.into_iter().collect();
    let sampled = rows.iter().flat_map(|row| &row[1..]).any(|cell| cell.contains(['±', '–']));
    html! {
        div.scrolling.dense[header.len() > 12].short[rows.len() <= 12] tabindex="0" {
            table {
                caption { (caption) " " small { @if sampled { (say!("table-sampled")) } @else { (say!("table-exact")) } } }
                thead { tr { @for cell in header { th scope="col" { (cell) } } } }
                tbody { @for row in &rows { tr { th scope="row" { (row[0]) } @for cell in &row[1..] { td { (cell) } } } } }
            }
        }
    }
}

/// More tables, closed on screen and left out of print.
pub fn folded(summary: &str, content: &Markup) -> Markup {
    html! { details { summary { (summary) } (content) } }
}
