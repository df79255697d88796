//! Results as text, JSON and CSV.

use crate::words::Passage;
use clap::builder::styling::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets};
use itertools::Itertools;
use serde::Serialize;
use textwrap::WordSeparator;
use textwrap::core::Word;

use crate::cli::language::lang;
pub(super) use crate::spreadsheet::{cells, csv, spreadsheet_text};
use crate::text::interval;

pub const HEADING: Style = Style::new().bold();
pub const ALERT: Style = AnsiColor::Red.on_default().bold();
const BAR: Style = AnsiColor::Cyan.on_default();

/// Eighths of a character, from one to eight.
const BLOCKS: [char; 8] = ['▏', '▎', '▍', '▌', '▋', '▊', '▉', '█'];

/// A bar that is `width` characters long when `part` is 1.
pub fn bar(part: f64, width: usize) -> String {
    let eighths = (part * (8 * width) as f64).round() as usize;
    std::iter::repeat_n(BLOCKS[7], eighths / 8)
        .chain((eighths % 8).checked_sub(1).map(|rest| BLOCKS[rest]))
        .collect()
}

/// Columns without borders. `align` has `<` or `>` for each. Bars belong in the last.
pub fn table(align: &str, header: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    for (column, align) in table.column_iter_mut().zip(align.chars()) {
        column.set_padding((0, 2));
        column.set_cell_alignment(if align == '>' { CellAlignment::Right } else { CellAlignment::Left });
    }
    let lines = table.lines().enumerate().map(|(number, line)| {
        let line = line.trim_end();
        match line.split_at(line.trim_end_matches(BLOCKS).len()) {
            _ if number == 0 => format!("{HEADING}{line}{HEADING:#}\n"),
            (cells, "") => format!("{cells}\n"),
            (cells, bar) => format!("{cells}{BAR}{bar}{BAR:#}\n"),
        }
    });
    lines.collect()
}

/// Headings with their sentences indented below.
pub fn passages(passages: &[Passage]) -> String {
    let passage = |Passage { title, lines }: &Passage| {
        let lines = lines.iter().map(|line| wrapped(&line.text(lang()), "  ")).join("");
        format!("{HEADING}{}{HEADING:#}\n{lines}", title.text(lang()))
    };
    passages.iter().map(passage).join("\n")
}

/// Lines of this width, which break where Unicode allows: Chinese has no spaces to go by.
pub fn line_width(columns: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(columns).word_separator(WordSeparator::Custom(|line| {
        // A hyphen is left to the wrapping, which keeps a flag such as `--rules` whole.
        let ends = unicode_linebreak::linebreaks(line).map(|(end, _)| end);
        let ends = ends.filter(|&end| end == line.len() || !line[..end].ends_with('-'));
        Box::new(
            [0].into_iter().chain(ends).tuple_windows().map(|(start, end)| Word::from(&line[start..end])),
        )
    }))
}

/// A paragraph that fits a terminal of 80 columns.
pub fn wrapped(text: &str, indent: &str) -> String {
    textwrap::fill(text, line_width(79).initial_indent(indent).subsequent_indent(indent)) + "\n"
}

pub fn json(result: &impl Serialize) -> String {
    serde_json::to_string(result).expect("results have only text keys") + "\n"
}

/// A sampled share with its interval, with as many decimals as the interval needs to show.
pub fn share_with_margin(share: f64, margin: f64) -> String {
    if margin == 0.0 {
        return format!("{:.2}%", share * 100.0);
    }
    let decimals = (2..8).find(|&decimals| margin * 100.0 >= 0.1_f64.powi(decimals)).unwrap_or(8) as usize;
    format!("{:.decimals$}%{}", share * 100.0, interval(share, margin, decimals))
}
