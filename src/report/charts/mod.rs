//! The report's charts, as SVG, and what they share.

mod bars;
mod heat_map;
mod lines;

use maud::{PreEscaped, html};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::UnicodeWidthStr;

use super::document::Block;
pub use bars::{Series, Stack, bars, stacks};
pub use heat_map::heat_map;
pub use lines::{curves, ranks};

const WIDTH: u32 = 820;
const INK: RGBColor = RGBColor(28, 33, 80);
const GRID: RGBColor = RGBColor(225, 225, 234);

/// Okabe and Ito's colours, which people with any common colour blindness can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
    RGBColor(70, 70, 70),
];

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// A chart's title, and the labels of its two axes.
pub struct Titles {
    pub title: String,
    pub across: String,
    pub up: String,
}

fn font(size: u32, across: HPos) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK).pos(Pos::new(across, VPos::Center))
}

fn figure(title: &str, height: u32, draw: impl FnOnce(&Canvas) -> Drawn) -> Block {
    let mut svg = String::new();
    let canvas = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    canvas
        .fill(&WHITE)
        .and_then(|()| draw(&canvas))
        .and_then(|()| canvas.present())
        .expect("a String takes any drawing");
    drop(canvas);
    let (opening, rest) = svg.split_once('>').expect("an svg element");
    let svg =
        html! { (PreEscaped(opening)) (PreEscaped(" role=\"img\">")) title { (title) } (PreEscaped(rest)) };
    Block::Chart { title: title.to_owned(), svg: svg.into_string() }
}

/// An axis's label for a number of per cent.
fn per_cent(number: &f64) -> String {
    format!("{}%", (number * 10.0).round() / 10.0)
}

fn legend<'a>(canvas: &Canvas, entries: impl Iterator<Item = (&'a str, RGBColor)>) -> Drawn {
    let (mut x, mut y) = (70, 12);
    for (label, colour) in entries {
        let width = 36 + 8 * label.width() as i32;
        if x + width > WIDTH as i32 && x > 70 {
            (x, y) = (70, y + 18);
        }
        canvas.draw(&Rectangle::new([(x, y - 6), (x + 12, y + 6)], colour.filled()))?;
        canvas.draw(&Text::new(label, (x + 17, y), font(16, HPos::Left)))?;
        x += width;
    }
    Ok(())
}
