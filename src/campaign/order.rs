//! What the game master asks for: a procedure, its inputs, and their last word on how it goes.

use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::assignment::{Assigned, Assignment};
use super::unnamed_inputs::name_inputs;
use crate::pack::Override;
use crate::script::{ChosenRow, Host, Modifier, Record, Rulings, Run, STATE, Situation, StepInput};
use crate::{Result, error, text, typed_line};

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

/// The words before the first `name=value`, and the rest.
pub(super) fn split_off_unnamed<Word: AsRef<str>>(words: &[Word]) -> (&[Word], &[Word]) {
    words.split_at(words.iter().take_while(|word| !word.as_ref().contains('=')).count())
}

impl Order {
    pub fn new(procedure: &str, words: &[impl AsRef<str>]) -> Result<Self> {
        Ok(Self { assignments: Assignment::parse_all(words)?, ..Self::bare(procedure) })
    }

    /// As [`Self::new`], but the first inputs may be given without their names: `pay 500 "dock bribe"`.
    pub fn typed(host: &Host, procedure: &str, words: &[impl AsRef<str>]) -> Result<Self> {
        let (unnamed, named) = split_off_unnamed(words);
        let mut order = Self::new(procedure, named)?;
        if !unnamed.is_empty() {
            let inputs = name_inputs(&host.rules, &*host.procedure_named(procedure)?, unnamed)?;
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

    /// As [`Self::prepare`], for a run that is not saved. Each `state.KEY=value` is set in `situation`.
    pub fn prepare_supposing(&self, host: &Rc<Host>, situation: &mut Situation) -> Result<Run> {
        self.expect_each_name_once()?;
        let mut rest = Self { assignments: Vec::new(), ..self.clone() };
        for given in &self.assignments {
            match given.assigned() {
                Assigned::State(part) => host.suppose(situation, part, &given.value)?,
                _ => rest.assignments.push(given.clone()),
            }
        }
        rest.prepare(host)
    }

    fn expect_each_name_once(&self) -> Result<()> {
        for (index, given) in self.assignments.iter().enumerate() {
            if self.assignments[..index].iter().any(|earlier| text::same_name(&earlier.name, &given.name)) {
                return Err(error!("`{}` is given twice", given.name).hint("keep one of them"));
            }
        }
        Ok(())
    }

    /// Checks every name in the order against the rules.
    pub fn prepare(&self, host: &Host) -> Result<Run> {
        let mut call = host.call(&self.procedure, Record::new())?;
        let mut step_inputs = Vec::new();
        self.expect_each_name_once()?;
        for given in &self.assignments {
            let value = given.value.as_str().into();
            match given.assigned() {
                Assigned::Input(input) => {
                    call.inputs.insert(host.procedure(call.script)?.input_typed(input)?.name.clone(), value);
                }
                Assigned::StepInput { step, input } => {
                    // `shp.jump` is likelier a slip for a figure than for a step.
                    let root = text::closest(step, Override::ROOTS.into_iter().chain([STATE]));
                    let step =
                        host.procedure(host.rules.procedure(step).map_err(|error| error.suggest(step, root))?)?;
                    let input = step.input_typed(input)?.name.clone();
                    step_inputs.push(StepInput { step: step.name.clone(), input, value });
                }
                Assigned::Figure => {}
                Assigned::State(part) => {
                    return Err(error!("`{}` can be set only for odds, forecasts, dry runs and tests", given.name)
                        .hint(format!("to change it for good: run correct figure={part} to=VALUE")));
                }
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
