//! Turns Lua's errors into ones that point at the author's line and say what to do.

use std::sync::Arc;

use mlua::Value as LuaValue;

use super::limits::{endless_recursion, out_of_memory};
use crate::error::{Kind, Source, Span};
use crate::pack::{Node, Rules};
use crate::{Error, dice, error, text};

const MOST_CALLERS: usize = 4;
const UNKNOWN_NAME: &str = "nothing is called ";

impl From<Error> for mlua::Error {
    fn from(error: Error) -> Self {
        Self::external(error)
    }
}

impl From<mlua::Error> for Error {
    fn from(cause: mlua::Error) -> Self {
        match cause {
            mlua::Error::CallbackError { cause, .. } | mlua::Error::WithContext { cause, .. } => {
                Arc::unwrap_or_clone(cause).into()
            }
            mlua::Error::MemoryError(_) => out_of_memory(),
            mlua::Error::StackError => endless_recursion(),
            mlua::Error::RuntimeError(message) => {
                Self::new(message.split("\nstack traceback").next().unwrap_or_default())
            }
            other => other.downcast_ref::<Self>().cloned().unwrap_or_else(|| error!("{other}")),
        }
    }
}

pub(super) fn unknown_name(name: &str, globals: Vec<String>) -> Error {
    let hint = match name.to_lowercase().as_str() {
        "true" | "false" | "nil" => format!("write `{}` in small letters", name.to_lowercase()),
        "null" | "none" => "Lua's word for nothing is `nil`".to_owned(),
        "input" | "base" => "it comes from `run = function(input, base)`".to_owned(),
        _ if dice::looks_like_dice(name) => format!("dice need quotes: \"{name}\""),
        _ => match text::closest(name, globals.iter().map(String::as_str)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("text needs quotes, as in \"{name}\"; a new name starts with `local {name} =`"),
        },
    };
    error!("{UNKNOWN_NAME}`{name}`").hint(hint)
}

/// Called while the stack that raised the error is still there.
pub(super) fn raised(lua: &mlua::Lua, rules: &Rules, raised: LuaValue) -> Error {
    let error = match raised {
        LuaValue::Error(cause) => Error::from(*cause),
        LuaValue::String(message) => Error::new(message.to_string_lossy()),
        other => error!("the script stopped with {} as its error", other.type_name()).hint("give `error` some text"),
    };
    if error.kind != Kind::Mistake || error.span.is_some() {
        return error;
    }
    let place = |frame: &mlua::debug::Debug| {
        let path = frame.source().source?;
        let script = rules.scripts.iter().find(|script| path.strip_prefix('@') == Some(&script.source.path))?;
        Some(script.source.line(frame.current_line()?))
    };
    let mut places = (0..32).map_while(|level| lua.inspect_stack(level, place)).flatten();
    let Some(line) = places.next() else { return error };
    let mut callers: Vec<String> = places.map(|caller| caller.to_string()).collect();
    callers.dedup();
    explain(error, &line, rules).called_from(callers.into_iter().take(MOST_CALLERS))
}

fn explain(error: Error, line: &Span, rules: &Rules) -> Error {
    if let Some(name) = error.message.strip_prefix(UNKNOWN_NAME).map(|quoted| quoted.trim_matches('`')) {
        // A slip in a local's name is likelier than one in a global's.
        let words = line.source.text.split(|c: char| !c.is_alphanumeric() && c != '_');
        let locals = words
            .clone()
            .zip(words.skip(1))
            .filter(|&(before, word)| before == "local" && word != name)
            .map(|(_, word)| word);
        let at = line.narrowed_to(name);
        return error.clone().suggest(name, text::near_miss(name, locals)).at(&at);
    }
    if error.hint.is_some() {
        let named = error.message.split('`').skip(1).step_by(2).last();
        return error.clone().at(&named.map_or_else(|| line.clone(), |name| line.narrowed_to(name)));
    }
    let message = without_position(&error.message);
    let about_nil = message.contains("nil");
    let advised = if message.contains("stack overflow") {
        endless_recursion()
    } else if message.contains("not enough memory")
        || message.contains("too large")
        || message.contains("table overflow")
    {
        out_of_memory()
    } else if message.contains("readonly table") {
        read_only(line.text())
    } else if let Some(missing) = about_nil.then(|| missing_figure(line, rules)).flatten() {
        missing
    } else if message.contains("attempt to call a nil") {
        error!("this calls something that is not there").hint("check the spelling of the function's name")
    } else if message.contains("perform arithmetic") && message.contains("string") {
        error!("this does sums with text ({message})")
            .hint("join text with `..`, and roll dice with `dice.roll(\"2d6\")` first")
    } else if about_nil {
        error!("something on this line has no value ({message})")
            .hint("check the spelling of each name, and that it is set before this line")
    } else if message.starts_with("attempt to") {
        error!("this mixes kinds of value ({message})")
            .hint("check which values are numbers, text and tables; `print(x)` shows one")
    } else {
        Error::new(message)
    };
    advised.at(line)
}

/// Lua puts `file:line: ` before its messages.
fn without_position(message: &str) -> &str {
    let rest = message.split_once(".lua:").map_or(message, |(_, rest)| rest);
    let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    after_digits.strip_prefix(": ").unwrap_or(message)
}

fn read_only(code: &str) -> Error {
    let target = code.trim_start_matches("function ").split(['=', '(', ' ']).next().unwrap_or_default();
    if ["data.", "ship.", "settings."].iter().any(|root| target.starts_with(root)) {
        error!("`{target}` is read-only").hint("change it in its RON file, or keep what changes in play in `state`")
    } else if target.chars().all(|c| c.is_alphanumeric() || c == '_') && !target.is_empty() {
        error!("`{target}` would be a global, which keeps state between runs")
            .hint("put `local` in front of it where it is first set")
    } else {
        error!("this changes a table that outlives the run, so it would keep state between runs")
            .hint("tables from `data`, `ship` or the top of a file are read-only; make the table inside `run`, or keep it in `state`")
    }
}

/// Follows each `data.a.b` on the line, to find one that leads nowhere.
fn missing_figure(line: &Span, rules: &Rules) -> Option<Error> {
    let paths = line.text().split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
    paths.into_iter().find_map(|path| {
        let mut keys = path.split('.').filter(|key| !key.is_empty());
        let mut node: &Node = match keys.next()? {
            "data" => rules.data.get(keys.next()?).ok()??,
            "ship" => &rules.sheet.node,
            _ => return None,
        };
        for key in keys {
            let Some(entry) = node.fields()?.get(key) else {
                return Some(
                    error!("there is no `{key}` in `{path}`").suggest(key, node.keys()).at(&line.narrowed_to(key)),
                );
            };
            node = &entry.value;
        }
        None
    })
}

/// An error from the compiler, which starts with its line number.
pub(super) fn syntax(source: &Arc<Source>, cause: &mlua::Error) -> Error {
    let mlua::Error::SyntaxError { message, .. } = cause else { return cause.clone().into() };
    let (number, message) = message.trim_start_matches(':').split_once(": ").unwrap_or(("1", message));
    let line = source.line(number.parse().unwrap_or(1));
    let code = line.text();
    let words = || code.split(|c: char| !c.is_alphanumeric());
    let has_thousands = code
        .as_bytes()
        .windows(5)
        .any(|w| w[0].is_ascii_digit() && w[1] == b',' && w[2..].iter().all(u8::is_ascii_digit));
    let hint = if code.contains(['“', '”', '‘', '’']) {
        "retype the curly quotes as straight ones: \""
    } else if message.contains("Malformed number") && words().any(dice::looks_like_dice) {
        "dice need quotes: dice.roll(\"2d6\")"
    } else if message.contains("Malformed string") {
        "end the text with the same quote that it starts with"
    } else if has_thousands {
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
    };
    error!("this is not valid Lua: {message}").hint(hint).at(&line)
}
