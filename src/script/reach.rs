//! What a procedure can reach, however the dice fall: this follows every function that it holds, and sees what the
//! parser says that each of them uses. Odds may skip an aside only if it cannot change what they count.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use mlua::{Function, Table, Value as LuaValue};
use rustc_hash::FxHashSet;

use super::chunk::{script_of_function, upvalues};
use super::host::Host;
use super::input::Supplied;
use super::runner::StateId;
use crate::Result;
use crate::lua::Mention;
use crate::pack::ScriptId;

/// What an aside may not do.
const FORBIDDEN: [(&str, &str); 9] = [
    ("ledger", "pay"),
    ("ledger", "earn"),
    ("ledger", "use"),
    ("ledger", "stock"),
    ("ledger", "transfer"),
    ("time", "pass"),
    ("time", "set_date"),
    ("run", "refuse"),
    ("run", "correct"),
];
/// The functions of `run` that call a procedure, and which argument names it.
const CALLERS: [(&str, usize); 3] = [("step", 0), ("aside", 0), ("times", 1)];
/// No other global leads to any of those, or to the state.
const GLOBALS_THAT_MATTER: [&str; 5] = ["ledger", "time", "run", "state", "require"];

/// The state that an aside may change.
#[derive(Debug, Default)]
pub struct AsideReach {
    pub sets: BTreeSet<StateId>,
    /// It can change one of these only if it holds a table.
    pub reads: BTreeSet<StateId>,
}

impl AsideReach {
    /// Nothing, if it cannot be shown that the procedure never passes time, posts or refuses.
    pub fn of(host: &Host, script: ScriptId) -> Result<Option<Self>> {
        let mut inspection = Inspection::new(host)?;
        inspection.add_procedure(script)?;
        while let Some(found) = inspection.waiting.pop() {
            match found {
                Reachable::Value(value) => inspection.look_into(&value)?,
                Reachable::Step(step) => inspection.add_procedure(step)?,
            }
            if inspection.is_in_doubt {
                return Ok(None);
            }
        }
        Ok(Some(inspection.reach))
    }
}

impl Host {
    /// The procedures that one calls by name, itself or through helpers, in the order in which they are written.
    pub fn steps_of(&self, script: ScriptId) -> Result<IndexSet<ScriptId>> {
        let (mut inspection, mut steps) = (Inspection::new(self)?, IndexSet::new());
        inspection.add_procedure(script)?;
        while let Some(found) = inspection.waiting.pop() {
            match found {
                Reachable::Value(value) => inspection.look_into(&value)?,
                Reachable::Step(step) => {
                    steps.insert(step);
                }
            }
        }
        Ok(steps)
    }
}

enum Reachable {
    Value(LuaValue),
    Step(ScriptId),
}

struct Inspection<'a> {
    host: &'a Host,
    globals: Table,
    state: LuaValue,
    /// Values that put the aside in doubt, unless the parser can see just how they are used.
    suspect: Vec<LuaValue>,
    callers: Vec<(LuaValue, usize)>,
    /// The last is looked at first.
    waiting: Vec<Reachable>,
    seen: FxHashSet<usize>,
    reach: AsideReach,
    is_in_doubt: bool,
}

impl<'a> Inspection<'a> {
    fn new(host: &'a Host) -> Result<Self> {
        let globals = host.lua.globals();
        let function = |library: &str, name: &str| globals.get::<Table>(library)?.get::<LuaValue>(name);
        let state: LuaValue = globals.get("state")?;
        let mut suspect = vec![state.clone(), globals.get("require")?];
        for (library, name) in FORBIDDEN {
            suspect.push(function(library, name)?);
        }
        let mut callers = Vec::new();
        for (name, argument) in CALLERS {
            suspect.push(function("run", name)?);
            callers.push((function("run", name)?, argument));
        }
        let (waiting, seen, reach) = Default::default();
        Ok(Self { host, globals, state, suspect, callers, waiting, seen, reach, is_in_doubt: false })
    }

    /// With the versions beneath it, and the functions that work out its inputs.
    fn add_procedure(&mut self, script: ScriptId) -> Result<()> {
        let procedure = self.host.procedure(script)?;
        self.waiting.extend(procedure.run.clone().map(LuaValue::Function).map(Reachable::Value));
        for supplied in procedure.inputs.iter().flat_map(|input| [&input.default, &input.choices]) {
            if let Supplied::Computed(function) = supplied {
                self.waiting.push(Reachable::Value(LuaValue::Function(function.clone())));
            }
        }
        match self.host.rules.scripts[script].base {
            Some(base) => self.add_procedure(base),
            None => Ok(()),
        }
    }

    fn look_into(&mut self, value: &LuaValue) -> Result<()> {
        if self.suspect.contains(value) {
            self.is_in_doubt = true;
            return Ok(());
        }
        match value {
            LuaValue::Table(table) if self.seen.insert(table.to_pointer() as usize) => {
                for pair in table.pairs::<LuaValue, LuaValue>() {
                    let (key, value) = pair?;
                    self.waiting.extend([key, value].map(Reachable::Value));
                }
            }
            LuaValue::Function(function) if self.seen.insert(function.to_pointer() as usize) => {
                self.look_into_function(function)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn look_into_function(&mut self, function: &Function) -> Result<()> {
        let host = self.host;
        let Some(script) = script_of_function(&host.rules, function) else { return Ok(()) };
        let upvalues = upvalues(&host.lua, function)?;
        let first_line = function.info().line_defined.unwrap_or_default();
        let found_before = self.waiting.len();
        for mention in host.rules.scripts[script].code.mentions()?.in_function(first_line) {
            if let Some(upvalue) = upvalues.iter().find(|upvalue| upvalue.name == mention.variable) {
                // Only following it shows whether the variable outlives the run.
                self.is_in_doubt |= mention.is_set && mention.field.is_none();
                self.follow(&upvalue.value, mention)?;
            } else if GLOBALS_THAT_MATTER.contains(&mention.variable.as_str()) {
                self.follow(&self.globals.get(mention.variable.as_str())?, mention)?;
            }
        }
        self.waiting[found_before..].reverse();
        Ok(())
    }

    /// `variable` is the value of the variable that is mentioned.
    fn follow(&mut self, variable: &LuaValue, mention: &Mention) -> Result<()> {
        let used = match (variable, &mention.field) {
            (_, Some(key)) if *variable == self.state => {
                let touched = if mention.is_set { &mut self.reach.sets } else { &mut self.reach.reads };
                touched.extend(self.host.rules.state.get_index_of(key.as_str()));
                return Ok(());
            }
            (LuaValue::Table(table), Some(field)) => table.raw_get(field.as_str())?,
            _ => variable.clone(),
        };
        if let Some((_, argument)) = self.callers.iter().find(|(caller, _)| *caller == used)
            && let Some(Some(name)) = mention.arguments.get(*argument)
            && let Ok(callee) = self.host.rules.procedure(name)
        {
            self.waiting.push(Reachable::Step(callee));
        } else {
            self.waiting.push(Reachable::Value(used));
        }
        Ok(())
    }
}
