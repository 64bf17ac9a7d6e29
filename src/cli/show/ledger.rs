//! A statement of one store, and the balances of the accounts.

use crate::campaign::{Audience, Import, Statement, StatementLine};
use crate::cli::page::{BAD, BOLD, CAUTION, DIM, GOOD, PLAIN, Page, left, right};
use crate::ledger::{CASH, Decimal, Unit, store};
use crate::text::grouped;

pub fn statement(page: &mut Page, statement: &Statement, audience: Audience) {
    let figure = |amount: Decimal| grouped(amount).replace('-', "−");
    let mut heading =
        vec![left(DIM, "Date"), left(DIM, "Place"), right(DIM, "Amount"), right(DIM, "Balance"), left(DIM, "For")];
    if audience == Audience::GameMaster {
        heading.insert(0, right(DIM, "Entry"));
    }
    let row = |line: &StatementLine| {
        let mut cells = Vec::from_iter(line.entry.map(|entry| right(DIM, format_args!("#{entry}"))));
        cells.extend([
            left(PLAIN, &line.date),
            left(PLAIN, line.place.short_name()),
            right(if line.amount > Decimal::ZERO { GOOD } else { PLAIN }, figure(line.amount)),
            right(if line.balance < Decimal::ZERO { BAD } else { PLAIN }, figure(line.balance)),
            left(PLAIN, &line.description),
        ]);
        cells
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

/// The first and last lines of a file that is about to be imported.
pub fn import(page: &mut Page, import: &Import, unit: &Unit, cash: Decimal) {
    const AT_EACH_END: usize = 10;
    let count = import.postings.len();
    let rows = import.postings.iter().enumerate().filter_map(|(index, posting)| match index {
        AT_EACH_END if count > 2 * AT_EACH_END => Some(vec![left(DIM, "…")]),
        _ if index > AT_EACH_END && index + AT_EACH_END < count => None,
        _ => {
            let amount = unit.show(posting.transfer.change_to(&store(CASH)));
            Some(vec![
                left(PLAIN, &posting.date),
                left(PLAIN, &posting.place),
                right(PLAIN, amount),
                left(PLAIN, &posting.transfer.memo),
            ])
        }
    });
    page.table(2, rows);
    import.notes.iter().take(2 * AT_EACH_END).for_each(|note| _ = page.line(CAUTION, note));
    if import.notes.len() > 2 * AT_EACH_END {
        page.line(
            CAUTION,
            format_args!("and {} more like these; --json lists them", import.notes.len() - 2 * AT_EACH_END),
        );
    }
    let (total, before, after) = (unit.show(import.total), unit.show(cash), unit.show(cash + import.total));
    page.line(
        BOLD,
        format_args!("{} lines add up to {total}, which takes cash from {before} to {after}.", grouped(count)),
    );
}
