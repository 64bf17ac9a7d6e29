//! From a script to a Lua function, and from a Lua function back to its script and variables.

use std::ffi::{CStr, c_int};

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, MultiValue, Value as LuaValue, ffi};

use crate::Result;
use crate::pack::{Rules, Script, ScriptId};

/// A variable from outside a function that the function uses.
pub(super) struct Upvalue {
    /// Counted from 1 among the function's.
    pub number: c_int,
    pub name: String,
    pub value: LuaValue,
}

/// A script's file as a function, ready to be run.
pub(super) fn load_chunk(lua: &Lua, script: &Script, bytecode: &[u8]) -> Result<Function> {
    let chunk = lua.load(bytecode).set_mode(ChunkMode::Binary);
    Ok(chunk.set_name(format!("@{}", script.source.path)).into_function()?)
}

pub(super) fn script_of_chunk(rules: &Rules, chunk_name: &str) -> Option<ScriptId> {
    let path = chunk_name.strip_prefix('@')?;
    rules.scripts.iter().position(|script| script.source.path == path)
}

/// Nothing, for one of Lua's or the host's own functions.
pub(super) fn script_of_function(rules: &Rules, function: &Function) -> Option<ScriptId> {
    script_of_chunk(rules, &function.info().source?)
}

pub(super) fn upvalues(lua: &Lua, function: &Function) -> Result<Vec<Upvalue>> {
    let mut upvalues = Vec::new();
    for number in 1..=c_int::from(function.info().num_upvalues) {
        let mut name = String::new();
        // SAFETY: the function is at index 1. Luau returns null and pushes nothing for a number that
        // is out of range, and otherwise a name that lives as long as the function.
        let value = unsafe {
            lua.exec_raw(function, |state| {
                let found = ffi::lua_getupvalue(state, 1, number);
                if !found.is_null() {
                    name = CStr::from_ptr(found).to_string_lossy().into_owned();
                }
                ffi::lua_remove(state, 1);
            })?
        };
        upvalues.push(Upvalue { number, name, value });
    }
    Ok(upvalues)
}

/// As [`upvalues`], but without their names, which is far quicker.
pub(super) fn upvalue_values(lua: &Lua, function: &Function) -> Result<MultiValue> {
    // SAFETY: as above, and room is made for each value before it is pushed.
    unsafe {
        Ok(lua.exec_raw(function, |state| {
            let mut number = 1;
            while ffi::lua_checkstack(state, 1) != 0 && !ffi::lua_getupvalue(state, 1, number).is_null() {
                number += 1;
            }
            ffi::lua_remove(state, 1);
        })?)
    }
}

/// `values` has one for each upvalue, as [`upvalue_values`] gave them.
pub(super) fn set_upvalues(lua: &Lua, function: &Function, values: MultiValue) -> Result<()> {
    // SAFETY: the function is at index 1, and the value for upvalue `n` at `n + 1`. Setting one pops it.
    unsafe {
        Ok(lua.exec_raw((function, values), |state| {
            for number in (1..ffi::lua_gettop(state)).rev() {
                ffi::lua_setupvalue(state, 1, number);
            }
        })?)
    }
}
