//! A file that is about to be imported: its first and last lines, and what it does to cash.

use crate::campaign::Import;
use crate::cli::page::{BOLD, CAUTION, Cell, DIM, PLAIN, Page, left, right};
use crate::ledger::{CASH, Decimal, Unit, store};
use crate::script::Posting;
use crate::text::grouped;

const LINES_AT_EACH_END: usize = 10;
const MOST_NOTES: usize = 20;

pub fn preview(page: &mut Page, import: &Import, unit: &Unit, cash: Decimal) {
    page.table(2, posting_rows(&import.postings, unit));
    for note in import.notes.iter().take(MOST_NOTES) {
        page.line(CAUTION, note);
    }
    if import.notes.len() > MOST_NOTES {
        let more = import.notes.len() - MOST_NOTES;
        page.line(CAUTION, format_args!("and {more} more like these; --json lists them"));
    }
    let count = import.postings.len();
    let lines = if count == 1 { "1 line".to_owned() } else { format!("{} lines", grouped(count)) };
    let total = unit.show(import.total);
    let before = unit.show(cash);
    let after = unit.show(cash + import.total);
    if import.total.is_zero() {
        page.line(BOLD, format_args!("{lines}; the cash stays at {before}."));
    } else {
        page.line(BOLD, format_args!("{lines}, {total} in all, which takes cash from {before} to {after}."));
    }
}

fn posting_rows(postings: &[Posting], unit: &Unit) -> Vec<Vec<Cell>> {
    let row = |posting| posting_row(posting, unit);
    if postings.len() <= 2 * LINES_AT_EACH_END {
        return postings.iter().map(row).collect();
    }
    let first = &postings[..LINES_AT_EACH_END];
    let last = &postings[postings.len() - LINES_AT_EACH_END..];
    let mut rows: Vec<_> = first.iter().map(row).collect();
    rows.push(vec![left(DIM, "…")]);
    rows.extend(last.iter().map(row));
    rows
}

fn posting_row(posting: &Posting, unit: &Unit) -> Vec<Cell> {
    let amount = posting.transfer.change_to(&store(CASH));
    vec![
        left(PLAIN, &posting.date),
        left(PLAIN, &posting.place),
        right(PLAIN, unit.show(amount)),
        left(PLAIN, &posting.transfer.memo),
    ]
}
