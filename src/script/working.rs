//! The working of a run: what happened in it, line by line, as data. The journal stores these.
//!
//! Reading history needs no rules, so what only the rules can put in words (a date, a length of time, an
//! amount in its unit) is kept in words too, as `shown`. Those words are for people, and are never read back.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::value::Value;
use crate::dice::sets::Pattern;
use crate::ledger::Transfer;
use crate::map::Place;
use crate::time::Clocks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub label: SmolStr,
    pub event: Event,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// Inputs that the procedure ran with: each name, and its value as it would be typed.
    Inputs(Vec<(SmolStr, String)>),
    /// The start of one leg of a flight.
    Leg {
        number: usize,
        of: usize,
        from: Place,
        to: Place,
    },
    Roll(Rolled),
    /// A row that the game master chose, in place of a roll on its table or else of a look-up.
    ChosenRow {
        row: String,
        in_place_of_a_roll: bool,
    },
    /// A table's row, as the players see it whether it was rolled or chosen.
    Row(String),
    Answer {
        question: String,
        answer: Value,
        shown: String,
        by_default: bool,
    },
    /// `roll` is in `unit`s.
    Time {
        passed: Clocks,
        clock: Clock,
        shown: String,
        roll: Option<Rolled>,
        unit: SmolStr,
    },
    /// Money or stores changing hands. `shown` has no sign.
    Transfer {
        transfer: Transfer,
        shown: String,
        #[serde(default, skip_serializing_if = "is_default")]
        borrowed: bool,
    },
    Story(String),
    /// Something for the game master to rule on.
    Note(String),
    Warning(String),
    /// A bill falling due. The lines after it are its own.
    Bill {
        at: i64,
        shown: String,
    },
    /// The command has left one of the ship's stores below zero.
    Debt {
        shown: String,
    },
    /// For the game master: a change that was found in the campaign's files.
    FileChange(String),
    /// For the game master: a warning about the command or the files, and not about the story.
    Advice(String),
    /// A line from format 1, which kept only words.
    Format1 {
        kind: LineKind,
        text: String,
    },
}

/// How a line is set out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    Inputs,
    Heading,
    Roll,
    Choice,
    Time,
    Posting,
    Story,
    Note,
    Warning,
    Bill,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rolled {
    pub dice: SmolStr,
    pub faces: Vec<Face>,
    /// The total of real dice whose faces were not given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub called: Option<i64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<AppliedModifier>,
    /// With the modifiers. For sets, the number of dice.
    pub total: i64,
    pub reading: RecordedReading,
    /// Whether any of the run's dice were real, so that it is worth saying whose these are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub among_real_dice: bool,
    /// Whether the run went on to look up a row that the game master could have chosen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leads_to_a_row: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Face {
    pub face: i64,
    /// Whether somebody rolled it at the table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub real: bool,
    /// Whether it was dropped or rerolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dropped: bool,
}

/// One modifier, as it was added to one roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AppliedModifier {
    pub reason: SmolStr,
    pub amount: i64,
}

/// How a roll was read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RecordedReading {
    Total,
    Target(i64),
    Row(String),
    Sets(Pattern),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Clock {
    Both,
    Outside,
    Aboard,
}

impl Clock {
    pub fn one_second(self) -> Clocks {
        Clocks { outside: (self != Self::Aboard).into(), aboard: (self != Self::Outside).into() }
    }

    /// The outside clock's, unless this is the other.
    pub fn reading(self, clocks: Clocks) -> i64 {
        if self == Self::Aboard { clocks.aboard } else { clocks.outside }
    }
}

/// A transfer, with when and where it was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Posting {
    /// On the outside clock.
    pub at: i64,
    pub date: SmolStr,
    pub place: Place,
    /// The name of the bill that it is for, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bill: Option<SmolStr>,
    #[serde(flatten)]
    pub transfer: Transfer,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Rolled {
    fn has_dice(&self) -> bool {
        !self.faces.is_empty() || self.called.is_some()
    }
}

impl Line {
    pub fn new(label: &str, event: Event) -> Self {
        Self { label: label.into(), event, secret: false }
    }

    pub fn unlabelled(event: Event) -> Self {
        Self::new("", event)
    }

    pub fn kind(&self) -> LineKind {
        match self.event {
            Event::Inputs(_) => LineKind::Inputs,
            Event::Leg { .. } => LineKind::Heading,
            Event::Roll(_) | Event::Row(_) => LineKind::Roll,
            Event::ChosenRow { .. } | Event::Answer { .. } => LineKind::Choice,
            Event::Time { .. } => LineKind::Time,
            Event::Transfer { .. } => LineKind::Posting,
            Event::Story(_) | Event::FileChange(_) => LineKind::Story,
            Event::Note(_) => LineKind::Note,
            Event::Warning(_) | Event::Debt { .. } | Event::Advice(_) => LineKind::Warning,
            Event::Bill { .. } => LineKind::Bill,
            Event::Format1 { kind, .. } => kind,
        }
    }

    /// Whether the lines before it, if they were a bill's, have ended.
    pub fn starts_a_section(&self) -> bool {
        matches!(self.kind(), LineKind::Bill | LineKind::Heading)
            || matches!(self.event, Event::Debt { .. } | Event::Advice(_))
    }

    pub fn has_dice(&self) -> bool {
        matches!(&self.event, Event::Roll(rolled) | Event::Time { roll: Some(rolled), .. } if rolled.has_dice())
    }

    pub fn could_have_gone_otherwise(&self) -> bool {
        self.has_dice() || matches!(self.event, Event::Answer { .. } | Event::ChosenRow { .. })
    }

    /// Whether they are the same line, though one may have been written before what its roll led to was known.
    pub fn tells_the_same(&self, other: &Self) -> bool {
        match (&self.event, &other.event) {
            (Event::Roll(one), Event::Roll(two)) => self.label == other.label && one.faces == two.faces,
            _ => self == other,
        }
    }

    pub fn is_a_note(&self) -> bool {
        matches!(self.event, Event::Note(_))
    }
}
