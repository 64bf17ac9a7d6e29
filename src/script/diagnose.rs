//! Turns Lua's errors into ones that point at the author's line and say what to do.

use std::sync::Arc;

use mlua::{Lua, Value as LuaValue};

use super::chunk::script_of_chunk;
use super::limits::{endless_recursion, out_of_memory};
use super::luau_message::{self, LuauFault};
use crate::error::{Kind, Span};
use crate::lua::dialect::WITHHELD;
use crate::lua::locate::{Landmarks, Path, Target};
use crate::pack::Rules;
use crate::{Error, dice, error, text};

const MOST_CALLERS: usize = 4;
const DEEPEST_LOOKED_AT: usize = 32;

impl From<Error> for mlua::Error {
    fn from(error: Error) -> Self {
        Self::external(error)
    }
}

impl From<mlua::Error> for Error {
    fn from(cause: mlua::Error) -> Self {
        match root_of(cause) {
            mlua::Error::MemoryError(_) => out_of_memory(),
            mlua::Error::StackError => endless_recursion(),
            mlua::Error::RuntimeError(message) => Self::new(luau_message::bare(&message)),
            other => other.downcast_ref::<Self>().cloned().unwrap_or_else(|| error!("{other}")),
        }
    }
}

fn root_of(error: mlua::Error) -> mlua::Error {
    match error {
        mlua::Error::CallbackError { cause, .. } | mlua::Error::WithContext { cause, .. } => {
            root_of(Arc::unwrap_or_clone(cause))
        }
        root => root,
    }
}

/// Called while the stack that raised the error is still there.
pub(super) fn raised(lua: &Lua, rules: &Rules, raised: LuaValue) -> Error {
    let (error, is_from_luau) = match raised {
        LuaValue::String(message) => (Error::new(luau_message::bare(&message.to_string_lossy())), true),
        LuaValue::Error(cause) => {
            let cause = root_of(*cause);
            let is_from_luau = matches!(cause, mlua::Error::RuntimeError(_));
            (Error::from(cause), is_from_luau)
        }
        other => {
            let error = error!("the script stopped with {} as its error", other.type_name());
            (error.hint("give `error` some text"), false)
        }
    };
    if !matches!(error.kind, Kind::Mistake | Kind::BadValue | Kind::OverBudget) || error.span.is_some() {
        return error;
    }
    if error.kind == Kind::BadValue && only_built_in_scripts_are_running(lua, rules) {
        if error.subject.is_some() {
            return error;
        }
        return error.hint("look at what was typed, and at the figures in ship.ron and the tables");
    }
    let lines = running_lines(lua, rules);
    let Some((line, callers)) = lines.split_first() else { return error };
    let error = if is_from_luau { explain(&error.message, line, rules) } else { error };
    let span = error.subject.as_ref().map_or_else(|| line.clone(), |name| line.narrowed_to(name));
    let mut callers: Vec<String> = callers.iter().map(Span::to_string).collect();
    callers.dedup();
    error.at(&span).called_from(callers.into_iter().take(MOST_CALLERS))
}

fn only_built_in_scripts_are_running(lua: &Lua, rules: &Rules) -> bool {
    running_lines(lua, rules).iter().all(|line| {
        let script = rules.scripts.iter().find(|script| Arc::ptr_eq(&script.source, &line.source));
        script.is_some_and(|script| rules.is_built_in(script))
    })
}

/// The line that each script on the stack has reached, innermost first.
pub(super) fn running_lines(lua: &Lua, rules: &Rules) -> Vec<Span> {
    let line_of = |frame: &mlua::debug::Debug| {
        let script = script_of_chunk(rules, &frame.source().source?)?;
        Some(rules.scripts[script].source.line(frame.current_line()?))
    };
    (0..DEEPEST_LOOKED_AT).map_while(|level| lua.inspect_stack(level, line_of)).flatten().collect()
}

pub(super) fn unknown_global(lua: &Lua, rules: &Rules, name: &str, globals: &[String]) -> Error {
    if let Some((_, instead)) = WITHHELD.iter().find(|(names, _)| names.contains(&name)) {
        return error!("`{name}` is not available to scripts").hint(*instead).about(name);
    }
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
    let error = error!("nothing is called `{name}`").hint(hint).about(name);
    let Some(line) = running_lines(lua, rules).into_iter().next() else { return error };
    // A slip in a local's name is likelier than one in a global's.
    let landmarks = Landmarks::of(&line.source);
    error.suggest(name, text::near_miss(name, landmarks.locals().filter(|local| *local != name)))
}

fn explain(message: &str, line: &Span, rules: &Rules) -> Error {
    let landmarks = Landmarks::of(&line.source);
    let missing_figure = || landmarks.paths_on(line.line_number()).find_map(|path| missing_figure(path, rules));
    match luau_message::classify(message) {
        LuauFault::TooDeep => endless_recursion(),
        LuauFault::OutOfMemory => out_of_memory(),
        LuauFault::ReadOnly => read_only(landmarks.target_on(line.line_number())),
        LuauFault::CallOfNothing => missing_figure().unwrap_or_else(|| {
            error!("this calls something that is not there").hint("check the spelling of the function's name")
        }),
        LuauFault::MissingValue => missing_figure().unwrap_or_else(|| {
            error!("something on this line has no value ({message})")
                .hint("check the spelling of each name, and that it is set before this line")
        }),
        LuauFault::SumWithText => error!("this does sums with text ({message})")
            .hint("join text with `..`, and roll dice with `dice.roll(\"2d6\")` first"),
        LuauFault::MixedKinds => error!("this mixes kinds of value ({message})")
            .hint("check which values are numbers, text and tables; `print(x)` shows one"),
        LuauFault::Other => Error::new(message),
    }
}

fn read_only(target: Option<&Target>) -> Error {
    match target {
        Some(Target::Part(path))
            if path.first().is_some_and(|root| ["data", "ship", "settings"].contains(&&**root)) =>
        {
            error!("`{}` is read-only", path.join("."))
                .hint("change it in its RON file, or keep what changes in play in `state`")
        }
        Some(Target::Variable(name)) => error!("`{name}` would be a global, which keeps state between runs")
            .hint("put `local` in front of it where it is first set"),
        _ => error!("this changes a table that outlives the run, so it would keep state between runs").hint(
            "tables from `data`, `ship` or the top of a file are read-only; \
             make the table inside `run`, or keep it in `state`",
        ),
    }
}

/// Follows a path such as `data.prices.plot`, to see whether it leads nowhere.
fn missing_figure(path: &Path, rules: &Rules) -> Option<Error> {
    let (mut node, keys) = match &path[..] {
        [root, table, keys @ ..] if root == "data" => (rules.data.get(table).ok()??, keys),
        [root, keys @ ..] if root == "ship" => (&rules.sheet.node, keys),
        _ => return None,
    };
    for key in keys {
        let Some(property) = node.fields()?.get(key) else {
            return Some(error!("there is no `{key}` in `{}`", path.join(".")).suggest(key, node.keys()));
        };
        node = &property.value;
    }
    None
}
