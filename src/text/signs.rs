//! Users' text made safe and plain, and numbers as people read them.

use unicode_normalization::UnicodeNormalization;

/// Whether a character would steer a terminal or reorder the text around it.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text with its control characters spelled out, safe to print.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if is_control(c) { c.escape_default().collect() } else { c.to_string() }).collect()
}

/// Turns a Chinese keyboard's full-width digits, signs and spaces into ASCII.
pub fn plain(typed: &str) -> String {
    let mut text = String::new();
    for sign in typed.chars() {
        // NFKC alone would read `10²` as 102.
        if sign.is_numeric() && !('０'..='９').contains(&sign) {
            text.push(sign);
        } else {
            text.extend(sign.nfkc());
        }
    }
    text
}

/// The start of what a user gave, short enough to quote in an error.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `0.6161` as `61.6%`.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// ` ±0.4`, in points of per cent. Where that would pass 0 or 100%, it is the range, as in ` (95.7–100.0)`.
pub fn interval(share: f64, margin: f64, decimals: usize) -> String {
    let [low, high] = [share - margin, share + margin];
    if low < 0.0 || high > 1.0 {
        format!(" ({:.decimals$}–{:.decimals$})", low.max(0.0) * 100.0, high.min(1.0) * 100.0)
    } else {
        format!(" ±{:.decimals$}", margin * 100.0)
    }
}
