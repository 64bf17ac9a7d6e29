//! What the game master asks for: a procedure, its inputs, and their last word on how it goes.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::pack::Override;
use crate::script::{ChosenRow, Host, InputKind, Modifier, Procedure, Record, Rulings, Run, StepInput};
use crate::{Error, Result, error, text, typed_line};

/// `name=value`, as it was typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    pub name: String,
    pub value: String,
}

/// What an assignment sets.
enum Assigned<'a> {
    Input(&'a str),
    /// `plot.rushed`
    StepInput {
        step: &'a str,
        input: &'a str,
    },
    /// Of the sheet, the tables or the settings: `ship.jump`.
    Figure,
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

    fn assigned(&self) -> Assigned<'_> {
        match self.name.split_once('.') {
            None => Assigned::Input(&self.name),
            Some(_) if Override::is_path(&self.name) => Assigned::Figure,
            Some((step, input)) => Assigned::StepInput { step, input },
        }
    }

    /// Whether it sets one of the procedure's own inputs.
    pub fn is_input(&self) -> bool {
        matches!(self.assigned(), Assigned::Input(_))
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Order {
    pub procedure: String,
    /// Inputs, steps' inputs, and overrides, which the rules must have been loaded with.
    pub assignments: Vec<Assignment>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<Modifier>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<ChosenRow>,
    /// Labels of rolls that the players are not to see.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub secret_rolls: Vec<SmolStr>,
}

impl Order {
    pub fn new(procedure: &str, words: &[impl AsRef<str>]) -> Result<Self> {
        Ok(Self { assignments: Assignment::parse_all(words)?, ..Self::bare(procedure) })
    }

    /// As [`Self::new`], but the first inputs may be given without their names: `pay 500 "dock bribe"`.
    pub fn typed(host: &Host, procedure: &str, words: &[impl AsRef<str>]) -> Result<Self> {
        let unnamed_count = words.iter().take_while(|word| !word.as_ref().contains('=')).count();
        let (unnamed, named) = words.split_at(unnamed_count);
        let mut order = Self::new(procedure, named)?;
        if !unnamed.is_empty() {
            let inputs = name_inputs(&*host.procedure_named(procedure)?, unnamed)?;
            order.assignments.splice(0..0, inputs);
        }
        Ok(order)
    }

    pub fn bare(procedure: &str) -> Self {
        Self { procedure: procedure.to_owned(), ..Self::default() }
    }

    /// Adds modifiers and chosen rows, typed as `label=…` or as several of those with commas between.
    pub fn with_rulings(mut self, modifiers: &[impl AsRef<str>], rows: &[impl AsRef<str>]) -> Result<Self> {
        for modifier in modifiers.iter().flat_map(|list| typed_line::assignments_in(list.as_ref())) {
            self.modifiers.push(modifier.parse::<Assignment>()?.to_modifier()?);
        }
        for row in rows.iter().flat_map(|list| typed_line::assignments_in(list.as_ref())) {
            self.rows.push(row.parse::<Assignment>()?.to_chosen_row());
        }
        Ok(self)
    }

    pub fn overrides(&self) -> Vec<Override> {
        self.assignments.iter().filter_map(Assignment::as_override).collect()
    }

    /// Checks every name in the order against the rules.
    pub fn prepare(&self, host: &Host) -> Result<Run> {
        let mut call = host.call(&self.procedure, Record::new())?;
        let mut step_inputs = Vec::new();
        for (index, given) in self.assignments.iter().enumerate() {
            if self.assignments[..index].iter().any(|earlier| text::same_name(&earlier.name, &given.name)) {
                return Err(error!("`{}` is given twice", given.name).hint("keep one of them"));
            }
            let value = given.value.as_str().into();
            match given.assigned() {
                Assigned::Input(input) => {
                    call.inputs.insert(host.procedure(call.script)?.input_typed(input)?.name.clone(), value);
                }
                Assigned::StepInput { step, input } => {
                    // `shp.jump` is likelier a slip for a figure than for a step.
                    let root = text::closest(step, Override::ROOTS);
                    let step =
                        host.procedure(host.rules.procedure(step).map_err(|error| error.suggest(step, root))?)?;
                    let input = step.input_typed(input)?.name.clone();
                    step_inputs.push(StepInput { step: step.name.clone(), input, value });
                }
                Assigned::Figure => {}
            }
        }
        self.check_rulings(host)?;
        let rulings = Rulings::new(self.modifiers.clone(), self.rows.clone(), self.secret_rolls.clone(), step_inputs);
        Ok(Run { call, rulings: Arc::new(rulings) })
    }

    fn check_rulings(&self, host: &Host) -> Result<()> {
        for (index, chosen) in self.rows.iter().enumerate() {
            if self.rows[..index].iter().any(|earlier| text::same_name(&earlier.label, &chosen.label)) {
                return Err(error!("two rows are chosen for `{}`", chosen.label).hint("keep one of them"));
            }
        }
        let modified = self.modifiers.iter().map(|modifier| &modifier.label);
        let chosen = self.rows.iter().map(|chosen| &chosen.label);
        for label in modified.chain(chosen).chain(&self.secret_rolls) {
            host.rules.check_label(label)?;
        }
        Ok(())
    }
}

/// Gives each word the name of the input in its position. Only an input that must be given can follow text, or
/// else the second word of `pay 500 dock bribe` would pass for the next input.
fn name_inputs(procedure: &Procedure, words: &[impl AsRef<str>]) -> Result<Vec<Assignment>> {
    let mut inputs = procedure.inputs.iter().filter(|input| input.kind != InputKind::Table);
    let mut named: Vec<Assignment> = Vec::new();
    let mut follows_text = false;
    for word in words.iter().map(AsRef::as_ref) {
        let Some(input) = inputs.next().filter(|input| input.is_required() || !follows_text) else {
            let hint = match named.last() {
                Some(Assignment { name, value }) if follows_text => {
                    format!("if it is part of `{name}`, put quotes round it all: \"{value} {word}\"")
                }
                _ => format!("`run {} --help` lists the inputs; write name={word}", procedure.name),
            };
            return Err(error!("nothing says which input `{word}` is for").hint(hint));
        };
        follows_text = matches!(input.kind, InputKind::Text | InputKind::Place | InputKind::Any);
        named.push(Assignment::new(&input.name, word.trim()));
    }
    Ok(named)
}
