//! A declared input: how it is described, read from what people type, and checked.

use mlua::{Function, LuaString, Table, Value as LuaValue};
use serde::Serialize;
use smol_str::SmolStr;

use super::convert::{describe, from_lua, number_in};
use super::host::Host;
use super::sandbox::keys_of;
use super::value::Value;
use crate::pack::Rules;
use crate::{Result, error, ledger, map, text};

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
    fn read(host: &Host, value: LuaValue) -> Result<Self> {
        Ok(match value {
            LuaValue::Function(function) => Self::Computed(function),
            other => Self::Fixed(from_lua(&other, &host.limits)?),
        })
    }

    pub fn get(&self, host: &Host, earlier: &Table) -> Result<Value> {
        match self {
            Self::Fixed(value) => Ok(value.clone()),
            Self::Computed(function) => from_lua(&host.protected(function, earlier)?, &host.limits),
        }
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
    pub(super) fn declared(host: &Host, table: &Table, inherited: &[Self]) -> Result<Self> {
        let Ok(LuaValue::String(key)) = table.raw_get("name") else {
            return Err(
                error!("an input has no name").hint("write inputs = { { name = \"distance\", type = \"integer\" } }")
            );
        };
        let name = SmolStr::from(key.to_string_lossy());
        if let Some(unknown) = keys_of(table).iter().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(error!("the input `{name}` has no setting `{unknown}`").suggest(unknown, KEYS));
        }
        let old = inherited.iter().find(|input| input.name == name).cloned();
        let is_new = old.is_none();
        let nothing = || Supplied::Fixed(Value::Nil);
        let mut input = old.unwrap_or_else(|| {
            let (kind, about) = (InputKind::Any, String::new());
            Self {
                name,
                kind,
                about,
                min: None,
                max: None,
                optional: false,
                ask: None,
                key,
                default: nothing(),
                choices: nothing(),
            }
        });
        table.for_each(|setting: String, value: LuaValue| Ok(input.set(host, &setting, value)?))?;
        if is_new && !table.contains_key("type")? {
            input.kind = match (&input.default, table.contains_key("choices")?) {
                (_, true) => InputKind::Choice,
                (Supplied::Fixed(default), _) => InputKind::of_default(default),
                _ => InputKind::Any,
            };
        }
        Ok(input)
    }

    fn set(&mut self, host: &Host, setting: &str, value: LuaValue) -> Result<()> {
        let wrong = |wanted| {
            error!("the input `{}` needs {wanted} for `{setting}`, but has {}", self.name, describe(&value))
                .hint(format!("give it {wanted}"))
        };
        let text = || value.as_string().map(LuaString::to_string_lossy).ok_or_else(|| wrong("text in quotes"));
        let number = || number_in(&value).ok_or_else(|| wrong("a number"));
        match setting {
            "type" => {
                let name = text()?;
                let known = InputKind::NAMED.iter().find(|(known, _)| *known == name);
                let names = InputKind::NAMED.map(|(name, _)| name);
                self.kind =
                    known.ok_or_else(|| error!("there is no type of input called `{name}`").suggest(&name, names))?.1;
            }
            "about" => self.about = text()?,
            "ask" => self.ask = Some(text()?),
            "min" => self.min = Some(number()?),
            "max" => self.max = Some(number()?),
            "optional" => self.optional = value.as_boolean().ok_or_else(|| wrong("true or false"))?,
            "default" => self.default = Supplied::read(host, value)?,
            "choices" => self.choices = Supplied::read(host, value)?,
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
        if self.kind == InputKind::Choice {
            let same = |choice: &&Value| text::same_name(&choice.to_string(), &value.to_string());
            let chosen = choices.iter().find(|&choice| *choice == value).or_else(|| choices.iter().find(same));
            let chosen = chosen.or_else(|| only_one_starting(choices, &text::fold(&value.to_string())));
            return chosen.cloned().ok_or_else(|| {
                let error = error!("`{name}` cannot be `{value}`");
                let error = if choices.is_empty() {
                    error.hint("there is nothing to choose from at the moment")
                } else {
                    error
                };
                error.suggest(&value.to_string(), choices.iter().map(Value::to_string))
            });
        }
        let value = match value {
            Value::Text(typed) => {
                self.read(rules, typed).map_err(|error| error.within(format_args!("for `{name}`")))?
            }
            other => other,
        };
        let wanted = match (self.kind, &value) {
            (InputKind::Any, _)
            | (InputKind::Boolean, Value::Bool(_))
            | (InputKind::Text | InputKind::Place, Value::Text(_)) => None,
            (InputKind::Boolean, _) => Some("true or false".to_owned()),
            (InputKind::Text | InputKind::Place, _) => Some("text".to_owned()),
            (InputKind::Integer, Value::Number(number)) if number.fract() != 0.0 => Some("a whole number".to_owned()),
            (_, Value::Number(number)) => self
                .bounds()
                .filter(|_| self.min.is_some_and(|min| number.0 < min) || self.max.is_some_and(|max| number.0 > max)),
            _ => Some("a number".to_owned()),
        };
        match wanted {
            Some(wanted) => Err(error!("`{name}` cannot be {value}").hint(format!("it must be {wanted}"))),
            None => Ok(value),
        }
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
        let flag = || match typed.to_lowercase().as_str() {
            "true" | "yes" | "y" | "on" => Some(true),
            "false" | "no" | "n" | "off" => Some(false),
            _ => None,
        };
        Ok(match self.kind {
            InputKind::Integer | InputKind::Number => ledger::parse_number(&typed)?.into(),
            InputKind::Money => rules.unit(ledger::CASH)?.parse(&typed)?.into(),
            InputKind::Date => (rules.calendar.parse(&typed)? as f64).into(),
            InputKind::Duration => (rules.calendar.parse_length(&typed)? as f64).into(),
            InputKind::Boolean => Value::Bool(
                flag().ok_or_else(|| error!("`{typed}` is neither yes nor no").hint("write true or false"))?,
            ),
            InputKind::Place => match rules.atlas.map()? {
                Some(map) => map.name_of(map.find(&typed)?).as_str().into(),
                None => Value::Text(typed),
            },
            InputKind::Text | InputKind::Choice | InputKind::Any => Value::Text(typed),
        })
    }

    /// A value as it would be typed for this input.
    pub fn show(&self, rules: &Rules, value: &Value) -> String {
        let shown = value.as_number().and_then(|number| match self.kind {
            InputKind::Date => Some(rules.calendar.date(number as i64)),
            InputKind::Duration => Some(rules.calendar.describe(number as i64).replace('m', "min")),
            _ => None,
        });
        let short = value
            .as_text()
            .filter(|_| self.kind == InputKind::Place)
            .map(|place| map::Place::from(place).short_name().to_owned());
        shown.or(short).unwrap_or_else(|| value.to_string())
    }
}

/// Three letters or more stand for the one choice that starts with them.
fn only_one_starting<'a>(choices: &'a [Value], start: &str) -> Option<&'a Value> {
    let mut starting =
        choices.iter().filter(|choice| choice.as_text().is_some_and(|text| text::fold(text).starts_with(start)));
    starting.next().filter(|_| start.len() >= 3 && starting.next().is_none())
}
