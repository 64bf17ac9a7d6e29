//! `data`, `ship` and `settings`: the RON files, read-only.

use std::rc::Weak;

use mlua::{Table, Value as LuaValue};

use crate::pack::{Content, Node};
use crate::script::convert::node_to_lua;
use crate::script::host::Host;
use crate::script::read_only::lock;
use crate::{Result, error};

pub(super) fn install(host: &Host, weak: &Weak<Host>, globals: &Table) -> Result<()> {
    globals.set("ship", strict(host, &host.rules.sheet.node, "ship")?)?;
    globals.set("settings", strict(host, &host.rules.settings, "settings")?)?;

    // Each table is brought into Lua when it is first read, since most runs need few of them.
    let fetch = Host::callback(&host.lua, weak, |host, (data, name): (Table, String)| {
        let table = strict(host, host.rules.data.require(&name)?, &format!("data.{name}"))?;
        data.set_readonly(false);
        let kept = data.raw_set(name, &table);
        data.set_readonly(true);
        kept?;
        Ok(table)
    })?;
    let data = host.lua.create_table()?;
    data.set_metatable(Some(host.lua.create_table_from([("__index", fetch)])?))?;
    data.set_readonly(true);
    Ok(globals.set("data", data)?)
}

/// A file's outermost record, in which reading a key that is not there is an error.
fn strict(host: &Host, node: &Node, name: &str) -> Result<LuaValue> {
    let value = node_to_lua(&host.lua, node)?;
    if let (Content::Record(_), Some(table)) = (&node.content, value.as_table()) {
        let (name, keys): (_, Vec<String>) = (name.to_owned(), node.keys().map(str::to_owned).collect());
        table.set_readonly(false);
        lock(&host.lua, table, move |_, key| {
            // A key that is `None` in the file is missing from the table, and reading it is no fault.
            if keys.iter().any(|known| known == key) {
                return Ok(());
            }
            Err(error!("{name} has no `{key}`").suggest(key, &keys))
        })?;
    }
    Ok(value)
}
