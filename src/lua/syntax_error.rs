//! Advice for a script that does not compile. There is no tree to consult, so the advice is a guess from
//! Luau's message and the line that it names. Nothing but the advice depends on that guess.

use std::sync::Arc;

use super::compile::Rejection;
use crate::error::Source;
use crate::{Error, dice, error};

pub(super) fn explain(source: &Arc<Source>, rejection: Rejection) -> Error {
    match rejection {
        Rejection::ByLuau(mlua::Error::SyntaxError { message, .. }) => {
            // Luau starts its message with the line's number.
            let (number, message) = message.trim_start_matches(':').split_once(": ").unwrap_or(("1", &message));
            let line = source.line(number.parse().unwrap_or(1));
            error!("this is not valid Lua: {message}").hint(advice(message, line.text())).at(&line)
        }
        Rejection::ByLuau(other) => error!("this is not valid Lua: {other}").at(&source.line(1)),
        Rejection::ByParser { line } => {
            error!("jumptape cannot follow the way that this is written").hint("use plain Lua").at(&source.line(line))
        }
    }
}

/// Whether there is a number such as `1,000`.
fn has_thousands(code: &str) -> bool {
    let is_thousands = |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b',', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9']);
    code.as_bytes().windows(5).any(is_thousands)
}

fn advice(message: &str, code: &str) -> &'static str {
    let has_dice = code.split(|c: char| !c.is_alphanumeric()).any(dice::looks_like_dice);
    if code.contains(['“', '”', '‘', '’']) {
        "retype the curly quotes as straight ones: \""
    } else if message.contains("Malformed number") && has_dice {
        "dice need quotes: dice.roll(\"2d6\")"
    } else if message.contains("Malformed string") {
        "end the text with the same quote that it starts with"
    } else if has_thousands(code) {
        "write numbers without commas: 1000"
    } else if code.contains("!=") {
        "Lua writes \"is not\" as `~=`"
    } else if code.starts_with("//") || code.starts_with('#') {
        "a comment in Lua starts with `--`"
    } else if message.contains("Expected 'then'") && message.contains("got '='") {
        "compare with `==`; a single `=` sets a value"
    } else if message.contains("Expected 'then'") {
        "write `if … then … end`"
    } else if message.contains("Expected 'end'") {
        "every `function`, `if`, `for` and `while` needs its own `end`; `elseif` is one word"
    } else if message.contains("Expected '}'") || message.contains("after table constructor element") {
        "put a comma after each entry of a table, also on the line before, and close it with `}`"
    } else if code.contains(": ") && !code.contains('=') {
        "in a Lua table a key is followed by `=`, not `:`"
    } else {
        "look for a missing bracket, comma or quote here or just above, or an `if` or `for` with no `end`"
    }
}
