//! Runs as they are shown: the working, the result, a question in the middle, and the log.

use maud::{Markup, html};

use super::parts::{error, hidden};
use super::words::{self, plain};
use crate::campaign::{EntryView, Finished, Report, SaveStatus};
use crate::names::result::OUTCOME;
use crate::script::{DiceWords, Line, LineKind, Question, Wanted};
use crate::text::grouped;
use crate::web::request::Request;

/// Forty years of bills would bury a page. The command line's `log` shows them all.
const MOST_LINES: usize = 300;

fn working(lines: &[Line]) -> Markup {
    html! {
        dl.working {
            @for line in lines.iter().take(MOST_LINES) { (one_line(line)) }
            @if lines.len() > MOST_LINES {
                div { dt {} dd { "and " (grouped(lines.len() - MOST_LINES)) " more lines" } }
            }
        }
    }
}

fn one_line(line: &Line) -> Markup {
    let said = line.words();
    html! {
        div class=(line.kind().name()) {
            dt { (line.heading()) }
            dd {
                @if line.kind() == LineKind::Bill { "due " }
                @if let Some(thrown) = &said.dice { (dice(thrown)) }
                (words::message(&said.rest))
                @if line.secret { " " span.tag.secret { "secret" } }
            }
        }
    }
}

fn dice(DiceWords { dice, faces, origin }: &DiceWords) -> Markup {
    html! {
        (dice) " "
        @for face in faces { span.die { (face) } }
        @if let Some(origin) = origin { " " span.tag { (origin) } }
    }
}

pub fn outcome(Finished { entry, save_status, .. }: &Finished) -> Markup {
    let tag = match save_status {
        SaveStatus::Saved if entry.private => "saved, and not shown to the players",
        SaveStatus::Saved => "saved",
        SaveStatus::DryRun => "dry run: not saved",
        SaveStatus::Quote => "a quote: not saved",
        SaveStatus::SampleShip | SaveStatus::OnlyTried => "not saved",
    };
    html! {
        article.outcome data-saved[*save_status == SaveStatus::Saved] {
            .bar {
                h3 { (words::command(&entry.action.command())) " " span.tag { (tag) } }
                button.quiet type="button" data-close { "Close" }
            }
            (result(&entry.report))
            (working(&entry.lines))
        }
    }
}

fn result(Report { result, summary, .. }: &Report) -> Markup {
    // The outcome heads it, or else the whole result if that is a single value.
    let headline = result.get(OUTCOME).unwrap_or(result);
    let has_headline = headline.is_scalar();
    html! {
        .result {
            @if has_headline { p.headline { (words::value(headline)) } }
            @if !summary.is_empty() { p { (summary.join(", ")) } }
            p.pairs {
                @for (name, value) in result.fields() {
                    @let is_headline = has_headline && name == OUTCOME;
                    @if !is_headline { span { span.name { (plain(name)) } " " (words::value(value)) } " " }
                }
                @for item in result.items() { span { (item) } " " }
            }
        }
    }
}

/// The working so far, and a form that sends the whole run again with one more answer.
pub fn question(request: &Request, question: &Question, fields: &[(String, String)]) -> Markup {
    html! {
        article.outcome {
            (working(&question.so_far))
            @if let Some(mistake) = &question.mistake { (error(mistake)) }
            form.question method="post" action=(request.link(&request.path, &[])) {
                @for (name, value) in fields { (hidden(name, value)) }
                (answer_controls(&question.wanted))
                p.minor {
                    "Nothing is saved until the last answer. "
                    button.quiet type="button" data-close { "Give up" }
                }
            }
        }
    }
}

fn answer_controls(wanted: &Wanted) -> Markup {
    let asked = wanted.in_words();
    match wanted {
        Wanted::Faces { .. } => answer_box(&asked, "empty rolls them for you"),
        Wanted::Input { choices, default, .. } if choices.is_empty() => {
            answer_box(&asked, default.as_deref().unwrap_or_default())
        }
        Wanted::Input { choices, default, .. } => html! {
            p.asked { (asked) }
            @for choice in choices {
                @let is_default = default.as_ref() == Some(choice);
                button.primary[is_default] name="answer" value=(choice) data-focus[is_default] { (plain(choice)) }
            }
        },
    }
}

fn answer_box(asked: &str, if_left_empty: &str) -> Markup {
    html! {
        label { span.asked { (asked) } input name="answer" placeholder=(if_left_empty) autocomplete="off" data-focus; }
        button.primary { "Go on" }
    }
}

/// One entry of a log. `extra` goes below its working.
pub fn logged(entry: &EntryView, extra: Markup) -> Markup {
    html! {
        details.entry data-key={ (entry.report.date) (entry.command) } {
            summary {
                span.when {
                    @if let Some(id) = entry.id { "#" (id) }
                    @if let Some(date) = entry.report.date_if_dated() { @if entry.id.is_some() { " · " } (date) }
                }
                span.what {
                    (words::command(&entry.command))
                    @for mark in entry.marks() { " " span.tag.secret { (mark) } }
                    " " span.gist { (plain(&entry.report.gist().join(", "))) }
                }
            }
            (working(entry.lines))
            (extra)
        }
    }
}
