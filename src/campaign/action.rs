//! What a command that made an entry was asked to do.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::assignment::Assignment;
use super::order::Order;
use super::route_order::RouteOrder;
use crate::map::Place;
use crate::script::Record;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// The start of the campaign.
    Start(Vec<Assignment>),
    Run(Order),
    /// `to` is the place that the order's name for it was found to mean.
    Flight {
        order: Box<RouteOrder>,
        to: Place,
    },
    Import {
        file: String,
    },
    SwapRules(Vec<String>),
    /// A run, flight or start from format 1, which kept its order only as words.
    Format1 {
        command: String,
        inputs: Record,
        tape: Vec<Json>,
    },
    /// These three name the entry that they act on.
    Undo(i64),
    Redo(i64),
    Reveal(i64),
    /// Lets the players past every secret up to this entry, without revealing any.
    CatchUp(i64),
}

/// A command as it would be typed, without its options.
#[derive(Clone, Debug, PartialEq)]
pub struct CommandWords {
    pub name: String,
    pub assignments: Vec<Assignment>,
}

impl CommandWords {
    fn new(name: &str, assignments: &[Assignment]) -> Self {
        Self { name: name.to_owned(), assignments: assignments.to_vec() }
    }

    pub fn of_order(order: &Order) -> Self {
        Self::new(&order.procedure, &order.assignments)
    }
}

impl fmt::Display for CommandWords {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)?;
        for assignment in &self.assignments {
            write!(f, " {assignment}")?;
        }
        Ok(())
    }
}

impl Action {
    /// Whether it is part of the story, rather than a change to which entries are, or to who sees them.
    pub fn is_story(&self) -> bool {
        !matches!(self, Self::Undo(_) | Self::Redo(_) | Self::Reveal(_) | Self::CatchUp(_))
    }

    pub fn command(&self) -> CommandWords {
        let bare = |name: String| CommandWords { name, assignments: Vec::new() };
        match self {
            Self::Start(assignments) => CommandWords::new("new", assignments),
            Self::Run(order) => CommandWords::of_order(order),
            Self::Flight { order, to } => {
                CommandWords::new("route", &[vec![Assignment::new("to", to.short_name())], order.options()].concat())
            }
            Self::Import { file } => bare(format!("import {file}")),
            Self::SwapRules(stack) => bare(format!("rules use {}", stack.join(","))),
            Self::Format1 { command, .. } => bare(command.clone()),
            Self::Undo(entry) => bare(format!("undo #{entry}")),
            Self::Redo(entry) => bare(format!("redo #{entry}")),
            Self::Reveal(entry) => bare(format!("reveal #{entry}")),
            Self::CatchUp(entry) => bare(format!("catch-up #{entry}")),
        }
    }
}
