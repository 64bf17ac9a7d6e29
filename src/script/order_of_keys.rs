//! Gives every loop over a table a fixed order. `ordered.lua` says why, and has the loops.

use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, Table, Value as LuaValue};

use super::convert::from_lua;
use super::limits::Limits;
use super::value::Value;
use crate::lua::dialect::IN_ORDER;
use crate::{Error, Result, error};

static ORDERED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/ordered.bytecode"));

/// Replaces Lua's own `pairs`, `next` and `table.foreach`.
pub(super) fn install(lua: &Lua, limits: Rc<Limits>, globals: &Table) -> Result<()> {
    let by_contents = lua.create_function(move |_, keys: Vec<LuaValue>| Ok(by_contents(keys, &limits)?))?;
    let chunk = lua.load(ORDERED).set_mode(ChunkMode::Binary).set_name("=ordered");
    let given =
        (globals.get::<Function>("next")?, globals.get::<Table>("table")?.get::<Function>("sort")?, by_contents);
    let (pairs, next, in_order, foreach): (Function, Function, Function, Function) = chunk.call(given)?;
    globals.set("pairs", pairs)?;
    globals.set("next", next)?;
    globals.set(IN_ORDER, in_order)?;
    Ok(globals.get::<Table>("table")?.set("foreach", foreach)?)
}

fn by_contents(keys: Vec<LuaValue>, limits: &Limits) -> Result<Vec<LuaValue>> {
    let mut sorted = Vec::new();
    for key in keys {
        match from_lua(&key, limits) {
            Ok(contents) if !has_a_moment(&contents) => sorted.push((contents, key)),
            _ => return Err(has_no_order()),
        }
    }
    sorted.sort_by(|a, b| a.0.cmp(&b.0));
    if sorted.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        return Err(has_no_order());
    }
    Ok(sorted.into_iter().map(|(_, key)| key).collect())
}

/// Odds do not know when a moment was until it is used, so they could not sort by one.
fn has_a_moment(value: &Value) -> bool {
    matches!(value, Value::Moment(_))
        || value.items().iter().any(has_a_moment)
        || value.fields().any(|(_, field)| has_a_moment(field))
}

fn has_no_order() -> Error {
    error!("this loop has no fixed order, as the table's keys are functions, moments or tables that look alike")
        .hint("use names as the keys, as in set[person.name] = true, or keep a list")
}
