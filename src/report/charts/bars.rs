//! Bars in groups, and bars in stacks.

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{COLOURS, Canvas, Drawn, GRID, INK, Titles, figure, font, legend, per_cent};
use crate::analysis::study::Figure;
use crate::report::document::Block;

/// Past this many characters in all, the groups' labels stand upright.
const MAX_LEVEL_LABELS: usize = 90;

type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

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

/// Signed parts, one for each colour.
pub struct Stack {
    pub label: String,
    pub parts: Vec<f64>,
}

/// Draws the axes, with one unit across for each group.
fn plot<'a, 'b>(
    canvas: &'a Canvas<'b>,
    titles: &Titles,
    groups: &[String],
    heights: std::ops::Range<f64>,
    write_height: fn(&f64) -> String,
) -> Result<Plot<'a, 'b>, DrawingAreaErrorKind<std::io::Error>> {
    let is_crowded = groups.iter().map(|group| group.chars().count() + 1).sum::<usize>() > MAX_LEVEL_LABELS;
    let (label_area, label_drop, label_style) = if is_crowded {
        (70, 5, font(13, HPos::Left).transform(FontTransform::Rotate90))
    } else {
        (48, 14, font(16, HPos::Center))
    };
    let mut plot = ChartBuilder::on(canvas)
        .margin_top(44)
        .margin_right(10)
        .x_label_area_size(label_area)
        .y_label_area_size(70)
        .build_cartesian_2d(0.0..groups.len() as f64, heights.clone())?;
    plot.configure_mesh()
        .disable_x_mesh()
        .x_labels(0)
        .y_labels(7)
        .max_light_lines(0)
        .bold_line_style(GRID)
        .axis_style(INK)
        .x_desc(&titles.across)
        .y_desc(&titles.up)
        .label_style(font(16, HPos::Center))
        .y_label_formatter(&write_height)
        .draw()?;
    for (place, group) in groups.iter().enumerate() {
        let (x, y) = plot.backend_coord(&(place as f64 + 0.5, heights.start));
        canvas.draw(&Text::new(group.as_str(), (x, y + label_drop), label_style.clone()))?;
    }
    Ok(plot)
}

fn draw_bar(
    plot: &mut Plot,
    left: f64,
    width: f64,
    Figure { value, margin }: Figure,
    colour: RGBColor,
) -> Drawn {
    plot.draw_series([Rectangle::new([(left, 0.0), (left + width, value * 100.0)], colour.filled())])?;
    if margin > 0.0 {
        let ends = [(value - margin).max(0.0), (value + margin).min(1.0)];
        let whisker = ends.map(|end| (left + width / 2.0, end * 100.0));
        plot.draw_series([PathElement::new(whisker, BLACK.stroke_width(2))])?;
    }
    Ok(())
}

/// Percentages in groups, with a whisker on each that is not exact.
pub fn bars(titles: &Titles, groups: &[String], series: &[Series]) -> Block {
    let figures = series.iter().flat_map(|series| &series.figures).flatten();
    let top = figures.map(|figure| (figure.value + figure.margin).min(1.0)).fold(0.01, f64::max);
    figure(&titles.title, 340, |canvas| {
        let mut plot = plot(canvas, titles, groups, 0.0..top * 105.0, per_cent)?;
        let width = 0.8 / series.len() as f64;
        for (index, (one, colour)) in series.iter().zip(COLOURS).enumerate() {
            for (place, figure) in one.figures.iter().enumerate() {
                let Some(figure) = *figure else { continue };
                draw_bar(&mut plot, place as f64 + 0.1 + width * index as f64, width * 0.92, figure, colour)?;
            }
        }
        legend(canvas, series.iter().map(|series| series.label.as_str()).zip(COLOURS))
    })
}

/// Gains stack upwards and losses downwards, and a dot marks their sum.
pub fn stacks(titles: &Titles, stacks: &[Stack], part_labels: &[String], sum_label: &str) -> Block {
    let reach = |sign: f64| {
        let of_stack = |stack: &Stack| stack.parts.iter().map(|part| (sign * part).max(0.0)).sum::<f64>();
        1.08 * stacks.iter().map(of_stack).fold(0.1, f64::max)
    };
    let groups: Vec<String> = stacks.iter().map(|stack| stack.label.clone()).collect();
    figure(&titles.title, 360, |canvas| {
        let write_height = |height: &f64| ((height * 100.0).round() / 100.0 + 0.0).to_string();
        let mut plot = plot(canvas, titles, &groups, -reach(-1.0)..reach(1.0), write_height)?;
        for (place, stack) in stacks.iter().enumerate() {
            let (left, mut above, mut below) = (place as f64 + 0.15, 0.0, 0.0);
            for (&part, colour) in stack.parts.iter().zip(COLOURS) {
                let end = if part > 0.0 { &mut above } else { &mut below };
                if part != 0.0 {
                    plot.draw_series([Rectangle::new(
                        [(left, *end), (left + 0.7, *end + part)],
                        colour.filled(),
                    )])?;
                }
                *end += part;
            }
            let sum = (left + 0.35, above + below);
            plot.draw_series([Circle::new(sum, 5, WHITE.filled()), Circle::new(sum, 4, BLACK.filled())])?;
        }
        legend(canvas, part_labels.iter().map(String::as_str).zip(COLOURS).chain([(sum_label, BLACK)]))
    })
}
