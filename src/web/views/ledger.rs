//! The ledger: lines with their running balance, two charts, and quick entry.

use axum::http::StatusCode;
use maud::{Markup, html};
use rust_decimal::prelude::ToPrimitive;

use super::parts;
use crate::Result;
use crate::campaign::{self, Audience, Format, Statement};
use crate::draw::{self, Caption};
use crate::ledger::CASH;
use crate::web::reply::Reply;
use crate::web::request::{Request, field_for_input};
use crate::web::screen::Screen;

const LINES: usize = 60;
const MOST_LINES: usize = 5_000;
const POINTS: i64 = 120;
const KINDS: usize = 10;

pub(super) fn page(screen: &Screen, request: &Request) -> Result<Markup> {
    let (game, journal) = (screen.game()?, screen.journal()?);
    let (rules, head) = (game.rules(), journal.head()?);
    let count = request.field("lines").parse().unwrap_or(LINES).min(MOST_LINES);
    let (unit, find) = (request.given("unit").unwrap_or(CASH), request.given("find"));
    let (statement, cash) = journal.as_known_to(Audience::GameMaster, |known| {
        Ok((known.statement(unit, Some(count), find)?, known.statement(CASH, Some(0), None)?))
    })?;
    let balances = journal.cash_over_time(head.entry, POINTS)?;
    let more = (count * 4).to_string();
    let input = |label, name, example| parts::text_field(request, label, &field_for_input(name), example);
    Ok(html! {
        .columns {
            section.panel {
                form.bar action="/ledger" data-in-place data-submit-on-change {
                    (parts::token(request))
                    (parts::text_field(request, "Find", "find", "a word, place or date"))
                    (parts::choice(request, "Store", "unit", rules.units.keys().map(|unit| (unit.as_str(), unit.as_str()))))
                    a.button href=(request.link("/ledger.csv", &[])) download { "Download CSV" }
                }
                #lines data-live {
                    (parts::statement(&statement))
                    @if statement.truncated && count < MOST_LINES {
                        a href=(request.link("/ledger", &[("find", request.field("find")), ("unit", &statement.unit), ("lines", &more)])) { "Earlier lines" }
                    }
                }
            }
            div {
                section.panel {
                    h2 { "Quick entry" }
                    form #entry method="post" action=(request.link("/run", &[])) {
                        .fields { (input("Amount", "amount", "1,500")) (input("For", "for", "docking bribe")) (input("Kind", "kind", "other")) }
                        .bar { button.primary name="procedure" value="pay" { "Pay" } button name="procedure" value="earn" { "Earn" } }
                    }
                }
                (parts::outcome_slot())
                section #charts.panel data-live {
                    h2 { "Cash over time " span.tag { (cash.format.show(cash.balance)) } }
                    (draw::cash(Caption { title: "", subtitle: "Cash over time" }, &balances, &cash.format, |moment| rules.calendar.date(moment)))
                    h2 { "Spending by kind" }
                    (spending(&cash))
                }
            }
        }
    })
}

fn spending(cash: &Statement) -> Markup {
    let mut kinds: Vec<_> = cash
        .accounts
        .iter()
        .filter_map(|(account, amount)| Some((account.strip_prefix("expenses:")?, *amount)))
        .collect();
    kinds.sort_by_key(|&(_, amount)| -amount);
    let others = kinds.split_off(kinds.len().min(KINDS));
    kinds.extend((!others.is_empty()).then(|| ("all the rest", others.iter().map(|(_, amount)| amount).sum())));
    let largest = kinds.iter().map(|&(_, amount)| amount).max().and_then(|amount| amount.to_f64());
    html! {
        @if kinds.is_empty() { p.minor { "Nothing has been spent." } }
        table.chances { @for (kind, amount) in kinds {
            tr { th { (kind) } td.wide { progress value=[amount.to_f64()] max=[largest] {} } td.number { (cash.format.show(amount)) } }
        } }
    }
}

pub(super) fn download(screen: &Screen) -> Reply {
    match csv(screen) {
        Ok(csv) => Reply::download("ledger.csv", "text/csv; charset=utf-8", &csv),
        Err(error) => Reply::plain(StatusCode::CONFLICT, &error.to_string()),
    }
}

fn csv(screen: &Screen) -> Result<String> {
    // With a byte-order mark, Excel reads the file as UTF-8.
    let mut csv = "\u{feff}".as_bytes().to_vec();
    campaign::export(screen.folder()?, Format::Csv, Audience::GameMaster, &mut csv)?;
    Ok(String::from_utf8_lossy(&csv).into_owned())
}
