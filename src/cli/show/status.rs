//! How things stand.

use crate::campaign::Status;
use crate::cli::page::{BAD, BOLD, DIM, PLAIN, Page, left};
use crate::ledger::{CASH, Decimal};

pub fn status(page: &mut Page, status: &Status) {
    page.put(BOLD, &status.ship).line(DIM, format_args!("  {}", status.rules.join(", ")));
    let weekday = status.weekday.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
    let row = |label: &str, style, text: &str| vec![left(DIM, label), left(style, text)];
    let mut rows = vec![
        row("Date", PLAIN, &format!("{} {}{weekday}", status.date, status.time)),
        row("Place", PLAIN, status.place.as_str()),
    ];
    let (cash, stores): (Vec<_>, Vec<_>) = status.stores.iter().partition(|store| store.unit == CASH);
    rows.extend(
        cash.iter().map(|cash| row("Cash", if cash.amount < Decimal::ZERO { BAD } else { PLAIN }, &cash.shown)),
    );
    let held = stores.iter().filter(|store| !store.amount.is_zero());
    let held: Vec<String> =
        held.map(|store| format!("{}{}", store.shown, if store.borrowed { " (borrowed)" } else { "" })).collect();
    rows.extend(
        (!stores.is_empty())
            .then(|| row("Stores", PLAIN, &if held.is_empty() { "empty".into() } else { held.join(", ") })),
    );
    rows.extend(status.details.iter().map(|(label, text)| row(label, PLAIN, text)));
    for (index, together) in status.due.chunk_by(|a, b| a.date == b.date).enumerate() {
        let names: Vec<&str> = together.iter().map(|bill| bill.name.as_str()).collect();
        let text = format!("{}, in {}: {}", together[0].date, together[0].within, names.join(", "));
        rows.push(row(if index == 0 { "Due" } else { "" }, PLAIN, &text));
    }
    page.table(2, rows);
}
