//! Signed numbers as a square of colours.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{COLOURS, INK, Titles, WIDTH, figure, font, legend};
use crate::report::document::Block;

/// A square of signed numbers: blue above zero, orange below.
pub fn heat_map(
    Titles { title, across, up }: &Titles,
    labels: &[String],
    cells: &[Vec<i32>],
    [ahead, behind]: [String; 2],
) -> Block {
    let (count, most) =
        (labels.len() as i32, cells.iter().flatten().fold(1, |most, cell| most.max(cell.abs())));
    let (left, top, side) = (80, 34, (WIDTH as i32 - 90) / count);
    let bottom = top + side * count;
    figure(title, bottom as u32 + 70, |canvas| {
        let (middle, small) = (|place: usize| side * place as i32 + side / 2, side.clamp(9, 15) as u32);
        for (row, (label, cells)) in labels.iter().zip(cells).enumerate() {
            canvas.draw(&Text::new(
                label.as_str(),
                (left - 5, top + middle(row)),
                font(small, HPos::Right),
            ))?;
            let below = if count > 28 || label.len() > 2 {
                font(small, HPos::Left).transform(FontTransform::Rotate90)
            } else {
                font(small, HPos::Center)
            };
            canvas.draw(&Text::new(label.as_str(), (left + middle(row), bottom + 10), below))?;
            for (column, &cell) in cells.iter().enumerate() {
                let (x, y, strength) = (
                    left + side * column as i32,
                    top + side * row as i32,
                    f64::from(cell.abs()) / f64::from(most),
                );
                canvas.draw(&Rectangle::new(
                    [(x, y), (x + side - 1, y + side - 1)],
                    COLOURS[usize::from(cell < 0)].mix(0.03 + 0.97 * strength).filled(),
                ))?;
                if side >= 20 && cell != 0 {
                    let ink = if cell > 0 && strength > 0.6 { &WHITE } else { &INK };
                    canvas.draw(&Text::new(
                        cell.to_string(),
                        (x + side / 2, y + side / 2),
                        font(13, HPos::Center).color(ink),
                    ))?;
                }
            }
        }
        canvas.draw(&Text::new(
            across.as_str(),
            (left + side * count / 2, bottom + 58),
            font(16, HPos::Center),
        ))?;
        canvas.draw(&Text::new(
            up.as_str(),
            (14, (top + bottom) / 2),
            font(16, HPos::Center).transform(FontTransform::Rotate270),
        ))?;
        legend(canvas, [ahead.as_str(), behind.as_str()].into_iter().zip(COLOURS))
    })
}
