//! `require("lib.NAME")`: a helper from the caller's own pack or one beneath it, with all that lies over that.

use mlua::Value as LuaValue;

use crate::pack::Role;
use crate::script::chunk::script_of_chunk;
use crate::script::host::Host;
use crate::{Result, error};

pub(super) fn require(host: &Host, name: String) -> Result<LuaValue> {
    let scripts = &host.rules.scripts;
    let caller = host.lua.inspect_stack(1, |frame| script_of_chunk(&host.rules, &frame.source().source?)).flatten();
    let layer = caller.map_or(usize::MAX, |script| scripts[script].layer);
    let helpers = || scripts.iter().enumerate().filter(|(_, script)| script.role == Role::Lib && script.layer <= layer);
    let Some((nearest, _)) = helpers().rfind(|(_, script)| script.answers_to(&name)) else {
        return Err(error!("there is no helper `{name}`")
            .hint("`require(\"lib.NAME\")` loads lib/NAME.lua from this pack or one beneath it, and nothing else")
            .suggest(&name, helpers().map(|(_, script)| format!("lib.{}", script.name))));
    };
    if caller == Some(nearest) {
        return host.helper_beneath(nearest).ok_or_else(|| {
            error!("there is no `{name}` beneath this one")
                .hint("name the file exactly as the helper that it changes, or take out this `require`")
        });
    }
    host.lib(host.rules.top_version(nearest))
}
