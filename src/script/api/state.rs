//! `state`: what packs remember between runs.

use std::rc::Weak;

use mlua::{Table, Value as LuaValue};

use crate::script::StateId;
use crate::script::host::Host;
use crate::{Result, error};

pub(super) fn proxy(host: &Host, weak: &Weak<Host>) -> Result<Table> {
    let lua = &host.lua;
    let get = Host::callback(lua, weak, |host, (_, name): (LuaValue, LuaValue)| {
        let key = key(host, &name)?;
        host.with_state(|state, access| state.get(access, key))
    })?;
    let set = Host::callback(lua, weak, |host, (_, name, value): (LuaValue, LuaValue, LuaValue)| {
        let key = key(host, &name)?;
        host.with_state(|state, access| state.set(access, key, &value))
    })?;
    let proxy = lua.create_table()?;
    proxy.set_metatable(Some(lua.create_table_from([("__index", get), ("__newindex", set)])?))?;
    proxy.set_readonly(true);
    Ok(proxy)
}

fn key(host: &Host, name: &LuaValue) -> Result<StateId> {
    let declared = &host.rules.state;
    let found = name.as_string().and_then(|name| declared.get_index_of(&*name.to_str().ok()?));
    found.ok_or_else(|| {
        let name = name.to_string().unwrap_or_default();
        error!("the rules keep no state called `{name}`")
            .hint(format!("declare it in the pack's rules.ron, as in state: ({name}: 0)"))
            .suggest(&name, declared.keys())
    })
}
