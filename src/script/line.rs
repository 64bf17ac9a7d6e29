//! The working of a run, as it is shown and kept. It is plain text by the time it is stored, so
//! that reading history needs no rules.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub kind: LineKind,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub label: String,
    pub text: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    /// The inputs that the procedure ran with.
    Inputs,
    /// The start of one turn among several.
    Heading,
    Roll,
    /// An answer to a question, or a row that the game master chose.
    Choice,
    Time,
    /// Money or stores changing hands.
    Posting,
    Story,
    /// Something for the game master to rule on.
    Note,
    Warning,
    /// A bill falling due. The lines after it are its own.
    Bill,
}

impl Line {
    /// The label of warnings about the command as a whole, which come last.
    pub const AFTERWORD: &str = "warning";

    pub fn new(kind: LineKind, label: impl Into<String>, text: impl Into<String>) -> Self {
        Self { kind, label: label.into(), text: text.into(), secret: false }
    }

    /// Whether the lines before it, if they were a bill's, have ended.
    pub fn starts_a_section(&self) -> bool {
        matches!(self.kind, LineKind::Bill | LineKind::Heading) || self.label == Self::AFTERWORD
    }
}

/// `+2`, `−1`
pub(super) fn signed(number: i64) -> String {
    format!("{}{}", if number < 0 { '−' } else { '+' }, number.unsigned_abs())
}

/// `7`, `−1`
pub(super) fn whole(number: i64) -> String {
    number.to_string().replace('-', "−")
}
