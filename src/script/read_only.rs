//! Tables that scripts cannot change, and in which a misspelt key is an error.

use mlua::{Lua, Table, Value as LuaValue};

use crate::Result;

/// Makes a table read-only. `on_missing` is given the table and any key that is read but is not in it.
pub(super) fn lock(lua: &Lua, table: &Table, on_missing: impl Fn(&Table, &str) -> Result<()> + 'static) -> Result<()> {
    let index = lua.create_function(move |_, (table, key): (Table, LuaValue)| match key {
        // `ipairs` and tests for a list look for numbers that need not be there.
        LuaValue::Integer(_) => Ok(()),
        key => Ok(on_missing(&table, &key.to_string()?)?),
    })?;
    table.set_metatable(Some(lua.create_table_from([("__index", index)])?))?;
    table.set_readonly(true);
    Ok(())
}
