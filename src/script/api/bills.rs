//! `bills`: starting, moving and stopping what falls due.

use mlua::Value as LuaValue;
use smol_str::{SmolStr, format_smolstr};

use super::args::{Args, Binding};
use crate::script::Charge;
use crate::script::host::Host;
use crate::time::{Bill, Due, Schedule};
use crate::{Error, Result, error};

pub(super) const FUNCTIONS: &[Binding] = &[
    ("start", &["name", "every", "procedure", "inputs?"], start),
    ("move", &["name", "date"], move_to),
    ("postpone", &["seconds"], postpone),
    ("stop", &["name"], stop),
];

const MOST_BILLS: usize = 200;

fn start(host: &Host, args: &Args) -> Result<LuaValue> {
    let rules = &host.rules;
    let name = args.text(0)?;
    let every = rules.calendar.period(rules.calendar.length(args.number(1)?)?).map_err(Error::typed)?;
    let call = host.call_from_script(rules.procedure(&args.text(2)?)?, args.value(3))?;
    let procedure = rules.scripts[call.script].name.clone();
    let lowest = rules.scripts.iter().find(|script| script.name == procedure).map_or(0, |script| script.layer);
    let charge = Charge {
        pack: rules.layers[lowest].pack.name.as_str().into(),
        procedure,
        inputs: call.inputs,
        declared: false,
    };
    change(host, |schedule, now| {
        if schedule.named(&name).is_some_and(|bill| bill.charge.declared) {
            return Err(error!("the rules already have a bill called `{name}`")
                .hint("give yours another name")
                .typed());
        }
        if schedule.0.len() >= MOST_BILLS {
            return Err(Error::bad_value("there are too many bills").hint(format!("keep to {MOST_BILLS}")));
        }
        let key = format_smolstr!("{}/{}", charge.pack, crate::text::fold(&name));
        schedule.0.insert(key, Bill::starting(name.clone(), every, charge.clone(), now, &rules.calendar));
        Ok(())
    })
}

fn move_to(host: &Host, args: &Args) -> Result<LuaValue> {
    let (name, date) = (args.text(0)?, host.rules.calendar.within_reach(args.integer(1)?)?);
    change(host, |schedule, _| {
        named(schedule, &name)?.move_to(date);
        Ok(())
    })
}

fn postpone(host: &Host, args: &Args) -> Result<LuaValue> {
    let seconds = host.rules.calendar.length(args.number(0)?)?;
    change(host, |schedule, _| {
        for bill in schedule.0.values_mut() {
            if let Some(date) = bill.next() {
                bill.move_to(host.rules.calendar.within_reach(date + seconds)?);
            }
        }
        Ok(())
    })
}

fn stop(host: &Host, args: &Args) -> Result<LuaValue> {
    let name = args.text(0)?;
    change(host, |schedule, _| {
        named(schedule, &name)?.due = Due::Stopped;
        // A declared bill stays on the schedule, or it would be started again.
        schedule.0.retain(|_, bill| bill.charge.declared || bill.due != Due::Stopped);
        Ok(())
    })
}

fn change(host: &Host, mut change: impl FnMut(&mut Schedule<Charge>, i64) -> Result<()>) -> Result<LuaValue> {
    host.runner()?.reschedule(&mut change)?;
    Ok(LuaValue::Nil)
}

fn named<'a>(schedule: &'a mut Schedule<Charge>, name: &str) -> Result<&'a mut Bill<Charge>> {
    let names: Vec<SmolStr> = schedule.upcoming().iter().map(|(_, bill)| bill.name.clone()).collect();
    schedule.named(name).ok_or_else(|| Error::typed(error!("there is no bill called `{name}`").suggest(name, names)))
}
