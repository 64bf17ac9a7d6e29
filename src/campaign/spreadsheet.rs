//! Reads a ledger that somebody kept in a spreadsheet, as they saved it.

mod amounts;
mod cells;
mod columns;
mod meaning;
mod signs;

use std::sync::Arc;

use csv::StringRecord;

use crate::error::{Source, Span};
use crate::ledger::Unit;
use crate::time::Calendar;
use crate::{Error, Result, csv_text, error};
pub use amounts::{DecimalMark, MoneyCell};
use amounts::{digits_of, mark_shown_by};
use columns::{MoneyColumn, SheetColumns};
pub(super) use meaning::{Summing, Way};
pub(super) use signs::Spending;

const MOST_LINES_ABOVE: usize = 50;

/// A row's cells. One is empty if the sheet has no such column.
pub(super) struct SpreadsheetRow {
    pub line: usize,
    pub date: String,
    pub place: String,
    pub description: String,
    pub kind: String,
    pub amount: MoneyCell,
    pub income: MoneyCell,
    pub expense: MoneyCell,
    pub balance: MoneyCell,
    /// From a cell that says `Income` or `Expense`.
    pub way: Option<Way>,
    pub summing: Option<Summing>,
    /// Two of its cells as they stand in the file, if together they look like one amount: `12,500`.
    pub perhaps_cut: Option<String>,
}

pub(super) struct Spreadsheet {
    pub source: Arc<Source>,
    pub rows: Vec<SpreadsheetRow>,
    /// The headings of columns that hold something and are not read.
    pub unread: Vec<String>,
    separator: char,
}

impl Spreadsheet {
    pub fn read(source: Arc<Source>, money: &Unit, calendar: &Calendar) -> Result<Self> {
        let symbol = money.symbol().to_lowercase();
        for separator in *b",;\t|" {
            let mut records = csv_text::records(&source.text, separator);
            let is_the_header = |record: &StringRecord| SheetColumns::named_by(record, &symbol).are_enough();
            if let Some(header) = records.by_ref().take(MOST_LINES_ABOVE).find(is_the_header) {
                let columns = SheetColumns::named_by(&header, &symbol);
                let mut sheet =
                    Self { source: source.clone(), rows: Vec::new(), unread: Vec::new(), separator: separator.into() };
                sheet.read_rows(&records.collect::<Vec<_>>(), &header, &columns, calendar)?;
                return Ok(sheet);
            }
        }
        Err(error!("{} has no row of headings that names a date or description, and an amount", source.path)
            .hint("head the columns date, description and amount (or income and expense), and save as CSV"))
    }

    fn read_rows(
        &mut self,
        records: &[StringRecord],
        header: &StringRecord,
        columns: &SheetColumns,
        calendar: &Calendar,
    ) -> Result<()> {
        let text = &self.source.text;
        // A dash alone often fills an empty cell, so it is a sign only in a column that has a plus too.
        let has_a_plus = |column: &usize| records.iter().any(|record| record.get(*column) == Some("+"));
        let sign_column = (0..header.len()).find(has_a_plus);
        // A spreadsheet program writes every cell of every row.
        let is_typed_by_hand = records.iter().any(|record| record.len() > 1 && record.len() < header.len());
        for (index, record) in records.iter().enumerate() {
            if record.as_slice().is_empty() || record.iter().eq(header.iter()) {
                continue;
            }
            let line = csv_text::line_of_record(text, record);
            let written = csv_text::text_of_record(text, record, records.get(index + 1));
            csv_text::expect_quotes_closed(written, self.separator)
                .and_then(|()| cells::expect_cells_in_place(record, header, columns, self.separator))
                .map_err(|error| error.at(&self.source.line(line)))?;
            let mut row = row(line, record, columns, calendar);
            row.way = row.way.or(sign_column.and_then(|column| Way::of_sign(record.get(column)?)));
            // A row with a balance needs no such care, since the balance is checked.
            if row.summing.is_none() && row.balance.text.is_empty() {
                let amounts = cells::amounts_perhaps_cut(record, columns, self.separator);
                row.perhaps_cut = amounts.into_iter().next().map(|(_, amount)| amount);
            }
            if let Some(amount) = row.perhaps_cut.as_ref().filter(|_| is_typed_by_hand) {
                let hint = "if it is one amount, put quotes round it; if not, give every row a comma for each column";
                return Err(error!("the comma in `{amount}` may cut it in two").hint(hint).at(&self.source.line(line)));
            }
            self.rows.push(row);
        }
        for (column, heading) in header.iter().enumerate().filter(|(column, _)| !columns.is_used(*column)) {
            if Some(column) == sign_column {
                continue;
            }
            let mut cells = records.iter().filter_map(|record| record.get(column));
            if cells.any(|cell| !cell.is_empty() && cell != heading && Way::named(cell).is_none()) {
                self.unread.push(if heading.is_empty() {
                    format!("column {}", column + 1)
                } else {
                    heading.to_owned()
                });
            }
        }
        Ok(())
    }

    pub fn line(&self, row: &SpreadsheetRow) -> Span {
        self.source.line(row.line)
    }

    /// Works out from all the amounts together whether a comma or a point marks decimals.
    pub fn decimal_mark(&self) -> Result<DecimalMark> {
        let mut first_telling: Option<(&str, DecimalMark)> = None;
        for (row, cell) in self.money_cells() {
            let cell = cell.text.as_str();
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
        // Thousands of credits do have a third decimal, and a sheet with semicolons may mark it with a comma.
        let is_in_doubt = |cell: &MoneyCell| {
            let digits = digits_of(&cell.text);
            digits.contains('.') || (digits.contains(',') && cell.scale > 1.0 && self.separator != ',')
        };
        if let Some((row, MoneyCell { text, .. })) = self.money_cells().find(|(_, cell)| is_in_doubt(cell)) {
            return Err(self.in_doubt(row, format!("`{text}` could have a decimal mark or a separator of thousands")));
        }
        Ok(DecimalMark::Point)
    }

    fn money_cells(&self) -> impl Iterator<Item = (&SpreadsheetRow, &MoneyCell)> {
        self.rows.iter().flat_map(|row| [&row.amount, &row.income, &row.expense, &row.balance].map(|cell| (row, cell)))
    }

    fn in_doubt(&self, row: &SpreadsheetRow, message: String) -> Error {
        Error::new(message).hint("say which with --decimal point or --decimal comma").at(&self.line(row))
    }
}

fn row(line: usize, record: &StringRecord, columns: &SheetColumns, calendar: &Calendar) -> SpreadsheetRow {
    let cell = |column: Option<usize>| {
        let written = column.and_then(|column| record.get(column)).unwrap_or_default();
        without_formula_guard(written).to_owned()
    };
    let money = |column: Option<MoneyColumn>| match column {
        Some(MoneyColumn { at, scale }) => MoneyCell { text: cell(Some(at)), scale },
        None => MoneyCell::default(),
    };
    let words = || record.iter().enumerate().filter(|(column, _)| !columns.is_money(*column));
    // A payment may well be described as `expense`, with its own sign.
    let mut ways = words().filter(|(column, _)| Some(*column) != columns.description && Some(*column) != columns.place);
    let description = cell(columns.description);
    let summing = |text: &str| Summing::said_by(text, |word| calendar.is_a_month(word));
    let other_words = || words().filter(|(column, _)| description.is_empty() || Some(*column) == columns.date);
    SpreadsheetRow {
        line,
        date: cell(columns.date),
        place: cell(columns.place),
        kind: cell(columns.kind),
        amount: money(columns.amount),
        income: money(columns.income),
        expense: money(columns.expense),
        balance: money(columns.balance),
        way: ways.find_map(|(_, cell)| Way::named(cell)),
        summing: other_words().find_map(|(_, cell)| summing(cell)).or_else(|| summing(&description)),
        perhaps_cut: None,
        description,
    }
}

/// An export puts an apostrophe before text that looks like a formula.
fn without_formula_guard(cell: &str) -> &str {
    match cell.strip_prefix('\'') {
        Some(rest) if rest.starts_with(['=', '+', '-', '@']) => rest,
        _ => cell,
    }
}
