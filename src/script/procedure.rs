//! A procedure as its file declares it, with what it inherits.

use mlua::{Function, Table, Value as LuaValue};
use smol_str::SmolStr;

use super::convert::describe;
use super::host::Host;
use super::input::Input;
use super::sandbox::keys_of;
use crate::pack::ScriptId;
use crate::{Error, Result, error, text};

const KEYS: [&str; 6] = ["about", "inputs", "inputs_from", "run", "step", "quote"];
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
    /// Without one, the procedure only changes the inputs of the one beneath.
    pub(super) run: Option<Function>,
}

impl Procedure {
    pub(super) fn declared(host: &Host, script: ScriptId, returned: &LuaValue) -> Result<Self> {
        let file = &host.rules.scripts[script];
        Self::read(host, script, returned).map_err(|error| {
            // Lua keeps no line for a table's entry, so look for the word that the error is about.
            let named = error.message.split('`').skip(1).step_by(2).last().unwrap_or("return");
            let whole = file.source.span(0..file.source.text.len());
            let found = text::find_word(whole.text(), named).map(|_| whole.narrowed_to(named));
            error.clone().at(&found.unwrap_or_else(|| file.source.line(1)))
        })
    }

    fn read(host: &Host, script: ScriptId, returned: &LuaValue) -> Result<Self> {
        let file = &host.rules.scripts[script];
        let table = returned.as_table().ok_or_else(|| error!("the file returns {}", describe(returned)).hint(SHAPE))?;
        if let Some(unknown) = keys_of(table).iter().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(error!("a procedure has no part called `{unknown}`").suggest(unknown, KEYS));
        }
        let mut procedure = match file.base {
            Some(base) => Self { script, run: None, ..Self::clone(&*host.procedure(base)?) },
            None => Self {
                script,
                name: file.name.clone(),
                about: String::new(),
                step: false,
                quote: false,
                inputs: Vec::new(),
                run: None,
            },
        };
        procedure.about = part(table, "about", "text")?.unwrap_or(procedure.about);
        procedure.step = part(table, "step", "true or false")?.unwrap_or(procedure.step);
        procedure.quote = part(table, "quote", "true or false")?.unwrap_or(procedure.quote);
        procedure.run = part(table, "run", "a function")?;
        if procedure.run.is_none() && file.base.is_none() {
            return Err(error!("the procedure has nothing to `run`").hint(SHAPE));
        }
        if let Some(other) = part::<String>(table, "inputs_from", "a procedure's name")? {
            host.procedure(host.rules.procedure(&other)?)?
                .inputs
                .iter()
                .for_each(|input| procedure.declare(input.clone()));
        }
        if let Some(inputs) = part::<Table>(table, "inputs", "a list")? {
            procedure.read_inputs(host, &inputs)?;
        }
        Ok(procedure)
    }

    fn read_inputs(&mut self, host: &Host, list: &Table) -> Result<()> {
        let misshapen = || {
            error!("`inputs` is a list of tables")
                .hint("write inputs = { { name = \"distance\", type = \"integer\" } }")
        };
        if list.pairs::<LuaValue, LuaValue>().count() != list.raw_len() {
            return Err(misshapen());
        }
        for declaration in list.sequence_values::<Table>() {
            let input = Input::declared(host, &declaration.map_err(|_| misshapen())?, &self.inputs)?;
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
        let error = error!("`{}` has no input `{name}`", self.name);
        let error = if self.inputs.is_empty() { error.hint("it takes none") } else { error };
        error.suggest(name, self.inputs.iter().map(|input| &input.name))
    }
}

fn part<T: mlua::FromLua>(table: &Table, key: &str, wanted: &str) -> Result<Option<T>> {
    table.raw_get(key).map_err(|_| error!("`{key}` must be {wanted}").hint(SHAPE))
}
