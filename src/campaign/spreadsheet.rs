//! Reads a ledger that somebody kept in a spreadsheet, as they saved it.

use std::sync::Arc;

use crate::error::{Source, Span};
use crate::ledger::{Decimal, Unit};
use crate::{Error, Result, error, text};

const MOST_LINES_ABOVE: usize = 50;

/// The headings that each column may go by, as lower-case letters.
const HEADINGS: [&[&str]; 8] = [
    &["date", "day", "when", "imperialdate", "gamedate"],
    &["place", "location", "world", "system", "port", "where"],
    &[
        "description",
        "memo",
        "item",
        "details",
        "transaction",
        "for",
        "what",
        "note",
        "notes",
        "payee",
        "reason",
        "entry",
    ],
    &["kind", "category", "type", "account"],
    &["amount", "change", "net", "value", "sum", "credits", "cr"],
    &["income", "in", "credit", "received", "revenue", "deposit", "earned", "moneyin", "paidin"],
    &["expense", "expenses", "out", "debit", "paid", "cost", "costs", "spent", "withdrawal", "moneyout", "paidout"],
    &["balance", "runningbalance", "runningtotal", "total", "cash"],
];

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum DecimalMark {
    /// 1,234.50
    Point,
    /// 1.234,50
    Comma,
}

/// A row's cells. `money` holds amount, income, expense and balance.
pub(super) struct SpreadsheetRow {
    pub line: usize,
    pub date: String,
    pub place: String,
    pub description: String,
    pub kind: String,
    pub money: [String; 4],
}

pub(super) struct Spreadsheet {
    pub source: Arc<Source>,
    pub rows: Vec<SpreadsheetRow>,
}

impl Spreadsheet {
    pub fn read(source: Arc<Source>) -> Result<Self> {
        let rows = b",;\t|".iter().find_map(|&separator| rows_below_header(&source.text, separator));
        let rows = rows.ok_or_else(|| {
            error!("{} has no row of headings that names a date or description, and an amount", source.path)
                .hint("head the columns date, description and amount (or income and expense), and save as CSV")
        })?;
        Ok(Self { source, rows })
    }

    pub fn line(&self, row: &SpreadsheetRow) -> Span {
        self.source.line(row.line)
    }

    /// Works out from all the amounts together whether a comma or a point marks decimals.
    pub fn decimal_mark(&self) -> Result<DecimalMark> {
        let cells = || self.rows.iter().flat_map(|row| row.money.iter().map(move |cell| (row, cell)));
        let mut told = cells().filter_map(|(row, cell)| Some((row, cell, mark_shown_by(cell)?)));
        let doubt = |row, message: String| {
            Error::new(message).hint("say which with --decimal point or --decimal comma").at(&self.line(row))
        };
        match told.next() {
            Some((_, first, mark)) => match told.find(|&(.., other)| other != mark) {
                Some((row, cell, _)) => {
                    Err(doubt(row, format!("`{first}` and `{cell}` mark their decimals differently")))
                }
                None => Ok(mark),
            },
            // Money has no third decimal, so what is left are thousands: but 1.250 is also how a script might write 1¼.
            None => match cells().find(|(_, cell)| digits_of(cell).contains('.')) {
                Some((row, cell)) => {
                    Err(doubt(row, format!("`{cell}` could have a decimal point or a separator of thousands")))
                }
                None => Ok(DecimalMark::Point),
            },
        }
    }
}

fn rows_below_header(text: &str, separator: u8) -> Option<Vec<SpreadsheetRow>> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let mut records = reader.into_records().flatten();
    let (header, columns) = records.by_ref().take(MOST_LINES_ABOVE).find_map(|record| {
        // `Amount (Cr)` is `amount`.
        let headings: Vec<String> = record
            .iter()
            .map(|cell| {
                text::fold(cell.split(['(', '[']).next().unwrap_or(cell)).replace(|c: char| !c.is_alphabetic(), "")
            })
            .collect();
        let columns =
            HEADINGS.map(|names| names.iter().find_map(|name| headings.iter().position(|heading| heading == name)));
        let [date, _, description, _, amount, income, expense, _] = columns;
        (date.or(description).is_some() && amount.or(income).or(expense).is_some()).then_some((record, columns))
    })?;
    let row = |record: csv::StringRecord| {
        let start = record.position().cloned().unwrap_or_else(csv::Position::new);
        let blank_lines = text[start.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count();
        // An export puts an apostrophe before text that looks like a formula.
        let unguarded = |cell: &str| {
            cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell).to_owned()
        };
        let [date, place, description, kind, money @ ..] =
            columns.map(|column| column.and_then(|column| record.get(column)).map(unguarded).unwrap_or_default());
        SpreadsheetRow { line: start.line() as usize + blank_lines, date, place, description, kind, money }
    };
    let is_content = |record: &csv::StringRecord| !record.as_slice().is_empty() && record.iter().ne(header.iter());
    Some(records.filter(is_content).map(row).collect())
}

/// From the first digit to the last.
fn digits_of(cell: &str) -> &str {
    cell.trim_matches(|c: char| !c.is_ascii_digit())
}

/// The decimal mark, if this amount can be read only one way.
fn mark_shown_by(cell: &str) -> Option<DecimalMark> {
    let digits = digits_of(cell);
    let at = digits.rfind([',', '.'])?;
    let (last, other) = if digits[at..].starts_with('.') {
        (DecimalMark::Point, DecimalMark::Comma)
    } else {
        (DecimalMark::Comma, DecimalMark::Point)
    };
    let before = &digits[..at];
    if before.contains(&digits[at..=at]) {
        Some(other)
    } else {
        (before.contains([',', '.']) || digits.len() - at != 4 || before == "0" || before.len() > 3).then_some(last)
    }
}

/// Nothing for an empty cell. A debt may be `-5`, `5-` or `(5)`, with or without a currency sign.
pub(super) fn read_amount(cell: &str, mark: DecimalMark, unit: &Unit) -> Result<Option<Decimal>> {
    let plain = cell.replace(['−', '–', '—'], "-").replace(['$', '€', '£', '¥', '\'', '’'], "");
    if plain.trim_matches(['-', ' ']).is_empty() {
        return Ok(None);
    }
    let is_debt = plain.matches('-').count() == 1 || (plain.contains('(') && plain.contains(')'));
    let bare = plain.replacen('-', "", 1).replace(['(', ')', '+'], "");
    let with_point: String = bare
        .chars()
        .map(|c| match (c, mark) {
            (',', DecimalMark::Comma) => '.',
            ('.', DecimalMark::Comma) => ',',
            _ => c,
        })
        .collect();
    let number = unit.parse(with_point.trim()).ok().filter(|_| !bare.contains('-'));
    let number = number.ok_or_else(|| {
        error!("`{cell}` is not an amount").hint("write it like -1500 or 1,500.00, or empty the cell")
    })?;
    unit.amount(if is_debt { -number } else { number }).map(Some)
}
