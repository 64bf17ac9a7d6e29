//! What the parser learns from a script. It is in three parts, since most commands need only the first.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The functions that take a roll's label, and which of their arguments it is, counted from 0.
pub const LABELLED: [(&str, usize); 10] = [
    ("dice.roll", 1),
    ("dice.faces", 1),
    ("dice.draw", 2),
    ("dice.check", 2),
    ("dice.succeeds", 2),
    ("dice.on", 1),
    ("dice.lookup", 2),
    ("dice.pick", 1),
    ("dice.sets", 2),
    ("time.pass", 2),
];

#[derive(Debug, Default)]
pub struct Outline {
    pub basics: Basics,
    pub mentions: Mentions,
    pub flows: Flows,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Basics {
    /// The variables that are given a new value somewhere after their declaration.
    pub assigned: BTreeSet<String>,
    /// The labels that are written out in the call that rolls.
    pub labels: BTreeSet<String>,
    /// Whether it takes the length of a list that it may have left gaps in.
    pub may_measure_gaps: bool,
}

/// Every use of a variable, and where the functions are.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Mentions {
    pub all: Vec<Mention>,
    /// The lines of each function, in the order in which they start.
    pub functions: Vec<RangeInclusive<usize>>,
}

impl Mentions {
    /// Whether a field of this name is used on some line that does not set it.
    pub fn reads_field(&self, name: &str) -> bool {
        let of_field = || self.all.iter().filter(|mention| mention.field.as_deref() == Some(name));
        let is_a_target = |read: &Mention| of_field().any(|other| other.is_set && other.line == read.line);
        of_field().any(|mention| !is_a_target(mention))
    }

    /// Those in the function that starts on a line. If several start there, those in any of them.
    pub fn in_function(&self, first_line: usize) -> impl Iterator<Item = &Mention> {
        let from_here = || self.functions.iter().filter(move |lines| *lines.start() >= first_line);
        let start = from_here().next().map(RangeInclusive::start);
        let last_line = from_here().filter(|lines| Some(lines.start()) == start).map(|lines| *lines.end()).max();
        let lines = first_line..=last_line.unwrap_or(usize::MAX);
        self.all.iter().filter(move |mention| lines.contains(&mention.line))
    }
}

/// One use of a variable, such as `run.step("plot", input)` or `state.jumps = 0`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Mention {
    pub line: usize,
    pub variable: String,
    /// `step` in the example. Without one, anything may be done with the variable's value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// Whether the variable or its field is being set.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_set: bool,
    /// If it is called: the text of each argument that is written out in quotes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<Option<String>>,
}

/// The script's text, and how it gets from one place to another.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Flows {
    /// Every name after a dot, key in a table and text in quotes, but for the labels given to `dice.modify`.
    pub words: BTreeSet<String>,
    /// Each with its line.
    pub all: Vec<(Slot, Origin, usize)>,
    /// The lines of the rolls that are given no label.
    pub unlabelled_rolls: Vec<usize>,
}

/// Somewhere that a value can be. Slots go by name alone, so they may hold less than is thought, and never more.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Slot {
    /// In the same script.
    Variable(String),
    /// Of any table.
    Field(String),
    /// Of any function of this name, counted from 0.
    Argument(String, usize),
    Returned(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    Text(String),
    /// Text that is put together, such as `"leg " .. n`: the pieces of it that are written out.
    Pieces(Vec<String>),
    Slot(Slot),
    Unknown,
}
