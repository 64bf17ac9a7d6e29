//! Odds as bar charts, studies as tables, and forecasts as bands.

use crate::cli::page::{ACCENT, BOLD, CAUTION, DIM, PLAIN, Page, left, right};
use crate::lab::{Checkpoint, Findings, FindingsBody, Forecast, Measure, Remark, Row, Table};
use crate::ledger::CASH;
use crate::odds::{Chart, Odds, percent};
use crate::pack::Rules;

const BAR_WIDTH: f64 = 32.0;

pub fn findings(page: &mut Page, findings: &Findings) {
    let Findings { title, subtitle, body } = findings;
    match body {
        FindingsBody::Odds { odds: answer, charts } => {
            page.put(BOLD, title).line(DIM, format_args!("  {subtitle}"));
            odds(page, answer, charts);
        }
        FindingsBody::OddsCompared { table: figures, .. } => {
            page.put(BOLD, title).line(DIM, format_args!("  {subtitle}")).end();
            table(page, figures, findings.notes());
        }
        FindingsBody::Forecasts { study, table: figures } => {
            page.line(BOLD, title).line(DIM, subtitle).end();
            match study.only() {
                Some((only, rules)) => forecast(page, only, rules),
                None => table(page, figures, findings.notes()),
            }
        }
    }
}

fn odds(page: &mut Page, odds: &Odds, charts: &[Chart]) {
    for (reason, chance) in &odds.refused {
        page.put(CAUTION, format_args!("refused {}", percent(*chance))).line(PLAIN, format_args!("  {reason}"));
    }
    if let Some(chance) = odds.given {
        page.line(
            PLAIN,
            format_args!("The condition holds {} of the time. What follows is for those cases.", percent(chance)),
        );
    } else if !odds.refused.is_empty() {
        page.line(PLAIN, "What follows is for the cases that are not refused.");
    }
    let (certain, varied): (Vec<_>, Vec<_>) = charts.iter().partition(|chart| chart.bars.len() == 1);
    varied.into_iter().for_each(|chart| bars(page, chart));
    if !certain.is_empty() {
        page.end().table(
            0,
            certain.iter().map(|chart| {
                vec![left(BOLD, &chart.field), left(PLAIN, format_args!("always {}", chart.bars[0].label))]
            }),
        );
    }
}

fn bars(page: &mut Page, chart: &Chart) {
    page.end()
        .put(BOLD, &chart.field)
        .line(DIM, if chart.summary.is_empty() { String::new() } else { format!("  {}", chart.summary) });
    let tallest = chart.bars.iter().map(|bar| bar.chance).fold(0.0, f64::max);
    let rows = chart.bars.iter().map(|bar| {
        let label = if chart.numeric { right(PLAIN, &bar.label) } else { left(PLAIN, &bar.label) };
        vec![
            label,
            right(PLAIN, &bar.percent),
            right(DIM, &bar.one_in),
            left(ACCENT, blocks(bar.chance / tallest * BAR_WIDTH)),
        ]
    });
    page.table(2, rows);
}

/// A bar of this many cells, to the nearest eighth.
fn blocks(cells: f64) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (cells * 8.0).round() as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

/// Stacks alone stand side by side; with something varied, each variant is a row.
fn table(page: &mut Page, table: &Table, notes: &[String]) {
    let style = |row: &Row| if row.is_difference { DIM } else { PLAIN };
    if table.varied.is_empty() {
        let heading = [left(DIM, "")].into_iter().chain(table.rows.iter().map(|row| right(BOLD, &row.side)));
        let measure = |index: usize| {
            let cells = table.rows.iter().map(|row| right(style(row), table.cell(row, index)));
            [left(ACCENT, &table.columns[index].title)].into_iter().chain(cells).collect()
        };
        page.table(0, [heading.collect()].into_iter().chain((0..table.columns.len()).map(measure)));
        table
            .rows
            .iter()
            .filter(|row| row.remark != Remark::None)
            .for_each(|row| _ = page.line(CAUTION, format_args!("{}: {}", row.side, row.remark)));
    } else {
        let heading = table
            .headings()
            .into_iter()
            .map(|name| left(BOLD, name))
            .chain(table.columns.iter().map(|column| right(BOLD, column.statistic.short_title())));
        let line = |row: &Row| {
            let figures = (0..table.columns.len()).map(|index| right(style(row), table.cell(row, index)));
            table
                .labels(row)
                .into_iter()
                .map(|label| left(style(row), label))
                .chain(figures)
                .chain([left(CAUTION, &row.remark)])
                .collect()
        };
        page.table(0, [heading.collect()].into_iter().chain(table.rows.iter().map(line)));
    }
    notes.iter().for_each(|note| _ = page.line(DIM, format_args!("note: {note}")));
}

fn forecast(page: &mut Page, forecast: &Forecast, rules: Option<&Rules>) {
    let figures = || forecast.bands.iter().flat_map(|band| band.percentiles);
    let (low, high) = (figures().fold(0.0, f64::min), figures().fold(1.0, f64::max));
    let cell = |cash: f64| ((cash - low) / (high - low) * BAR_WIDTH).round() as usize;
    let picture = |band: &Checkpoint| {
        let [worst, lower, median, upper, best] = band.percentiles.map(cell);
        let shade = |at: usize| match at {
            _ if at == median => '█',
            _ if (lower..=upper).contains(&at) => '▒',
            _ if (worst..=best).contains(&at) => '░',
            _ if at == cell(0.0) => '│',
            _ => ' ',
        };
        (0..=best.max(cell(0.0))).map(shade).collect::<String>()
    };
    let money = |cash| Measure::Amount(CASH.to_owned()).show(rules, cash);
    let heading = [left(DIM, "Date")]
        .into_iter()
        .chain(["5%", "median", "95%"].map(|title| right(DIM, title)))
        .chain([left(DIM, "░ 5–95%  ▒ 25–75%  │ zero")]);
    let row = |band: &Checkpoint| {
        [left(PLAIN, &band.date)]
            .into_iter()
            .chain([0, 2, 4].map(|at| right(PLAIN, money(band.percentiles[at]))))
            .chain([left(ACCENT, picture(band))])
            .collect()
    };
    page.table(0, [heading.collect()].into_iter().chain(forecast.bands.iter().map(row))).end();
    let risks =
        [("In debt at some time", forecast.debt), ("Stranded", forecast.stranded), ("Ship lost", forecast.lost)];
    page.table(0, risks.map(|(risk, chance)| vec![left(BOLD, risk), right(PLAIN, percent(chance))]));
    for (reason, chance) in forecast.refused.iter().take(3) {
        page.line(DIM, format_args!("Stranded {} of the time because {reason}", percent(*chance)));
    }
}
