//! Errors, with the line that they are about.

use std::io::Write;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use crate::Error;
use crate::cli::page::{DIM, Page};
use crate::error::{Kind, Span};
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
    let level = if is_warning {
        Level::WARNING
    } else if error.kind == Kind::Refusal {
        Level::ERROR.with_name("refused")
    } else {
        Level::ERROR
    };
    let mut group = Group::with_title(level.primary_title(harmless(&error.message)));
    if let Some(span) = &error.span {
        group = group.element(excerpt(span));
    }
    if let Some(hint) = &error.hint {
        group = group.element(Level::HELP.message(harmless(hint)));
    }
    for caller in &error.callers {
        group = group.element(Level::NOTE.message(format!("called from {}", harmless(caller))));
    }
    let is_plain = anstream::AutoStream::choice(&std::io::stderr()) == anstream::ColorChoice::Never;
    let renderer = if is_plain { Renderer::plain() } else { Renderer::styled() };
    renderer.render(&[group])
}

/// The line on which a span starts, with the span marked.
fn excerpt(span: &Span) -> Snippet<'_, Annotation<'_>> {
    let text = &span.source.text;
    let line_start = text[..span.range.start].rfind('\n').map_or(0, |at| at + 1);
    let line_end = text[span.range.start..].find('\n').map_or(text.len(), |at| span.range.start + at);
    // Making text harmless can change its length, so the offsets are measured afterwards.
    let offset_in_line = |offset: usize| harmless(&text[line_start..offset.min(line_end)]).len();
    let marked = offset_in_line(span.range.start)..offset_in_line(span.range.end);
    Snippet::source(harmless(&text[line_start..line_end]))
        .line_start(span.line_number())
        .path(harmless(&span.source.path))
        .annotation(AnnotationKind::Primary.span(marked))
}
