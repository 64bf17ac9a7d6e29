//! A script that remembered things from one run to the next would make its odds wrong. Once a
//! file has loaded, its tables are frozen and its variables are watched.

use std::ffi::c_int;

use mlua::{Function, Lua, Table, Value as LuaValue, ffi};
use rustc_hash::FxHashSet;

use super::chunk::{Upvalue, script_of_function, upvalues};
use super::convert::number_in;
use crate::lua::locate::Landmarks;
use crate::pack::{Rules, ScriptId};
use crate::{Error, Result, error};

struct Watched {
    /// Nothing, for a count that one of Lua's own iterators keeps.
    name: Option<String>,
    script: ScriptId,
}

pub(super) struct Purity {
    /// By address. `kept` holds them all, so that no address is used again.
    seen: FxHashSet<usize>,
    kept: Vec<LuaValue>,
    watched: Vec<Watched>,
    /// For each watched variable in turn: the function that holds it, its number there, and its value.
    snapshot: Table,
}

impl Purity {
    pub fn new(lua: &Lua) -> Result<Self> {
        Ok(Self { seen: FxHashSet::default(), kept: Vec::new(), watched: Vec::new(), snapshot: lua.create_table()? })
    }

    /// Takes in a table of the host's own, which is read-only and is never dropped.
    pub fn add_fixed(&mut self, table: &Table) {
        self.seen.insert(table.to_pointer() as usize);
    }

    /// Whether a table or function outlives every run, and so never changes.
    pub fn is_fixed(&self, value: &LuaValue) -> bool {
        self.seen.contains(&(value.to_pointer() as usize))
    }

    /// Takes in everything that can be reached from what a file returned. Returns the tables that are new.
    pub fn add(&mut self, lua: &Lua, rules: &Rules, script: ScriptId, returned: LuaValue) -> Result<Vec<Table>> {
        self.kept.push(returned.clone());
        let (mut waiting, mut new_tables) = (vec![returned], Vec::new());
        while let Some(value) = waiting.pop() {
            match &value {
                LuaValue::Table(table) if self.seen.insert(table.to_pointer() as usize) => {
                    table.set_readonly(true);
                    new_tables.push(table.clone());
                    table.for_each(|key: LuaValue, value: LuaValue| {
                        waiting.extend([key, value].into_iter().filter(|held| held.is_table() || held.is_function()));
                        Ok(())
                    })?;
                }
                LuaValue::Function(function) if self.seen.insert(function.to_pointer() as usize) => {
                    waiting.extend(self.add_function(lua, rules, script, function)?);
                }
                _ => {}
            }
        }
        Ok(new_tables)
    }

    /// Watching costs time on every run, so only variables that can be assigned are watched.
    /// Returns the values that the function can reach.
    fn add_function(
        &mut self,
        lua: &Lua,
        rules: &Rules,
        loading: ScriptId,
        function: &Function,
    ) -> Result<Vec<LuaValue>> {
        let home = script_of_function(rules, function);
        let mut reached = Vec::new();
        for upvalue in upvalues(lua, function)? {
            match home {
                Some(script) => {
                    if rules.scripts[script].code.basics()?.assigned.contains(&upvalue.name) {
                        self.watch(function, &upvalue, Watched { name: Some(upvalue.name.clone()), script })?;
                    }
                    reached.push(upvalue.value);
                }
                None if number_in(&upvalue.value).is_some() => {
                    self.watch(function, &upvalue, Watched { name: None, script: loading })?;
                }
                None => {}
            }
        }
        Ok(reached)
    }

    fn watch(&mut self, function: &Function, upvalue: &Upvalue, watched: Watched) -> Result<()> {
        let slot = 3 * self.watched.len();
        self.snapshot.raw_seti(slot + 1, function)?;
        self.snapshot.raw_seti(slot + 2, upvalue.number)?;
        self.snapshot.raw_seti(slot + 3, &upvalue.value)?;
        self.watched.push(watched);
        Ok(())
    }

    /// Fails if any variable has changed, after putting it back for the next run.
    pub fn check(&self, lua: &Lua, rules: &Rules) -> Result<()> {
        if self.watched.is_empty() {
            return Ok(());
        }
        let mut changed = None;
        // SAFETY: the snapshot is at index 1, and holds a function and one of its upvalue numbers
        // for each variable. Each round pushes four values at most and pops them all.
        unsafe {
            lua.exec_raw::<()>(&self.snapshot, |state| {
                for (index, watched) in (0..).zip(&self.watched) {
                    for part in 1..=3 {
                        ffi::lua_rawgeti_(state, 1, 3 * index + part);
                    }
                    let number = ffi::lua_tonumber(state, 3) as c_int;
                    ffi::lua_getupvalue(state, 2, number);
                    if ffi::lua_rawequal(state, 4, 5) == 0 {
                        changed = Some(watched);
                        ffi::lua_settop(state, 4);
                        ffi::lua_setupvalue(state, 2, number);
                    }
                    ffi::lua_settop(state, 1);
                }
            })?;
        }
        changed.map_or(Ok(()), |watched| Err(keeps_state(rules, watched)))
    }
}

fn keeps_state(rules: &Rules, Watched { name, script }: &Watched) -> Error {
    let source = &rules.scripts[*script].source;
    match name {
        Some(name) => error!("`{name}` keeps state between runs, which would make the odds wrong")
            .hint("declare it inside `run`, or keep it in `state` if the campaign should remember it")
            .at(&Landmarks::of(source).declaration(name)),
        None => error!("an iterator at the top of this file keeps state between runs, which would make the odds wrong")
            .hint("call `gmatch` or `pairs` inside `run`")
            .at(&source.line(1)),
    }
}
