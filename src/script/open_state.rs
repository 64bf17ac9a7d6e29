//! Tables that a procedure has taken from `state`. They are ordinary Lua tables, so that
//! `table.insert(state.cargo, lot)` works; changes are copied back around calls and at the end.

use mlua::{Table, Value as LuaValue};

use super::convert::{from_lua, to_lua};
use super::host::Host;
use super::runner::{Runner, StateId};
use super::situation::Situation;
use super::value::Value;
use crate::Result;

struct Opened {
    key: StateId,
    table: Table,
    /// What the runner holds.
    stored: Value,
}

#[derive(Default)]
pub(super) struct OpenState(Vec<Opened>);

impl OpenState {
    pub fn get(&mut self, host: &Host, runner: &dyn Runner, key: StateId) -> Result<LuaValue> {
        if let Some(opened) = self.0.iter().find(|opened| opened.key == key) {
            return Ok(LuaValue::Table(opened.table.clone()));
        }
        let stored = runner.read(host, key)?;
        let value = to_lua(&host.lua, &stored)?;
        if let LuaValue::Table(table) = &value {
            self.0.push(Opened { key, table: table.clone(), stored });
        }
        Ok(value)
    }

    pub fn set(&mut self, host: &Host, runner: &dyn Runner, key: StateId, value: &LuaValue) -> Result<()> {
        // Setting a key to nil puts it back as it started.
        let stored =
            if value.is_nil() { host.state_in(&Situation::default(), key) } else { from_lua(value, &host.limits)? };
        runner.write(host, key, stored.clone())?;
        self.0.retain(|opened| opened.key != key);
        if let Some(table) = value.as_table().filter(|table| !table.is_readonly()) {
            self.0.push(Opened { key, table: table.clone(), stored });
        }
        Ok(())
    }

    pub fn save(&mut self, host: &Host, runner: &dyn Runner) -> Result<()> {
        for opened in &mut self.0 {
            let now = from_lua(&LuaValue::Table(opened.table.clone()), &host.limits)?;
            if now != opened.stored {
                runner.write(host, opened.key, now.clone())?;
                opened.stored = now;
            }
        }
        Ok(())
    }

    /// Catches up with what a call changed. A table that cannot is frozen, so that a change to
    /// it is an error and not lost.
    pub fn refresh(&mut self, host: &Host, runner: &dyn Runner) -> Result<()> {
        for mut opened in std::mem::take(&mut self.0) {
            match runner.read(host, opened.key) {
                Ok(now @ (Value::List(_) | Value::Record(_))) => {
                    if now != opened.stored {
                        refill(host, &opened.table, &now)?;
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
fn refill(host: &Host, table: &Table, value: &Value) -> Result<()> {
    let inner: Vec<(&str, Option<Table>)> =
        value.fields().map(|(name, _)| (name.as_str(), table.raw_get(name.as_str()).ok())).collect();
    let old_items: Vec<LuaValue> = table.sequence_values().collect::<mlua::Result<_>>()?;
    table.clear()?;
    for ((name, old), (_, field)) in inner.into_iter().zip(value.fields()) {
        match old.filter(|old| !old.is_readonly() && matches!(field, Value::List(_) | Value::Record(_))) {
            Some(old) => refill(host, &old, field).and_then(|()| Ok(table.raw_set(name, old)?))?,
            None => table.raw_set(name, to_lua(&host.lua, field)?)?,
        }
    }
    // Nothing says which old item of a list became which new one.
    old_items.iter().filter_map(LuaValue::as_table).for_each(|stale| stale.set_readonly(true));
    (1..).zip(value.items()).try_for_each(|(at, item)| Ok(table.raw_seti(at, to_lua(&host.lua, item)?)?))
}
