//! The lab's findings: odds as bar charts, and studies as tables.

use anstyle::Style;

use super::forecast::forecast;
use crate::cli::page::{ACCENT, BOLD, CAUTION, Cell, DIM, PLAIN, Page, left, right};
use crate::lab::{Findings, FindingsBody, Remark, Row, Table};
use crate::odds::{Chart, Odds, percent};

const BAR_WIDTH: f64 = 32.0;

pub fn findings(page: &mut Page, findings: &Findings) {
    let Findings { title, subtitle, body } = findings;
    match body {
        FindingsBody::Odds { odds: answer, charts, .. } => {
            page.put(BOLD, title).line(DIM, format_args!("  {subtitle}"));
            odds(page, answer, charts);
        }
        FindingsBody::OddsCompared { table: figures, .. } => {
            page.put(BOLD, title).line(DIM, format_args!("  {subtitle}")).end();
            table(page, figures);
        }
        FindingsBody::Forecasts { study, table: figures } => {
            page.line(BOLD, title).line(DIM, subtitle).end();
            match study.only() {
                Some((only, rules)) => forecast(page, only, rules),
                None => table(page, figures),
            }
        }
    }
    for note in findings.notes() {
        page.line(CAUTION, format_args!("note: {note}"));
    }
}

fn odds(page: &mut Page, odds: &Odds, charts: &[Chart]) {
    for (reason, chance) in &odds.refused {
        page.put(CAUTION, format_args!("refused {}", percent(*chance))).line(PLAIN, format_args!("  {reason}"));
    }
    if let Some(chance) = odds.given {
        let often = percent(chance);
        page.line(PLAIN, format_args!("The condition holds {often} of the time. What follows is for those cases."));
    } else if !odds.refused.is_empty() {
        page.line(PLAIN, "What follows is for the cases that are not refused.");
    }
    let mut certainties = Vec::new();
    for chart in charts {
        if let [only] = &chart.bars[..] {
            certainties.push(vec![left(BOLD, &chart.field), left(PLAIN, format_args!("always {}", only.label))]);
        } else {
            bars(page, chart);
        }
    }
    if !certainties.is_empty() {
        page.end().table(0, certainties);
    }
}

fn bars(page: &mut Page, chart: &Chart) {
    let summary = if chart.summary.is_empty() { String::new() } else { format!("  {}", chart.summary) };
    page.end().put(BOLD, &chart.field).line(DIM, summary);
    let likeliest = chart.bars.iter().map(|bar| bar.chance).fold(0.0, f64::max);
    let mut rows = Vec::new();
    for bar in &chart.bars {
        let label = if chart.numeric { right(PLAIN, &bar.label) } else { left(PLAIN, &bar.label) };
        let picture = blocks(bar.chance / likeliest * BAR_WIDTH);
        rows.push(vec![label, right(PLAIN, &bar.percent), right(DIM, &bar.one_in), left(ACCENT, picture)]);
    }
    page.table(2, rows);
}

/// A bar of this many cells, to the nearest eighth.
fn blocks(cells: f64) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (cells * 8.0).round() as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

fn table(page: &mut Page, table: &Table) {
    if table.varied.is_empty() {
        stacks_side_by_side(page, table);
    } else {
        row_for_each_variant(page, table);
    }
}

/// The table is turned on its side: each of its rows is a stack, and is shown as a column.
fn stacks_side_by_side(page: &mut Page, table: &Table) {
    let mut heading = vec![left(DIM, "")];
    for stack in &table.rows {
        heading.push(right(BOLD, &stack.side));
    }
    let mut lines = vec![heading];
    for (index, column) in table.columns.iter().enumerate() {
        let mut cells = vec![left(ACCENT, &column.title)];
        for stack in &table.rows {
            cells.push(right(style_of(stack), table.cell(stack, index)));
        }
        lines.push(cells);
    }
    page.table(0, lines);
    for stack in &table.rows {
        if stack.remark != Remark::None {
            page.line(CAUTION, format_args!("{}: {}", stack.side, stack.remark));
        }
    }
}

fn row_for_each_variant(page: &mut Page, table: &Table) {
    let mut heading = Vec::new();
    for name in table.headings() {
        heading.push(left(BOLD, name));
    }
    for column in &table.columns {
        heading.push(right(BOLD, column.statistic.short_title()));
    }
    let mut lines = vec![heading];
    for row in &table.rows {
        lines.push(variant_cells(table, row));
    }
    page.table(0, lines);
}

fn variant_cells(table: &Table, row: &Row) -> Vec<Cell> {
    let mut cells = Vec::new();
    for label in table.labels(row) {
        cells.push(left(style_of(row), label));
    }
    for index in 0..table.columns.len() {
        cells.push(right(style_of(row), table.cell(row, index)));
    }
    cells.push(left(CAUTION, &row.remark));
    cells
}

fn style_of(row: &Row) -> Style {
    if row.is_difference { DIM } else { PLAIN }
}
