//! Pieces that several pages share.

use maud::{Markup, html};

use crate::Error;
use crate::campaign::{Entry, Statement};
use crate::error::Kind;
use crate::ledger::Decimal;
use crate::map::short_name;
use crate::script::{Line, LineKind, Value};
use crate::text::grouped;
use crate::web::replay::Asking;
use crate::web::request::Request;

/// Forty years of bills would bury a page. The command line's `log` shows them all.
const MOST_LINES: usize = 300;

pub fn error(error: &Error) -> Markup {
    html! {
        .error.refusal[error.kind == Kind::Refusal] role="alert" {
            p { strong { @if error.kind == Kind::Refusal { "Refused: " } (error.message) } }
            @if let Some(span) = &error.span {
                p.place { (span) }
                pre { (span.source.line(span.line_number()).text().chars().take(300).collect::<String>()) }
            }
            @if let Some(hint) = &error.hint { p { (hint) } }
        }
    }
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
    html! { label { span { (label) } input name=(name) value=(request.field(name)) placeholder=(example) autocomplete="off"; } }
}

/// A labelled choice, with what the request gave for it chosen. Each option is its value and its words.
pub fn choice<'a>(
    request: &Request,
    label: &str,
    name: &str,
    options: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Markup {
    html! {
        label { span { (label) } select name=(name) { @for (value, words) in options { option value=(value) selected[value == request.field(name)] { (words) } } } }
    }
}

/// The large figures at the top of a page, each with a smaller line below it.
pub fn vitals(date: &str, below_date: &str, place: &str, cash: &str, below_cash: &str) -> Markup {
    let name = short_name(place);
    html! {
        dl #vitals data-live {
            div { dt { "Date" } dd { (date) } dd.minor { (below_date) } }
            div { dt { "Place" } dd { (name) } dd.minor { (place[name.len()..].trim().trim_matches(['(', ')'])) } }
            div { dt { "Cash" } dd.debt[cash.starts_with('−')] { (cash) } dd.minor { (below_cash) } }
        }
    }
}

pub fn working(lines: &[Line]) -> Markup {
    html! {
        dl.working {
            @for line in lines.iter().take(MOST_LINES) {
                @let kind = format!("{:?}", line.kind).to_lowercase();
                div class=(kind) {
                    dt { @if line.label.is_empty() && matches!(line.kind, LineKind::Note | LineKind::Warning) { (kind) } @else { (line.label) } }
                    dd { @if line.kind == LineKind::Bill { "due " } (with_faces(line)) @if line.secret { " " span.tag { "secret" } } }
                }
            }
            @if lines.len() > MOST_LINES { div { dt {} dd { "and " (grouped(lines.len() - MOST_LINES)) " more lines" } } }
        }
    }
}

/// A roll's text, with the faces between its square brackets set as dice.
fn with_faces(line: &Line) -> Markup {
    let parts = line.text.rsplit_once(" [").and_then(|(before, rest)| Some((before, rest.split_once(']')?)));
    let Some((before, (faces, after))) = parts.filter(|_| matches!(line.kind, LineKind::Roll | LineKind::Time)) else {
        return html! { (line.text) };
    };
    let (faces, origin) = faces.split_once(", ").unwrap_or((faces, ""));
    html! { (before) " " @for face in faces.split(' ') { span.die { (face) } } @if !origin.is_empty() { " " span.tag { (origin) } } (after) }
}

pub fn outcome(entry: &Entry, was_dry: bool) -> Markup {
    html! {
        article.outcome {
            h3 { (entry.command) " " span.tag { @if was_dry { "dry run: not saved" } @else if entry.id == 0 { "a quote: not saved" } @else { "saved" } } }
            @if entry.result != Value::Nil { p.result { (entry.result_in_words()) } }
            p.minor { (entry.summary.join(", ")) }
            (working(&entry.lines))
        }
    }
}

/// The working so far, and a form that sends the whole run again with one more answer.
pub fn question(request: &Request, asking: &Asking, fields: &[(String, String)]) -> Markup {
    html! {
        article.outcome {
            (working(&asking.so_far))
            @if let Some(mistake) = &asking.mistake { (error(mistake)) }
            form.question method="post" action=(request.link(&request.path, &[])) {
                @for (name, value) in fields { (hidden(name, value)) }
                @if asking.choices.is_empty() {
                    label { span { (asking.question) } input name="answer" placeholder=(asking.otherwise) autocomplete="off" data-focus; }
                    button.primary { "Go on" }
                } @else {
                    p { (asking.question) }
                    @for choice in &asking.choices { button.primary[*choice == asking.otherwise] name="answer" value=(choice) data-focus[*choice == asking.otherwise] { (choice) } }
                }
                span.minor { "Nothing is saved until the last answer." }
            }
        }
    }
}

/// Newest first. `extra` adds to an entry's details.
pub fn log(entries: &[Entry], extra: impl Fn(&Entry) -> Markup) -> Markup {
    html! {
        @for (index, entry) in entries.iter().enumerate().rev() {
            details.entry data-key={ (entry.date) (entry.command) (index == 0) } {
                summary {
                    span.when { (entry.date) }
                    span.what { strong { (entry.command) } " " (entry.gist().join(", ")) @if entry.has_secrets() { " " span.tag { "secret" } } }
                }
                (working(&entry.lines))
                (extra(entry))
            }
        }
    }
}

/// Newest first.
pub fn statement(statement: &Statement) -> Markup {
    let figure = |amount: Decimal| grouped(amount).replace('-', "−");
    html! {
        .scrolls { table.figures {
            thead { tr { th { "Date" } th { "Place" } th { "For" } th.number { "Amount" } th.number { "Balance" } } }
            tbody {
                @for line in statement.lines.iter().rev() {
                    tr {
                        td.when { (line.date) } td { (short_name(&line.place)) } td { (line.description) }
                        td.number.gain[line.amount > Decimal::ZERO] { (figure(line.amount)) }
                        td.number.debt[line.balance < Decimal::ZERO] { (figure(line.balance)) }
                    }
                }
            }
        } }
        @if statement.lines.is_empty() { p.minor { "No lines." } }
    }
}
