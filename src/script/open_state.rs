//! Tables that a procedure has taken from `state`. They are ordinary Lua tables, so that
//! `table.insert(state.cargo, lot)` works; changes are copied back around calls and at the end.

use mlua::{Lua, Table, Value as LuaValue};

use super::convert::{from_lua, to_lua};
use super::limits::Limits;
use super::runner::{Runner, StateId};
use super::value::Value;
use crate::Result;

/// What it takes to read and write state from one procedure.
pub(super) struct StateAccess<'a> {
    pub lua: &'a Lua,
    pub limits: &'a Limits,
    pub runner: &'a dyn Runner,
    pub in_aside: bool,
    /// How each key starts.
    pub initial: &'a [Value],
}

#[derive(Clone)]
pub(super) struct Opened {
    pub key: StateId,
    pub table: Table,
    /// What the runner holds.
    pub stored: Value,
}

#[derive(Default)]
pub(super) struct OpenState(pub Vec<Opened>);

impl OpenState {
    pub fn get(&mut self, access: &StateAccess, key: StateId) -> Result<LuaValue> {
        if let Some(opened) = self.0.iter().find(|opened| opened.key == key) {
            return Ok(LuaValue::Table(opened.table.clone()));
        }
        let stored = access.runner.read(key, access.in_aside)?;
        let value = to_lua(access.lua, &stored)?;
        if let LuaValue::Table(table) = &value {
            self.0.push(Opened { key, table: table.clone(), stored });
        }
        Ok(value)
    }

    pub fn set(&mut self, access: &StateAccess, key: StateId, value: &LuaValue) -> Result<()> {
        // Setting a key to nil puts it back as it started.
        let stored = if value.is_nil() { access.initial[key].clone() } else { from_lua(value, access.limits)? };
        access.runner.write(key, stored.clone(), access.in_aside)?;
        self.0.retain(|opened| opened.key != key);
        if let Some(table) = value.as_table().filter(|table| !table.is_readonly()) {
            self.0.push(Opened { key, table: table.clone(), stored });
        }
        Ok(())
    }

    pub fn save(&mut self, access: &StateAccess) -> Result<()> {
        for opened in &mut self.0 {
            let now = from_lua(&LuaValue::Table(opened.table.clone()), access.limits)?;
            if now != opened.stored {
                access.runner.write(opened.key, now.clone(), access.in_aside)?;
                opened.stored = now;
            }
        }
        Ok(())
    }

    /// Catches up with what a call changed. A table that cannot is frozen, so that a change to
    /// it is an error and not lost.
    pub fn refresh(&mut self, access: &StateAccess) -> Result<()> {
        for mut opened in std::mem::take(&mut self.0) {
            match access.runner.peek(opened.key, access.in_aside)? {
                Some(now @ (Value::List(_) | Value::Record(_))) => {
                    if now != opened.stored {
                        refill(access.lua, &opened.table, &now)?;
                        opened.stored = now;
                    }
                    self.0.push(opened);
                }
                _ => opened.table.set_readonly(true),
            }
        }
        Ok(())
    }
}

/// Changes a table in place, so that variables that point at it or its named parts stay good.
fn refill(lua: &Lua, table: &Table, value: &Value) -> Result<()> {
    let mut old_fields = Vec::new();
    for (name, _) in value.fields() {
        old_fields.push(table.raw_get::<LuaValue>(name.as_str())?);
    }
    // Nothing says which old item of a list became which new one, so none may be changed any more.
    for old_item in table.sequence_values::<LuaValue>() {
        if let LuaValue::Table(stale) = old_item? {
            stale.set_readonly(true);
        }
    }
    table.clear()?;
    for ((name, field), old) in value.fields().zip(old_fields) {
        match (field, old) {
            (Value::List(_) | Value::Record(_), LuaValue::Table(old)) if !old.is_readonly() => {
                refill(lua, &old, field)?;
                table.raw_set(name.as_str(), old)?;
            }
            _ => table.raw_set(name.as_str(), to_lua(lua, field)?)?,
        }
    }
    for (at, item) in (1..).zip(value.items()) {
        table.raw_seti(at, to_lua(lua, item)?)?;
    }
    Ok(())
}
