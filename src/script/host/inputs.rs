//! Settling a procedure's inputs: from rulings, from the call, by default, or by asking.

use mlua::{Table, Value as LuaValue};

use super::Host;
use crate::error::Kind;
use crate::lua::locate::Landmarks;
use crate::names::state::PLACE;
use crate::script::convert::{from_lua, to_lua};
use crate::script::input::{Input, Supplied};
use crate::script::{Call, Event, InputKind, InputRequest, Line, Procedure, Rulings, Value};
use crate::{Error, Result, error};

/// An input with its choices and default as things stand.
pub struct DescribedInput {
    pub input: Input,
    pub choices: Vec<Value>,
    /// Nothing, if it cannot be worked out yet.
    pub default: Value,
}

impl Host {
    /// Each input of a call's procedure, given those that the call has.
    pub fn describe_inputs(&self, call: &Call) -> Result<Vec<DescribedInput>> {
        self.in_frame(call, |procedure, table| {
            let mut described = Vec::new();
            for input in &procedure.inputs {
                let choices = self.supply(&input.choices, table).unwrap_or_default();
                let default = self.supply_for(call, &input.default, table).unwrap_or_default();
                let given =
                    call.inputs.get(&input.name).and_then(|value| self.accept(input, value.clone(), table).ok());
                table.raw_set(&input.key, to_lua(&self.lua, given.as_ref().unwrap_or(&default))?)?;
                described.push(DescribedInput { input: input.clone(), choices: choices.items().to_vec(), default });
            }
            Ok(described)
        })
    }

    /// Inputs are settled in their declared order, so that a default can use those before it.
    pub(super) fn fill_inputs(&self, procedure: &Procedure, call: &Call, table: &Table) -> Result<()> {
        let runner = self.runner()?;
        let is_outermost = self.frames.borrow().len() == 1;
        let is_played = is_outermost && runner.narrating();
        let (mut given, mut defaulted) = (Vec::new(), Vec::new());
        for input in &procedure.inputs {
            let ruled = self.ruled_input(runner.rulings(), procedure, call, &input.name);
            let offered = ruled.or_else(|| call.inputs.get(&input.name));
            let value = match offered {
                Some(value) if is_outermost || ruled.is_some() => {
                    self.accept(input, value.clone(), table).map_err(blame_what_was_typed)?
                }
                Some(value) => self.accept(input, value.clone(), table)?,
                None if input.ask.is_some() => continue,
                None => self.check_default(procedure, input, self.supply_for(call, &input.default, table)?, table)?,
            };
            if value == Value::Nil
                && is_played
                && !procedure.quote
                && let Some(answer) = self.ask_if_needed(procedure, call, input, table)?
            {
                table.raw_set(&input.key, to_lua(&self.lua, &answer)?)?;
                continue;
            }
            if is_played && value.is_scalar() {
                let listed = if offered.is_some() { &mut given } else { &mut defaulted };
                listed.push((input.name.clone(), input.show(&self.rules, &value)));
            }
            table.raw_set(&input.key, to_lua(&self.lua, &value)?)?;
        }
        for (label, listed) in [("given", given), ("defaults", defaulted)] {
            if !listed.is_empty() {
                runner.narrate(Line::new(label, Event::Inputs(listed)));
            }
        }
        if is_played && self.supply(&procedure.private, table)?.is_true() {
            runner.keep_private();
        }
        Ok(())
    }

    /// What the game master or a wrapping script has laid down for an input. It is not applied
    /// again beneath the top version, which may have changed it on purpose.
    fn ruled_input<'a>(
        &self,
        rulings: &'a Rulings,
        procedure: &Procedure,
        call: &'a Call,
        input: &str,
    ) -> Option<&'a Value> {
        let presets = call.scope.presets.iter().filter(|preset| preset.procedure == procedure.name);
        // A higher pack has the last word, and within a pack the later preset.
        let preset = presets.filter(|preset| preset.inputs.contains_key(input)).max_by_key(|preset| preset.layer);
        let value = rulings.input_for(&procedure.name, input).or_else(|| preset?.inputs.get(input))?;
        let is_top_version = self.rules.procedures.get(&procedure.name) == Some(&call.script);
        is_top_version.then_some(value)
    }

    fn supply(&self, supplied: &Supplied, earlier: &Table) -> Result<Value> {
        match supplied {
            Supplied::Fixed(value) => Ok(value.clone()),
            Supplied::Computed(function) => from_lua(&self.protected(function, earlier)?, &self.limits),
        }
    }

    /// A function is also told which inputs the call was given, later ones too.
    fn supply_for(&self, call: &Call, supplied: &Supplied, earlier: &Table) -> Result<Value> {
        let Supplied::Computed(function) = supplied else { return self.supply(supplied, earlier) };
        let given = self.lua.create_table_from(call.inputs.keys().map(|name| (name.as_str(), true)))?;
        from_lua(&self.protected(function, (earlier, given))?, &self.limits)
    }

    fn accept(&self, input: &Input, value: Value, earlier: &Table) -> Result<Value> {
        let value = self.counted_from_now(input, value).map_err(|error| error.in_value(&input.name))?;
        let choices = if input.kind == InputKind::Choice { self.supply(&input.choices, earlier)? } else { Value::Nil };
        match input.expected().accept(&self.rules, value.clone(), choices.items()) {
            // A ship may be off the map, as after a jump over a given distance.
            Err(_) if input.kind == InputKind::Place && self.is_the_ships_place(&value) => Ok(value),
            accepted => accepted.map_err(|error| error.in_value(&input.name)),
        }
    }

    fn counted_from_now(&self, input: &Input, value: Value) -> Result<Value> {
        let calendar = &self.rules.calendar;
        match &value {
            Value::Text(typed) if input.from_now && calendar.is_uneven() => {
                let now = self.runner()?.now()?.outside;
                Ok(((calendar.parse_end(now, typed)? - now) as f64).into())
            }
            _ => Ok(value),
        }
    }

    fn is_the_ships_place(&self, value: &Value) -> bool {
        let (Some(key), Ok(runner)) = (self.rules.state.get_index_of(PLACE), self.runner()) else { return false };
        runner.read(key, true).is_ok_and(|place| place == *value)
    }

    fn check_default(&self, procedure: &Procedure, input: &Input, default: Value, earlier: &Table) -> Result<Value> {
        match default {
            Value::Nil if input.optional => Ok(Value::Nil),
            Value::Nil => Err(missing(procedure, input)),
            default => self.accept(input, default, earlier).map_err(|error| {
                let (script, error) = (&self.rules.scripts[procedure.script], error.within("a default is wrong"));
                if self.rules.is_built_in(script) {
                    error
                } else {
                    error.at(&Landmarks::of(&script.source).first(&input.name))
                }
            }),
        }
    }

    /// A script has read an input that has no value: a question, an optional one, or a slip.
    pub(super) fn unset_input(&self, table: &Table, name: &LuaValue) -> Result<LuaValue> {
        let owner =
            self.frames.borrow().iter().rfind(|frame| frame.input == *table).map(|frame| frame.procedure.clone());
        let (Some(procedure), Some(name)) = (owner, name.as_string()) else { return Ok(LuaValue::Nil) };
        let name = name.to_str()?;
        let input = procedure.input(&name).ok_or_else(|| procedure.unknown_input(&name))?;
        let Some(question) = &input.ask else { return Ok(LuaValue::Nil) };
        let answer = to_lua(&self.lua, &self.ask(&procedure, input, question, table)?)?;
        table.raw_set(&input.key, &answer)?;
        Ok(answer)
    }

    fn ask_if_needed(&self, procedure: &Procedure, call: &Call, input: &Input, table: &Table) -> Result<Option<Value>> {
        let question = match self.supply_for(call, &input.needed, table)? {
            Value::Text(question) => question.to_string(),
            other if other.is_true() => format!("{}?", input.name),
            _ => return Ok(None),
        };
        let required = Input { optional: false, default: Supplied::Fixed(Value::Nil), ..input.clone() };
        self.ask(procedure, &required, &question, table).map(Some)
    }

    fn ask(&self, procedure: &Procedure, input: &Input, question: &str, table: &Table) -> Result<Value> {
        let runner = self.runner()?;
        let (choices, default) = (self.supply(&input.choices, table)?, self.supply(&input.default, table)?);
        let read = |typed: &str| {
            let value = match typed {
                "" if default != Value::Nil => default.clone(),
                "" if input.kind == InputKind::Place => return Err(missing(procedure, input)),
                _ => typed.into(),
            };
            input.expected().accept(&self.rules, value, choices.items())
        };
        let given =
            runner.answer(&InputRequest { question, choices: choices.items(), default: &default, read: &read })?;
        let by_default = given.is_none();
        let answer = match given {
            Some(answer) => answer,
            None => self.check_default(procedure, input, default.clone(), table)?,
        };
        if runner.narrating() {
            let shown = input.show(&self.rules, &answer);
            let event = Event::Answer { question: question.to_owned(), answer: answer.clone(), shown, by_default };
            runner.narrate(Line::new(&input.name, event));
        }
        Ok(answer)
    }
}

fn missing(procedure: &Procedure, Input { name, about, .. }: &Input) -> Error {
    let about = if about.is_empty() { String::new() } else { format!(": {about}") };
    error!("`{}` needs `{name}`", procedure.name).hint(format!("add {name}=…{about}")).in_value(name)
}

/// No line of the script is at fault for a value that a person gave.
fn blame_what_was_typed(error: Error) -> Error {
    if matches!(error.kind, Kind::Mistake | Kind::BadValue) && error.span.is_none() { error.typed() } else { error }
}
