//! One command, as the journal keeps it.

use serde::{Deserialize, Serialize};

use crate::script::{Line, LineKind, Posting, Record, TapeItem, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EntryKind {
    /// The start of the campaign, which cannot be undone.
    Opening,
    #[default]
    Play,
    Undo,
    Redo,
    Reveal,
}

impl EntryKind {
    /// Whether the entry is part of the story, rather than a change to which entries are.
    pub fn is_story(self) -> bool {
        matches!(self, Self::Opening | Self::Play)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    /// Counted from 1. An entry that was not saved has 0.
    pub id: i64,
    pub kind: EntryKind,
    /// The procedure and its inputs, as they would be typed.
    pub command: String,
    pub inputs: Record,
    /// The date and time at which it began.
    pub began: String,
    /// The date and time at which it ended.
    pub date: String,
    /// Where the ship was at the end.
    pub place: crate::map::Place,
    /// Where each leg of a flown route left it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stops: Vec<crate::map::Place>,
    /// Seconds on the outside clock.
    pub elapsed: i64,
    pub elapsed_aboard: i64,
    /// The time taken and the change in each store, in words.
    pub summary: Vec<String>,
    /// The cash left, in words.
    pub cash: String,
    pub result: Value,
    pub lines: Vec<Line>,
    pub tape: Vec<TapeItem>,
    pub postings: Vec<Posting>,
    pub seed: u64,
    pub rules: Vec<String>,
    pub rules_hash: String,
    /// The entry that this one undoes, redoes or reveals.
    pub target: Option<i64>,
    pub secret: bool,
    pub revealed: bool,
    pub undone: bool,
}

impl Entry {
    /// `outcome=lost  arrived=false`, with words first.
    pub fn result_in_words(&self) -> String {
        let mut fields: Vec<_> = self.result.fields().collect();
        fields.sort_by_key(|(_, value)| value.as_text().is_none());
        let fields: Vec<String> = fields.iter().map(|(name, value)| format!("{name}={value}")).collect();
        if fields.is_empty() { self.result.to_string() } else { fields.join("  ") }
    }

    /// The result's words, the time taken, and the change in each store.
    pub fn gist(&self) -> Vec<String> {
        self.result
            .fields()
            .filter_map(|(_, value)| value.as_text())
            .map(str::to_owned)
            .chain(self.summary.iter().cloned())
            .collect()
    }

    /// Without the game master's notes, its secret lines, or anything from which those could be worked out.
    pub fn for_players(mut self) -> Self {
        if self.has_secrets() {
            self.lines.retain(|line| !line.secret);
            (self.tape, self.seed, self.result) = Default::default();
        }
        self.lines.retain(|line| line.kind != LineKind::Note || line.secret);
        self.lines.iter_mut().for_each(|line| line.secret = false);
        Self { secret: false, revealed: false, ..self }
    }

    pub fn is_withheld(&self) -> bool {
        self.secret && !self.revealed
    }

    pub fn has_secrets(&self) -> bool {
        !self.revealed && (self.secret || self.lines.iter().any(|line| line.secret))
    }
}
