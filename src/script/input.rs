//! A declared input: how it is described, read from what people type, and checked.

use mlua::{Function, LuaString, Table, Value as LuaValue};
use serde::Serialize;
use smol_str::SmolStr;

use super::convert::{describe, from_lua, keys_of, number_in};
use super::limits::Limits;
use super::value::Value;
use crate::map::Place;
use crate::pack::Rules;
use crate::{Result, error, ledger, text};

const KEYS: [&str; 9] = ["name", "type", "about", "default", "min", "max", "choices", "optional", "ask"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum InputKind {
    Integer,
    Number,
    Money,
    Text,
    Boolean,
    Choice,
    /// Reaches the script as the outside clock's reading.
    Date,
    /// Reaches the script in seconds.
    Duration,
    /// With a map, reaches the script under its full name, with sector and hex.
    Place,
    Any,
}

impl InputKind {
    const NAMED: [(&str, Self); 11] = [
        ("integer", Self::Integer),
        ("number", Self::Number),
        ("money", Self::Money),
        ("text", Self::Text),
        ("boolean", Self::Boolean),
        ("choice", Self::Choice),
        ("date", Self::Date),
        ("duration", Self::Duration),
        ("place", Self::Place),
        ("any", Self::Any),
        ("string", Self::Text),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, kind)| *kind == self).map_or("any", |(name, _)| name)
    }

    fn named(name: &str) -> Result<Self> {
        match Self::NAMED.iter().find(|(known, _)| *known == name) {
            Some(&(_, kind)) => Ok(kind),
            None => {
                let names = Self::NAMED.map(|(name, _)| name);
                Err(error!("there is no type of input called `{name}`").suggest(name, names))
            }
        }
    }

    fn of_default(default: &Value) -> Self {
        match default {
            Value::Bool(_) => Self::Boolean,
            Value::Number(_) => Self::Number,
            Value::Text(_) => Self::Text,
            _ => Self::Any,
        }
    }
}

/// A value that is written in the declaration, or worked out from the inputs before it.
#[derive(Clone, Debug)]
pub(super) enum Supplied {
    Fixed(Value),
    Computed(Function),
}

impl Supplied {
    pub fn read(limits: &Limits, value: LuaValue) -> Result<Self> {
        Ok(match value {
            LuaValue::Function(function) => Self::Computed(function),
            other => Self::Fixed(from_lua(&other, limits)?),
        })
    }
}

#[derive(Clone, Debug)]
pub struct Input {
    pub name: SmolStr,
    pub kind: InputKind,
    pub about: String,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub optional: bool,
    /// The question to put in mid-run, when the script first reads the input.
    pub ask: Option<String>,
    pub(super) key: LuaString,
    pub(super) default: Supplied,
    pub(super) choices: Supplied,
}

impl Input {
    /// Reads a declaration. One with the name of an `inherited` input changes only what it gives.
    pub(super) fn declared(limits: &Limits, table: &Table, inherited: &[Self]) -> Result<Self> {
        let Ok(LuaValue::String(key)) = table.raw_get("name") else {
            let hint = "write inputs = { { name = \"distance\", type = \"integer\" } }";
            return Err(error!("an input has no name").hint(hint).about("inputs"));
        };
        let name = SmolStr::from(key.to_string_lossy());
        if let Some(unknown) = keys_of(table).iter().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(error!("the input `{name}` has no setting `{unknown}`").suggest(unknown, KEYS));
        }
        let old = inherited.iter().find(|input| input.name == name);
        let mut input = old.cloned().unwrap_or_else(|| Self::blank(name, key));
        for pair in table.pairs::<String, LuaValue>() {
            let (setting, value) = pair?;
            input.set(limits, &setting, value)?;
        }
        if old.is_none() && !table.contains_key("type")? {
            if table.contains_key("choices")? {
                input.kind = InputKind::Choice;
            } else if let Supplied::Fixed(default) = &input.default {
                input.kind = InputKind::of_default(default);
            }
        }
        Ok(input)
    }

    fn blank(name: SmolStr, key: LuaString) -> Self {
        Self {
            name,
            kind: InputKind::Any,
            about: String::new(),
            min: None,
            max: None,
            optional: false,
            ask: None,
            key,
            default: Supplied::Fixed(Value::Nil),
            choices: Supplied::Fixed(Value::Nil),
        }
    }

    fn set(&mut self, limits: &Limits, setting: &str, value: LuaValue) -> Result<()> {
        let wrong = |wanted| {
            error!("the input `{}` needs {wanted} for `{setting}`, but has {}", self.name, describe(&value))
                .hint(format!("give it {wanted}"))
                .about(setting)
        };
        let text = || value.as_string().map(LuaString::to_string_lossy).ok_or_else(|| wrong("text in quotes"));
        let number = || number_in(&value).ok_or_else(|| wrong("a number"));
        match setting {
            "type" => self.kind = InputKind::named(&text()?)?,
            "about" => self.about = text()?,
            "ask" => self.ask = Some(text()?),
            "min" => self.min = Some(number()?),
            "max" => self.max = Some(number()?),
            "optional" => self.optional = value.as_boolean().ok_or_else(|| wrong("true or false"))?,
            "default" => self.default = Supplied::read(limits, value)?,
            "choices" => self.choices = Supplied::read(limits, value)?,
            _ => {}
        }
        Ok(())
    }

    /// Whether the procedure cannot run without being given it.
    pub fn is_required(&self) -> bool {
        !self.optional && matches!(self.default, Supplied::Fixed(Value::Nil))
    }

    /// Reads text as this input's type, and checks the result against its bounds or choices.
    pub(super) fn accept(&self, rules: &Rules, value: Value, choices: &[Value]) -> Result<Value> {
        let name = &self.name;
        let value = match value {
            _ if self.kind == InputKind::Choice => return self.choose(&value, choices),
            Value::Text(typed) => {
                self.read(rules, typed).map_err(|error| error.within(format_args!("for `{name}`")))?
            }
            other => other,
        };
        match self.wanted_instead_of(&value) {
            Some(wanted) => Err(error!("`{name}` cannot be {value}").hint(format!("it must be {wanted}")).about(name)),
            None => Ok(value),
        }
    }

    fn choose(&self, value: &Value, choices: &[Value]) -> Result<Value> {
        if choices.contains(value) {
            return Ok(value.clone());
        }
        let typed = value.to_string();
        let named = choices.iter().find(|choice| text::same_name(&choice.to_string(), &typed));
        if let Some(chosen) = named.or_else(|| only_one_starting(choices, &text::fold(&typed))) {
            return Ok(chosen.clone());
        }
        let mut error = error!("`{}` cannot be `{value}`", self.name);
        if choices.is_empty() {
            error = error.hint("there is nothing to choose from at the moment");
        }
        Err(error.suggest(&typed, choices.iter().map(Value::to_string)))
    }

    /// Nothing, if the value will do.
    fn wanted_instead_of(&self, value: &Value) -> Option<String> {
        match (self.kind, value) {
            (InputKind::Any, _)
            | (InputKind::Boolean, Value::Bool(_))
            | (InputKind::Text | InputKind::Place, Value::Text(_)) => None,
            (InputKind::Boolean, _) => Some("true or false".to_owned()),
            (InputKind::Text | InputKind::Place, _) => Some("text".to_owned()),
            (InputKind::Integer, Value::Number(number)) if number.fract() != 0.0 => Some("a whole number".to_owned()),
            (_, Value::Number(number)) if self.is_within_bounds(number.0) => None,
            (_, Value::Number(_)) => self.bounds(),
            _ => Some("a number".to_owned()),
        }
    }

    fn is_within_bounds(&self, number: f64) -> bool {
        self.min.is_none_or(|min| number >= min) && self.max.is_none_or(|max| number <= max)
    }

    /// `from 1 to 6`, `at least 0`
    pub fn bounds(&self) -> Option<String> {
        match (self.min, self.max) {
            (Some(min), Some(max)) => Some(format!("from {min} to {max}")),
            (Some(min), None) => Some(format!("at least {min}")),
            (None, max) => max.map(|max| format!("at most {max}")),
        }
    }

    fn read(&self, rules: &Rules, typed: SmolStr) -> Result<Value> {
        Ok(match self.kind {
            InputKind::Integer | InputKind::Number => ledger::parse_number(&typed)?.into(),
            InputKind::Money => rules.unit(ledger::CASH)?.parse(&typed)?.into(),
            InputKind::Date => (rules.calendar.parse(&typed)? as f64).into(),
            InputKind::Duration => (rules.calendar.parse_length(&typed)? as f64).into(),
            InputKind::Boolean => Value::Bool(read_yes_or_no(&typed)?),
            InputKind::Place => match rules.atlas.map()? {
                Some(map) => map.name_of(map.find(&typed)?).as_str().into(),
                None => Value::Text(typed),
            },
            InputKind::Text | InputKind::Choice | InputKind::Any => Value::Text(typed),
        })
    }

    /// A value as it would be typed for this input.
    pub fn show(&self, rules: &Rules, value: &Value) -> String {
        match (self.kind, value) {
            (InputKind::Date, Value::Number(moment)) => rules.calendar.date(moment.0 as i64),
            // An `m` by itself could be months, and is refused when it is typed.
            (InputKind::Duration, Value::Number(seconds)) => {
                rules.calendar.describe(seconds.0 as i64).replace('m', "min")
            }
            (InputKind::Place, Value::Text(place)) => Place::from(place.as_str()).short_name().to_owned(),
            _ => value.to_string(),
        }
    }
}

fn read_yes_or_no(typed: &str) -> Result<bool> {
    match typed.to_lowercase().as_str() {
        "true" | "yes" | "y" | "on" => Ok(true),
        "false" | "no" | "n" | "off" => Ok(false),
        _ => Err(error!("`{typed}` is neither yes nor no").hint("write true or false")),
    }
}

/// Three letters or more stand for the one choice that starts with them.
fn only_one_starting<'a>(choices: &'a [Value], start: &str) -> Option<&'a Value> {
    let starts_so = |choice: &&Value| choice.as_text().is_some_and(|text| text::fold(text).starts_with(start));
    let starting: Vec<&Value> = choices.iter().filter(starts_so).collect();
    match starting[..] {
        [only] if start.len() >= 3 => Some(only),
        _ => None,
    }
}
