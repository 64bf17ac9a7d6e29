//! A script that remembered things from one run to the next would make its odds wrong. Once a
//! file has loaded, its tables are frozen and its variables are watched.

use std::ffi::{CStr, c_int};
use std::sync::Arc;

use mlua::{Function, Lua, Table, Value as LuaValue, ffi};
use rustc_hash::FxHashSet;

use crate::error::Source;
use crate::{Result, error};

struct Variable {
    name: String,
    source: Arc<Source>,
}

pub(super) struct Watch {
    seen: FxHashSet<usize>,
    variables: Vec<Variable>,
    /// For each variable in turn: the function that holds it, its number there, and its value.
    snapshot: Table,
}

impl Watch {
    pub fn new(lua: &Lua) -> Result<Self> {
        Ok(Self { seen: FxHashSet::default(), variables: Vec::new(), snapshot: lua.create_table()? })
    }

    /// Takes in everything that can be reached from what a file returned.
    pub fn add(&mut self, lua: &Lua, source: &Arc<Source>, returned: LuaValue) -> Result<()> {
        let mut waiting = vec![returned];
        while let Some(value) = waiting.pop() {
            match &value {
                LuaValue::Table(table) if self.seen.insert(table.to_pointer() as usize) => {
                    table.set_readonly(true);
                    table.for_each(|key: LuaValue, value: LuaValue| {
                        waiting.extend([key, value].into_iter().filter(|held| held.is_table() || held.is_function()));
                        Ok(())
                    })?;
                }
                LuaValue::Function(function) if self.seen.insert(function.to_pointer() as usize) => {
                    let about = function.info();
                    let is_from_this_file =
                        about.source.is_some_and(|path| path.strip_prefix('@') == Some(&source.path));
                    for number in (1..=c_int::from(about.num_upvalues)).filter(|_| about.what != "C") {
                        let (name, held) = upvalue(lua, function, number)?;
                        if !is_from_this_file || may_be_assigned(&source.text, &name) {
                            let slot = 3 * self.variables.len();
                            self.snapshot.raw_seti(slot + 1, function)?;
                            self.snapshot.raw_seti(slot + 2, number)?;
                            self.snapshot.raw_seti(slot + 3, &held)?;
                            self.variables.push(Variable { name, source: source.clone() });
                        }
                        waiting.push(held);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Fails if any variable has changed, after putting it back for the next run.
    pub fn check(&self, lua: &Lua) -> Result<()> {
        if self.variables.is_empty() {
            return Ok(());
        }
        let mut changed = None;
        // SAFETY: the snapshot is at index 1, and holds a Lua function and one of its upvalue
        // numbers for each variable. Each round pushes four values at most and pops them all.
        unsafe {
            lua.exec_raw::<()>(&self.snapshot, |state| {
                for index in 0..self.variables.len() {
                    let slot = 3 * index as c_int;
                    (1..=3).for_each(|part| _ = ffi::lua_rawgeti_(state, 1, slot + part));
                    let number = ffi::lua_tonumber(state, 3) as c_int;
                    ffi::lua_getupvalue(state, 2, number);
                    if ffi::lua_rawequal(state, 4, 5) == 0 {
                        changed = Some(index);
                        ffi::lua_settop(state, 4);
                        ffi::lua_setupvalue(state, 2, number);
                    }
                    ffi::lua_settop(state, 1);
                }
            })?;
        }
        let Some(Variable { name, source }) = changed.map(|index| &self.variables[index]) else { return Ok(()) };
        let declares =
            |line: &str| line.trim_start().starts_with("local") && crate::text::find_word(line, name).is_some();
        let line = source.line(source.text.lines().position(declares).map_or(1, |index| index + 1));
        Err(error!("`{name}` keeps state between runs, which would make the odds wrong")
            .hint("declare it inside `run`, or keep it in `state` if the campaign should remember it")
            .at(&line.narrowed_to(name)))
    }
}

/// Watching costs time on every run, and few variables are ever assigned after their declaration.
/// This errs towards yes.
fn may_be_assigned(code: &str, name: &str) -> bool {
    crate::text::words_at(code, name).any(|at| {
        let (before, after) = (code[..at].trim_end(), code[at + name.len()..].trim_start());
        let last_words: Vec<&str> = before[before.rfind('\n').map_or(0, |end| end + 1)..].split_whitespace().collect();
        let is_declaration = matches!(last_words[..], ["local"] | ["local", "function"]);
        let is_a_field = before.ends_with('.') && !before.ends_with("..") && !last_words.is_empty();
        let after_operator = after.trim_start_matches(['+', '-', '*', '/', '%', '^', '.']);
        let is_set = (after_operator.starts_with('=') && !after_operator.starts_with("=="))
            || after.starts_with(',')
            || after.starts_with("--");
        !is_declaration && !is_a_field && (is_set || (before.ends_with("function") && after.starts_with('(')))
    })
}

/// The name and value of a variable that a function has captured.
fn upvalue(lua: &Lua, function: &Function, number: c_int) -> mlua::Result<(String, LuaValue)> {
    let mut name = String::new();
    // SAFETY: the function is at index 1. Luau returns null and pushes nothing for a number that
    // is out of range, and otherwise a name that lives as long as the function.
    let held = unsafe {
        lua.exec_raw(function, |state| {
            let found = ffi::lua_getupvalue(state, 1, number);
            if !found.is_null() {
                name = CStr::from_ptr(found).to_string_lossy().into_owned();
            }
            ffi::lua_remove(state, 1);
        })?
    };
    Ok((name, held))
}
