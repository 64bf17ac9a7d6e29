//! `data`, `ship` and `settings`: the RON files, read-only.

use std::rc::Weak;

use mlua::{LuaString, Table, Value as LuaValue};

use crate::names::key::CREW;
use crate::pack::{Content, Node};
use crate::script::convert::{keys_of, node_to_lua};
use crate::script::host::Host;
use crate::script::read_only::lock;
use crate::{Result, error, text};

pub(super) fn install(host: &Host, weak: &Weak<Host>, globals: &Table) -> Result<()> {
    let ship = strict(host, &host.rules.sheet.node, "ship")?;
    ignore_case_in_crew(host, &ship)?;
    globals.set("ship", ship)?;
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

/// A map in a member of the crew, such as their skills, answers to its keys in any letter case. Those of the
/// table's own are spelt as the game master liked.
fn ignore_case_in_crew(host: &Host, ship: &LuaValue) -> Result<()> {
    let Some(LuaValue::Table(crew)) = ship.as_table().and_then(|ship| ship.raw_get(CREW).ok()) else { return Ok(()) };
    let find = host.lua.create_function(|_, (map, wanted): (Table, LuaValue)| {
        let Some(wanted) = wanted.as_string().map(LuaString::to_string_lossy) else { return Ok(None) };
        let key = keys_of(&map).into_iter().find(|key| text::same_name(key, &wanted));
        key.map(|key| map.raw_get::<LuaValue>(key)).transpose()
    })?;
    let metatable = host.lua.create_table_from([("__index", find)])?;
    for (person, member) in crew.sequence_values::<Table>().zip(host.rules.sheet.crew()) {
        let person = person?;
        for (field, _) in member.properties().filter(|(_, field)| matches!(field.value.content, Content::Map(_))) {
            let map: Table = person.raw_get(field)?;
            map.set_readonly(false);
            map.set_metatable(Some(metatable.clone()))?;
            map.set_readonly(true);
        }
    }
    Ok(())
}

/// A file's outermost record, in which reading a key that is not there is an error.
fn strict(host: &Host, node: &Node, name: &str) -> Result<LuaValue> {
    let value = node_to_lua(&host.lua, node, &mut |table| host.purity.borrow_mut().add_fixed(table))?;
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
