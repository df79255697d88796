//! The report's three kinds of chart, as SVG.

use crate::analysis::study::Figure;
use maud::{Markup, PreEscaped, html};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::UnicodeWidthStr;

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

/// One colour of bars, with a figure for each group where there is one.
pub struct Series {
    pub label: String,
    pub figures: Vec<Option<Figure>>,
}

impl Series {
    /// One without gaps.
    pub fn whole(label: String, figures: impl Iterator<Item = Figure>) -> Self {
        Self { label, figures: figures.map(Some).collect() }
    }
}

fn font(size: u32, across: HPos) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK).pos(Pos::new(across, VPos::Center))
}

fn figure(title: &str, height: u32, draw: impl FnOnce(&Canvas) -> Drawn) -> Markup {
    let mut svg = String::new();
    let canvas = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    canvas
        .fill(&WHITE)
        .and_then(|()| draw(&canvas))
        .and_then(|()| canvas.present())
        .expect("a String takes any drawing");
    drop(canvas);
    let (opening, rest) = svg.split_once('>').expect("an svg element");
    html! {
        figure {
            figcaption { (title) }
            (PreEscaped(opening)) (PreEscaped(" role=\"img\">")) title { (title) } (PreEscaped(rest))
        }
    }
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

/// Percentages in groups, with a whisker on each that is not exact.
pub fn bars(Titles { title, across, up }: &Titles, groups: &[String], series: &[Series]) -> Markup {
    let top = series
        .iter()
        .flat_map(|series| &series.figures)
        .flatten()
        .map(|figure| (figure.value + figure.margin).min(1.0))
        .fold(0.01, f64::max);
    let slanted = groups.iter().map(|group| group.len() + 1).sum::<usize>() > 90;
    figure(title, 340, |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(44)
            .margin_right(10)
            .x_label_area_size(if slanted { 70 } else { 48 })
            .y_label_area_size(70)
            .build_cartesian_2d(0.0..groups.len() as f64, 0.0..top * 105.0)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh()
            .x_labels(0)
            .y_labels(7)
            .max_light_lines(0)
            .bold_line_style(GRID)
            .axis_style(INK);
        mesh.x_desc(across)
            .y_desc(up)
            .label_style(font(16, HPos::Center))
            .y_label_formatter(&|percent| format!("{}%", (percent * 10.0).round() / 10.0))
            .draw()?;
        for (place, group) in groups.iter().enumerate() {
            let (x, y) = chart.backend_coord(&(place as f64 + 0.5, 0.0));
            let style = if slanted {
                font(13, HPos::Left).transform(FontTransform::Rotate90)
            } else {
                font(16, HPos::Center)
            };
            canvas.draw(&Text::new(group.as_str(), (x, y + if slanted { 5 } else { 14 }), style))?;
        }
        let width = 0.8 / series.len() as f64;
        for (index, (Series { figures, .. }, colour)) in series.iter().zip(COLOURS.iter().cycle()).enumerate()
        {
            for (place, Figure { value, margin }) in
                figures.iter().enumerate().filter_map(|(place, figure)| Some((place, (*figure)?)))
            {
                let left = place as f64 + 0.1 + width * index as f64;
                chart.draw_series([Rectangle::new(
                    [(left, 0.0), (left + width * 0.92, value * 100.0)],
                    colour.filled(),
                )])?;
                if margin > 0.0 {
                    let whisker = [(value - margin).max(0.0), (value + margin).min(1.0)]
                        .map(|end| (left + width * 0.46, end * 100.0));
                    chart.draw_series([PathElement::new(whisker, BLACK.stroke_width(2))])?;
                }
            }
        }
        legend(canvas, series.iter().map(|series| series.label.as_str()).zip(COLOURS.into_iter().cycle()))
    })
}

/// Each line's rank at each table size, first at the top.
pub fn ranks(
    Titles { title, across, up }: &Titles,
    sizes: &[usize],
    lines: &[(String, Vec<usize>)],
) -> Markup {
    let lowest = lines.iter().flat_map(|(_, ranks)| ranks).copied().fold(5, usize::max);
    // On a scale of logarithms the top places, which matter most, get room.
    let height_of = |rank: usize| -(rank as f64).ln();
    figure(title, 420, |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(62)
            .margin_right(10)
            .x_label_area_size(48)
            .y_label_area_size(70)
            .build_cartesian_2d(-0.3..sizes.len() as f64 - 0.7, height_of(lowest) - 0.2..0.2)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_mesh()
            .x_labels(0)
            .y_labels(0)
            .axis_style(INK)
            .x_desc(across)
            .y_desc(up)
            .label_style(font(16, HPos::Center))
            .draw()?;
        for rank in
            [1, 2, 3, 5, 10, 20, 50, 100, 300, 1000, 3000, 10_000].into_iter().filter(|&rank| rank <= lowest)
        {
            let (x, y) = chart.backend_coord(&(-0.3, height_of(rank)));
            canvas.draw(&PathElement::new([(x + 1, y), (WIDTH as i32 - 10, y)], GRID))?;
            canvas.draw(&Text::new(rank.to_string(), (x - 8, y), font(16, HPos::Right)))?;
        }
        for (place, size) in sizes.iter().enumerate() {
            let (x, y) = chart.backend_coord(&(place as f64, height_of(lowest) - 0.2));
            canvas.draw(&Text::new(size.to_string(), (x, y + 14), font(16, HPos::Center)))?;
        }
        for (index, ((_, ranks), colour)) in lines.iter().zip(COLOURS).enumerate() {
            // A small sideways shift keeps lines with equal ranks from hiding each other.
            let shift = (index as f64 - (lines.len() - 1) as f64 / 2.0) * 0.008 * sizes.len() as f64;
            let points =
                ranks.iter().enumerate().map(|(place, &rank)| (place as f64 + shift, height_of(rank)));
            chart.draw_series([PathElement::new(
                points.clone().collect::<Vec<_>>(),
                colour.stroke_width(3),
            )])?;
            chart.draw_series(points.map(|point| Circle::new(point, 6, colour.filled())))?;
        }
        legend(canvas, lines.iter().map(|(label, _)| label.as_str()).zip(COLOURS))
    })
}

/// A square of signed numbers: blue above zero, orange below.
pub fn heat_map(
    Titles { title, across, up }: &Titles,
    labels: &[String],
    cells: &[Vec<i32>],
    [ahead, behind]: [String; 2],
) -> Markup {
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
