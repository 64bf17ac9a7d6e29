//! `log`: words for the table. Each function takes a format and its values, as `string.format` does.

use mlua::{Function, Table, Value as LuaValue};

use super::args::{Args, Binding};
use crate::Result;
use crate::script::convert::{from_lua, text_from_lua};
use crate::script::host::Host;
use crate::script::limits::with_memory_limit;
use crate::script::{Event, Line};

pub(super) const FUNCTIONS: &[Binding] = &[
    ("say", &["text", "..."], |host, args| write(host, args, Event::Story, false)),
    ("note", &["text", "..."], |host, args| write(host, args, Event::Note, false)),
    ("warn", &["text", "..."], |host, args| write(host, args, Event::Warning, false)),
    ("secret", &["text", "..."], |host, args| write(host, args, Event::Note, true)),
    ("show", &["..."], show),
];

fn write(host: &Host, args: &Args, event: fn(String) -> Event, secret: bool) -> Result<LuaValue> {
    let runner = host.runner()?;
    if runner.narrating() || runner.checks_words() {
        let mut text = args.text(0)?;
        if args.all().len() > 1 {
            let format: Function = host.lua.globals().get::<Table>("string")?.get("format")?;
            text = text_from_lua(&with_memory_limit(&host.lua, true, || format.call(args.all()))?, &host.limits)?;
        }
        runner.narrate(Line { secret, ..Line::unlabelled(event(text.into())) });
    }
    Ok(LuaValue::Nil)
}

fn show(host: &Host, args: &Args) -> Result<LuaValue> {
    let runner = host.runner()?;
    if runner.narrating() {
        let mut shown = Vec::new();
        for value in args.all() {
            shown.push(from_lua(value, &host.limits)?.to_string());
        }
        runner.narrate(Line::unlabelled(Event::Story(shown.join(" "))));
    }
    Ok(LuaValue::Nil)
}
