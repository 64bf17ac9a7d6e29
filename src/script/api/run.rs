//! `run`: calling other procedures, asking questions, and refusing to go on.

use std::sync::Arc;

use mlua::Value as LuaValue;

use super::args::{Args, Binding};
use crate::error::Kind;
use crate::names::label;
use crate::script::call::{Call, Preset};
use crate::script::convert::{from_lua, to_lua};
use crate::script::correction::Correction;
use crate::script::expected::{Expected, InputKind};
use crate::script::host::Host;
use crate::script::value::Value;
use crate::script::{Event, InputRequest, Line};
use crate::{Error, Result, error};

pub(super) const FUNCTIONS: &[Binding] = &[
    ("step", &["procedure", "inputs?"], step),
    ("times", &["count", "procedure", "inputs?"], times),
    ("aside", &["procedure", "inputs?"], aside),
    ("preset", &["procedure", "inputs"], preset),
    ("takes", &["procedure", "input"], takes),
    ("ask", &["question", "default?", "choices?"], ask),
    ("remembered", &[], remembered),
    ("correct", &["figure", "text"], correct),
    ("refuse", &["reason", "advice?"], refuse),
];

fn call_at(host: &Host, args: &Args, at: usize) -> Result<Call> {
    host.call_from_script(host.rules.procedure(&args.text(at)?)?, args.value(at + 1))
}

fn step(host: &Host, args: &Args) -> Result<LuaValue> {
    let call = call_at(host, args, 0)?;
    to_lua(&host.lua, &host.around_call(|runner| runner.call(call))?)
}

fn times(host: &Host, args: &Args) -> Result<LuaValue> {
    let count = args.number(0)?;
    if count != f64::INFINITY && (count < 0.0 || count.fract() != 0.0) {
        return Err(args.wrong(0, "a whole number from 0 up, or math.huge,"));
    }
    let call = call_at(host, args, 1)?;
    to_lua(&host.lua, &host.around_call(|runner| runner.times(count as u64, call))?)
}

fn aside(host: &Host, args: &Args) -> Result<LuaValue> {
    let mut call = call_at(host, args, 0)?;
    Arc::make_mut(&mut call.scope).in_aside = true;
    host.around_call(|runner| runner.aside(call))?;
    Ok(LuaValue::Nil)
}

fn preset(host: &Host, args: &Args) -> Result<LuaValue> {
    let call = call_at(host, args, 0)?;
    let scripts = &host.rules.scripts;
    let layer = scripts[host.running()?.script].layer;
    let preset = Preset { procedure: scripts[call.script].name.clone(), inputs: call.inputs, layer };
    host.frame(|frame| Arc::make_mut(&mut frame.scope).presets.push(preset))?;
    Ok(LuaValue::Nil)
}

fn takes(host: &Host, args: &Args) -> Result<LuaValue> {
    Ok(LuaValue::Boolean(host.procedure_named(&args.text(0)?)?.input(&args.text(1)?).is_some()))
}

/// The answer is one of the choices, or else of the default's kind.
fn ask(host: &Host, args: &Args) -> Result<LuaValue> {
    let question = args.text(0)?;
    let (default, choices) = (from_lua(args.value(1), &host.limits)?, from_lua(args.value(2), &host.limits)?);
    if default != Value::Nil && !default.is_scalar() {
        return Err(args.wrong(1, "true, false, a number or text"));
    }
    if choices != Value::Nil && (choices.items().is_empty() || !choices.items().iter().all(Value::is_scalar)) {
        return Err(args.wrong(2, "a list of words or numbers"));
    }
    let choices = choices.items();
    let default = if default == Value::Nil { choices.first().cloned().unwrap_or(Value::Bool(false)) } else { default };
    let kind = if choices.is_empty() { InputKind::of_default(&default) } else { InputKind::Choice };
    let expected = Expected { name: "answer", kind, min: None, max: None };
    let default =
        expected.accept(&host.rules, default, choices).map_err(|error| error.within("the default is wrong"))?;

    let read = |typed: &str| match typed {
        "" => Ok(default.clone()),
        _ => expected.accept(&host.rules, typed.into(), choices),
    };
    let yes_or_no = ["yes", "no"].map(Value::from);
    let choices = if kind == InputKind::Boolean { &yes_or_no } else { choices };
    let (runner, shown_default) = (host.runner()?, Value::from(default.in_words().as_str()));
    let given = runner.answer(&InputRequest { question: &question, choices, default: &shown_default, read: &read })?;
    let (by_default, answer) = (given.is_none(), given.unwrap_or(default));
    if runner.narrating() {
        let (question, shown) = (question.into(), answer.in_words());
        runner.narrate(Line::new(label::ASKED, Event::Answer { question, answer: answer.clone(), shown, by_default }));
    }
    to_lua(&host.lua, &answer)
}

fn remembered(host: &Host, _: &Args) -> Result<LuaValue> {
    Ok(LuaValue::Table(host.lua.create_sequence_from(host.rules.state.keys().map(|name| name.as_str()))?))
}

fn correct(host: &Host, args: &Args) -> Result<LuaValue> {
    let (figure, typed) = (args.text(0)?, args.text(1)?);
    host.forbid_in_aside("correct the state")?;
    let initial = |key| host.initial_state(key).clone();
    let changed = host.around_call(|runner| {
        let Correction { path, old, new, .. } = Correction::make(&host.rules, runner, &initial, &figure, &typed)?;
        Ok([("figure".into(), path.join(".").as_str().into()), ("old".into(), old), ("new".into(), new)])
    })?;
    to_lua(&host.lua, &Value::record(changed.into()))
}

fn refuse(host: &Host, args: &Args) -> Result<LuaValue> {
    let reason = args.text(0)?;
    if host.is_in_aside()? {
        // There is nobody to take the refusal.
        let error = error!("an aside cannot refuse, but this one did: {reason}");
        return Err(error.hint("use `log.warn` and return instead"));
    }
    Err(Error::of_kind(Kind::Refusal, reason).maybe_hint(args.optional(1, Args::text)?))
}
