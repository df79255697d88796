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

/// Makes a row of cells from values of any type.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => {
        vec![$($cell.to_string()),*]
    };
}
pub(crate) use cells;
