//! Signs that a typed CSV file has not been cut into the cells that were meant.

use csv::StringRecord;

use super::columns::SheetColumns;
use crate::{Error, Result, error};

/// `written` is a record as it stands in the file. A quote that is left open swallows the rows below it.
pub(super) fn expect_quotes_closed(written: &str, separator: char) -> Result<()> {
    let mut rest = written;
    while !rest.is_empty() {
        if let Some(quoted) = rest.strip_prefix('"') {
            let closing = quoted.replace("\"\"", "__").find('"');
            let (within, after) = quoted.split_at(closing.unwrap_or(quoted.len()));
            rest = after.get(1..).unwrap_or_default();
            let ends_its_cell = rest.is_empty() || rest.starts_with([separator, '\n']);
            if closing.is_none() || (within.contains('\n') && !ends_its_cell) {
                return Err(error!("a quote in this row is not closed").hint("close it with \", or take it out"));
            }
        }
        rest = rest.split_once([separator, '\n']).map_or("", |(_, next_cell)| next_cell);
    }
    Ok(())
}

/// A separator inside a cell that has no quotes round it moves every later cell along by one.
pub(super) fn expect_cells_in_place(
    record: &StringRecord,
    header: &StringRecord,
    columns: &SheetColumns,
    separator: char,
) -> Result<()> {
    let cells: Vec<&str> = record.iter().collect();
    for (at, pair) in cells.windows(2).enumerate().filter(|(at, _)| separator == ',' && columns.is_money(*at)) {
        let is_out_of_place = cells.len() > header.len() || pair[1].starts_with('0') || columns.holds_words(at + 1);
        if could_be_one_amount(pair[0], pair[1]) && is_out_of_place {
            return Err(cut_in_two(&pair.join(",")));
        }
    }
    if let Some(extra) = cells.iter().skip(header.len()).find(|cell| !cell.is_empty()) {
        return Err(error!("this row has more cells than there are headings, and `{extra}` is under none")
            .hint(format!("put quotes round a cell that has `{separator}` in it, or give the column a heading")));
    }
    Ok(())
}

/// Where the second cell could be what its heading says.
pub(super) fn perhaps_cut_in_two(record: &StringRecord, columns: &SheetColumns) -> Option<String> {
    let cells: Vec<&str> = record.iter().collect();
    for (at, pair) in cells.windows(2).enumerate() {
        if columns.is_money(at) && could_be_one_amount(pair[0], pair[1]) {
            return Some(pair.join(","));
        }
    }
    None
}

fn cut_in_two(amount: &str) -> Error {
    error!("the comma in `{amount}` cuts it into two cells")
        .hint(format!("put quotes round it, \"{amount}\", or leave out the comma"))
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
