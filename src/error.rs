//! The one error type. It says what went wrong, where, and what to do.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::text;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Builds an [`Error`] from a format string.
#[macro_export]
macro_rules! error {
    ($($message:tt)*) => { $crate::Error::new(format!($($message)*)) };
}

#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub kind: Kind,
    pub message: String,
    pub hint: Option<String>,
    /// The name that is at fault, so that it can be pointed at within its line.
    pub subject: Option<String>,
    pub span: Option<Span>,
    /// The `file:line` of each call that led here, innermost first.
    pub callers: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Something typed or saved is wrong.
    Mistake,
    /// What was typed for a run is wrong, so no line of its script is to blame.
    Typed,
    /// A value cannot be used, as when it is past a limit. A script may be to blame, or what was given to it.
    BadValue,
    /// The calendar has been changed, and the game master has yet to say what day it is.
    Undated,
    /// The rules say no. Odds count these instead of failing.
    Refusal,
    /// Exact odds would take too long; sampling still can answer.
    OverBudget,
    /// The run has stopped at a question, and is to be made again with the answer.
    Asking,
    /// Whoever drives the run has called it off.
    Abandoned,
    /// Whoever was reading the output has stopped, as `head` does.
    OutputClosed,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self::of_kind(Kind::Mistake, message)
    }

    pub fn of_kind(kind: Kind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, message, hint: None, subject: None, span: None, callers: Vec::new() }))
    }

    pub fn bad_value(message: impl Into<String>) -> Self {
        Self::of_kind(Kind::BadValue, message)
    }

    pub fn over_budget() -> Self {
        Self::of_kind(Kind::OverBudget, "there are too many possibilities to count them all")
    }

    pub fn abandoned() -> Self {
        Self::of_kind(Kind::Abandoned, "abandoned; nothing was saved")
    }

    pub fn io(doing: &str, path: &Path, cause: &std::io::Error) -> Self {
        error!("cannot {doing} {}: {cause}", path.display())
    }

    pub fn unwritten(cause: std::io::Error) -> Self {
        match cause.kind() {
            std::io::ErrorKind::BrokenPipe => Self::of_kind(Kind::OutputClosed, "the output was closed"),
            _ => error!("cannot write the output: {cause}"),
        }
    }

    pub fn typed(mut self) -> Self {
        self.0.kind = Kind::Typed;
        self
    }

    /// Says that the fault is in a value, which the hint tells how to put right.
    pub fn in_value(mut self, name: &str) -> Self {
        if self.kind == Kind::Mistake {
            self.0.kind = Kind::BadValue;
            self.0.subject.get_or_insert_with(|| name.to_owned());
        }
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Gives it a hint if there is one.
    pub fn maybe_hint(mut self, hint: Option<impl Into<String>>) -> Self {
        self.0.hint = hint.map(Into::into).or(self.0.hint.take());
        self
    }

    pub fn about(mut self, subject: &str) -> Self {
        self.0.subject = Some(subject.to_owned());
        self
    }

    /// Hints at the name that was probably meant, or else lists them.
    pub fn suggest<S: AsRef<str>>(self, typed: &str, names: impl IntoIterator<Item = S>) -> Self {
        const MOST_LISTED: usize = 24;
        let error = self.about(typed);
        let names: Vec<S> = names.into_iter().collect();
        if let Some(meant) = text::closest(typed, names.iter().map(S::as_ref)) {
            return error.hint(format!("did you mean `{meant}`?"));
        }
        if names.is_empty() || error.hint.is_some() {
            return error;
        }
        let listed = text::quoted(names.iter().take(MOST_LISTED));
        let more = if names.len() > MOST_LISTED { " and more" } else { "" };
        error.hint(format!("choose from {listed}{more}"))
    }

    /// Points at a place in a file, unless a more exact one is known already.
    pub fn at(mut self, span: &Span) -> Self {
        self.0.span.get_or_insert_with(|| span.clone());
        self
    }

    pub fn called_from(mut self, callers: impl IntoIterator<Item = String>) -> Self {
        self.0.callers.extend(callers);
        self
    }

    /// Puts what was being done in front of the message.
    pub fn within(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }
}

impl std::ops::Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(span) = &self.span {
            write!(f, "{span}: ")?;
        }
        f.write_str(&self.message)?;
        if let Some(hint) = &self.hint {
            write!(f, " ({hint})")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// A file's text, under the path that errors call it by.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    pub path: String,
    pub text: Cow<'static, str>,
}

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<Cow<'static, str>>) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text: text.into() })
    }

    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(range.start);
        let end = self.text.floor_char_boundary(range.end).max(start);
        Span { source: self.clone(), range: start..end }
    }

    /// A whole line, counted from 1, without its indentation.
    pub fn line(self: &Arc<Self>, number: usize) -> Span {
        let lines = || self.text.split_inclusive('\n');
        let before = number.min(lines().count()).saturating_sub(1);
        let start: usize = lines().take(before).map(str::len).sum();
        let line = lines().nth(before).unwrap_or_default();
        let start = start + line.len() - line.trim_start().len();
        self.span(start..start + line.trim().len())
    }
}

#[derive(Clone, Debug)]
pub struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Span {
    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    pub fn line_number(&self) -> usize {
        self.source.text[..self.range.start].matches('\n').count() + 1
    }

    /// Narrows the span to the first `word` in it, if there is one.
    pub fn narrowed_to(&self, word: &str) -> Self {
        match text::find_word(self.text(), word) {
            Some(at) => self.source.span(self.range.start + at..self.range.start + at + word.len()),
            None => self.clone(),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.source.path, self.line_number())
    }
}
