//! The kinds of value that can be asked for: how each is read from what people type, and checked.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::value::Value;
use crate::dice::Dice;
use crate::pack::Rules;
use crate::{Result, error, ledger, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Reaches the script as text.
    Dice,
    /// Only a script can give one.
    Table,
    Any,
}

impl InputKind {
    const NAMED: [(&str, Self); 13] = [
        ("integer", Self::Integer),
        ("number", Self::Number),
        ("money", Self::Money),
        ("text", Self::Text),
        ("boolean", Self::Boolean),
        ("choice", Self::Choice),
        ("date", Self::Date),
        ("duration", Self::Duration),
        ("place", Self::Place),
        ("dice", Self::Dice),
        ("table", Self::Table),
        ("any", Self::Any),
        ("string", Self::Text),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, kind)| *kind == self).map_or("any", |(name, _)| name)
    }

    pub(super) fn named(name: &str) -> Result<Self> {
        match Self::NAMED.iter().find(|(known, _)| *known == name) {
            Some(&(_, kind)) => Ok(kind),
            None => {
                let names = Self::NAMED.map(|(name, _)| name);
                Err(error!("there is no type of input called `{name}`").suggest(name, names))
            }
        }
    }

    pub(super) fn of_default(default: &Value) -> Self {
        match default {
            Value::Bool(_) => Self::Boolean,
            Value::Number(_) => Self::Number,
            Value::Text(_) => Self::Text,
            _ => Self::Any,
        }
    }
}

/// What an input, or a part of the state, must be.
pub struct Expected<'a> {
    pub name: &'a str,
    pub kind: InputKind,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

impl Expected<'_> {
    /// Reads text as its type, and checks the result against its bounds or choices.
    pub(super) fn accept(&self, rules: &Rules, value: Value, choices: &[Value]) -> Result<Value> {
        let name = self.name;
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
            | (InputKind::Table, Value::List(_) | Value::Record(_))
            | (InputKind::Boolean, Value::Bool(_))
            | (InputKind::Text | InputKind::Place | InputKind::Dice, Value::Text(_)) => None,
            (InputKind::Table, _) => Some("a table, which only a script can give; leave it out".to_owned()),
            (InputKind::Boolean, _) => Some("true or false".to_owned()),
            (InputKind::Text | InputKind::Place | InputKind::Dice, _) => Some("text".to_owned()),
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
            InputKind::Boolean => Value::Bool(
                text::yes_or_no(&typed)
                    .ok_or_else(|| error!("`{typed}` is neither yes nor no").hint("write yes or no"))?,
            ),
            InputKind::Place => match rules.atlas.map()? {
                Some(map) => map.name_of(map.find(&typed)?).as_str().into(),
                None => Value::Text(typed),
            },
            InputKind::Dice => typed.parse::<Dice>()?.text().into(),
            InputKind::Text | InputKind::Choice | InputKind::Table | InputKind::Any => Value::Text(typed),
        })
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
