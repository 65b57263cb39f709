//! The times on a log scale, where exponential growth is a straight line.

use std::error::Error;
use std::ops::RangeInclusive;
use std::path::Path;

use plotters::prelude::*;

use super::measure::{Job, Row};
use super::table::readable;

const PIXELS: (u32, u32) = (820, 500);
const FONT: &str = "sans-serif";

/// A job's name, colour and marker. The colours are from Okabe and Ito's colour-blind-safe set.
fn look(job: Job, threads: usize) -> (String, RGBColor, &'static [(i32, i32)]) {
    let (name, colour, corners): (&str, _, &[_]) = match job {
        Job::FindFirst => ("find the first", (0, 0, 0), &[(-4, -2), (4, -2), (4, 2), (-4, 2)]),
        Job::Exhaustive => {
            ("count: exhaustive", (230, 159, 0), &[(-2, -5), (2, -5), (2, 5), (-2, 5)])
        }
        Job::Textbook => ("count: textbook", (213, 94, 0), &[(-4, -4), (4, -4), (4, 4), (-4, 4)]),
        Job::Bitmask => ("count: bitmask", (204, 121, 167), &[(0, -5), (5, 0), (0, 5), (-5, 0)]),
        Job::Split => ("count: split", (0, 114, 178), &[(0, -5), (5, 4), (-5, 4)]),
        Job::SplitOnThreads => ("count: split", (0, 158, 115), &[(0, 5), (5, -4), (-5, -4)]),
    };
    let name =
        if job == Job::SplitOnThreads { format!("{name}, {threads} threads") } else { name.into() };
    (name, RGBColor(colour.0, colour.1, colour.2), corners)
}

pub fn draw(
    path: &Path,
    sizes: &RangeInclusive<u32>,
    rows: &[Row],
    threads: usize,
) -> Result<(), Box<dyn Error>> {
    let times = || rows.iter().flat_map(|row| row.times).filter_map(|time| time.seconds());
    let least = times().reduce(f64::min).unwrap_or(1e-3);
    let most = times().reduce(f64::max).unwrap_or(1.0);
    let (first, last) = (*sizes.start() as i32, *sizes.end() as i32);

    let mut svg = String::new();
    {
        let canvas = SVGBackend::with_string(&mut svg, PIXELS).into_drawing_area();
        canvas.fill(&WHITE)?;
        // The margins of the time axis take in at least one power of ten, to label.
        let mut chart = ChartBuilder::on(&canvas)
            .caption("Time for n queens", (FONT, 24))
            .margin(16)
            .x_label_area_size(44)
            .y_label_area_size(64)
            .build_cartesian_2d(
                first..last.max(first + 1),
                (least / 4.0..most * 4.0).log_scale(),
            )?;
        chart
            .configure_mesh()
            .x_labels(sizes.clone().count() + 1)
            .x_desc("n")
            .y_labels(9)
            .y_label_formatter(&|&time| readable(time).replace(".00", "").replace(".0", ""))
            .label_style((FONT, 16))
            .bold_line_style(RGBColor(228, 228, 228))
            .light_line_style(TRANSPARENT)
            .draw()?;
        for job in Job::ALL {
            let point = |row: &Row| Some((row.size as i32, row.seconds(job)?));
            let points = Vec::from_iter(rows.iter().filter_map(point));
            if points.is_empty() {
                continue;
            }
            let (name, colour, corners) = look(job, threads);
            let marker = move || Polygon::new(corners, colour.filled());
            chart.draw_series(LineSeries::new(points.clone(), colour.stroke_width(2)))?;
            chart
                .draw_series(points.into_iter().map(|point| EmptyElement::at(point) + marker()))?
                .label(name)
                .legend(move |(x, y)| EmptyElement::at((x + 10, y)) + marker());
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperLeft)
            .label_font((FONT, 16))
            .background_style(WHITE)
            .draw()?;
        canvas.present()?;
    }
    Ok(std::fs::write(path, svg)?)
}
