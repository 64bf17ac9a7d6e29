//! `require("lib.NAME")`: a helper from the caller's own pack, or else from the nearest beneath it.

use mlua::Value as LuaValue;

use crate::pack::Role;
use crate::script::host::Host;
use crate::{Result, error};

pub(super) fn require(host: &Host, name: String) -> Result<LuaValue> {
    let scripts = &host.rules.scripts;
    let caller = host.lua.inspect_stack(1, |frame| frame.source().source.map(|path| path.into_owned())).flatten();
    let caller = scripts
        .iter()
        .find(|script| caller.as_ref().and_then(|path| path.strip_prefix('@')) == Some(&script.source.path));
    let layer = caller.map_or(usize::MAX, |script| script.layer);
    let helpers = || scripts.iter().enumerate().filter(|(_, script)| script.role == Role::Lib && script.layer <= layer);
    let wanted = name.strip_prefix("lib.").or(name.strip_prefix("lib/")).unwrap_or(&name);
    match helpers().rfind(|(_, script)| script.name == wanted) {
        Some((script, _)) => host.lib(script),
        None => Err(error!("there is no helper `{name}`")
            .hint("`require(\"lib.NAME\")` loads lib/NAME.lua from this pack or one beneath it, and nothing else")
            .suggest(&name, helpers().map(|(_, script)| format!("lib.{}", script.name)))),
    }
}
