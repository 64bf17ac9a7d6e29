//! One command, as the journal keeps it.

use serde::{Deserialize, Serialize};

use super::action::{Action, CommandWords};
use super::unneeded::Unneeded;
use crate::map::Place;
use crate::script::{GivenDice, Line, Posting, Value};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Counted from 1. An entry that was not saved has 0.
    pub id: i64,
    pub action: Action,
    /// The real dice that were given, or that were to be asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dice: Vec<GivenDice>,
    pub seed: u64,
    pub rules: Vec<String>,
    pub rules_hash: String,
    pub lines: Vec<Line>,
    pub report: Report,
    pub secrecy: Secrecy,
    /// Whether it is the game master's own, as a note is. It changed nothing, so it holds nobody back.
    pub private: bool,
    #[serde(skip)]
    pub standing: Standing,
}

/// What came of a command. Dates, the summary and the cash are in words, since only the rules can word them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The date and time at which it began.
    pub began: String,
    /// The date and time at which it ended.
    pub date: String,
    /// Where the ship was at the end.
    pub place: Place,
    /// Where each leg of a flight left it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stops: Vec<Place>,
    /// Seconds on the outside clock.
    pub elapsed: i64,
    pub elapsed_aboard: i64,
    /// The time taken and the change in each store.
    pub summary: Vec<String>,
    /// The cash left.
    pub cash: String,
    pub result: Value,
    pub postings: Vec<Posting>,
    #[serde(default, skip_serializing_if = "Unneeded::is_nothing")]
    pub unneeded: Unneeded,
}

/// What of an entry is kept from the players until it is revealed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Secrecy {
    #[default]
    Nothing,
    /// What its script wrote with `log.secret`.
    Notes,
    Rolls,
    Everything,
}

impl Secrecy {
    /// The secrecy that lines have by themselves.
    pub(super) fn of_lines(lines: &[Line]) -> Self {
        let mut secret = lines.iter().filter(|line| line.secret).peekable();
        if secret.peek().is_none() {
            Self::Nothing
        } else if secret.all(Line::is_a_note) {
            Self::Notes
        } else {
            Self::Rolls
        }
    }
}

/// What later entries have done to an entry.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    pub undone: bool,
    pub revealed: bool,
}

impl Entry {
    /// With no working, dice or secrets.
    pub(super) fn new(action: Action, report: Report) -> Self {
        Self {
            id: 0,
            action,
            dice: Vec::new(),
            seed: 0,
            rules: Vec::new(),
            rules_hash: String::new(),
            lines: Vec::new(),
            report,
            secrecy: Secrecy::Nothing,
            private: false,
            standing: Standing::default(),
        }
    }

    pub fn has_secrets(&self) -> bool {
        self.secrecy != Secrecy::Nothing && !self.standing.revealed
    }

    pub fn can_be_revealed(&self) -> bool {
        self.has_secrets() || (self.private && !self.standing.revealed)
    }

    /// Whether anything may follow from its secret, so that the players must stop before it.
    pub(super) fn holds_players_back(&self) -> bool {
        matches!(self.secrecy, Secrecy::Rolls | Secrecy::Everything) && !self.private
    }

    pub fn view(&self) -> EntryView<'_> {
        EntryView {
            id: Some(self.id),
            command: self.action.command(),
            lines: &self.lines,
            report: &self.report,
            is_in_the_story: self.action.is_story() && !self.standing.undone,
            is_undone: self.standing.undone,
            is_secret: self.has_secrets(),
            is_private: self.private && !self.standing.revealed,
        }
    }
}

/// An entry as it is shown, to the game master or to the players.
pub struct EntryView<'a> {
    /// Players see none, since gaps in the numbers would count what is kept from them.
    pub id: Option<i64>,
    pub command: CommandWords,
    pub lines: &'a [Line],
    pub report: &'a Report,
    pub is_in_the_story: bool,
    pub is_undone: bool,
    pub is_secret: bool,
    pub is_private: bool,
}

impl EntryView<'_> {
    /// The words that it is tagged with.
    pub fn marks(&self) -> Vec<&'static str> {
        let mut marks = Vec::new();
        if self.is_undone {
            marks.push("undone");
        }
        if self.is_secret {
            marks.push("secret");
        } else if self.is_private {
            marks.push("private");
        }
        marks
    }
}

impl Report {
    /// The date, the place and the cash, or those of them that the rules have a use for.
    pub fn standing_in_words(&self) -> String {
        let Self { date, place, cash, unneeded, .. } = self;
        let when = if unneeded.dates { String::new() } else { format!("{date} ") };
        let with = if unneeded.money { String::new() } else { format!(", with {cash}") };
        format!("{when}at {place}{with}")
    }

    pub fn began_if_dated(&self) -> Option<&str> {
        (!self.unneeded.dates).then_some(&self.began)
    }

    pub fn date_if_dated(&self) -> Option<&str> {
        (!self.unneeded.dates).then_some(&self.date)
    }

    /// `outcome=lost  arrived=false`, with words first.
    pub fn result_in_words(&self) -> String {
        let mut fields: Vec<_> = self.result.fields().collect();
        fields.sort_by_key(|(_, value)| value.as_text().is_none());
        let fields: Vec<String> = fields.iter().map(|(name, value)| format!("{name}={value}")).collect();
        if fields.is_empty() { self.result.to_string() } else { fields.join("  ") }
    }

    /// The result's words, the time taken, and the change in each store.
    pub fn gist(&self) -> Vec<&str> {
        let words = self.result.fields().filter_map(|(_, value)| value.as_text());
        words.chain(self.summary.iter().map(String::as_str)).collect()
    }
}
