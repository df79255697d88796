//! Rows of cells, and CSV that a spreadsheet opens safely.

pub fn csv(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header).expect("memory takes any row");
    for row in rows {
        writer.write_record(row).expect("rows are as long as the header");
    }
    String::from_utf8(writer.into_inner().expect("memory takes any row")).expect("cells are text")
}

/// A user's text as a CSV cell that no spreadsheet takes for a formula.
pub fn spreadsheet_text(text: &str) -> String {
    let text = crate::text::printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{text}")
    } else {
        text
    }
}

/// As [`spreadsheet_text`], for a name that a spreadsheet might also take for a number, a date or a truth value.
pub fn spreadsheet_name(name: &str) -> String {
    let text = spreadsheet_text(name);
    let begins_like_a_number = text.starts_with(|sign: char| sign.is_numeric() || ".($".contains(sign));
    let is_truth = ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
    if begins_like_a_number || is_truth { format!("'{text}") } else { text }
}

/// Makes a row of cells from values of any type.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => {
        vec![$($cell.to_string()),*]
    };
}
pub(crate) use cells;
