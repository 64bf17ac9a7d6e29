//! The Lua that scripts see: a short list of pure functions, and nothing that can be changed.

use std::rc::Weak;

use mlua::state::{GcIncParams, GcMode};
use mlua::{Function, Lua, LuaOptions, MultiValue, StdLib, Table, Value as LuaValue, VmState};

use super::dialect::WITHHELD;
use super::extension::Extension;
use super::host::Host;
use super::{api, diagnose};
use crate::{Error, Result, error};

const KEPT: [&str; 13] = [
    "assert", "error", "ipairs", "math", "next", "pairs", "select", "string", "table", "tonumber", "type", "unpack",
    "utf8",
];

pub(super) fn new_lua() -> Result<Lua> {
    let lua = Lua::new_with(StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8, LuaOptions::default())?;
    // The heap is tiny, so collecting it less often costs little memory and saves much time.
    lua.gc_set_mode(GcMode::Incremental(GcIncParams::default().goal(400)));
    Ok(lua)
}

/// Replaces Lua's globals with the script API, and locks them.
pub(super) fn install(host: &Host, weak: &Weak<Host>, extension: Option<Extension>) -> Result<()> {
    let lua = &host.lua;
    let globals = lua.globals();
    let tostring: Function = globals.get("tostring")?;
    let kept = KEPT.iter().map(|&name| Ok((name, globals.get::<LuaValue>(name)?))).collect::<Result<Vec<_>>>()?;
    globals.clear()?;
    kept.into_iter().try_for_each(|(name, value)| globals.set(name, value))?;

    globals.set("tostring", without_addresses(lua, tostring)?)?;
    let string: Table = globals.get("string")?;
    string.set("format", without_addresses(lua, string.get("format")?)?)?;
    let math: Table = globals.get("math")?;
    let no_chance = lua.create_function(|_, ()| -> mlua::Result<()> {
        Err(error!("scripts have no randomness of their own")
            .hint("use `dice.roll(\"1d6\")`, which odds can count")
            .into())
    })?;
    ["random", "randomseed"].iter().try_for_each(|&name| math.set(name, &no_chance))?;
    math.set("noise", LuaValue::Nil)?;

    api::install(host, weak, &globals)?;
    extension.map_or(Ok(()), |extension| extension.install(host, weak, &globals))?;
    globals.for_each(|name: String, value: LuaValue| {
        if let Some(library) = value.as_table().filter(|table| !table.has_metatable()) {
            lock(lua, library, move |table, key| Some(error!("`{name}` has no `{key}`").suggest(key, keys_of(table))))?;
        }
        Ok(())
    })?;
    lock(lua, &globals, |globals, name| Some(unknown_global(globals, name)))?;
    globals.set_safeenv(true);

    let limits = host.limits.clone();
    lua.set_interrupt(move |lua| Ok(limits.tick(lua).map(|()| VmState::Continue)?));
    Ok(())
}

/// A table's address would be a source of chance that no tape records, so `write` gets its type instead.
fn without_addresses(lua: &Lua, write: Function) -> mlua::Result<Function> {
    lua.create_function(move |lua, mut values: MultiValue| {
        for value in values.iter_mut().filter(|value| value.is_table() || value.is_function() || value.is_userdata()) {
            *value = lua.pack(value.type_name())?;
        }
        write.call::<LuaValue>(values)
    })
}

/// Makes a table read-only. `missing` gives the error for reading a key that it lacks.
pub(super) fn lock(
    lua: &Lua,
    table: &Table,
    missing: impl Fn(&Table, &str) -> Option<Error> + 'static,
) -> mlua::Result<()> {
    let index = lua.create_function(move |_, (table, key): (Table, LuaValue)| match key {
        // `ipairs` and tests for a list look for numbers that need not be there.
        LuaValue::Integer(_) => Ok(()),
        key => missing(&table, &key.to_string()?).map_or(Ok(()), |error| Err(error.into())),
    })?;
    table.set_metatable(Some(lua.create_table_from([("__index", index)])?))?;
    table.set_readonly(true);
    Ok(())
}

pub(super) fn keys_of(table: &Table) -> Vec<String> {
    let mut keys: Vec<String> = table.pairs::<String, LuaValue>().flatten().map(|(key, _)| key).collect();
    keys.sort();
    keys
}

fn unknown_global(globals: &Table, name: &str) -> Error {
    if let Some((_, instead)) = WITHHELD.iter().find(|(names, _)| names.contains(&name)) {
        return error!("`{name}` is not available to scripts").hint(*instead);
    }
    diagnose::unknown_name(name, keys_of(globals))
}
