//! The Lua that scripts are written in, and its compiler. `build.rs` shares this file.

use mlua::chunk::Compiler;

/// What Lua usually has and scripts do not, with what to do instead.
pub(super) const WITHHELD: [(&[&str], &str); 5] = [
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

pub(super) fn compiler() -> Compiler {
    // Luau would otherwise look up `state.x` once, on loading, read every table that a file names
    // whether or not it comes up, and compile withheld functions such as `rawset` straight in.
    let looked_up_each_time = WITHHELD.iter().flat_map(|(names, _)| *names).chain(&["state", "data", "tostring"]);
    Compiler::new().set_debug_level(2).set_mutable_globals(looked_up_each_time.copied())
}
