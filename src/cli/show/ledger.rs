//! A statement of one store, and the balances of the accounts.

use crate::campaign::{Audience, Statement, StatementLine};
use crate::cli::page::{BAD, BOLD, Cell, DIM, GOOD, PLAIN, Page, left, right};
use crate::ledger::{AccountKind, Decimal};
use crate::text::grouped;

pub fn statement(page: &mut Page, statement: &Statement, audience: Audience) {
    if statement.truncated {
        page.line(DIM, format_args!("The last {} lines; --all shows every one.", statement.lines.len()));
    }
    let mut rows = vec![heading_row(audience)];
    for line in &statement.lines {
        rows.push(line_row(line));
    }
    page.table(0, rows);

    page.end().line(BOLD, "Accounts");
    page.table(2, statement.accounts.iter().map(|(account, balance)| account_row(account, *balance)));
    page.end().put(BOLD, "Balance  ").line(PLAIN, statement.format.show(statement.balance));
}

fn heading_row(audience: Audience) -> Vec<Cell> {
    let mut row = Vec::new();
    if audience == Audience::GameMaster {
        row.push(right(DIM, "Entry"));
    }
    row.extend([left(DIM, "Date"), left(DIM, "Place"), right(DIM, "Amount"), right(DIM, "Balance"), left(DIM, "For")]);
    row
}

fn line_row(line: &StatementLine) -> Vec<Cell> {
    let amount_style = if line.amount > Decimal::ZERO { GOOD } else { PLAIN };
    let balance_style = if line.balance < Decimal::ZERO { BAD } else { PLAIN };
    let mut row = Vec::with_capacity(6);
    if let Some(entry) = line.entry {
        row.push(right(DIM, format_args!("#{entry}")));
    }
    row.push(left(PLAIN, &line.date));
    row.push(left(PLAIN, line.place.short_name()));
    row.push(right(amount_style, figure(line.amount)));
    row.push(right(balance_style, figure(line.balance)));
    row.push(left(PLAIN, &line.description));
    row
}

/// In double entry, income, equity and debts are negative. People expect to read them as amounts.
fn account_row(account: &str, balance: Decimal) -> Vec<Cell> {
    let is_kept_positive =
        matches!(AccountKind::split(account), Some((AccountKind::Assets | AccountKind::Expenses, _)));
    let amount = if is_kept_positive { balance } else { -balance };
    vec![left(PLAIN, account), right(PLAIN, figure(amount))]
}

/// With a true minus sign.
fn figure(amount: Decimal) -> String {
    grouped(amount).replace('-', "−")
}
