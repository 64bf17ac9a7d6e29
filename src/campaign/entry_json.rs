//! Entries as `--json` prints them: their data, with the words that a person would be shown.

use serde::Serialize;

use super::action::Action;
use super::entry::{Entry, EntryView, Report, Secrecy};
use super::public_entry::PublicEntry;
use crate::script::{GivenDice, Line, LineKind};

#[derive(Serialize)]
struct LineJson<'a> {
    kind: LineKind,
    #[serde(flatten)]
    line: &'a Line,
    text: String,
}

/// What anybody who sees the entry is given.
#[derive(Serialize)]
struct ViewJson<'a> {
    command: String,
    #[serde(flatten)]
    report: &'a Report,
    lines: Vec<LineJson<'a>>,
}

impl<'a> ViewJson<'a> {
    fn of(view: EntryView<'a>) -> Self {
        let with_words = |line: &'a Line| LineJson { kind: line.kind(), line, text: line.words().to_string() };
        Self {
            command: view.command.to_string(),
            report: view.report,
            lines: view.lines.iter().map(with_words).collect(),
        }
    }
}

#[derive(Serialize)]
struct EntryJson<'a> {
    id: i64,
    #[serde(flatten)]
    view: ViewJson<'a>,
    action: &'a Action,
    dice: &'a [GivenDice],
    seed: u64,
    rules: &'a [String],
    rules_hash: &'a str,
    secret: bool,
    secrecy: Secrecy,
    private: bool,
    revealed: bool,
    undone: bool,
}

impl Entry {
    pub fn to_json(&self) -> impl Serialize {
        EntryJson {
            id: self.id,
            view: ViewJson::of(self.view()),
            action: &self.action,
            dice: &self.dice,
            seed: self.seed,
            rules: &self.rules,
            rules_hash: &self.rules_hash,
            secret: self.secrecy == Secrecy::Everything,
            secrecy: self.secrecy,
            private: self.private,
            revealed: self.standing.revealed,
            undone: self.standing.undone,
        }
    }
}

impl PublicEntry {
    pub fn to_json(&self) -> impl Serialize {
        ViewJson::of(self.view())
    }
}
