//! Lines: a measure against what was varied, and cash against time.

use indexmap::{IndexMap, IndexSet};
use maud::{Markup, html};

use super::plot::Plot;
use super::{Caption, MARGIN, WIDTH, bars, colour, document, faint, label, legend, strong};
use crate::lab::{Forecast, Measure, Row, Study, Table};
use crate::ledger::{CASH, Unit};
use crate::odds::{ELAPSED, measure};

const PANEL_HEIGHT: f64 = 215.0;
const SCALE_WIDTH: f64 = 92.0;

/// Evenly spaced from 0 to 1.
fn spread(index: usize, count: usize) -> f64 {
    if count > 1 { index as f64 / (count - 1) as f64 } else { 0.5 }
}

/// A small chart for each measure, with a line for each stack and each value of a second input.
pub fn study(caption: Caption, table: &Table) -> Markup {
    let Some(varied) = table.varied.first() else { return bars::side_by_side(caption, table) };
    let mut series = IndexMap::<String, Vec<&Row>>::new();
    let mut along = IndexSet::new();
    for row in table.rows.iter().filter(|row| !row.is_difference) {
        along.insert(&row.values[0]);
        let second = table.varied.iter().zip(&row.values).skip(1).map(|(name, value)| format!("{name}={value}"));
        series
            .entry(second.chain((table.sides > 1).then(|| row.side.clone())).collect::<Vec<_>>().join(", "))
            .or_default()
            .push(row);
    }
    let x_of = |row: &Row| spread(along.get_index_of(&row.values[0]).unwrap_or(0), along.len());
    let ticks: Vec<_> =
        along.iter().enumerate().map(|(index, &value)| (spread(index, along.len()), value.clone())).collect();
    let (key, top) = legend(&series.keys().cloned().collect::<Vec<_>>());
    let (rules, across) = (table.rows.first().and_then(|row| row.rules.as_deref()), table.columns.len().clamp(1, 2));
    let width = WIDTH / across as f64;

    let panel = |index: usize| {
        let (column, x, y) =
            (&table.columns[index], (index % across) as f64 * width, top + (index / across) as f64 * PANEL_HEIGHT);
        let is_time = column.measure == Measure::Amount(ELAPSED.to_owned());
        let unit = rules.filter(|_| is_time).map_or(1.0, |rules| rules.calendar.day() as f64);
        let area = [x + SCALE_WIDTH, y + 36.0, width - SCALE_WIDTH - 28.0, PANEL_HEIGHT - 78.0];
        let plot = Plot::new(area, series.values().flatten().filter_map(|row| row.cells[index]), unit);
        html! {
            (strong(14, label(x + MARGIN, y + 20.0, "start", &column.title)))
            (plot.axes(&ticks, |tick| column.measure.show(rules, tick).replace(".0%", "%")))
            (faint(label(area[0] + area[2] / 2.0, y + PANEL_HEIGHT - 8.0, "middle", varied)))
            @for (number, rows) in series.values().enumerate() {
                (plot.line(&rows.iter().filter_map(|row| Some((x_of(row), row.cells[index]?))).collect::<Vec<_>>(), colour(number)))
            }
        }
    };
    let body = html! { (key) @for index in 0..table.columns.len() { (panel(index)) } };
    document(caption, top + table.columns.len().div_ceil(across) as f64 * PANEL_HEIGHT, body)
}

/// The median, within bands that hold half and nine tenths of the trials.
pub fn forecast(caption: Caption, study: &Study<Forecast>) -> Markup {
    const HEIGHT: f64 = 300.0;
    let answered: Vec<_> = study.rows.iter().filter_map(|row| Some((row, row.answer.as_ref().ok()?))).collect();
    let name = |row: &crate::lab::Answered<Forecast>| {
        let values = study.varied.iter().zip(&row.values).map(|(name, value)| format!("{name}={value}"));
        values.chain((study.sides > 1).then(|| row.side.clone())).collect::<Vec<_>>().join(", ")
    };
    let (key, top) = legend(&answered.iter().map(|(row, _)| name(row)).collect::<Vec<_>>());
    let figures = answered.iter().flat_map(|(_, forecast)| &forecast.bands).flat_map(|band| band.percentiles);
    let plot = Plot::new([SCALE_WIDTH + 16.0, top + 14.0, WIDTH - SCALE_WIDTH - 56.0, HEIGHT], figures, 1.0);
    let curve = |forecast: &Forecast, percentile: usize| -> Vec<(f64, f64)> {
        forecast
            .bands
            .iter()
            .enumerate()
            .map(|(index, band)| (spread(index, forecast.bands.len()), band.percentiles[percentile]))
            .collect()
    };
    let body = html! {
        (key)
        @if let Some((row, first)) = answered.first() {
            @let dates: Vec<_> = first.bands.iter().enumerate().map(|(index, band)| (spread(index, first.bands.len()), band.date.clone())).collect();
            (plot.axes(&dates, |tick| measure(row.rules.as_deref(), CASH, tick)))
        }
        @for (index, (_, forecast)) in answered.iter().enumerate() {
            (plot.band(&curve(forecast, 0), &curve(forecast, 4), colour(index)))
            @if answered.len() == 1 { (plot.band(&curve(forecast, 1), &curve(forecast, 3), colour(index))) }
            (plot.line(&curve(forecast, 2), colour(index)))
        }
        @let bands = if answered.len() == 1 { "The line is the median; the bands hold half and nine tenths of the trials." } else { "Lines are medians; each band holds nine tenths of its trials." };
        (faint(label(SCALE_WIDTH + 16.0, top + HEIGHT + 56.0, "start", bands)))
    };
    document(caption, top + HEIGHT + 62.0, body)
}

/// A balance at moments of the outside clock. `date` writes a moment.
pub fn cash(caption: Caption, balances: &[(i64, f64)], unit: &Unit, date: impl Fn(i64) -> String) -> Markup {
    const HEIGHT: f64 = 190.0;
    let (first, last) =
        balances.iter().fold((i64::MAX, i64::MIN), |(first, last), &(at, _)| (first.min(at), last.max(at)));
    let along = |(index, &(at, cash)): (usize, &(i64, f64))| {
        (if last > first { (at - first) as f64 / (last - first) as f64 } else { spread(index, balances.len()) }, cash)
    };
    let points: Vec<_> = balances.iter().enumerate().map(along).collect();
    // A balance stays as it is until the next entry, so the line is steps and not slopes.
    let corners = points.windows(2).flat_map(|pair| [pair[0], (pair[1].0, pair[0].1)]);
    let points: Vec<_> = corners.chain(points.last().copied()).collect();
    let plot = Plot::new(
        [SCALE_WIDTH + 16.0, 12.0, WIDTH - SCALE_WIDTH - 56.0, HEIGHT],
        balances.iter().map(|&(_, cash)| cash),
        1.0,
    );
    let shares = if last > first { &[0.0, 0.25, 0.5, 0.75, 1.0][..] } else { &[0.5] };
    let dates: Vec<_> = shares
        .iter()
        .filter(|_| !balances.is_empty())
        .map(|&share| (share, date(first + ((last - first) as f64 * share) as i64)))
        .collect();
    let body = html! {
        (plot.axes(&dates, |tick| unit.amount(tick).map(|amount| unit.show(amount)).unwrap_or_default()))
        (plot.line(&points, colour(0)))
    };
    document(caption, HEIGHT + 34.0, body)
}
