//! Cost against solution length, as SVG.

use std::collections::BTreeMap;

use plotters::prelude::*;

use crate::compare::trial::Trial;
use crate::record::Record;
use crate::units;

const SIZE: (u32, u32) = (420, 320);
/// The first seven are Okabe and Ito's, which colour-blind readers can tell apart.
const COLOURS: [u32; 14] = [
    0x0072b2, 0xe69f00, 0x009e73, 0xd55e00, 0xcc79a7, 0x56b4e9, 0x222222, 0x882255, 0x999933,
    0x332288, 0x888888, 0x44aa99, 0x8c510a, 0xaa4499,
];

type PlotError = DrawingAreaErrorKind<std::io::Error>;

pub(super) struct Plot {
    pub(super) title: &'static str,
    pub(super) svg: String,
}

struct Measure {
    title: &'static str,
    /// In a unit so small that nothing falls between 0 and 1.
    of: fn(&Record) -> f64,
    units: &'static [&'static str],
}

const MEASURES: [Measure; 3] = [
    Measure { title: "States expanded", of: |it| it.expanded as f64, units: &["", "k", "M", "G"] },
    Measure {
        title: "Peak memory",
        of: |it| it.peak_bytes as f64,
        units: &["B", "kB", "MB", "GB"],
    },
    Measure { title: "Time", of: |it| it.seconds * 1e9, units: &["ns", "µs", "ms", "s"] },
];

/// One strategy's medians by length.
struct Series {
    finished: Vec<(i32, f64)>,
    stopped: Vec<(i32, f64)>,
}

impl Series {
    /// Whether a solid line through `points` would hide most of it.
    fn lies_under(&self, points: &[(i32, f64)]) -> bool {
        let pairs = self.finished.iter().zip(points);
        let hidden = pairs.filter(|(own, it)| own.0 == it.0 && (own.1 / it.1).ln().abs() < 0.05);
        2 * hidden.count() > points.len().max(2)
    }
}

/// There are none if no board was solved.
pub(super) fn all(trials: &[Trial], strategies: &[&str]) -> Result<Vec<Plot>, PlotError> {
    let measures = MEASURES.iter().filter(|_| trials.iter().any(|it| it.length().is_some()));
    let plot = |measure: &Measure| {
        let series = |&strategy| Series {
            finished: medians(trials, strategy, false, measure),
            stopped: medians(trials, strategy, true, measure),
        };
        let mut svg = String::new();
        draw(&Vec::from_iter(strategies.iter().map(series)), measure, &mut svg)?;
        Ok(Plot { title: measure.title, svg })
    };
    measures.map(plot).collect()
}

pub(super) fn css_colour(place: usize) -> String {
    format!("#{:06x}", colour(place))
}

fn colour(place: usize) -> u32 {
    COLOURS[place % COLOURS.len()]
}

fn medians(trials: &[Trial], strategy: &str, stopped: bool, measure: &Measure) -> Vec<(i32, f64)> {
    let mut by_length = BTreeMap::<_, Vec<_>>::new();
    for trial in trials {
        let record = trial.by(strategy).filter(|record| record.is_stopped() == stopped);
        if let Some((length, record)) = trial.length().zip(record) {
            by_length.entry(length as i32).or_default().push((measure.of)(record).max(1.0));
        }
    }
    let median = |(length, mut values): (i32, Vec<f64>)| {
        values.sort_by(f64::total_cmp);
        (length, values[(values.len() - 1) / 2].midpoint(values[values.len() / 2]))
    };
    by_length.into_iter().map(median).collect()
}

fn draw(series: &[Series], measure: &Measure, svg: &mut String) -> Result<(), PlotError> {
    let points = || series.iter().flat_map(|it| it.finished.iter().chain(&it.stopped));
    let lengths = || points().map(|&(length, _)| length);
    let (first, last) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
    let powers = || points().map(|&(_, value)| value.log10().floor() as i32);
    let (low, high) = (powers().min().unwrap_or(0), powers().max().unwrap_or(0) + 1);

    let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    let mut chart = ChartBuilder::on(&area)
        .margin(10)
        .x_label_area_size(44)
        .y_label_area_size(58)
        .build_cartesian_2d(
            (first - 1).max(0)..last + 1,
            (10_f64.powi(low)..10_f64.powi(high)).log_scale(),
        )?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .light_line_style(TRANSPARENT)
        .bold_line_style(BLACK.mix(0.1))
        .axis_style(BLACK.mix(0.4))
        .label_style(("sans-serif", 17))
        .x_labels(8)
        .y_labels((high - low + 1) as usize)
        .y_label_formatter(&|&value| units::scaled(value, measure.units).replace(".0 ", " "))
        .x_desc("moves in a shortest solution")
        .draw()?;
    for (place, Series { finished, stopped }) in series.iter().enumerate() {
        let [_, red, green, blue] = colour(place).to_be_bytes();
        let style = RGBColor(red, green, blue).stroke_width(2);
        if series[..place].iter().any(|earlier| earlier.lies_under(finished)) {
            chart.draw_series(DashedLineSeries::new(finished.iter().copied(), 5, 5, style))?;
        } else {
            chart.draw_series(LineSeries::new(finished.iter().copied(), style))?;
            chart.draw_series(finished.iter().map(|&at| Circle::new(at, 2, style.filled())))?;
        }
        chart.draw_series(stopped.iter().map(|&point| Cross::new(point, 4, style)))?;
    }
    area.present()
}
