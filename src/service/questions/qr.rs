//! A link as a QR code.

use qrcode::{Color, QrCode};
use serde::{Deserialize, Serialize};

use super::Question;
use crate::service::{Result, refusal};
use crate::text::Lang;

/// A longer link would make a code too fine to scan across a table.
const MAX_LINK: usize = 400;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct QrQuestion {
    url: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct QrDrawing {
    /// Squares along one side.
    size: usize,
    /// The dark squares, as an SVG path.
    path: String,
}

impl Question for QrQuestion {
    type Reply = QrDrawing;

    fn answer(self, _: Lang) -> Result<QrDrawing> {
        let code = Some(self.url).filter(|url| url.len() <= MAX_LINK).and_then(|url| QrCode::new(url).ok());
        let code = code.ok_or_else(|| refusal!(BadRequest, "link-too-long"))?;
        let size = code.width();
        let dark = code.to_colors().into_iter().enumerate().filter(|&(_, color)| color == Color::Dark);
        let squares = dark.map(|(place, _)| format!("M{} {}h1v1h-1z", place % size, place / size));
        Ok(QrDrawing { size, path: squares.collect() })
    }
}
