//! `log`: words for the table. Each function takes a format and its values, as `string.format` does.

use mlua::{Function, Table, Value as LuaValue};

use super::Binding;
use super::args::Args;
use crate::Result;
use crate::script::convert::{from_lua, text_from_lua};
use crate::script::host::Host;
use crate::script::limits::with_memory_limit;
use crate::script::{Line, LineKind};

pub(super) const FUNCTIONS: &[Binding] = &[
    ("say", &["text", "..."], |host, args| write(host, args, LineKind::Story, false)),
    ("note", &["text", "..."], |host, args| write(host, args, LineKind::Note, false)),
    ("warn", &["text", "..."], |host, args| write(host, args, LineKind::Warning, false)),
    ("secret", &["text", "..."], |host, args| write(host, args, LineKind::Note, true)),
    ("show", &["..."], show),
];

fn write(host: &Host, args: &Args, kind: LineKind, secret: bool) -> Result<LuaValue> {
    let runner = host.runner()?;
    if runner.narrating() {
        let mut text = args.text(0)?;
        if args.all().len() > 1 {
            let format: Function = host.lua.globals().get::<Table>("string")?.get("format")?;
            text = text_from_lua(&with_memory_limit(&host.lua, true, || format.call(args.all()))?, &host.limits)?;
        }
        runner.narrate(Line { secret, ..Line::new(kind, "", text) });
    }
    Ok(LuaValue::Nil)
}

fn show(host: &Host, args: &Args) -> Result<LuaValue> {
    let runner = host.runner()?;
    if runner.narrating() {
        let shown = args
            .all()
            .iter()
            .map(|value| Ok(from_lua(value, &host.limits)?.to_string()))
            .collect::<Result<Vec<_>>>()?;
        runner.narrate(Line::new(LineKind::Story, "", shown.join(" ")));
    }
    Ok(LuaValue::Nil)
}
