//! Errors, with the line that they are about.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::Error;
use crate::cli::page::{DIM, Page};
use crate::error::Kind;
use crate::text::harmless;

pub fn error(error: &Error) {
    _ = writeln!(anstream::stderr(), "{}", rendered(error, false));
}

pub fn warning(warning: &Error) {
    _ = writeln!(anstream::stderr(), "{}", rendered(warning, true));
}

pub fn notice(text: &str) {
    Page::default().line(DIM, format_args!("note: {text}")).print_to_stderr();
}

/// In colour, unless the terminal or its user does not want it.
pub fn rendered(error: &Error, is_warning: bool) -> String {
    let level = match error.kind {
        _ if is_warning => Level::WARNING,
        Kind::Refusal => Level::ERROR.with_name("refused"),
        _ => Level::ERROR,
    };
    let hint = error.hint.as_deref().map(harmless);
    let mut group = Group::with_title(level.primary_title(harmless(&error.message)));
    if let Some(span) = &error.span {
        let (text, range) = (&span.source.text, &span.range);
        let start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
        let end = text[range.start..].find('\n').map_or(text.len(), |at| range.start + at);
        let column = |offset: usize| harmless(&text[start..offset.min(end)]).len();
        let marked = AnnotationKind::Primary.span(column(range.start)..column(range.end));
        let excerpt = Snippet::source(harmless(&text[start..end]))
            .line_start(span.line_number())
            .path(harmless(&span.source.path));
        group = group.element(excerpt.annotation(marked));
    }
    group = group.elements(hint.map(|hint| Level::HELP.message(hint)));
    group = group
        .elements(error.callers.iter().map(|caller| Level::NOTE.message(format!("called from {}", harmless(caller)))));
    let is_plain = anstream::AutoStream::choice(&std::io::stderr()) == anstream::ColorChoice::Never;
    if is_plain { Renderer::plain() } else { Renderer::styled() }.render(&[group])
}
