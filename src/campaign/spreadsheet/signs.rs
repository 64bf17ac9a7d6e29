//! Whether a sheet's expenses have minus signs.

use super::{DecimalMark, MoneyCell, Spreadsheet, SpreadsheetRow, Summing, Way};
use crate::ledger::{Decimal, Unit};
use crate::{Result, error};

/// How a sheet writes money that goes out, where a column or a word says that it does.
#[derive(Clone, Copy, PartialEq)]
pub enum Spending {
    /// Then a negative amount is a refund.
    Positive,
    Negative,
}

impl Spending {
    pub(in crate::campaign) fn of(sheet: &Spreadsheet, mark: DecimalMark, unit: &Unit) -> Result<Self> {
        let read =
            |row: &SpreadsheetRow, cell: &MoneyCell| cell.read(mark, unit).map_err(|error| error.at(&sheet.line(row)));
        let mut expenses = Vec::new();
        let mut has_a_minus = false;
        for row in
            sheet.rows.iter().filter(|row| matches!(row.summing, None | Some(Summing::Perhaps | Summing::Profit)))
        {
            let is_called_an_expense = row.way == Some(Way::Out) && row.expense.text.is_empty();
            let cell = if is_called_an_expense { &row.amount } else { &row.expense };
            let with_a_minus = read(row, &row.amount)?.filter(|amount| *amount < Decimal::ZERO);
            has_a_minus |= with_a_minus.is_some();
            // A row that says nothing of itself, and has a minus, is an expense too.
            let spent = read(row, cell)?.or(with_a_minus.filter(|_| row.way.is_none()));
            expenses.extend(spent.map(|spent| (row, spent)));
        }
        if has_a_minus && balances_bear_out_the_signs(sheet, mark, unit) {
            return Ok(Self::Negative);
        }
        let spending = Self::by_most_rows(sheet, &expenses)?;
        let names = |way: Way| rows_with_amounts(sheet).any(|row| row.way == Some(way));
        if spending == Self::Positive && (names(Way::Out) || (names(Way::In) && !has_a_minus)) {
            expect_ways(sheet)?;
        }
        Ok(spending)
    }

    fn by_most_rows(sheet: &Spreadsheet, expenses: &[(&SpreadsheetRow, Decimal)]) -> Result<Self> {
        let negative: Vec<_> = expenses.iter().filter(|(_, spent)| *spent < Decimal::ZERO).collect();
        let positive_count = expenses.iter().filter(|(_, spent)| *spent > Decimal::ZERO).count();
        let sum: Decimal = expenses.iter().map(|(_, spent)| spent).sum();
        if positive_count > negative.len() || (positive_count == negative.len() && sum >= Decimal::ZERO) {
            return Ok(Self::Positive);
        }
        if positive_count < negative.len() && sum < Decimal::ZERO {
            return Ok(Self::Negative);
        }
        Err(error!("some expenses are negative and some are not, and either could be the refunds")
            .hint("write every expense without a minus, and a refund as income")
            .at(&sheet.line(negative[0].0)))
    }
}

fn rows_with_amounts(sheet: &Spreadsheet) -> impl Iterator<Item = &SpreadsheetRow> {
    sheet.rows.iter().filter(|row| !row.amount.text.is_empty() && row.summing.is_none())
}

/// Whether each balance is the last one plus the amount as it is written, whatever the row calls itself.
fn balances_bear_out_the_signs(sheet: &Spreadsheet, mark: DecimalMark, unit: &Unit) -> bool {
    let mut before: Option<Decimal> = None;
    for row in &sheet.rows {
        let (Ok(amount), Ok(after)) = (row.amount.read(mark, unit), row.balance.read(mark, unit)) else { return false };
        if let Some(amount) = amount.filter(|_| row.summing.is_none()) {
            let follows_on = after.is_some_and(|after| before.is_none_or(|before| before + amount == after));
            if !follows_on || !row.expense.text.is_empty() {
                return false;
            }
        }
        before = after.or(before);
    }
    true
}

/// In a sheet whose amounts have no signs, every row must say which way its own goes.
fn expect_ways(sheet: &Spreadsheet) -> Result<()> {
    let says_nothing =
        |row: &&SpreadsheetRow| row.way.is_none() && row.income.text.is_empty() && row.expense.text.is_empty();
    match rows_with_amounts(sheet).find(says_nothing) {
        Some(row) => Err(error!("other rows say whether they are income or expense, and this one does not")
            .hint("write Income or Expense beside it")
            .at(&sheet.line(row))),
        None => Ok(()),
    }
}
