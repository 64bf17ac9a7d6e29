//! How things stand.

use anstyle::Style;

use crate::campaign::Status;
use crate::cli::page::{BAD, BOLD, Cell, DIM, PLAIN, Page, left};
use crate::ledger::{CASH, Decimal};

pub fn status(page: &mut Page, status: &Status) {
    page.put(BOLD, &status.ship).line(DIM, format_args!("  {}", status.rules.join(", ")));
    let mut rows = Vec::new();
    if !status.unneeded.dates {
        rows.push(row("Date", PLAIN, &date_in_full(status)));
    }
    rows.push(row("Place", PLAIN, status.place.as_str()));
    if let Some(cash) = status.stores.iter().find(|store| store.unit == CASH && !status.unneeded.money) {
        let style = if cash.amount < Decimal::ZERO { BAD } else { PLAIN };
        rows.push(row("Cash", style, &cash.shown));
    }
    let has_other_stores = status.stores.iter().any(|store| store.unit != CASH);
    if has_other_stores {
        rows.push(row("Stores", PLAIN, &stores_held(status)));
    }
    for (label, text) in &status.details {
        rows.push(row(label, PLAIN, text));
    }
    rows.extend(due_rows(status));
    page.table(2, rows);
}

fn row(label: &str, style: Style, text: &str) -> Vec<Cell> {
    vec![left(DIM, label), left(style, text)]
}

fn date_in_full(status: &Status) -> String {
    let Status { date, time, weekday, .. } = status;
    match weekday {
        Some(weekday) => format!("{date} {time}, {weekday}"),
        None => format!("{date} {time}"),
    }
}

fn stores_held(status: &Status) -> String {
    let mut held = Vec::new();
    for store in &status.stores {
        if store.unit != CASH && !store.amount.is_zero() {
            let remark = if store.borrowed { " (borrowed)" } else { "" };
            held.push(format!("{}{remark}", store.shown));
        }
    }
    if held.is_empty() { "empty".to_owned() } else { held.join(", ") }
}

/// A row for each date.
fn due_rows(status: &Status) -> Vec<Vec<Cell>> {
    let mut rows = Vec::new();
    for same_day in status.due.chunk_by(|a, b| a.date == b.date) {
        let label = if rows.is_empty() { "Due" } else { "" };
        let names: Vec<&str> = same_day.iter().map(|bill| bill.name.as_str()).collect();
        let text = format!("{}, in {}: {}", same_day[0].date, same_day[0].within, names.join(", "));
        rows.push(row(label, PLAIN, &text));
    }
    rows
}
