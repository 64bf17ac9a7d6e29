//! Running one procedure: its frame, and the calls that it makes.

use std::rc::Rc;
use std::sync::Arc;

use mlua::{Table, Value as LuaValue};

use super::{Host, outside_any_run};
use crate::error::Kind;
use crate::lua::locate::Landmarks;
use crate::names::result::DONE;
use crate::pack::ScriptId;
use crate::script::convert::{describe, from_lua};
use crate::script::limits::{COST_OF_A_CALL, DEEPEST_CALLS, endless_recursion};
use crate::script::open_state::{OpenState, StateAccess};
use crate::script::{Call, Procedure, Record, Runner, Scope, Value};
use crate::{Error, Result, error};

/// A procedure that is running.
pub(in crate::script) struct CallFrame {
    pub procedure: Rc<Procedure>,
    pub scope: Arc<Scope>,
    pub input: Table,
    pub state: OpenState,
}

impl Host {
    /// Runs a procedure's script once, against the runner in force.
    pub fn invoke(&self, call: &Call) -> Result<Value> {
        self.in_frame(call, |procedure, input| {
            self.fill_inputs(procedure, call, input)?;
            let Some(run) = &procedure.run else {
                return self.with_extra_rolls(call.script, self.call_base(LuaValue::Nil)?);
            };
            let returned = self.protected(run, (input, &self.hidden().base))?;
            // No line is running any more, so what was left behind is blamed on the last `return`.
            let script = &self.rules.scripts[call.script];
            let blame = |error: Error| match error.kind {
                Kind::BadValue if self.rules.is_built_in(script) => error,
                _ => error.at(&Landmarks::of(&script.source).last_return()),
            };
            self.with_state(|state, access| state.save(access)).map_err(blame)?;
            self.with_extra_rolls(call.script, from_lua(&returned, &self.limits).map_err(blame)?)
        })
    }

    /// Gives `body` the call's procedure and its table of inputs, which is empty as yet.
    pub(super) fn in_frame<T>(&self, call: &Call, body: impl FnOnce(&Procedure, &Table) -> Result<T>) -> Result<T> {
        let procedure = self.procedure(call.script)?;
        self.limits.spend(COST_OF_A_CALL)?;
        if self.is_at_depth_limit(0) {
            return Err(endless_recursion());
        }
        let input = self.lua.create_table_with_capacity(0, procedure.inputs.len())?;
        input.set_metatable(Some(self.hidden().input_metatable.clone()))?;
        self.frames.borrow_mut().push(CallFrame {
            procedure: procedure.clone(),
            scope: call.scope.clone(),
            input: input.clone(),
            state: OpenState::default(),
        });
        let outcome = body(&procedure, &input);
        self.frames.borrow_mut().pop();
        outcome
    }

    /// Whether one more nested call would be refused. A loop that is being merged takes as much room as one.
    pub fn is_at_depth_limit(&self, merged_loops: usize) -> bool {
        self.frames.borrow().len() + merged_loops >= DEEPEST_CALLS
    }

    /// Works on the frame of the procedure that is running.
    pub(in crate::script) fn frame<T>(&self, work: impl FnOnce(&mut CallFrame) -> T) -> Result<T> {
        if self.runner.borrow().is_none() {
            return Err(outside_any_run());
        }
        Ok(work(self.frames.borrow_mut().last_mut().ok_or_else(Error::abandoned)?))
    }

    pub fn running(&self) -> Result<Rc<Procedure>> {
        self.frame(|frame| frame.procedure.clone())
    }

    pub(in crate::script) fn is_in_aside(&self) -> Result<bool> {
        self.frame(|frame| frame.scope.in_aside)
    }

    pub(in crate::script) fn forbid_in_aside(&self, what: &str) -> Result<()> {
        if self.is_in_aside()? {
            let error = error!("an aside cannot {what}, because odds skip it");
            return Err(error.hint("call this procedure with `run.step` instead"));
        }
        Ok(())
    }

    /// Works on the state as the running procedure has it open.
    pub(in crate::script) fn with_state<T>(
        &self,
        work: impl FnOnce(&mut OpenState, &StateAccess) -> Result<T>,
    ) -> Result<T> {
        let runner = self.runner()?;
        self.frame(|frame| {
            let access = StateAccess {
                lua: &self.lua,
                limits: &self.limits,
                runner: &*runner,
                in_aside: frame.scope.in_aside,
                initial: &self.initial_state,
            };
            work(&mut frame.state, &access)
        })?
    }

    /// A call from the running script. It may hand on its own `input` whole: names that are its
    /// own and not the callee's are left behind.
    pub(in crate::script) fn call_from_script(&self, script: ScriptId, inputs: &LuaValue) -> Result<Call> {
        let callee = self.procedure(script)?;
        let (caller, scope, own_input) =
            self.frame(|frame| (frame.procedure.clone(), frame.scope.clone(), frame.input.clone()))?;
        let mut call = Call { script, inputs: Record::new(), scope };
        let table = match inputs {
            LuaValue::Nil => return Ok(call),
            LuaValue::Table(table) => table,
            other => {
                let error = error!("inputs are a table, but this is {}", describe(other));
                return Err(error.hint("write them like { distance = 2 }"));
            }
        };
        table.for_each(|name: LuaValue, value: LuaValue| {
            if let Some(input) = callee.inputs.iter().find(|input| name.as_string() == Some(&input.key)) {
                call.inputs.insert(input.name.clone(), from_lua(&value, &self.limits)?);
                return Ok(());
            }
            let name = name.to_string()?;
            let stays_behind = *table == own_input && caller.input(&name).is_some();
            if stays_behind { Ok(()) } else { Err(callee.unknown_input(&name).into()) }
        })?;
        Ok(call)
    }

    /// Makes a call with the caller's state tables saved before it and brought up to date after.
    pub(in crate::script) fn around_call<T>(&self, call: impl FnOnce(&dyn Runner) -> Result<T>) -> Result<T> {
        // Odds reuse a callee's answer, so it must not see a changed variable, even one that is put back later.
        self.check_purity()?;
        self.with_state(|state, access| state.save(access))?;
        let result = call(&*self.runner()?)?;
        self.with_state(|state, access| state.refresh(access))?;
        Ok(result)
    }

    pub(super) fn call_base(&self, inputs: LuaValue) -> Result<Value> {
        let (procedure, own_input) = self.frame(|frame| (frame.procedure.clone(), frame.input.clone()))?;
        let Some(base) = self.rules.scripts[procedure.script].base else {
            return Err(error!("there is no `{}` beneath this one for `base` to run", procedure.name)
                .hint("name the file exactly as the procedure that it changes, and list that procedure's pack first")
                .about("base"));
        };
        let inputs = if inputs.is_nil() { LuaValue::Table(own_input) } else { inputs };
        let call = self.call_from_script(base, &inputs)?;
        self.around_call(|runner| runner.call(call))
    }

    /// For `run.times`: the call that follows one that returned `result`. Those of its fields that
    /// name inputs are carried forward. There is none once a result says `done`.
    pub fn next_step(&self, call: &Call, result: &Value) -> Result<Option<Call>> {
        if result.get(DONE).is_some_and(Value::is_true) {
            return Ok(None);
        }
        let procedure = self.procedure(call.script)?;
        let mut next = call.clone();
        for (name, value) in result.fields().filter(|(name, _)| procedure.input(name).is_some()) {
            next.inputs.insert(name.clone(), value.clone());
        }
        Ok(Some(next))
    }
}
