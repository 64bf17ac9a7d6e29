//! Pieces that several pages share.

use maud::{Markup, html};

use super::words;
use crate::Error;
use crate::campaign::{Statement, StatementLine, Unneeded};
use crate::error::{Kind, Span};
use crate::ledger::{Decimal, Unit};
use crate::map::Place;
use crate::text::grouped;
use crate::web::request::Request;

/// How many characters of a file's line an error quotes.
const LONGEST_QUOTE: usize = 300;

pub fn error(error: &Error) -> Markup {
    let is_refusal = error.kind == Kind::Refusal;
    html! {
        .error.refusal[is_refusal] role="alert" {
            p { strong { @if is_refusal { "Refused: " } (words::message(&error.message)) } }
            @if let Some(span) = &error.span { (quoted_line(span)) }
            @if let Some(hint) = &error.hint { p { (words::message(hint)) } }
        }
    }
}

fn quoted_line(span: &Span) -> Markup {
    let line = span.source.line(span.line_number());
    let quote: String = line.text().chars().take(LONGEST_QUOTE).collect();
    html! {
        p.place { (span) }
        pre { (quote) }
    }
}

pub fn tab_link(title: &str, address: &str, is_current: bool) -> Markup {
    let current = if is_current { Some("page") } else { None };
    html! { a href=(address) aria-current=[current] { (title) } }
}

/// The token, for a form that is sent by loading a page.
pub fn token(request: &Request) -> Markup {
    hidden("token", &request.token)
}

pub fn hidden(name: &str, value: &str) -> Markup {
    html! { input type="hidden" name=(name) value=(value); }
}

/// A labelled line of text to type, holding what the request gave for it.
pub fn text_field(request: &Request, label: &str, name: &str, example: &str) -> Markup {
    html! {
        label {
            span { (label) }
            input name=(name) value=(request.field(name)) placeholder=(example) autocomplete="off";
        }
    }
}

/// A labelled choice, with what the request gave for it chosen. Each option is its value and its words.
pub fn choice<'a>(
    request: &Request,
    label: &str,
    name: &str,
    options: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Markup {
    let chosen = request.field(name);
    html! {
        label {
            span { (label) }
            select name=(name) {
                @for (value, words) in options { option value=(value) selected[value == chosen] { (words) } }
            }
        }
    }
}

pub struct Vitals<'a> {
    pub date: &'a str,
    pub below_date: &'a str,
    pub place: &'a Place,
    pub cash: Decimal,
    pub unit: &'a Unit,
    pub unneeded: Unneeded,
}

/// The large figures at the top of a page. `beside` follows them.
pub fn vitals(Vitals { date, below_date, place, cash, unit, unneeded }: &Vitals, beside: Markup) -> Markup {
    let (name, location) = place.parts();
    html! {
        #vitals data-live {
            @if !unneeded.dates { dl { dt { "Date" } dd.figure { (date) } dd.minor { (below_date) } } }
            dl { dt { "Place" } dd.figure { (name) } dd.minor { @if let Some(location) = location { (location) } } }
            @if !unneeded.money { dl { dt { "Cash" } dd.figure.debt[*cash < Decimal::ZERO] { (unit.show(*cash)) } } }
            (beside)
        }
    }
}

/// Where what came of a button is shown.
pub fn outcome_slot() -> Markup {
    html! { #outcome aria-live="polite" {} }
}

pub fn tick_box(request: &Request, label: &str, name: &str) -> Markup {
    html! { label.check { input type="checkbox" name=(name) checked[request.given(name).is_some()]; (label) } }
}

/// Newest first.
pub fn statement(statement: &Statement) -> Markup {
    html! {
        .scrolls {
            table.figures.statement {
                thead {
                    tr { th { "Date" } th { "Place" } th { "For" } th.number { "Amount" } th.number { "Balance" } }
                }
                tbody { @for line in statement.lines.iter().rev() { (statement_row(line)) } }
            }
        }
        @if statement.lines.is_empty() { p.minor { "No lines." } }
    }
}

fn statement_row(line: &StatementLine) -> Markup {
    html! {
        tr {
            td.when { (line.date) }
            td { (line.place.short_name()) }
            td.wide { (line.description) }
            td.number.gain[line.amount > Decimal::ZERO] { (figure(line.amount)) }
            td.number.debt[line.balance < Decimal::ZERO] { (figure(line.balance)) }
        }
    }
}

/// With a true minus sign.
fn figure(amount: Decimal) -> String {
    grouped(amount).replace('-', "−")
}
