//! Tables with where each value comes from, and what a shared pack would change.

use crate::cli::page::{ACCENT, BOLD, Cell, DIM, PLAIN, Page, left};
use crate::workshop::{Figure, Preview, Shown};

/// Longer values go on a line of their own.
const WIDEST_VALUE: usize = 32;

pub fn shown(page: &mut Page, shown: &Shown) {
    for table in shown.figures.chunk_by(|a, b| table_name(a) == table_name(b)) {
        page.table(0, table.iter().flat_map(figure_rows)).end();
    }
    for (index, (path, text)) in shown.scripts.iter().enumerate() {
        let remark = if index == 0 { "" } else { "  (beneath it, as `base`)" };
        page.put(BOLD, path).line(DIM, remark);
        for (number, line) in (1..).zip(text.lines()) {
            page.put(DIM, format_args!("{number:4}  ")).line(PLAIN, line);
        }
        page.end();
    }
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
    if preview.tests > 0 {
        rows.push(change_row("has", &format!("files of tests: {}", preview.tests)));
    }
    page.table(2, rows);
}

fn change_row(verb: &str, what: &str) -> Vec<Cell> {
    vec![left(ACCENT, verb), left(PLAIN, what)]
}
