//! Runs as they are shown: the working, the result, a question in the middle, and the log.

use maud::{Markup, html};

use super::parts::{error, hidden};
use super::words::{self, plain};
use crate::campaign::Entry;
use crate::script::{Line, LineKind};
use crate::text::grouped;
use crate::web::replay::Asking;
use crate::web::request::Request;

/// Forty years of bills would bury a page. The command line's `log` shows them all.
const MOST_LINES: usize = 300;

fn working(lines: &[Line]) -> Markup {
    html! {
        dl.working {
            @for line in lines.iter().take(MOST_LINES) {
                @let kind = format!("{:?}", line.kind).to_lowercase();
                div class=(kind) {
                    dt { @if line.label.is_empty() && matches!(line.kind, LineKind::Note | LineKind::Warning) { (kind) } @else { (line.label) } }
                    dd { @if line.kind == LineKind::Bill { "due " } (with_faces(line)) @if line.secret { " " span.tag.secret { "secret" } } }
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
        return words::message(&line.text);
    };
    let (faces, origin) = faces.split_once(", ").unwrap_or((faces, ""));
    html! { (before) " " @for face in faces.split(' ') { span.die { (face) } } @if !origin.is_empty() { " " span.tag { (origin) } } (after) }
}

pub fn outcome(entry: &Entry, was_dry: bool) -> Markup {
    let is_saved = !was_dry && entry.id != 0;
    // The field that most scripts sum up in is the headline.
    let headline = entry.result.get("outcome").or(Some(&entry.result)).filter(|value| value.is_scalar());
    let fields = entry.result.fields().filter(|(name, _)| headline.is_none() || *name != "outcome");
    html! {
        article.outcome data-saved[is_saved] {
            .bar {
                h3 { (words::command(&entry.command)) " " span.tag { @if is_saved { "saved" } @else if was_dry { "dry run: not saved" } @else { "a quote: not saved" } } }
                button.quiet type="button" data-close { "Close" }
            }
            .result {
                @if let Some(headline) = headline { p.headline { (plain(&headline.to_string())) } }
                @if !entry.summary.is_empty() { p { (entry.summary.join(", ")) } }
                p.pairs {
                    @for (name, value) in fields { span { span.name { (plain(name)) } " " (plain(&value.to_string())) } " " }
                    @for item in entry.result.items() { span { (item) } " " }
                }
            }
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
                    label { span.asked { (asking.question) } input name="answer" placeholder=(asking.otherwise) autocomplete="off" data-focus; }
                    button.primary { "Go on" }
                } @else {
                    p.asked { (asking.question) }
                    @for choice in &asking.choices { button.primary[*choice == asking.otherwise] name="answer" value=(choice) data-focus[*choice == asking.otherwise] { (plain(choice)) } }
                }
                p.minor { "Nothing is saved until the last answer. " button.quiet type="button" data-close { "Give up" } }
            }
        }
    }
}

/// Newest first. `extra` adds to an entry's details.
pub fn log(entries: &[Entry], extra: impl Fn(&Entry) -> Markup) -> Markup {
    html! {
        @for entry in entries.iter().rev() {
            details.entry data-key={ (entry.date) (entry.command) } {
                summary {
                    span.when { (entry.date) }
                    span.what {
                        (words::command(&entry.command)) @if entry.has_secrets() { " " span.tag.secret { "secret" } }
                        " " span.gist { (plain(&entry.gist().join(", "))) }
                    }
                }
                (working(&entry.lines))
                (extra(entry))
            }
        }
    }
}
