//! The ledger: lines with their running balance, two charts, and quick entry.

use axum::http::StatusCode;
use maud::{Markup, html};
use rust_decimal::prelude::ToPrimitive;

use super::parts;
use crate::Result;
use crate::campaign::{self, Audience, Format, Statement};
use crate::draw::{self, Caption};
use crate::ledger::{AccountKind, CASH, Decimal};
use crate::names::input::{AMOUNT, FOR, KIND};
use crate::names::procedure::{EARN, PAY};
use crate::pack::Rules;
use crate::web::reply::Reply;
use crate::web::request::{Request, field_for_input};
use crate::web::screen::Screen;

const USUAL_LINES: usize = 60;
const MOST_LINES: usize = 5_000;
/// "Earlier lines" shows this many times as many.
const GROWTH: usize = 4;
/// On the chart of cash.
const MOST_POINTS: i64 = 120;
/// Smaller kinds of spending are added together.
const MOST_KINDS: usize = 10;

pub(super) fn page(screen: &Screen, request: &Request) -> Result<Markup> {
    let game = screen.game()?;
    let journal = screen.journal()?;
    let head = journal.head()?;
    let line_count = request.field("lines").parse().unwrap_or(USUAL_LINES).min(MOST_LINES);
    let unit = request.given("unit").unwrap_or(CASH);
    let (statement, cash) = journal.as_known_to(Audience::GameMaster, |known| {
        let statement = known.statement(unit, Some(line_count), request.given("find"))?;
        // The charts are of cash whichever store is shown, and need none of its lines.
        let cash = known.statement(CASH, Some(0), None)?;
        Ok((statement, cash))
    })?;
    let balances = journal.cash_over_time(&head, MOST_POINTS)?;
    Ok(html! {
        .columns {
            section.panel {
                (search_bar(request, game.rules()))
                (lines(request, &statement, line_count))
            }
            div {
                (quick_entry(request))
                (parts::outcome_slot())
                (charts(game.rules(), &cash, &balances))
            }
        }
    })
}

fn search_bar(request: &Request, rules: &Rules) -> Markup {
    let stores = rules.units.keys().map(|unit| (unit.as_str(), unit.as_str()));
    html! {
        form.bar action="/ledger" data-in-place data-submit-on-change {
            (parts::token(request))
            (parts::text_field(request, "Find", "find", "a word, place or date"))
            (parts::choice(request, "Store", "unit", stores))
            a.button href=(request.link("/ledger.csv", &[])) download { "Download CSV" }
        }
    }
}

fn lines(request: &Request, statement: &Statement, line_count: usize) -> Markup {
    let more = (line_count * GROWTH).to_string();
    let with_more = [("find", request.field("find")), ("unit", &statement.unit), ("lines", &more)];
    html! {
        #lines data-live {
            (parts::statement(statement))
            @if statement.truncated && line_count < MOST_LINES {
                a href=(request.link("/ledger", &with_more)) { "Earlier lines" }
            }
        }
    }
}

fn quick_entry(request: &Request) -> Markup {
    html! {
        section.panel {
            h2 { "Quick entry" }
            form #entry method="post" action=(request.link("/run", &[])) {
                .fields {
                    (parts::text_field(request, "Amount", &field_for_input(AMOUNT), "1,500"))
                    (parts::text_field(request, "For", &field_for_input(FOR), "docking bribe"))
                    (parts::text_field(request, "Kind", &field_for_input(KIND), "other"))
                }
                .bar {
                    button.primary name="procedure" value=(PAY) { "Pay" }
                    button name="procedure" value=(EARN) { "Earn" }
                }
            }
        }
    }
}

fn charts(rules: &Rules, cash: &Statement, balances: &[(i64, f64)]) -> Markup {
    let caption = Caption { title: "", subtitle: "Cash over time" };
    html! {
        section #charts.panel data-live {
            h2 { "Cash over time " span.tag { (cash.format.show(cash.balance)) } }
            (draw::cash(caption, balances, &cash.format, |moment| rules.calendar.date(moment)))
            h2 { "Spending by kind" }
            (spending_bars(cash))
        }
    }
}

fn spending_bars(cash: &Statement) -> Markup {
    let spending = spending_by_kind(cash);
    let largest = spending.iter().map(|spent| spent.amount).max();
    let full_bar = largest.and_then(|amount| amount.to_f64());
    html! {
        @if spending.is_empty() { p.minor { "Nothing has been spent." } }
        table.chances {
            @for Spent { kind, amount } in spending {
                tr {
                    th { (kind) }
                    td.wide { progress value=[amount.to_f64()] max=[full_bar] {} }
                    td.number { (cash.format.show(amount)) }
                }
            }
        }
    }
}

struct Spent<'a> {
    kind: &'a str,
    amount: Decimal,
}

/// The largest first.
fn spending_by_kind(cash: &Statement) -> Vec<Spent<'_>> {
    let mut spending = Vec::new();
    for (account, amount) in &cash.accounts {
        if let Some((AccountKind::Expenses, kind)) = AccountKind::split(account) {
            spending.push(Spent { kind, amount: *amount });
        }
    }
    spending.sort_by_key(|spent| -spent.amount);
    if spending.len() > MOST_KINDS {
        let rest = spending.split_off(MOST_KINDS);
        spending.push(Spent { kind: "all the rest", amount: rest.iter().map(|spent| spent.amount).sum() });
    }
    spending
}

pub(super) fn download(screen: &Screen) -> Reply {
    match csv(screen) {
        Ok(csv) => Reply::download("ledger.csv", "text/csv; charset=utf-8", &csv),
        Err(error) => Reply::plain(StatusCode::CONFLICT, &error.to_string()),
    }
}

fn csv(screen: &Screen) -> Result<String> {
    let mut csv = Vec::new();
    campaign::export(screen.folder()?, Format::Csv, Audience::GameMaster, &mut csv)?;
    Ok(String::from_utf8_lossy(&csv).into_owned())
}
