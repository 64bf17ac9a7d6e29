//! Reads a ledger that somebody kept in a spreadsheet, as they saved it.

use std::sync::Arc;

use csv::StringRecord;

use crate::error::{Source, Span};
use crate::ledger::{Decimal, Unit};
use crate::{Error, Result, error, files, text};

const MOST_LINES_ABOVE: usize = 50;

// The headings that each column may go by, as lower-case letters.
const DATE: &[&str] = &["date", "day", "when", "imperialdate", "gamedate"];
const PLACE: &[&str] = &["place", "location", "world", "system", "port", "where"];
const DESCRIPTION: &[&str] = &[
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
];
const KIND: &[&str] = &["kind", "category", "type", "account"];
const AMOUNT: &[&str] = &["amount", "change", "net", "value", "sum", "credits", "cr"];
const INCOME: &[&str] = &["income", "in", "credit", "received", "revenue", "deposit", "earned", "moneyin", "paidin"];
const EXPENSE: &[&str] =
    &["expense", "expenses", "out", "debit", "paid", "cost", "costs", "spent", "withdrawal", "moneyout", "paidout"];
const BALANCE: &[&str] = &["balance", "runningbalance", "runningtotal", "total", "cash"];

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum DecimalMark {
    /// 1,234.50
    Point,
    /// 1.234,50
    Comma,
}

impl DecimalMark {
    fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }
}

/// A row's cells. One is empty if the sheet has no such column.
pub(super) struct SpreadsheetRow {
    pub line: usize,
    pub date: String,
    pub place: String,
    pub description: String,
    pub kind: String,
    pub money: MoneyCells,
}

pub(super) struct MoneyCells {
    pub amount: String,
    pub income: String,
    pub expense: String,
    pub balance: String,
}

impl MoneyCells {
    fn all(&self) -> [&str; 4] {
        [&self.amount, &self.income, &self.expense, &self.balance]
    }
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
        let mut first_telling: Option<(&str, DecimalMark)> = None;
        for (row, cell) in self.money_cells() {
            let Some(mark) = mark_shown_by(cell) else { continue };
            match first_telling {
                None => first_telling = Some((cell, mark)),
                Some((first, first_mark)) if first_mark != mark => {
                    return Err(self.in_doubt(row, format!("`{first}` and `{cell}` mark their decimals differently")));
                }
                Some(_) => {}
            }
        }
        if let Some((_, mark)) = first_telling {
            return Ok(mark);
        }
        // Any mark that is left has three digits after it. Money has no third decimal, so `1,250` is
        // taken for thousands. `1.250` could be that too, but it is also how a program might write 1¼.
        if let Some((row, cell)) = self.money_cells().find(|(_, cell)| digits_of(cell).contains('.')) {
            return Err(self.in_doubt(row, format!("`{cell}` could have a decimal point or a separator of thousands")));
        }
        Ok(DecimalMark::Point)
    }

    fn money_cells(&self) -> impl Iterator<Item = (&SpreadsheetRow, &str)> {
        self.rows.iter().flat_map(|row| row.money.all().map(|cell| (row, cell)))
    }

    fn in_doubt(&self, row: &SpreadsheetRow, message: String) -> Error {
        Error::new(message).hint("say which with --decimal point or --decimal comma").at(&self.line(row))
    }
}

/// Nothing, if there is no header when the cells are cut at this separator.
fn rows_below_header(text: &str, separator: u8) -> Option<Vec<SpreadsheetRow>> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let mut records = reader.into_records().flatten();
    let header = records.by_ref().take(MOST_LINES_ABOVE).find(|record| SheetColumns::named_by(record).are_enough())?;
    let columns = SheetColumns::named_by(&header);

    let mut rows = Vec::new();
    for record in records {
        let is_blank = record.as_slice().is_empty();
        let is_repeated_header = record.iter().eq(header.iter());
        if !is_blank && !is_repeated_header {
            rows.push(columns.row(files::line_of_record(text, &record), &record));
        }
    }
    Some(rows)
}

/// Which column holds each thing, if any does.
struct SheetColumns {
    date: Option<usize>,
    place: Option<usize>,
    description: Option<usize>,
    kind: Option<usize>,
    amount: Option<usize>,
    income: Option<usize>,
    expense: Option<usize>,
    balance: Option<usize>,
}

impl SheetColumns {
    fn named_by(header: &StringRecord) -> Self {
        let headings: Vec<String> = header.iter().map(plain_heading).collect();
        let column = |names: &[&str]| names.iter().find_map(|name| headings.iter().position(|heading| heading == name));
        Self {
            date: column(DATE),
            place: column(PLACE),
            description: column(DESCRIPTION),
            kind: column(KIND),
            amount: column(AMOUNT),
            income: column(INCOME),
            expense: column(EXPENSE),
            balance: column(BALANCE),
        }
    }

    fn are_enough(&self) -> bool {
        let says_what = self.date.is_some() || self.description.is_some();
        let says_how_much = self.amount.is_some() || self.income.is_some() || self.expense.is_some();
        says_what && says_how_much
    }

    fn row(&self, line: usize, record: &StringRecord) -> SpreadsheetRow {
        let cell = |column: Option<usize>| {
            let written = column.and_then(|column| record.get(column)).unwrap_or_default();
            without_formula_guard(written).to_owned()
        };
        SpreadsheetRow {
            line,
            date: cell(self.date),
            place: cell(self.place),
            description: cell(self.description),
            kind: cell(self.kind),
            money: MoneyCells {
                amount: cell(self.amount),
                income: cell(self.income),
                expense: cell(self.expense),
                balance: cell(self.balance),
            },
        }
    }
}

/// `Amount (Cr)` is `amount`.
fn plain_heading(cell: &str) -> String {
    let before_bracket = cell.split(['(', '[']).next().unwrap_or(cell);
    text::fold(before_bracket).replace(|c: char| !c.is_alphabetic(), "")
}

/// An export puts an apostrophe before text that looks like a formula.
fn without_formula_guard(cell: &str) -> &str {
    match cell.strip_prefix('\'') {
        Some(rest) if rest.starts_with(['=', '+', '-', '@']) => rest,
        _ => cell,
    }
}

/// From the first digit to the last.
fn digits_of(cell: &str) -> &str {
    cell.trim_matches(|c: char| !c.is_ascii_digit())
}

/// The decimal mark, if this amount can be read only one way.
fn mark_shown_by(cell: &str) -> Option<DecimalMark> {
    let digits = digits_of(cell);
    let at = digits.rfind([',', '.'])?;
    let (before, last_mark, after) = (&digits[..at], &digits[at..=at], &digits[at + 1..]);
    let mark = if last_mark == "." { DecimalMark::Point } else { DecimalMark::Comma };
    // A mark that is used twice, as in `1,250,000`, sets off thousands.
    if before.contains(last_mark) {
        return Some(mark.other());
    }
    // `1,250` might be thousands. `1.000,250`, `1,25`, `0,250` and `1000,250` cannot be.
    let could_set_off_thousands =
        !before.contains([',', '.']) && after.len() == 3 && before != "0" && before.len() <= 3;
    if could_set_off_thousands { None } else { Some(mark) }
}

/// Nothing for an empty cell. A debt may be `-5`, `5-` or `(5)`, with or without a currency sign.
pub(super) fn read_amount(cell: &str, mark: DecimalMark, unit: &Unit) -> Result<Option<Decimal>> {
    let plain = cell.replace(['−', '–', '—'], "-").replace(['$', '€', '£', '¥', '\'', '’'], "");
    if plain.trim_matches(['-', ' ']).is_empty() {
        return Ok(None);
    }
    let is_debt = plain.matches('-').count() == 1 || (plain.contains('(') && plain.contains(')'));
    let bare = plain.replacen('-', "", 1).replace(['(', ')', '+'], "");
    let with_point = match mark {
        DecimalMark::Point => bare,
        DecimalMark::Comma => bare.chars().map(swap_comma_and_point).collect(),
    };
    let not_an_amount =
        || error!("`{cell}` is not an amount").hint("write it like -1500 or 1,500.00, or empty the cell");
    let has_second_minus = with_point.contains('-');
    if has_second_minus {
        return Err(not_an_amount());
    }
    let number = unit.parse(with_point.trim()).map_err(|_| not_an_amount())?;
    let amount = unit.amount(if is_debt { -number } else { number })?;
    Ok(Some(amount))
}

fn swap_comma_and_point(c: char) -> char {
    match c {
        ',' => '.',
        '.' => ',',
        _ => c,
    }
}
