//! The bridge: how things stand, any procedure as a form, and the log.

use maud::{Markup, html};

use super::{crew, entries, form, parts, words};
use crate::campaign::{Entry, Head, Status};
use crate::error::Kind;
use crate::ledger::CASH;
use crate::names::input::{DATE, FIGURE, TO};
use crate::names::procedure::CORRECT;
use crate::pack::Sheet;
use crate::web::request::{Request, field_for_input};
use crate::web::screen::{LOG_LENGTH, Screen};
use crate::{Error, Result};

pub(super) fn page(screen: &Screen, request: &Request) -> Result<Markup> {
    let game = screen.game()?;
    let journal = screen.journal()?;
    let head = match game.head() {
        Err(error) if error.kind == Kind::Undated => return Ok(ask_the_date(request, &error)),
        head => head?,
    };
    let status = game.status(&head)?;
    let log = journal.log(Some(LOG_LENGTH), false)?.entries;
    let vitals = parts::Vitals {
        date: &status.date,
        below_date: &time_and_weekday(&status),
        place: &status.place,
        cash: status.cash,
        unit: game.rules().unit(CASH)?,
        unneeded: status.unneeded,
    };
    let beside_vitals = html! {
        (stores_aboard(&status))
        (undo_and_redo(request, &head, &log))
    };
    Ok(html! {
        (parts::vitals(&vitals, beside_vitals))
        .columns.even {
            section.panel { (form::procedure(&game, &head.situation, request)?) }
            div {
                (parts::outcome_slot())
                (ship_panel(&status, &game.rules().sheet))
                (log_panel(request, &log))
            }
        }
    })
}

fn ask_the_date(request: &Request, why: &Error) -> Markup {
    html! {
        section.panel {
            h2 { "What day is it now?" }
            p { "Before play goes on: " (words::message(&why.message)) "." }
            form #date.bar method="post" action=(request.link("/run", &[])) {
                (parts::hidden("procedure", CORRECT))
                (parts::hidden(&field_for_input(FIGURE), DATE))
                (parts::text_field(request, "Today’s date", &field_for_input(TO), ""))
                button.primary { "Set the date" }
            }
            (parts::outcome_slot())
        }
    }
}

fn time_and_weekday(status: &Status) -> String {
    match &status.weekday {
        Some(weekday) => format!("{}, {weekday}", status.time),
        None => status.time.clone(),
    }
}

fn stores_aboard(status: &Status) -> Markup {
    let held: Vec<_> = status.stores.iter().filter(|store| store.unit != CASH && !store.amount.is_zero()).collect();
    html! {
        @if !held.is_empty() {
            dl {
                dt { "Aboard" }
                @for store in held { dd.store { (store.shown) @if store.borrowed { " (borrowed)" } } }
            }
        }
    }
}

fn undo_and_redo(request: &Request, head: &Head, log: &[Entry]) -> Markup {
    // The first entry begins the campaign, and cannot be undone.
    let can_undo = log.len() > 1;
    let can_redo = !head.redo.is_empty();
    html! {
        .bar {
            form method="post" action=(request.link("/undo", &[])) { button #undo disabled[!can_undo] { "Undo" } }
            form method="post" action=(request.link("/redo", &[])) { button #redo disabled[!can_redo] { "Redo" } }
        }
    }
}

fn ship_panel(status: &Status, sheet: &Sheet) -> Markup {
    html! {
        section #ship.panel data-live {
            h2 { (status.ship) " " span.tag { (status.rules.join(", ")) } }
            dl.facts {
                @for (label, text) in &status.details { div { dt { (label) } dd { (words::message(text)) } } }
                (bills_due(status))
            }
            (crew::list(sheet))
        }
    }
}

/// A row for each date.
fn bills_due(status: &Status) -> Markup {
    html! {
        @for (index, same_day) in status.due.chunk_by(|a, b| a.date == b.date).enumerate() {
            @let names: Vec<&str> = same_day.iter().map(|bill| bill.name.as_str()).collect();
            div {
                dt { @if index == 0 { "Due" } }
                dd { (names.join(", ")) span.minor { " on " (same_day[0].date) ", in " (same_day[0].within) } }
            }
        }
    }
}

fn log_panel(request: &Request, log: &[Entry]) -> Markup {
    html! {
        section #log.panel data-live {
            h2 { "Log" }
            @for entry in log.iter().rev() { (entries::logged(&entry.view(), reveal_button(request, entry))) }
        }
    }
}

fn reveal_button(request: &Request, entry: &Entry) -> Markup {
    html! {
        @if entry.can_be_revealed() {
            form method="post" action=(request.link("/reveal", &[])) {
                (parts::hidden("entry", &entry.id.to_string()))
                button { "Reveal to the players" }
            }
        }
    }
}
