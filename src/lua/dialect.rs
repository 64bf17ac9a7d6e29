//! The Lua that scripts are written in, and its compiler.

use mlua::chunk::Compiler;

/// What Lua usually has and scripts do not, with what to do instead.
pub const WITHHELD: [(&[&str], &str); 5] = [
    (
        &["io", "os", "dofile", "loadfile", "package"],
        "scripts reach no files, programs or real clock; the campaign's clock is `time`",
    ),
    (
        &["load", "loadstring", "getfenv", "setfenv", "debug", "_G", "collectgarbage", "gcinfo"],
        "scripts cannot load code or look at the host",
    ),
    (&["pcall", "xpcall", "coroutine"], "an error always ends the run with nothing saved; test with `if` beforehand"),
    (
        &["setmetatable", "getmetatable", "rawset", "rawget", "rawequal", "rawlen", "newproxy"],
        "use plain tables and functions",
    ),
    (
        &["bit32", "buffer", "vector", "integer", "typeof"],
        "scripts are plain Lua, with `math`, `string`, `table` and `utf8`",
    ),
];

/// What `for k in t` is made to call, so that it goes through `t` in a fixed order as `pairs` does.
pub const IN_ORDER: &str = "__in_order";

/// Luau would otherwise look up `state.x` once, on loading, read every table that a file names
/// whether or not it comes up, and compile its own `tostring` and `next` straight in.
const LOOKED_UP_EACH_TIME: [&str; 4] = ["state", "data", "tostring", "next"];

pub fn compiler() -> Compiler {
    let withheld = WITHHELD.iter().flat_map(|(names, _)| *names);
    Compiler::new().set_debug_level(2).set_mutable_globals(withheld.chain(&LOOKED_UP_EACH_TIME).copied())
}
