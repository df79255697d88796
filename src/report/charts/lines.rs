//! Lines: ranks by table size, and curves of per cent.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{COLOURS, GRID, INK, Titles, WIDTH, figure, font, legend, per_cent};
use crate::report::document::Block;

/// Each line's rank at each table size, first at the top.
pub fn ranks(
    Titles { title, across, up }: &Titles,
    sizes: &[usize],
    lines: &[(String, Vec<usize>)],
) -> Block {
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

/// Shares of a half or more, at 0, 1, 2 and so on.
pub fn curves(titles: &Titles, curves: &[(String, &[f64])]) -> Block {
    let last = curves[0].1.len() - 1;
    figure(&titles.title, 360, |canvas| {
        let mut plot = ChartBuilder::on(canvas)
            .margin_top(34)
            .margin_right(16)
            .x_label_area_size(48)
            .y_label_area_size(70)
            .build_cartesian_2d(0.0..last as f64, 48.0..102.0)?;
        plot.configure_mesh()
            .x_labels(last + 1)
            .y_labels(7)
            .max_light_lines(0)
            .bold_line_style(GRID)
            .axis_style(INK)
            .x_desc(&titles.across)
            .y_desc(&titles.up)
            .label_style(font(16, HPos::Center))
            .x_label_formatter(&|place| format!("{place:.0}"))
            .y_label_formatter(&per_cent)
            .draw()?;
        for ((_, shares), colour) in curves.iter().zip(COLOURS) {
            let points: Vec<_> =
                shares.iter().zip(0..).map(|(share, place)| (f64::from(place), share * 100.0)).collect();
            plot.draw_series(points.iter().map(|&point| Circle::new(point, 4, colour.filled())))?;
            plot.draw_series([PathElement::new(points, colour.stroke_width(3))])?;
        }
        legend(canvas, curves.iter().map(|(label, _)| label.as_str()).zip(COLOURS))
    })
}
