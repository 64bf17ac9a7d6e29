//! Signs that a typed CSV file has not been cut into the cells that were meant.

use csv::StringRecord;

use super::columns::SheetColumns;
use crate::{Result, error};

/// A separator inside a cell that has no quotes round it moves every later cell along by one.
pub(super) fn expect_cells_in_place(
    record: &StringRecord,
    header: &StringRecord,
    columns: &SheetColumns,
    separator: char,
) -> Result<()> {
    for (at, amount) in amounts_perhaps_cut(record, columns, separator) {
        if record.len() > header.len() || record[at + 1].starts_with('0') || columns.holds_words(at + 1) {
            return Err(error!("the comma in `{amount}` cuts it into two cells")
                .hint(format!("put quotes round it, \"{amount}\", or leave out the comma")));
        }
    }
    if let Some(extra) = record.iter().skip(header.len()).find(|cell| !cell.is_empty()) {
        return Err(error!("this row has more cells than there are headings, and `{extra}` is under none")
            .hint(format!("put quotes round a cell that has `{separator}` in it, or give the column a heading")));
    }
    Ok(())
}

/// Each column of money whose cell, with the next, looks like one amount; and that amount.
pub(super) fn amounts_perhaps_cut(
    record: &StringRecord,
    columns: &SheetColumns,
    separator: char,
) -> Vec<(usize, String)> {
    let mut found = Vec::new();
    for (at, (cell, next)) in record.iter().zip(record.iter().skip(1)).enumerate() {
        if separator == ',' && columns.is_money(at) && could_be_one_amount(cell, next) {
            found.push((at, format!("{cell},{next}")));
        }
    }
    found
}

fn could_be_one_amount(first: &str, second: &str) -> bool {
    let thousands = first.trim_start_matches(|c: char| !c.is_ascii_digit());
    let hundreds = second.split('.').next().unwrap_or_default();
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&thousands.len())
        && thousands != "0"
        && is_digits(thousands)
        && hundreds.len() == 3
        && is_digits(hundreds)
}
