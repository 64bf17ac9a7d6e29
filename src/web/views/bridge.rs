//! The bridge: how things stand, any procedure as a form, and the log.

use maud::{Markup, html};

use super::{entries, form, parts, words};
use crate::Result;
use crate::campaign::{Entry, Status};
use crate::ledger::CASH;
use crate::pack::{Content, Node, Sheet};
use crate::web::request::Request;
use crate::web::screen::{LOG_LENGTH, Screen};

pub(super) fn page(screen: &Screen, request: &Request) -> Result<Markup> {
    let (game, journal) = (screen.game()?, screen.journal()?);
    let head = game.with_files_followed(journal.head()?)?;
    let (status, log) = (game.status(&head)?, journal.log(Some(LOG_LENGTH), false)?.entries);
    let stores = status
        .stores
        .iter()
        .filter(|store| store.unit != CASH && !store.amount.is_zero())
        .map(|store| format!("{}{}", store.shown, if store.borrowed { " (borrowed)" } else { "" }))
        .collect::<Vec<_>>();
    let time = [Some(status.time.clone()), status.weekday.clone()].into_iter().flatten().collect::<Vec<_>>().join(", ");
    let reveal = |entry: &Entry| {
        html! {
            @if entry.can_be_revealed() {
                form method="post" action=(request.link("/reveal", &[])) { (parts::hidden("entry", &entry.id.to_string())) button { "Reveal to the players" } }
            }
        }
    };
    let beside = html! {
        @if !stores.is_empty() { dl { dt { "Aboard" } @for store in &stores { dd.store { (store) } } } }
        .bar {
            form method="post" action=(request.link("/undo", &[])) { button #undo disabled[log.len() < 2] { "Undo" } }
            form method="post" action=(request.link("/redo", &[])) { button #redo disabled[head.redo.is_empty()] { "Redo" } }
        }
    };
    Ok(html! {
        (parts::vitals(&status.date, &time, &status.place, status.cash, game.rules().unit(CASH)?, beside))
        .columns.even {
            section.panel { (form::procedure(&game, &head.situation, request)?) }
            div {
                (parts::outcome_slot())
                section #ship.panel data-live { (ship(&status, &game.rules().sheet)) }
                section #log.panel data-live { h2 { "Log" } @for entry in log.iter().rev() { (entries::logged(&entry.view(), reveal(entry))) } }
            }
        }
    })
}

fn ship(status: &Status, sheet: &Sheet) -> Markup {
    let crew = sheet.crew();
    html! {
        h2 { (status.ship) " " span.tag { (status.rules.join(", ")) } }
        dl.facts {
            @for (label, text) in &status.details { div { dt { (label) } dd { (words::message(text)) } } }
            @for (index, together) in status.due.chunk_by(|a, b| a.date == b.date).enumerate() {
                div {
                    dt { @if index == 0 { "Due" } }
                    dd { (together.iter().map(|bill| bill.name.as_str()).collect::<Vec<_>>().join(", ")) span.minor { " on " (together[0].date) ", in " (together[0].within) } }
                }
            }
        }
        @if !crew.is_empty() {
            details data-key="crew" {
                summary { "Crew: " (sheet.crew_names().join(", ")) }
                dl.facts { @for (name, person) in sheet.crew_names().iter().zip(crew) { div { dt { (name) } dd { (particulars(person)) } } } }
            }
        }
    }
}

/// A person's fields in a few words, without those that say nothing.
fn particulars(person: &Node) -> String {
    let says_something = |node: &Node| {
        !matches!(node.content, Content::Nothing | Content::Bool(false) | Content::Number(0.0))
            && node.to_short_ron().len() > 2
            || matches!(node.content, Content::Number(number) if number != 0.0)
    };
    let fields = person.properties().filter(|(key, entry)| *key != "name" && says_something(&entry.value));
    let words = fields.map(|(key, entry)| {
        format!(
            "{} {}",
            key.replace('_', " "),
            entry.value.to_short_ron().replace(['"', '[', ']', '{', '}', '(', ')', ':'], "").trim()
        )
    });
    words.collect::<Vec<_>>().join("; ")
}
