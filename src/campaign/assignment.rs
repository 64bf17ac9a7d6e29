//! One `name=value` of an order.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::pack::Override;
use crate::script::{ChosenRow, Modifier, STATE};
use crate::{Error, Result, error, text};

/// `name=value`, as it was typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    pub name: String,
    pub value: String,
}

/// What an assignment sets.
pub(super) enum Assigned<'a> {
    Input(&'a str),
    /// `plot.rushed`
    StepInput {
        step: &'a str,
        input: &'a str,
    },
    /// Of the sheet, the tables or the settings: `ship.jump`.
    Figure,
    /// A part of what the campaign remembers: `hits.hull` for `state.hits.hull`.
    State(&'a str),
}

impl Assignment {
    pub fn new(name: &str, value: &str) -> Self {
        Self { name: name.to_owned(), value: value.to_owned() }
    }

    pub fn parse_all(words: &[impl AsRef<str>]) -> Result<Vec<Self>> {
        words.iter().map(|word| word.as_ref().parse()).collect()
    }

    /// Those of some typed words that change a figure, for which the rules must be loaded.
    pub fn overrides_in(words: &[String]) -> Vec<Override> {
        words.iter().filter_map(|word| word.parse::<Self>().ok()?.as_override()).collect()
    }

    pub(super) fn assigned(&self) -> Assigned<'_> {
        match self.name.split_once('.') {
            None => Assigned::Input(&self.name),
            Some(_) if Override::is_path(&self.name) => Assigned::Figure,
            Some((root, part)) if text::same_name(root, STATE) => Assigned::State(part),
            Some((step, input)) => Assigned::StepInput { step, input },
        }
    }

    /// Whether it sets one of the procedure's own inputs.
    pub fn is_input(&self) -> bool {
        matches!(self.assigned(), Assigned::Input(_))
    }

    pub fn part_of_state(&self) -> Option<&str> {
        if let Assigned::State(part) = self.assigned() { Some(part) } else { None }
    }

    /// The change to the sheet, tables or settings that this is, if it is one.
    pub fn as_override(&self) -> Option<Override> {
        match self.assigned() {
            Assigned::Figure => Some(Override { path: self.name.clone(), value: self.value.clone() }),
            _ => None,
        }
    }

    /// Reads `plot=+2` or `plot=-1 bad charts`.
    pub fn to_modifier(&self) -> Result<Modifier> {
        let Self { name, value } = self;
        let (amount, reason) = value.split_once(' ').unwrap_or((value, "game master"));
        let Ok(amount) = amount.replace(['−', '–'], "-").parse::<i32>() else {
            return Err(error!("`{value}` is not a modifier")
                .hint(format!("write a whole number, and a reason if you like: --mod \"{name}=+2 good charts\"")));
        };
        if reason.trim().replace(['−', '–'], "-").parse::<f64>().is_ok() {
            return Err(error!("`{value}` is two modifiers")
                .hint(format!("add them up, or give each: --mod {name}={amount} --mod {name}={}", reason.trim())));
        }
        Ok(Modifier { label: name.into(), reason: reason.trim().into(), amount: amount.into() })
    }

    pub fn to_chosen_row(&self) -> ChosenRow {
        ChosenRow { label: self.name.as_str().into(), row: self.value.clone() }
    }
}

impl FromStr for Assignment {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        match typed.split_once('=') {
            Some((name, value)) if !name.trim().is_empty() => Ok(Self::new(name.trim(), value.trim())),
            _ => Err(error!("`{typed}` is not name=value")
                .hint("leave no spaces round the `=`, and put quotes round a value with spaces: for=\"port fees\"")),
        }
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let quote = if self.value.contains(' ') || self.value.is_empty() { "\"" } else { "" };
        write!(f, "{}={quote}{}{quote}", self.name, self.value)
    }
}
