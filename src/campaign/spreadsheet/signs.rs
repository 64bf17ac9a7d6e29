//! Whether a sheet's expenses have minus signs.

use super::{DecimalMark, Spreadsheet, Summing, Way};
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
        let spending = Self::by_most_rows(sheet, mark, unit)?;
        expect_ways(sheet, spending)?;
        Ok(spending)
    }

    fn by_most_rows(sheet: &Spreadsheet, mark: DecimalMark, unit: &Unit) -> Result<Self> {
        let (mut more_positive, mut sum, mut first_negative) = (0, Decimal::ZERO, None);
        for row in sheet.rows.iter().filter(|row| matches!(row.summing, None | Some(Summing::Perhaps))) {
            let cell =
                if row.way == Some(Way::Out) && row.expense.text.is_empty() { &row.amount } else { &row.expense };
            let spent = cell.read(mark, unit).map_err(|error| error.at(&sheet.line(row)))?.unwrap_or_default();
            sum += spent;
            if spent < Decimal::ZERO {
                more_positive -= 1;
                first_negative.get_or_insert(row);
            } else if spent > Decimal::ZERO {
                more_positive += 1;
            }
        }
        match first_negative {
            None => Ok(Self::Positive),
            Some(_) if more_positive > 0 || (more_positive == 0 && sum >= Decimal::ZERO) => Ok(Self::Positive),
            Some(_) if more_positive < 0 && sum < Decimal::ZERO => Ok(Self::Negative),
            Some(row) => Err(error!("some expenses are negative and some are not, and either could be the refunds")
                .hint("write every expense without a minus, and a refund as income")
                .at(&sheet.line(row))),
        }
    }
}

/// In a sheet whose amounts have no signs, every row must say which way its own goes.
fn expect_ways(sheet: &Spreadsheet, spending: Spending) -> Result<()> {
    let with_amounts = || sheet.rows.iter().filter(|row| !row.amount.text.is_empty() && row.summing.is_none());
    if spending == Spending::Negative || with_amounts().all(|row| row.way != Some(Way::Out)) {
        return Ok(());
    }
    match with_amounts().find(|row| row.way.is_none() && row.income.text.is_empty() && row.expense.text.is_empty()) {
        Some(row) => Err(error!("other rows say whether they are income or expense, and this one does not")
            .hint("write Income or Expense beside it")
            .at(&sheet.line(row))),
        None => Ok(()),
    }
}
