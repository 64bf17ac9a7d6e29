//! `time`: the two clocks and the calendar.

use mlua::Value as LuaValue;
use smol_str::SmolStr;

use super::args::{Args, Binding};
use super::dice::{dice_at, expect_no_chosen_row, prepare_roll};
use crate::names::label;
use crate::script::convert::to_lua;
use crate::script::host::Host;
use crate::script::{Clock, Moment, Passage, Reading, Value};
use crate::time::Clocks;
use crate::{Result, error};

pub(super) const FUNCTIONS: &[Binding] = &[
    ("pass", &["amount", "unit", "label?", "clock?"], pass),
    ("set_date", &["date"], set_date),
    ("now", &["clock?"], now),
    ("stamp", &["date?"], stamp),
    ("since", &["moment", "unit", "clock?"], since),
    ("seconds", &["amount", "unit"], seconds),
    ("ahead", &["amount", "unit"], ahead),
    ("describe", &["seconds"], describe),
    ("date", &["when?"], date),
    ("parse", &["date"], parse),
];

/// Both, unless one is named.
fn clock_at(args: &Args, at: usize) -> Result<Clock> {
    match args.optional(at, Args::text)?.as_deref() {
        None => Ok(Clock::Both),
        Some("outside") => Ok(Clock::Outside),
        Some("aboard") => Ok(Clock::Aboard),
        Some(other) => Err(error!("there is no clock called `{other}`").suggest(other, ["outside", "aboard"])),
    }
}

fn moment_at(host: &Host, args: &Args, at: usize) -> Result<Clocks> {
    let stamp = args.value(at).as_userdata().ok_or_else(|| args.wrong(at, "a moment from time.stamp()"))?;
    let moment = *stamp.borrow::<Moment>()?;
    host.runner()?.recall(moment)
}

fn pass(host: &Host, args: &Args) -> Result<LuaValue> {
    let calendar = &host.rules.calendar;
    let unit = &args.text(1)?;
    let label = &args.optional(2, Args::text)?.unwrap_or(SmolStr::new_static(label::TIME));
    let clock = clock_at(args, 3)?;
    let runner = host.runner()?;
    host.forbid_in_aside("pass time")?;
    if args.value(0).is_string() {
        let each = clock.one_second() * calendar.unit(unit)?;
        let dice = dice_at(host, args, 0)?;
        expect_no_chosen_row(&*runner, label)?;
        let roll = prepare_roll(host, &*runner, &dice, label, None, Reading::Total)?;
        runner.pass(&Passage { label, roll: Some(roll), each, unit, clock })?;
    } else {
        let each = clock.one_second() * length_from_now(host, args.number(0)?, unit, clock)?;
        runner.pass(&Passage { label, roll: None, each, unit, clock })?;
    }
    Ok(LuaValue::Nil)
}

/// The seconds in a length that starts now. Outside the ship, months and years go by the dates.
fn length_from_now(host: &Host, amount: f64, unit: &str, clock: Clock) -> Result<i64> {
    let calendar = &host.rules.calendar;
    let seconds = calendar.length(amount * calendar.unit(unit)? as f64)?;
    let goes_by_dates = calendar.goes_by_dates(unit) && clock != Clock::Aboard;
    // Reading the clock makes odds branch, so it is read only where it matters.
    if !goes_by_dates || seconds == 0 || calendar.whole_months(seconds).is_none() {
        return Ok(seconds);
    }
    let now = host.runner()?.now()?.outside;
    Ok(calendar.after(now, seconds) - now)
}

fn ahead(host: &Host, args: &Args) -> Result<LuaValue> {
    let unit = args.text(1)?;
    Ok(LuaValue::Number(length_from_now(host, args.number(0)?, &unit, Clock::Outside)? as f64))
}

fn set_date(host: &Host, args: &Args) -> Result<LuaValue> {
    let date = host.rules.calendar.within_reach(args.integer(0)?)?;
    host.forbid_in_aside("set the date")?;
    host.around_call(|runner| runner.set_date(date))?;
    Ok(LuaValue::Nil)
}

fn now(host: &Host, args: &Args) -> Result<LuaValue> {
    let now = host.runner()?.now()?;
    Ok(LuaValue::Number(clock_at(args, 0)?.reading(now) as f64))
}

/// Another date is taken to have been as long ago aboard as outside.
fn stamp(host: &Host, args: &Args) -> Result<LuaValue> {
    let runner = host.runner()?;
    let moment = match args.optional(0, Args::integer)? {
        None => runner.stamp()?,
        Some(date) => {
            let now = runner.now()?;
            Moment::At(now + Clocks::both(host.rules.calendar.within_reach(date)? - now.outside))
        }
    };
    to_lua(&host.lua, &Value::Moment(moment))
}

fn since(host: &Host, args: &Args) -> Result<LuaValue> {
    let calendar = &host.rules.calendar;
    let (then, unit, clock) = (moment_at(host, args, 0)?, args.text(1)?, clock_at(args, 2)?);
    let (now, unit_seconds) = (host.runner()?.now()?, calendar.unit(&unit)?);
    if calendar.goes_by_dates(&unit) && clock != Clock::Aboard {
        let months_in_unit = calendar.whole_months(unit_seconds).unwrap_or(1);
        return Ok(LuaValue::Number(calendar.months_between(then.outside, now.outside) / months_in_unit as f64));
    }
    Ok(LuaValue::Number(clock.reading(now - then) as f64 / unit_seconds as f64))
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
        LuaValue::Nil => host.runner()?.now()?.outside,
        LuaValue::UserData(_) => moment_at(host, args, 0)?.outside,
        _ => calendar.within_reach(args.number(0)? as i64)?,
    };
    Ok(host.lua.pack(calendar.date(when))?)
}

fn parse(host: &Host, args: &Args) -> Result<LuaValue> {
    Ok(LuaValue::Number(host.rules.calendar.parse(&args.text(0)?).map_err(crate::Error::typed)? as f64))
}
