//! Entries as format 1 stored them, in journals and in exports. It kept an order and its working only as
//! words, so this is the one place where such words are read.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;
use smol_str::SmolStr;

use super::action::{Action, CommandWords};
use super::assignment::Assignment;
use super::entry::{Entry, Report, Secrecy};
use crate::script::{Event, Line, LineKind, Posting, Record};
use crate::text;

/// The label that format 1 gave to warnings about a command as a whole.
const AFTERWORD: &str = "warning";
/// `common`'s procedure for notes, which had no way to say that its entries are private.
const NOTE: &str = "note";

#[derive(Deserialize)]
pub(super) struct OldEntry {
    id: i64,
    kind: OldKind,
    command: String,
    inputs: Record,
    lines: Vec<OldLine>,
    tape: Vec<Json>,
    seed: u64,
    rules: Vec<String>,
    rules_hash: String,
    /// The entry that this one undoes, redoes or reveals.
    target: Option<i64>,
    secret: bool,
    #[serde(flatten)]
    report: Report,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum OldKind {
    Opening,
    Play,
    Undo,
    Redo,
    Reveal,
}

#[derive(Deserialize)]
struct OldLine {
    kind: LineKind,
    #[serde(default)]
    label: SmolStr,
    text: String,
    #[serde(default)]
    secret: bool,
}

impl From<OldEntry> for Entry {
    fn from(mut old: OldEntry) -> Self {
        name_bills(&mut old.report.postings, &old.lines);
        let lines: Vec<Line> = old.lines.into_iter().map(Line::from).collect();
        let secrecy = if old.secret { Secrecy::Everything } else { Secrecy::of_lines(&lines) };
        let is_a_note = text::same_name(&read_command(&old.command).name, NOTE);
        let target = old.target.unwrap_or_default();
        let action = match old.kind {
            OldKind::Undo => Action::Undo(target),
            OldKind::Redo => Action::Redo(target),
            OldKind::Reveal => Action::Reveal(target),
            OldKind::Opening | OldKind::Play => story_action(old.command, old.inputs, old.tape),
        };
        let (id, seed, rules, rules_hash) = (old.id, old.seed, old.rules, old.rules_hash);
        Self { id, seed, rules, rules_hash, lines, secrecy, private: is_a_note, ..Self::new(action, old.report) }
    }
}

/// A bill's line has its name and date, and the lines of its postings follow.
fn name_bills(postings: &mut [Posting], lines: &[OldLine]) {
    let mut bills = BTreeMap::new();
    let mut bill: Option<&OldLine> = None;
    for line in lines {
        match (line.kind, bill) {
            (LineKind::Bill, _) => bill = Some(line),
            (LineKind::Heading, _) => bill = None,
            (LineKind::Posting, Some(OldLine { label: name, text: date, .. })) => {
                bills.insert((date.as_str(), line.label.as_str()), name);
            }
            _ => {}
        }
    }
    for posting in postings {
        posting.bill = bills.get(&(posting.date.as_str(), posting.transfer.memo.as_str())).map(|&name| name.clone());
    }
}

/// Reads `pay amount=5 for="dock bribe"`. Quotes within a value were not escaped, so what is unclear is left out.
pub(super) fn read_command(command: &str) -> CommandWords {
    let (name, mut rest) = command.split_once(' ').unwrap_or((command, ""));
    let mut assignments = Vec::new();
    while let Some((name, after)) = rest.split_once('=') {
        let (value, after) = match after.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => after.split_once(' ').unwrap_or((after, "")),
        };
        assignments.push(Assignment::new(name.trim(), value));
        rest = after;
    }
    CommandWords { name: name.to_owned(), assignments }
}

fn story_action(command: String, inputs: Record, tape: Vec<Json>) -> Action {
    if let Some(stack) = command.strip_prefix("rules use ") {
        return Action::SwapRules(stack.split(',').map(str::to_owned).collect());
    }
    match command.strip_prefix("import ") {
        // A house procedure may be called `import` too, and its inputs would be kept.
        Some(file) if inputs.is_empty() => Action::Import { file: file.to_owned() },
        _ => Action::Format1 { command, inputs, tape },
    }
}

impl From<OldLine> for Line {
    fn from(OldLine { kind, label, text, secret }: OldLine) -> Self {
        let event = match kind {
            LineKind::Warning if label == AFTERWORD => Event::Advice(text),
            LineKind::Warning => Event::Warning(text),
            LineKind::Story => Event::Story(text),
            LineKind::Note => Event::Note(text),
            _ => Event::Format1 { kind, text },
        };
        Self { label, event, secret }
    }
}
