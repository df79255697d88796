//! Figures as text, and tables of them.

use std::fmt;

use super::document::Table;
use super::say;
use crate::analysis::study::Figure;
use crate::text::{Lang, Value, interval, percent};

/// Text that knows whether it holds a sampled figure.
#[derive(Clone)]
pub struct Cell {
    text: String,
    sampled: bool,
}

impl Cell {
    /// The same figure in other words.
    pub fn reworded(self, reword: impl FnOnce(String) -> String) -> Self {
        Self { text: reword(self.text), ..self }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, sampled: false }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl From<Cell> for Value {
    fn from(cell: Cell) -> Self {
        cell.text.into()
    }
}

/// Makes a row of [`Cell`]s.
macro_rules! row {
    ($($cell:expr),* $(,)?) => {
        vec![$($crate::report::numbers::Cell::from($cell)),*]
    };
}
pub(super) use row;

/// A row that begins with its heading.
pub fn headed(heading: String, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Vec<Cell> {
    [heading.into()].into_iter().chain(cells.into_iter().map(Into::into)).collect()
}

/// An interval is rounded up, so that it never reads as exact.
fn rounded_up(margin: f64, unit: f64) -> f64 {
    (margin / unit).ceil() * unit
}

/// `61.6%`, or `19.6% ±0.1`.
pub fn part(Figure { value, margin }: Figure) -> Cell {
    let sampled = margin > 0.0;
    let doubt = if sampled { interval(value, rounded_up(margin, 0.001), 1) } else { String::new() };
    Cell { text: percent(value) + &doubt, sampled }
}

pub fn amount(Figure { value, margin }: Figure) -> Cell {
    let sampled = margin > 0.0;
    let doubt = if sampled { format!(" ±{:.2}", rounded_up(margin, 0.01)) } else { String::new() };
    Cell { text: format!("{value:.2}{doubt}"), sampled }
}

pub fn players(lang: Lang, count: usize) -> String {
    say!(lang, "players-count", players = count)
}

/// `+1.25`, `−0.43` or `0.00`.
pub fn signed(number: f64) -> String {
    let digits = format!("{:.2}", number.abs());
    match digits.as_str() {
        "0.00" => digits,
        _ if number < 0.0 => format!("−{digits}"),
        _ => format!("+{digits}"),
    }
}

/// `−12 + 38 − 1 = 25`.
pub fn sum(terms: &[i32]) -> String {
    let whole = |number: i32| number.to_string().replace('-', "−");
    let mut text = whole(terms[0]);
    for term in &terms[1..] {
        text += &format!(" {} {}", if *term < 0 { '−' } else { '+' }, term.abs());
    }
    format!("{text} = {}", whole(terms.iter().sum()))
}

/// A table that says how sure its figures are.
pub fn table(
    lang: Lang,
    caption: &str,
    header: Vec<Cell>,
    rows: impl IntoIterator<Item = Vec<Cell>>,
) -> Table {
    let rows: Vec<_> = rows.into_iter().collect();
    let sampled = rows.iter().flatten().any(|cell| cell.sampled);
    let texts = |cells: Vec<Cell>| cells.into_iter().map(|cell| cell.text).collect();
    Table {
        caption: caption.to_owned(),
        sureness: if sampled { say!(lang, "table-sampled") } else { say!(lang, "table-exact") },
        header: texts(header),
        rows: rows.into_iter().map(texts).collect(),
    }
}
