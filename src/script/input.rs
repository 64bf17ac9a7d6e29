//! An input as a procedure declares it.

use mlua::{Function, LuaString, Table, Value as LuaValue};
use smol_str::SmolStr;

use super::convert::{describe, from_lua, keys_of, number_in};
use super::expected::{Expected, InputKind};
use super::limits::Limits;
use super::value::Value;
use crate::map::Place;
use crate::pack::Rules;
use crate::{Result, error};

const KEYS: [&str; 11] =
    ["name", "type", "about", "default", "min", "max", "choices", "optional", "needed", "ask", "from_now"];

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
    /// The question to put if play must have it, though it is optional. Odds, and calls from scripts, need not.
    pub(super) needed: Supplied,
    /// For a duration: whether it starts now, so that its months are counted by the dates.
    pub(super) from_now: bool,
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
            needed: Supplied::Fixed(Value::Nil),
            from_now: false,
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
        let boolean = || value.as_boolean().ok_or_else(|| wrong("true or false"));
        match setting {
            "type" => self.kind = InputKind::named(&text()?)?,
            "about" => self.about = text()?,
            "ask" => self.ask = Some(text()?),
            "min" => self.min = Some(number()?),
            "max" => self.max = Some(number()?),
            "optional" => self.optional = boolean()?,
            "from_now" => self.from_now = boolean()?,
            "default" => self.default = Supplied::read(limits, value)?,
            "choices" => self.choices = Supplied::read(limits, value)?,
            "needed" => self.needed = Supplied::read(limits, value)?,
            _ => {}
        }
        Ok(())
    }

    /// Whether the procedure cannot run without being given it.
    pub fn is_required(&self) -> bool {
        !self.optional && matches!(self.default, Supplied::Fixed(Value::Nil))
    }

    /// Whether play may insist on it, though it is optional.
    pub fn may_be_needed(&self) -> bool {
        !matches!(self.needed, Supplied::Fixed(Value::Nil))
    }

    pub fn expected(&self) -> Expected<'_> {
        Expected { name: &self.name, kind: self.kind, min: self.min, max: self.max }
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
