//! Tables with where each value comes from, and what a shared pack would change.

use std::path::PathBuf;

use crate::cli::page::{ACCENT, BOLD, Cell, DIM, PLAIN, Page, left};
use crate::workshop::{Figure, Preview, RollSite, Shown, Step};

/// Longer values go on a line of their own.
const WIDEST_VALUE: usize = 32;

pub fn shown(page: &mut Page, shown: &Shown) {
    for table in shown.figures.chunk_by(|a, b| table_name(a) == table_name(b)) {
        page.table(0, table.iter().flat_map(figure_rows)).end();
    }
    for (index, (path, text)) in shown.scripts.iter().enumerate() {
        let remark = if index == 0 { "" } else { "  (beneath it)" };
        page.put(BOLD, path).line(DIM, remark);
        for (number, line) in (1..).zip(text.lines()) {
            page.put(DIM, format_args!("{number:4}  ")).line(PLAIN, line);
        }
        page.end();
    }
    if shown.steps.len() > 1 {
        page.line(BOLD, "Its steps, and the labels of their rolls").table(2, shown.steps.iter().map(step_row)).end();
    }
    if !shown.rolled_at.is_empty() {
        page.line(BOLD, "A roll with this label is made at");
        for RollSite { file, line, text } in &shown.rolled_at {
            page.line(ACCENT, format_args!("  {file}:{line}")).line(PLAIN, format_args!("    {text}"));
        }
    }
}

fn step_row(step: &Step) -> Vec<Cell> {
    let name = left(ACCENT, format_args!("{}{}", "  ".repeat(step.depth), step.name));
    let rolls = if step.is_repeated { "(as above)".to_owned() } else { step.rolls.join(", ") };
    vec![name, left(DIM, &step.file), left(PLAIN, rolls)]
}

fn table_name(figure: &Figure) -> &str {
    figure.path.split('.').next().unwrap_or_default()
}

fn figure_rows(figure: &Figure) -> Vec<Vec<Cell>> {
    let path = left(ACCENT, &figure.path);
    let origin = left(DIM, format_args!("{}:{}", figure.file, figure.line));
    if figure.value.chars().count() <= WIDEST_VALUE {
        return vec![vec![path, left(PLAIN, &figure.value), origin]];
    }
    let value_below = left(PLAIN, format_args!("    {}", figure.value));
    vec![vec![path, left(PLAIN, ""), origin], vec![value_below]]
}

pub fn preview(page: &mut Page, preview: &Preview) {
    page.put(BOLD, &preview.name).line(PLAIN, format_args!("  {}", preview.title.as_deref().unwrap_or("")));
    if let Some(credit) = &preview.credit {
        page.line(DIM, credit);
    }
    let mut rows = Vec::new();
    for (path, old, new) in &preview.figures {
        rows.push(match (old, new) {
            (Some(old), Some(new)) => change_row("overrides", &format!("{path}: {old} → {new}")),
            (None, Some(new)) => change_row("adds", &format!("{path}: {new}")),
            (_, None) => change_row("removes", path),
        });
    }
    for name in &preview.replaces {
        rows.push(change_row("overrides", &format!("the procedure {name}")));
    }
    for name in &preview.adds {
        rows.push(change_row("adds", &format!("the procedure {name}")));
    }
    for (name, is_new) in &preview.helpers {
        rows.push(change_row(if *is_new { "adds" } else { "overrides" }, &format!("the helper {name}")));
    }
    if let Some(calendar) = &preview.calendar {
        rows.push(change_row("brings", &format!("the calendar {calendar}")));
    }
    if preview.tests > 0 {
        rows.push(change_row("has", &format!("files of tests: {}", preview.tests)));
    }
    page.table(2, rows);
}

pub fn wrote(page: &mut Page, paths: &[PathBuf]) {
    let here = std::env::current_dir().unwrap_or_default();
    for path in paths {
        let from_here = path.strip_prefix(&here).unwrap_or(path);
        page.put(PLAIN, "Wrote ").line(BOLD, from_here.display());
    }
}

fn change_row(verb: &str, what: &str) -> Vec<Cell> {
    vec![left(ACCENT, verb), left(PLAIN, what)]
}
