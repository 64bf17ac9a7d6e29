//! Running one procedure: its inputs, its frame, and the calls that it makes.

use std::rc::{Rc, Weak};
use std::sync::Arc;

use mlua::{Function, Lua, Table, Value as LuaValue};
use smol_str::SmolStr;

use super::Host;
use crate::error::Kind;
use crate::pack::ScriptId;
use crate::script::convert::{describe, from_lua, to_lua};
use crate::script::input::{Input, InputKind};
use crate::script::limits::{COST_OF_A_CALL, endless_recursion, with_memory_limit};
use crate::script::open_state::OpenState;
use crate::script::{Call, Line, LineKind, Procedure, Question, Record, Runner, Scope, Value, diagnose};
use crate::{Error, Result, error};

pub(in crate::script) struct Frame {
    pub procedure: Rc<Procedure>,
    pub scope: Arc<Scope>,
    pub state: OpenState,
    input: Table,
}

/// The Lua values that every invocation uses, and that scripts cannot name.
pub(super) struct Plumbing {
    pub xpcall: Function,
    pub on_error: Function,
    base: Function,
    input_metatable: Table,
}

impl Plumbing {
    pub fn new(lua: &Lua, host: &Weak<Host>) -> Result<Self> {
        let on_error = Host::callback(lua, host, |host, raised: LuaValue| {
            host.failure.replace(Some(diagnose::raised(&host.lua, &host.rules, raised)));
            Ok(())
        })?;
        let base = Host::callback(lua, host, |host, inputs: LuaValue| to_lua(&host.lua, &host.call_base(inputs)?))?;
        let unset_input =
            Host::callback(lua, host, |host, (input, name): (Table, LuaValue)| host.unset_input(&input, &name))?;
        let input_metatable = lua.create_table_from([("__index", unset_input)])?;
        Ok(Self { xpcall: lua.globals().get("xpcall")?, on_error, base, input_metatable })
    }
}

impl Host {
    /// A Lua function that calls back into the host.
    pub(in crate::script) fn callback<A: mlua::FromLuaMulti, R: mlua::IntoLuaMulti>(
        lua: &Lua,
        host: &Weak<Self>,
        body: impl Fn(&Self, A) -> Result<R> + 'static,
    ) -> Result<Function> {
        let host = host.clone();
        let call = move |lua: &Lua, args| {
            let host = host.upgrade().ok_or_else(Error::abandoned)?;
            Ok(with_memory_limit(lua, false, || body(&host, args))?)
        };
        Ok(lua.create_function(call)?)
    }

    /// Runs a procedure's script once, against the runner in force.
    pub fn invoke(&self, call: &Call) -> Result<Value> {
        self.in_frame(call, |procedure, input| {
            let returned = match &procedure.run {
                Some(run) => self.protected(run, (input, &self.plumbing().base))?,
                None => return self.call_base(LuaValue::Nil),
            };
            let source = &self.rules.scripts[call.script].source;
            let last_return = || {
                source.line(
                    source
                        .text
                        .lines()
                        .collect::<Vec<_>>()
                        .iter()
                        .rposition(|line| line.contains("return"))
                        .map_or(1, |at| at + 1),
                )
            };
            let runner = self.runner()?;
            self.frame(|frame| frame.state.save(self, &*runner))?
                .and_then(|()| from_lua(&returned, &self.limits))
                .map_err(|error| error.at(&last_return()))
        })
    }

    /// Each input of a procedure with its choices and its default, given those of the call. A default
    /// that cannot be worked out yet is left out.
    pub fn describe_inputs(&self, call: &Call) -> Result<Vec<(Input, Vec<Value>, Value)>> {
        let procedure = self.procedure(call.script)?;
        let input = self.push_frame(&procedure, Arc::default())?;
        let described = procedure.inputs.iter().map(|declared| {
            let choices = declared.choices.get(self, &input).unwrap_or_default();
            let default = declared.default.get(self, &input).unwrap_or_default();
            let given =
                call.inputs.get(&declared.name).and_then(|value| self.accept(declared, value.clone(), &input).ok());
            input.raw_set(&declared.key, to_lua(&self.lua, given.as_ref().unwrap_or(&default))?)?;
            Ok((declared.clone(), choices.items().to_vec(), default))
        });
        let described = described.collect();
        self.frames.borrow_mut().pop();
        described
    }

    fn push_frame(&self, procedure: &Rc<Procedure>, scope: Arc<Scope>) -> Result<Table> {
        self.limits.spend(COST_OF_A_CALL)?;
        if self.is_at_depth_limit() {
            return Err(endless_recursion());
        }
        let input = self.lua.create_table_with_capacity(0, procedure.inputs.len())?;
        input.set_metatable(Some(self.plumbing().input_metatable.clone()))?;
        self.frames.borrow_mut().push(Frame {
            procedure: procedure.clone(),
            scope,
            state: OpenState::default(),
            input: input.clone(),
        });
        Ok(input)
    }

    fn in_frame<T>(&self, call: &Call, body: impl FnOnce(&Procedure, &Table) -> Result<T>) -> Result<T> {
        let procedure = self.procedure(call.script)?;
        let input = self.push_frame(&procedure, call.scope.clone())?;
        let outcome = self.fill_inputs(&procedure, call, &input).and_then(|()| body(&procedure, &input));
        self.frames.borrow_mut().pop();
        outcome
    }

    /// Works on the frame of the procedure that is running.
    pub(in crate::script) fn frame<T>(&self, work: impl FnOnce(&mut Frame) -> T) -> Result<T> {
        self.runner()?;
        Ok(work(self.frames.borrow_mut().last_mut().ok_or_else(Error::abandoned)?))
    }

    pub fn running(&self) -> Result<Rc<Procedure>> {
        self.frame(|frame| frame.procedure.clone())
    }

    /// Inputs are settled in their declared order, so that a default can use those before it.
    fn fill_inputs(&self, procedure: &Procedure, call: &Call, table: &Table) -> Result<()> {
        let runner = self.runner()?;
        let is_outermost = self.frames.borrow().len() == 1;
        let (mut given, mut defaulted) = (Vec::new(), Vec::new());
        for input in &procedure.inputs {
            let ruled = self.ruled_input(procedure, call, &input.name);
            let was_typed = is_outermost || ruled.is_some();
            let (value, listed) = match ruled.or_else(|| call.inputs.get(&input.name).cloned()) {
                Some(value) => {
                    let blame = |error: Error| {
                        if was_typed && error.kind == Kind::Mistake && error.span.is_none() {
                            error.typed()
                        } else {
                            error
                        }
                    };
                    (self.accept(input, value, table).map_err(blame)?, &mut given)
                }
                None if input.ask.is_some() => continue,
                None => (self.default_of(procedure, input, table)?, &mut defaulted),
            };
            if is_outermost && runner.narrating() && value.is_scalar() {
                listed.push(format!("{}={}", input.name, input.show(&self.rules, &value)));
            }
            table.raw_set(&input.key, to_lua(&self.lua, &value)?)?;
        }
        for (label, listed) in
            [("given", given), ("defaults", defaulted)].into_iter().filter(|(_, listed)| !listed.is_empty())
        {
            runner.narrate(Line::new(LineKind::Inputs, label, listed.join("  ")));
        }
        Ok(())
    }

    /// What the game master or a wrapping script has laid down for an input. It is not applied
    /// again beneath the top version, which may have changed it on purpose.
    fn ruled_input(&self, procedure: &Procedure, call: &Call, input: &str) -> Option<Value> {
        let rulings = self.rulings();
        let mut presets =
            rulings.steps.iter().chain(call.scope.presets.iter()).filter(|(step, _)| *step == procedure.name);
        let value = presets.find_map(|(_, inputs)| inputs.get(input))?;
        self.uses.borrow().mark(&procedure.name);
        (self.rules.procedures.get(&procedure.name) == Some(&call.script)).then(|| value.clone())
    }

    fn accept(&self, input: &Input, value: Value, earlier: &Table) -> Result<Value> {
        let choices = if input.kind == InputKind::Choice { input.choices.get(self, earlier)? } else { Value::Nil };
        input.accept(&self.rules, value, choices.items())
    }

    fn default_of(&self, procedure: &Procedure, input: &Input, earlier: &Table) -> Result<Value> {
        match input.default.get(self, earlier)? {
            Value::Nil if input.optional => Ok(Value::Nil),
            Value::Nil => {
                let about = if input.about.is_empty() { String::new() } else { format!(": {}", input.about) };
                Err(error!("`{}` needs `{}`", procedure.name, input.name).hint(format!("add {}=…{about}", input.name)))
            }
            default => self.accept(input, default, earlier).map_err(|error| {
                let source = &self.rules.scripts[procedure.script].source;
                error.within("a default is wrong").at(&source.span(0..source.text.len()).narrowed_to(&input.name))
            }),
        }
    }

    /// A script has read an input that has no value: a question, an optional one, or a slip.
    fn unset_input(&self, table: &Table, name: &LuaValue) -> Result<LuaValue> {
        let owner =
            self.frames.borrow().iter().rev().find(|frame| frame.input == *table).map(|frame| frame.procedure.clone());
        let (Some(procedure), Some(name)) = (owner, name.as_string()) else { return Ok(LuaValue::Nil) };
        let name = name.to_str()?;
        let input = procedure.input(&name).ok_or_else(|| procedure.unknown_input(&name))?;
        let Some(text) = &input.ask else { return Ok(LuaValue::Nil) };

        let runner = self.runner()?;
        let choices = input.choices.get(self, table)?;
        let default = &input.default.get(self, table)?;
        let read = &|typed: &str| match typed {
            "" if *default != Value::Nil => input.accept(&self.rules, default.clone(), choices.items()),
            typed => input.accept(&self.rules, typed.into(), choices.items()),
        };
        let asked = runner.answer(self, &Question { input: &name, text, choices: choices.items(), default, read })?;
        let by_default = if asked.is_some() { "" } else { " (the default)" };
        let answer = asked.map_or_else(|| self.default_of(&procedure, input, table), Ok)?;
        if runner.narrating() {
            runner.narrate(Line::new(
                LineKind::Choice,
                &*name,
                format!("{text} {}{by_default}", input.show(&self.rules, &answer)),
            ));
        }
        let answer = to_lua(&self.lua, &answer)?;
        table.raw_set(&input.key, &answer)?;
        Ok(answer)
    }

    /// A call from the running script. It may hand on its own `input` whole: names that are its
    /// own and not the callee's are left behind.
    pub(in crate::script) fn call_from_script(&self, script: ScriptId, inputs: &LuaValue) -> Result<Call> {
        let callee = self.procedure(script)?;
        let (caller, scope, own_input) =
            self.frame(|frame| (frame.procedure.clone(), frame.scope.clone(), frame.input.clone()))?;
        let mut given = Record::new();
        match inputs {
            LuaValue::Nil => {}
            LuaValue::Table(table) => table.for_each(|name: LuaValue, value: LuaValue| {
                let declared = callee.inputs.iter().find(|input| name.as_string() == Some(&input.key));
                if let Some(input) = declared {
                    given.insert(input.name.clone(), from_lua(&value, &self.limits)?);
                    return Ok(());
                }
                let name = SmolStr::from(name.to_string()?);
                if *table == own_input && caller.input(&name).is_some() {
                    Ok(())
                } else {
                    Err(callee.unknown_input(&name).into())
                }
            })?,
            other => {
                return Err(error!("inputs are a table, but this is {}", describe(other))
                    .hint("write them like { distance = 2 }"));
            }
        }
        Ok(Call { script, inputs: given, scope })
    }

    /// Makes a call with the caller's state tables saved before it and brought up to date after.
    pub(in crate::script) fn around_call<T>(&self, call: impl FnOnce(&dyn Runner) -> Result<T>) -> Result<T> {
        let runner = self.runner()?;
        self.frame(|frame| frame.state.save(self, &*runner))??;
        let result = call(&*runner)?;
        self.frame(|frame| frame.state.refresh(self, &*runner))??;
        Ok(result)
    }

    fn call_base(&self, inputs: LuaValue) -> Result<Value> {
        let (procedure, own_input) = self.frame(|frame| (frame.procedure.clone(), frame.input.clone()))?;
        let base = self.rules.scripts[procedure.script].base.ok_or_else(|| {
            error!("there is no `{}` beneath this one for `base` to run", procedure.name)
                .hint("name the file exactly as the procedure that it changes, and list that procedure's pack first")
        })?;
        let call = self.call_from_script(base, &if inputs.is_nil() { LuaValue::Table(own_input) } else { inputs })?;
        self.around_call(|runner| runner.call(self, call))
    }
}
