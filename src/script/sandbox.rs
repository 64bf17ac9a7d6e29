//! Makes a host. Its scripts see a short list of pure functions and the API, and nothing that can be changed.

use std::rc::{Rc, Weak};
use std::sync::Arc;

use mlua::chunk::ChunkMode;
use mlua::state::{GcIncParams, GcMode};
use mlua::{Function, Lua, LuaOptions, MultiValue, StdLib, Table, Value as LuaValue, Variadic, VmState};

use super::convert::keys_of;
use super::extra_global::ExtraGlobal;
use super::host::Host;
use super::limits::Limits;
use super::read_only::lock;
use super::{api, diagnose, order_of_keys};
use crate::pack::Rules;
use crate::{Error, Result, error};

static COSTLY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/costly.bytecode"));

const KEPT: [&str; 13] = [
    "assert", "error", "ipairs", "math", "next", "select", "string", "table", "tonumber", "tostring", "type", "unpack",
    "utf8",
];

impl Host {
    pub fn new(rules: Arc<Rules>) -> Result<Rc<Self>> {
        Self::with_global(rules, None)
    }

    pub fn with_global(rules: Arc<Rules>, extra: Option<ExtraGlobal>) -> Result<Rc<Self>> {
        let libraries = StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        // The heap is tiny, so collecting it less often costs little memory and saves much time.
        lua.gc_set_mode(GcMode::Incremental(GcIncParams::default().goal(400)));
        let host = Self::around(lua, rules)?;
        let (weak, globals) = (Rc::downgrade(&host), host.lua.globals());

        keep_only_pure_functions(&host.lua, &globals)?;
        order_of_keys::install(&host.lua, host.limits.clone(), &globals)?;
        count_costly_functions(&host.lua, host.limits.clone(), &globals)?;
        api::install(&host, &weak, &globals)?;
        if let Some(extra) = extra {
            extra.install(&host, &weak, &globals)?;
        }
        lock_globals(&host, weak, &globals)?;

        let limits = host.limits.clone();
        host.lua.set_interrupt(move |lua| {
            limits.tick(lua)?;
            Ok(VmState::Continue)
        });
        Ok(host)
    }
}

fn keep_only_pure_functions(lua: &Lua, globals: &Table) -> Result<()> {
    let mut kept = Vec::new();
    for name in KEPT {
        kept.push((name, globals.get::<LuaValue>(name)?));
    }
    globals.clear()?;
    for (name, value) in kept {
        globals.set(name, value)?;
    }
    globals.set("tostring", without_addresses(lua, globals.get("tostring")?)?)?;
    let string: Table = globals.get("string")?;
    string.set("format", without_addresses(lua, string.get("format")?)?)?;

    let math: Table = globals.get("math")?;
    let no_chance = lua.create_function(|_, ()| -> mlua::Result<()> {
        let error = error!("scripts have no randomness of their own");
        Err(error.hint("use `dice.roll(\"1d6\")`, which odds can count").into())
    })?;
    math.set("random", &no_chance)?;
    math.set("randomseed", &no_chance)?;
    Ok(math.set("noise", LuaValue::Nil)?)
}

/// `costly.lua` says why.
fn count_costly_functions(lua: &Lua, limits: Rc<Limits>, globals: &Table) -> Result<()> {
    let (string, table): (Table, Table) = (globals.get("string")?, globals.get("table")?);
    let costly = [(&string, "find"), (&string, "split"), (&table, "sort"), (&table, "move")];
    let charge = lua.create_function(move |_, steps: f64| Ok(limits.charge(steps as usize)?))?;
    let mut given = vec![charge];
    for (library, name) in costly {
        given.push(library.get(name)?);
    }
    let chunk = lua.load(COSTLY).set_mode(ChunkMode::Binary).set_name("=costly");
    let counted: Variadic<Function> = chunk.call(Variadic::from(given))?;
    for ((library, name), function) in costly.into_iter().zip(counted) {
        library.set(name, function)?;
    }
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

fn lock_globals(host: &Host, weak: Weak<Host>, globals: &Table) -> Result<()> {
    let lua = &host.lua;
    for pair in globals.pairs::<String, LuaValue>() {
        let (name, LuaValue::Table(library)) = pair? else { continue };
        host.purity.borrow_mut().add_fixed(&library);
        if !library.has_metatable() {
            let no_such_function =
                move |library: &Table, key: &str| Err(error!("`{name}` has no `{key}`").suggest(key, keys_of(library)));
            lock(lua, &library, no_such_function)?;
        }
    }
    lock(lua, globals, move |globals, name| {
        let host = weak.upgrade().ok_or_else(Error::abandoned)?;
        Err(diagnose::unknown_global(&host.lua, &host.rules, name, &keys_of(globals)))
    })?;
    globals.set_safeenv(true);
    Ok(())
}
