//! A store's statement: its movements, with the balance after each.

use serde::Serialize;
use smol_str::SmolStr;

use super::audience::{Direction, Known, Posted};
use crate::ledger::{self, Decimal, Unit};
use crate::map::Place;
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
    /// Players see none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<i64>,
    pub at: i64,
    pub date: SmolStr,
    pub place: Place,
    pub description: SmolStr,
    /// The other side of the transfer.
    pub account: SmolStr,
    pub amount: Decimal,
    pub balance: Decimal,
}

impl Known<'_> {
    /// The `last` movements of a store that mention `matching`. It works back from today's
    /// balance, so the time taken does not grow with the campaign.
    pub fn statement(&self, unit: &str, last: Option<usize>, matching: Option<&str>) -> Result<Statement> {
        let mut statement = self.statement_with_no_lines(unit)?;
        let Statement { unit, format, lines, truncated, .. } = &mut statement;
        let (store, matching) = (ledger::store(unit), matching.map(str::to_lowercase));
        let mut balance = self.situation.stock(unit);
        self.each_posting(Direction::NewestFirst, |Posted { entry, at, date, place, transfer, .. }| {
            let amount = if transfer.unit == unit { transfer.change_to(&store) } else { Decimal::ZERO };
            let account = if amount < Decimal::ZERO { transfer.to } else { transfer.from };
            let mentions = |wanted: &String| {
                [transfer.memo, account, place, date].iter().any(|written| text::has_in_any_case(written, wanted))
            };
            if !amount.is_zero() && matching.as_ref().is_none_or(mentions) {
                if last == Some(lines.len()) {
                    *truncated = true;
                    return Ok(false);
                }
                lines.push(StatementLine {
                    entry,
                    at,
                    date: date.into(),
                    place: place.into(),
                    description: transfer.memo.into(),
                    account: account.into(),
                    amount: format.exact(amount),
                    balance: format.exact(balance),
                });
            }
            balance -= amount;
            Ok(true)
        })?;
        statement.lines.reverse();
        Ok(statement)
    }

    fn statement_with_no_lines(&self, typed_unit: &str) -> Result<Statement> {
        let units = &self.situation.setup.units;
        let Some((unit, format)) = units.iter().find(|(name, _)| text::same_name(name, typed_unit)) else {
            return Err(error!("there is no unit `{typed_unit}`").suggest(typed_unit, units.keys()));
        };
        let in_this_unit = self.situation.balances.iter().filter(|(_, held, _)| *held == unit);
        Ok(Statement {
            unit: unit.clone(),
            format: format.clone(),
            balance: format.exact(self.situation.stock(unit)),
            lines: Vec::new(),
            truncated: false,
            accounts: in_this_unit.map(|(account, _, amount)| (account.clone(), format.exact(amount))).collect(),
        })
    }
}
