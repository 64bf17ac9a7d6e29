//! What the game master asks for: a procedure, its inputs, and their last word on how it goes.

use std::rc::Rc;
use std::str::FromStr;

use smol_str::SmolStr;

use crate::dice::Generator;
use crate::pack::Override;
use crate::script::{Call, Host, Modifier, Person, Record, Rulings, Tape};
use crate::{Error, Result, error, text};

/// `name=value`
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub name: String,
    pub value: String,
}

impl FromStr for Assignment {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        match typed.split_once('=') {
            Some((name, value)) if !name.trim().is_empty() => {
                Ok(Self { name: name.trim().into(), value: value.trim().into() })
            }
            _ => Err(error!("`{typed}` is not name=value")
                .hint("leave no spaces round the `=`, and put quotes round a value with spaces: for=\"port fees\"")),
        }
    }
}

impl std::fmt::Display for Assignment {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let quote = if self.value.contains(' ') || self.value.is_empty() { "\"" } else { "" };
        write!(f, "{}={quote}{}{quote}", self.name, self.value)
    }
}

impl Assignment {
    /// The change to the sheet, tables or settings that this is, if it is not an input.
    pub fn as_override(&self) -> Option<Override> {
        Override::is_path(&self.name).then(|| Override { path: self.name.clone(), value: self.value.clone() })
    }
}

#[derive(Clone, Default)]
pub struct Order {
    pub procedure: String,
    /// Inputs, steps' inputs as `step.name`, and overrides, which the rules must have been loaded with.
    pub assignments: Vec<Assignment>,
    /// `3 4`, `plot=3 4`, `ask` or `plot=ask`.
    pub dice: Vec<String>,
    /// By label: an amount, and then a reason if there is one.
    pub modifiers: Vec<Assignment>,
    /// By label: a row's name, or a total.
    pub rows: Vec<Assignment>,
    pub secret_rolls: Vec<String>,
    pub seed: Option<u64>,
    pub secret: bool,
    pub dry_run: bool,
    pub person: Option<Rc<dyn Person>>,
    /// The entry that was last when the order was given, if it must still be.
    pub expected_head: Option<i64>,
}

impl Order {
    pub fn new(procedure: &str, words: &[impl AsRef<str>]) -> Result<Self> {
        let assignments = words.iter().map(|word| word.as_ref().parse()).collect::<Result<_>>()?;
        Ok(Self { procedure: procedure.to_owned(), assignments, ..Self::default() })
    }

    pub fn overrides(&self) -> Vec<Override> {
        self.assignments.iter().filter_map(Assignment::as_override).collect()
    }

    /// The order as it would be typed, without its options.
    pub fn command(&self) -> String {
        let words = self.assignments.iter().map(Assignment::to_string);
        [self.procedure.clone()].into_iter().chain(words).collect::<Vec<_>>().join(" ")
    }

    /// Checks every name in the order, lays its rulings on the host, and returns its call.
    pub fn prepare(&self, host: &Host) -> Result<Call> {
        let mut call = host.call(&self.procedure, Record::new())?;
        let mut rulings = Rulings {
            modifiers: self.modifiers.iter().map(modifier).collect::<Result<_>>()?,
            rows: self.rows.iter().map(|row| (row.name.as_str().into(), row.value.clone())).collect(),
            hidden: self.secret_rolls.iter().map(SmolStr::from).collect(),
            steps: Vec::new(),
        };
        for (index, Assignment { name, value }) in self.assignments.iter().enumerate() {
            if self.assignments[..index].iter().any(|earlier| text::same_name(&earlier.name, name)) {
                return Err(error!("`{name}` is given twice").hint("keep one of them"));
            }
            match name.split_once('.') {
                _ if Override::is_path(name) => {}
                None => drop(
                    call.inputs
                        .insert(host.procedure(call.script)?.input_typed(name)?.name.clone(), value.as_str().into()),
                ),
                Some((step, name)) => {
                    let script = host
                        .rules
                        .procedure(step)
                        .map_err(|error| error.suggest(step, text::closest(step, Override::ROOTS)))?;
                    let step = host.procedure(script)?;
                    rulings.steps.push((
                        step.name.clone(),
                        Record::from([(step.input_typed(name)?.name.clone(), value.as_str().into())]),
                    ));
                }
            }
        }
        if let Some(unknown) = rulings.labels().find(|label| !host.rules.knows_label(label)) {
            return Err(host.rules.unknown_label(unknown));
        }
        host.set_rulings(rulings);
        Ok(call)
    }

    pub(super) fn tape(&self, host: &Host, generator: Generator) -> Result<Tape> {
        let mut tape = Tape::new(generator).with_person(self.person.clone());
        self.dice.iter().for_each(|faces| tape.give(faces));
        if let Some(unknown) = tape.labels().find(|label| !host.rules.knows_label(label)) {
            return Err(host.rules.unknown_label(unknown));
        }
        Ok(tape)
    }
}

fn modifier(Assignment { name, value }: &Assignment) -> Result<Modifier> {
    let (amount, reason) = value.split_once(' ').unwrap_or((value, "game master"));
    let amount: i32 = amount.replace(['−', '–'], "-").parse().map_err(|_| {
        error!("`{value}` is not a modifier")
            .hint(format!("write a whole number, and a reason if you like: --mod \"{name}=+2 good charts\""))
    })?;
    Ok(Modifier { label: name.into(), reason: reason.trim().into(), amount: amount.into() })
}
