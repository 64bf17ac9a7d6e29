//! Tables with where each value comes from, and what a shared pack would change.

use crate::cli::page::{ACCENT, BOLD, DIM, PLAIN, Page, left};
use crate::workshop::{Figure, Preview, Shown};

/// Longer values go on a line of their own.
const WIDEST_VALUE: usize = 32;

pub fn shown(page: &mut Page, shown: &Shown) {
    let rows = |figure: &Figure| {
        let is_long = figure.value.chars().count() > WIDEST_VALUE;
        let origin = left(DIM, format_args!("{}:{}", figure.file, figure.line));
        let first = vec![left(ACCENT, &figure.path), left(PLAIN, if is_long { "" } else { &figure.value }), origin];
        [Some(first), is_long.then(|| vec![left(PLAIN, format_args!("    {}", figure.value))])]
    };
    let table_of = |figure: &Figure| figure.path.split('.').next().map(str::to_owned);
    for table in shown.figures.chunk_by(|a, b| table_of(a) == table_of(b)) {
        page.table(0, table.iter().flat_map(rows).flatten()).end();
    }
    for (index, (path, text)) in shown.scripts.iter().enumerate() {
        page.put(BOLD, path).line(DIM, if index == 0 { "" } else { "  (beneath it, as `base`)" });
        (1..)
            .zip(text.lines())
            .for_each(|(number, line)| _ = page.put(DIM, format_args!("{number:4}  ")).line(PLAIN, line));
        page.end();
    }
}

pub fn preview(page: &mut Page, preview: &Preview) {
    page.put(BOLD, &preview.name).line(PLAIN, format_args!("  {}", preview.title.as_deref().unwrap_or("")));
    preview.credit.iter().for_each(|credit| _ = page.line(DIM, credit));
    let figures = preview.figures.iter().map(|(path, old, new)| match (old, new) {
        (Some(old), Some(new)) => ("overrides", format!("{path}: {old} → {new}")),
        (None, Some(new)) => ("adds", format!("{path}: {new}")),
        _ => ("removes", path.clone()),
    });
    let replaced = preview.replaces.iter().map(|name| ("overrides", format!("the procedure {name}")));
    let added = preview.adds.iter().map(|name| ("adds", format!("the procedure {name}")));
    let tests = (preview.tests > 0).then(|| ("has", format!("files of tests: {}", preview.tests)));
    page.table(
        2,
        figures
            .chain(replaced)
            .chain(added)
            .chain(tests)
            .map(|(verb, text)| vec![left(ACCENT, verb), left(PLAIN, text)]),
    );
}
