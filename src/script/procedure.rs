//! A procedure as its file declares it, with what it inherits.

use std::rc::Rc;

use mlua::{Function, Table, Value as LuaValue};
use smol_str::SmolStr;

use super::convert::{describe, keys_of};
use super::input::{Input, Supplied};
use super::limits::Limits;
use super::value::Value;
use crate::lua::locate::Landmarks;
use crate::pack::{Rules, ScriptId};
use crate::{Error, Result, error, text};

const KEYS: [&str; 7] = ["about", "inputs", "inputs_from", "run", "step", "quote", "private"];
const SHAPE: &str = "a procedure's file ends with return { run = function(input) … end }";

#[derive(Clone, Debug)]
pub struct Procedure {
    pub script: ScriptId,
    pub name: SmolStr,
    pub about: String,
    /// A part of other procedures, and so left out of the short list.
    pub step: bool,
    /// Only works something out, so running it saves nothing.
    pub quote: bool,
    pub inputs: Vec<Input>,
    /// Whether its entry is for the game master alone.
    pub(super) private: Supplied,
    /// Without one, the procedure only changes the inputs of the one beneath.
    pub(super) run: Option<Function>,
}

/// Loads another procedure, for one that inherits from it.
type LoadProcedure<'a> = &'a dyn Fn(ScriptId) -> Result<Rc<Procedure>>;

impl Procedure {
    /// Reads what a procedure's file returned.
    pub(super) fn declared(
        rules: &Rules,
        limits: &Limits,
        script: ScriptId,
        returned: &LuaValue,
        load: LoadProcedure,
    ) -> Result<Self> {
        Self::read(rules, limits, script, returned, load).map_err(|error| {
            // Lua keeps no line for a table's entry, so the parser finds what the error is about.
            let landmarks = Landmarks::of(&rules.scripts[script].source);
            let span = match &error.subject {
                Some(name) => landmarks.first(name),
                None => landmarks.last_return(),
            };
            error.at(&span)
        })
    }

    fn read(
        rules: &Rules,
        limits: &Limits,
        script: ScriptId,
        returned: &LuaValue,
        load: LoadProcedure,
    ) -> Result<Self> {
        let file = &rules.scripts[script];
        let table = returned.as_table().ok_or_else(|| error!("the file returns {}", describe(returned)).hint(SHAPE))?;
        if let Some(unknown) = keys_of(table).iter().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(error!("a procedure has no part called `{unknown}`").suggest(unknown, KEYS));
        }
        let mut procedure = match file.base {
            Some(base) => Self { script, ..Self::clone(&*load(base)?) },
            None => Self::blank(script, file.name.clone()),
        };
        procedure.about = part(table, "about", "text")?.unwrap_or(procedure.about);
        procedure.step = part(table, "step", "true or false")?.unwrap_or(procedure.step);
        procedure.quote = part(table, "quote", "true or false")?.unwrap_or(procedure.quote);
        match table.raw_get("private")? {
            LuaValue::Nil => {}
            given @ (LuaValue::Boolean(_) | LuaValue::Function(_)) => {
                procedure.private = Supplied::read(limits, given)?
            }
            _ => return Err(error!("`private` must be true, false or a function").hint(SHAPE).about("private")),
        }
        procedure.run = part(table, "run", "a function")?;
        if procedure.run.is_none() && file.base.is_none() {
            return Err(error!("the procedure has nothing to `run`").hint(SHAPE));
        }
        if let Some(other) = part::<String>(table, "inputs_from", "a procedure's name")? {
            for input in &load(rules.procedure(&other)?)?.inputs {
                procedure.declare(input.clone());
            }
        }
        if let Some(inputs) = part::<Table>(table, "inputs", "a list")? {
            procedure.read_inputs(limits, &inputs)?;
        }
        Ok(procedure)
    }

    fn blank(script: ScriptId, name: SmolStr) -> Self {
        Self {
            script,
            name,
            about: String::new(),
            step: false,
            quote: false,
            inputs: Vec::new(),
            private: Supplied::Fixed(Value::Bool(false)),
            run: None,
        }
    }

    fn read_inputs(&mut self, limits: &Limits, list: &Table) -> Result<()> {
        let misshapen = || {
            error!("`inputs` is a list of tables")
                .hint("write inputs = { { name = \"distance\", type = \"integer\" } }")
                .about("inputs")
        };
        if list.pairs::<LuaValue, LuaValue>().count() != list.raw_len() {
            return Err(misshapen());
        }
        for declaration in list.sequence_values::<Table>() {
            let input = Input::declared(limits, &declaration.map_err(|_| misshapen())?, &self.inputs)?;
            self.declare(input);
        }
        Ok(())
    }

    fn declare(&mut self, input: Input) {
        match self.inputs.iter_mut().find(|old| old.name == input.name) {
            Some(old) => *old = input,
            None => self.inputs.push(input),
        }
    }

    pub fn input(&self, name: &str) -> Option<&Input> {
        self.inputs.iter().find(|input| input.name == name)
    }

    /// The input that a person means, whatever the letter case.
    pub fn input_typed(&self, name: &str) -> Result<&Input> {
        self.inputs.iter().find(|input| text::same_name(&input.name, name)).ok_or_else(|| self.unknown_input(name))
    }

    pub(super) fn unknown_input(&self, name: &str) -> Error {
        let mut error = error!("`{}` has no input `{name}`", self.name);
        if self.inputs.is_empty() {
            error = error.hint("it takes none");
        }
        error.suggest(name, self.inputs.iter().map(|input| &input.name))
    }
}

fn part<T: mlua::FromLua>(table: &Table, key: &str, wanted: &str) -> Result<Option<T>> {
    table.raw_get(key).map_err(|_| error!("`{key}` must be {wanted}").hint(SHAPE).about(key))
}
