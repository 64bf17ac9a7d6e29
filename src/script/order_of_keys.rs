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
    let weak_table = lua.create_table()?;
    weak_table.set_metatable(Some(lua.create_table_from([("__mode", "k")])?))?;
    let sorted_keys = lua.create_function(move |_, table: Table| Ok(sorted_keys(&table, &limits)?))?;
    let chunk = lua.load(ORDERED).set_mode(ChunkMode::Binary).set_name("=ordered");
    let given = (globals.get::<Function>("next")?, weak_table, sorted_keys);
    let (pairs, next, in_order, foreach): (Function, Function, Function, Function) = chunk.call(given)?;
    globals.set("pairs", pairs)?;
    globals.set("next", next)?;
    globals.set(IN_ORDER, in_order)?;
    Ok(globals.get::<Table>("table")?.set("foreach", foreach)?)
}

fn sorted_keys(table: &Table, limits: &Limits) -> Result<Vec<LuaValue>> {
    let keys = table.pairs::<LuaValue, LuaValue>().map(|pair| Ok(pair?.0)).collect::<Result<Vec<_>>>()?;
    if keys.len() == 1 {
        return Ok(keys);
    }
    let mut by_contents = Vec::new();
    for key in keys {
        match from_lua(&key, limits) {
            Ok(contents) if !has_a_moment(&contents) => by_contents.push((contents, key)),
            _ => return Err(has_no_order()),
        }
    }
    by_contents.sort_by(|a, b| a.0.cmp(&b.0));
    if by_contents.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        return Err(has_no_order());
    }
    Ok(by_contents.into_iter().map(|(_, key)| key).collect())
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
