//! `time`: the two clocks and the calendar.

use mlua::Value as LuaValue;

use super::Binding;
use super::args::Args;
use super::dice::{dice_at, with_roll};
use crate::script::convert::to_lua;
use crate::script::host::Host;
use crate::script::{Moment, Passage, Reading, Value};
use crate::time::Clocks;
use crate::{Result, error};

pub(super) const FUNCTIONS: &[Binding] = &[
    ("pass", &["amount", "unit", "label?", "clock?"], pass),
    ("now", &["clock?"], now),
    ("stamp", &["date?"], stamp),
    ("since", &["moment", "unit", "clock?"], since),
    ("seconds", &["amount", "unit"], seconds),
    ("describe", &["seconds"], describe),
    ("date", &["when?"], date),
    ("parse", &["date"], parse),
];

/// One second on the named clock, or on both.
fn one_second(args: &Args, at: usize) -> Result<Clocks> {
    match args.optional(at, Args::text)?.as_deref() {
        None => Ok(Clocks::both(1)),
        Some("outside") => Ok(Clocks { outside: 1, aboard: 0 }),
        Some("aboard") => Ok(Clocks { outside: 0, aboard: 1 }),
        Some(other) => Err(error!("there is no clock called `{other}`").suggest(other, ["outside", "aboard"])),
    }
}

/// The outside clock's reading, unless the other is named.
fn reading(clocks: Clocks, args: &Args, at: usize) -> Result<f64> {
    Ok((if one_second(args, at)?.outside == 1 { clocks.outside } else { clocks.aboard }) as f64)
}

fn moment_at(host: &Host, args: &Args, at: usize) -> Result<Clocks> {
    let stamp = args.value(at).as_userdata().ok_or_else(|| args.wrong(at, "a moment from time.stamp()"))?;
    let moment = *stamp.borrow::<Moment>()?;
    host.runner()?.recall(moment)
}

fn pass(host: &Host, args: &Args) -> Result<LuaValue> {
    let calendar = &host.rules.calendar;
    let (unit, label) = (&args.text(1)?, &args.optional(2, Args::text)?.unwrap_or("time".into()));
    let each = one_second(args, 3)?;
    let runner = host.runner()?;
    if args.value(0).is_string() {
        let each = each * calendar.unit(unit)?;
        with_roll(host, &dice_at(host, args, 0)?, label, None, Reading::Total, |roll| {
            runner.pass(host, &Passage { label, roll: Some(roll), each, unit })
        })?;
    } else {
        let each = each * calendar.length(args.number(0)? * calendar.unit(unit)? as f64)?;
        runner.pass(host, &Passage { label, roll: None, each, unit })?;
    }
    Ok(LuaValue::Nil)
}

fn now(host: &Host, args: &Args) -> Result<LuaValue> {
    reading(host.runner()?.now(host)?, args, 0).map(LuaValue::Number)
}

/// Another date is taken to have been as long ago aboard as outside.
fn stamp(host: &Host, args: &Args) -> Result<LuaValue> {
    let runner = host.runner()?;
    let moment = match args.optional(0, Args::integer)? {
        None => runner.stamp(host)?,
        Some(date) => {
            let now = runner.now(host)?;
            Moment::At(now + Clocks::both(host.rules.calendar.within_reach(date)? - now.outside))
        }
    };
    to_lua(&host.lua, &Value::Moment(moment))
}

fn since(host: &Host, args: &Args) -> Result<LuaValue> {
    let then = moment_at(host, args, 0)?;
    let seconds = reading(host.runner()?.now(host)? - then, args, 2)?;
    Ok(LuaValue::Number(seconds / host.rules.calendar.unit(&args.text(1)?)? as f64))
}

fn seconds(host: &Host, args: &Args) -> Result<LuaValue> {
    Ok(LuaValue::Number(args.number(0)? * host.rules.calendar.unit(&args.text(1)?)? as f64))
}

fn describe(host: &Host, args: &Args) -> Result<LuaValue> {
    let calendar = &host.rules.calendar;
    Ok(host.lua.pack(calendar.describe(calendar.length(args.number(0)?)?))?)
}

fn date(host: &Host, args: &Args) -> Result<LuaValue> {
    let calendar = &host.rules.calendar;
    let when = match args.value(0) {
        LuaValue::Nil => host.runner()?.now(host)?.outside,
        LuaValue::UserData(_) => moment_at(host, args, 0)?.outside,
        _ => calendar.within_reach(args.number(0)? as i64)?,
    };
    Ok(host.lua.pack(calendar.date(when))?)
}

fn parse(host: &Host, args: &Args) -> Result<LuaValue> {
    Ok(LuaValue::Number(host.rules.calendar.parse(&args.text(0)?).map_err(crate::Error::typed)? as f64))
}
