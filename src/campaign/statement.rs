//! The journal's postings, and a store's statement of them.

use std::str::FromStr;

use rusqlite::Row;
use serde::Serialize;
use smol_str::SmolStr;

use super::history::Audience;
use super::journal::Journal;
use crate::ledger::{self, Decimal, Transfer, Unit};
use crate::script::Situation;
use crate::{Result, error, text};

/// The movements of one store, and the balance of every account in its unit.
#[derive(Debug, Serialize)]
pub struct Statement {
    pub unit: SmolStr,
    #[serde(skip)]
    pub format: Unit,
    pub balance: Decimal,
    /// Oldest first.
    pub lines: Vec<StatementLine>,
    /// Whether there are earlier lines than these.
    pub truncated: bool,
    pub accounts: Vec<(SmolStr, Decimal)>,
}

#[derive(Debug, Serialize)]
pub struct StatementLine {
    pub entry: i64,
    pub at: i64,
    pub date: SmolStr,
    pub place: crate::map::Place,
    pub description: SmolStr,
    /// The other side of the transfer.
    pub account: SmolStr,
    pub amount: Decimal,
    pub balance: Decimal,
}

/// A row of the `postings` table. Its text is borrowed, since a search passes over nearly every row.
pub(super) struct Posted<'a> {
    pub entry: i64,
    pub at: i64,
    pub date: &'a str,
    pub place: &'a str,
    pub transfer: Transfer<&'a str>,
}

fn read_posting<'a>(row: &'a Row) -> rusqlite::Result<Posted<'a>> {
    let text = |column| Ok::<_, rusqlite::Error>(row.get_ref(column)?.as_str()?);
    let amount = Decimal::from_str(text(7)?).map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))?;
    let transfer = Transfer { from: text(4)?, to: text(5)?, unit: text(6)?, amount, memo: text(8)? };
    Ok(Posted { entry: row.get(0)?, at: row.get(1)?, date: text(2)?, place: text(3)?, transfer })
}

impl Journal {
    /// Calls `visit` with the postings of the story up to entry `until`, until it returns false.
    pub(super) fn each_posting(
        &self,
        until: i64,
        newest_first: bool,
        mut visit: impl FnMut(Posted) -> Result<bool>,
    ) -> Result<()> {
        let order = if newest_first { "DESC" } else { "ASC" };
        let sql = format!(
            "SELECT entry, at, date, place, source, target, unit, amount, memo FROM postings
             WHERE entry <= ? AND entry NOT IN (SELECT id FROM entries INDEXED BY undone WHERE undone)
             ORDER BY entry {order}, position {order}"
        );
        self.each_row(&sql, [until], |row| visit(read_posting(row).map_err(|cause| self.failed(cause))?))
    }

    /// The `last` movements of a store that mention `matching`.
    pub fn statement(
        &self,
        audience: Audience,
        unit: &str,
        last: Option<usize>,
        matching: Option<&str>,
    ) -> Result<Statement> {
        self.reading(|| {
            let (until, situation) = self.as_known_to(audience)?;
            self.statement_as_of(&situation, until, unit, last, matching)
        })
    }

    /// Works back from the balance in `situation`, so the time taken does not grow with the campaign.
    fn statement_as_of(
        &self,
        situation: &Situation,
        until: i64,
        unit: &str,
        last: Option<usize>,
        matching: Option<&str>,
    ) -> Result<Statement> {
        let units = &situation.setup.units;
        let (unit, format) = units
            .iter()
            .find(|(name, _)| text::same_name(name, unit))
            .ok_or_else(|| error!("there is no unit `{unit}`").suggest(unit, units.keys()))?;
        let store = ledger::store(unit);
        let accounts = situation
            .balances
            .iter()
            .filter(|(_, held, _)| *held == unit)
            .map(|(account, _, amount)| (account.clone(), format.exact(amount)));
        let mut balance = situation.balances.of(&store, unit);
        let mut statement = Statement {
            unit: unit.clone(),
            format: format.clone(),
            balance: format.exact(balance),
            lines: Vec::new(),
            truncated: false,
            accounts: accounts.collect(),
        };
        let matching = matching.map(str::to_lowercase);
        self.each_posting(until, true, |Posted { entry, at, date, place, transfer }| {
            let amount = if transfer.unit == unit { transfer.change_to(&store) } else { Decimal::ZERO };
            let account = if amount < Decimal::ZERO { transfer.to } else { transfer.from };
            let mentions = |wanted: &String| {
                [transfer.memo, account, place, date].iter().any(|written| text::has_in_any_case(written, wanted))
            };
            if !amount.is_zero() && matching.as_ref().is_none_or(mentions) {
                statement.truncated = last == Some(statement.lines.len());
                let line = StatementLine {
                    entry,
                    at,
                    date: date.into(),
                    place: place.into(),
                    description: transfer.memo.into(),
                    account: account.into(),
                    amount: format.exact(amount),
                    balance: format.exact(balance),
                };
                statement.lines.extend((!statement.truncated).then_some(line));
            }
            balance -= amount;
            Ok(!statement.truncated)
        })?;
        statement.lines.reverse();
        Ok(statement)
    }
}
