//! Lines: a measure against what was varied, and cash against time.

use indexmap::{IndexMap, IndexSet};
use maud::{Markup, html};

use super::bars;
use super::legend::Legend;
use super::plot::{AxisLabel, Plot, PlotArea, PlotPoint};
use super::svg::{Anchor, Caption, MARGIN, WIDTH, colour, document, faint, label, strong};
use crate::lab::{Forecast, Measure, Row, Study, Table};
use crate::ledger::{CASH, Unit};
use crate::odds::{ELAPSED, measure};
use crate::pack::Rules;

const PANEL_HEIGHT: f64 = 215.0;
/// The room for the figures to the left of a plot.
const SCALE_WIDTH: f64 = 92.0;

// Where each percentile is among those of a forecast's checkpoint.
const WORST_5_PERCENT: usize = 0;
const WORST_QUARTER: usize = 1;
const MEDIAN: usize = 2;
const BEST_QUARTER: usize = 3;
const BEST_5_PERCENT: usize = 4;

/// Evenly spaced from 0 to 1.
fn spread(index: usize, count: usize) -> f64 {
    if count > 1 { index as f64 / (count - 1) as f64 } else { 0.5 }
}

fn spread_labels<'a>(texts: impl ExactSizeIterator<Item = &'a str>) -> Vec<AxisLabel> {
    let count = texts.len();
    texts.enumerate().map(|(index, text)| AxisLabel { along: spread(index, count), text: text.to_owned() }).collect()
}

/// The area of a plot that has the whole page's width.
fn wide_area(top: f64, height: f64) -> PlotArea {
    PlotArea { left: SCALE_WIDTH + 16.0, top, width: WIDTH - SCALE_WIDTH - 56.0, height }
}

/// Such as `distance=2, cepheus`. The side is named only if there are several.
fn series_name(varied: &[String], values: &[String], side: &str, sides: usize) -> String {
    let mut parts: Vec<String> = varied.iter().zip(values).map(|(name, value)| format!("{name}={value}")).collect();
    if sides > 1 {
        parts.push(side.to_owned());
    }
    parts.join(", ")
}

/// A small chart for each measure, with a line for each stack and each value of a second input.
pub fn study(caption: Caption, table: &Table) -> Markup {
    if table.varied.is_empty() {
        return bars::side_by_side(caption, table);
    }
    let lines = StudyLines::of(table);
    let legend = Legend::new(lines.series.keys().cloned().collect());
    let panels_across = table.columns.len().clamp(1, 2);
    let panels_down = table.columns.len().div_ceil(panels_across);
    let width = WIDTH / panels_across as f64;
    let body = html! {
        (legend)
        @for column in 0..table.columns.len() {
            @let left = (column % panels_across) as f64 * width;
            @let top = legend.height() + (column / panels_across) as f64 * PANEL_HEIGHT;
            (lines.panel(column, left, top, width))
        }
    };
    document(caption, legend.height() + panels_down as f64 * PANEL_HEIGHT, body)
}

/// A table's rows, sorted into lines. The first thing that was varied runs from left to right.
struct StudyLines<'a> {
    table: &'a Table,
    /// The values of that first thing.
    along: IndexSet<&'a str>,
    /// The rows of each line, by its name.
    series: IndexMap<String, Vec<&'a Row>>,
}

impl<'a> StudyLines<'a> {
    fn of(table: &'a Table) -> Self {
        let mut lines = Self { table, along: IndexSet::new(), series: IndexMap::new() };
        for row in table.rows.iter().filter(|row| !row.is_difference) {
            lines.along.insert(&row.values[0]);
            let name = series_name(&table.varied[1..], &row.values[1..], &row.side, table.sides);
            lines.series.entry(name).or_default().push(row);
        }
        lines
    }

    fn panel(&self, column: usize, left: f64, top: f64, width: f64) -> Markup {
        let title = &self.table.columns[column].title;
        let measure = &self.table.columns[column].measure;
        let rules = self.table.rows.first().and_then(|row| row.rules.as_deref());
        let area = PlotArea {
            left: left + SCALE_WIDTH,
            top: top + 36.0,
            width: width - SCALE_WIDTH - 28.0,
            height: PANEL_HEIGHT - 78.0,
        };
        let values = self.series.values().flatten().filter_map(|row| row.cells[column]);
        let plot = Plot::new(area, values, tick_unit(measure, rules));
        let middle = area.left + area.width / 2.0;
        html! {
            (strong(14, label(left + MARGIN, top + 20.0, Anchor::Start, title)))
            (plot.axes(&spread_labels(self.along.iter().copied()), |tick| show_tick(measure, rules, tick)))
            (faint(label(middle, top + PANEL_HEIGHT - 8.0, Anchor::Middle, &self.table.varied[0])))
            @for (series, rows) in self.series.values().enumerate() {
                (plot.line(&self.points(rows, column), colour(series)))
            }
        }
    }

    fn points(&self, rows: &[&Row], column: usize) -> Vec<PlotPoint> {
        let mut points = Vec::new();
        for row in rows {
            let Some(value) = row.cells[column] else { continue };
            let index = self.along.get_index_of(row.values[0].as_str()).unwrap_or(0);
            points.push(PlotPoint { along: spread(index, self.along.len()), value });
        }
        points
    }
}

/// Time is in seconds, but its ticks should be at round numbers of days.
fn tick_unit(measure: &Measure, rules: Option<&Rules>) -> f64 {
    match (measure, rules) {
        (Measure::Amount(field), Some(rules)) if field == ELAPSED => rules.calendar.day() as f64,
        _ => 1.0,
    }
}

/// A chance is usually written `20.0%`, but on a scale `20%` is enough.
fn show_tick(measure: &Measure, rules: Option<&Rules>, tick: f64) -> String {
    let percentage = tick * 100.0;
    let is_whole = (percentage - percentage.round()).abs() < 0.05;
    if *measure == Measure::Chance && is_whole && (1.0..99.5).contains(&percentage) {
        return format!("{percentage:.0}%");
    }
    measure.show(rules, tick)
}

struct ForecastLine<'a> {
    name: String,
    forecast: &'a Forecast,
    rules: Option<&'a Rules>,
}

/// The median, within bands that hold half and nine tenths of the trials.
pub fn forecast(caption: Caption, study: &Study<Forecast>) -> Markup {
    const HEIGHT: f64 = 300.0;
    let mut lines = Vec::new();
    for row in &study.rows {
        if let Ok(forecast) = &row.answer {
            let name = series_name(&study.varied, &row.values, &row.side, study.sides);
            lines.push(ForecastLine { name, forecast, rules: row.rules.as_deref() });
        }
    }
    let is_alone = lines.len() == 1;
    let explanation = if is_alone {
        "The line is the median; the bands hold half and nine tenths of the trials."
    } else {
        "Lines are medians; each band holds nine tenths of its trials."
    };

    let legend = Legend::new(lines.iter().map(|line| line.name.clone()).collect());
    let top = legend.height();
    let area = wide_area(top + 14.0, HEIGHT);
    let checkpoints = lines.iter().flat_map(|line| &line.forecast.bands);
    let plot = Plot::new(area, checkpoints.flat_map(|checkpoint| checkpoint.percentiles), 1.0);
    let body = html! {
        (legend)
        @if let Some(first) = lines.first() { (first.axes(&plot)) }
        @for (series, line) in lines.iter().enumerate() { (line.draw(&plot, colour(series), is_alone)) }
        (faint(label(area.left, top + HEIGHT + 56.0, Anchor::Start, explanation)))
    };
    document(caption, top + HEIGHT + 62.0, body)
}

impl ForecastLine<'_> {
    fn axes(&self, plot: &Plot) -> Markup {
        let dates = spread_labels(self.forecast.bands.iter().map(|checkpoint| checkpoint.date.as_str()));
        plot.axes(&dates, |tick| measure(self.rules, CASH, tick))
    }

    fn draw(&self, plot: &Plot, colour: &str, with_inner_band: bool) -> Markup {
        html! {
            (plot.band(&self.curve(WORST_5_PERCENT), &self.curve(BEST_5_PERCENT), colour))
            @if with_inner_band { (plot.band(&self.curve(WORST_QUARTER), &self.curve(BEST_QUARTER), colour)) }
            (plot.line(&self.curve(MEDIAN), colour))
        }
    }

    fn curve(&self, percentile: usize) -> Vec<PlotPoint> {
        let checkpoints = &self.forecast.bands;
        let mut points = Vec::new();
        for (index, checkpoint) in checkpoints.iter().enumerate() {
            let along = spread(index, checkpoints.len());
            points.push(PlotPoint { along, value: checkpoint.percentiles[percentile] });
        }
        points
    }
}

/// A balance at moments of the outside clock. `date` writes a moment.
pub fn cash(caption: Caption, balances: &[(i64, f64)], unit: &Unit, date: impl Fn(i64) -> String) -> Markup {
    const HEIGHT: f64 = 190.0;
    // The outside clock can run backwards, so the earliest moment need not be the first.
    let earliest = balances.iter().map(|&(moment, _)| moment).min().unwrap_or(0);
    let latest = balances.iter().map(|&(moment, _)| moment).max().unwrap_or(0);
    let span = (latest - earliest) as f64;

    let mut points = Vec::new();
    for (index, &(moment, value)) in balances.iter().enumerate() {
        let along = if span > 0.0 { (moment - earliest) as f64 / span } else { spread(index, balances.len()) };
        points.push(PlotPoint { along, value });
    }

    let dated_at: &[f64] = if balances.is_empty() {
        &[]
    } else if span > 0.0 {
        &[0.0, 0.25, 0.5, 0.75, 1.0]
    } else {
        &[0.5]
    };
    let dates: Vec<AxisLabel> =
        dated_at.iter().map(|&along| AxisLabel { along, text: date(earliest + (span * along) as i64) }).collect();

    let plot = Plot::new(wide_area(12.0, HEIGHT), points.iter().map(|point| point.value), 1.0);
    let body = html! {
        (plot.axes(&dates, |tick| unit.amount(tick).map(|amount| unit.show(amount)).unwrap_or_default()))
        (plot.line(&as_steps(&points), colour(0)))
    };
    document(caption, HEIGHT + 34.0, body)
}

/// A balance stays as it is until the next entry, so its line is steps and not slopes.
fn as_steps(points: &[PlotPoint]) -> Vec<PlotPoint> {
    let mut steps: Vec<PlotPoint> = Vec::new();
    for &point in points {
        if let Some(&previous) = steps.last() {
            steps.push(PlotPoint { along: point.along, value: previous.value });
        }
        steps.push(point);
    }
    steps
}
