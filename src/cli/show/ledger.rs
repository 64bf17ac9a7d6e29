//! A statement of one store, and the balances of the accounts.

use crate::campaign::{Statement, StatementLine};
use crate::cli::page::{BAD, BOLD, DIM, GOOD, PLAIN, Page, left, right};
use crate::ledger::Decimal;
use crate::map::short_name;
use crate::text::grouped;

pub fn statement(page: &mut Page, statement: &Statement) {
    let figure = |amount: Decimal| grouped(amount).replace('-', "−");
    let heading = vec![
        right(DIM, "Entry"),
        left(DIM, "Date"),
        left(DIM, "Place"),
        right(DIM, "Amount"),
        right(DIM, "Balance"),
        left(DIM, "For"),
    ];
    let row = |line: &StatementLine| {
        vec![
            right(DIM, format_args!("#{}", line.entry)),
            left(PLAIN, &line.date),
            left(PLAIN, short_name(&line.place)),
            right(if line.amount > Decimal::ZERO { GOOD } else { PLAIN }, figure(line.amount)),
            right(if line.balance < Decimal::ZERO { BAD } else { PLAIN }, figure(line.balance)),
            left(PLAIN, &line.description),
        ]
    };
    if statement.truncated {
        page.line(DIM, format_args!("The last {} lines; --all shows every one.", statement.lines.len()));
    }
    page.table(0, [heading].into_iter().chain(statement.lines.iter().map(row)));
    page.end().line(BOLD, "Accounts");
    // In double entry, income and equity are negative. People expect to read them as amounts.
    let natural = |account: &str, amount: Decimal| {
        if account.starts_with("assets") || account.starts_with("expenses") { amount } else { -amount }
    };
    page.table(
        2,
        statement
            .accounts
            .iter()
            .map(|(account, amount)| vec![left(PLAIN, account), right(PLAIN, figure(natural(account, *amount)))]),
    );
    page.end().put(BOLD, "Balance  ").line(PLAIN, statement.format.show(statement.balance));
}
