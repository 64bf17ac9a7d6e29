//! The values that pass between scripts and the host: inputs, results and state.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use ordered_float::OrderedFloat;
use serde::{Deserialize, Serialize, Serializer};
use smol_str::SmolStr;

use crate::pack::{Content, Node, ScriptId};
use crate::time::Clocks;

pub type Record = BTreeMap<SmolStr, Value>;

/// Cheap to clone, and equal whenever a script could not tell two apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    #[serde(serialize_with = "write_number", deserialize_with = "read_number")]
    Number(OrderedFloat<f64>),
    Text(SmolStr),
    List(Arc<[Value]>),
    Moment(Moment),
    Record(Arc<Record>),
}

/// What `time.stamp` gives. Scripts cannot look inside, so odds need not know it until it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Moment {
    #[serde(rename = "$moment")]
    At(Clocks),
    /// Stamped by this script while dice were still pending on the clocks.
    #[serde(skip)]
    Pending(ScriptId),
}

impl Value {
    /// As it is displayed, but with yes and no for true and false.
    pub fn in_words(&self) -> String {
        match self {
            Self::Bool(true) => "yes".to_owned(),
            Self::Bool(false) => "no".to_owned(),
            other => other.to_string(),
        }
    }

    /// Lua has one empty table, so an empty record is an empty list.
    pub fn record(fields: Record) -> Self {
        if fields.is_empty() { Self::List(Arc::default()) } else { Self::Record(fields.into()) }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(number.0) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn fields(&self) -> impl Iterator<Item = (&SmolStr, &Self)> {
        static NONE: Record = Record::new();
        if let Self::Record(fields) = self { fields.iter() } else { NONE.iter() }
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        if let Self::Record(fields) = self { fields.get(name) } else { None }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The same value, with every moment in it changed.
    pub fn with_moments(&self, change: &impl Fn(Clocks) -> Clocks) -> Self {
        match self {
            Self::Moment(Moment::At(then)) => Self::Moment(Moment::At(change(*then))),
            Self::List(items) => Self::List(items.iter().map(|item| item.with_moments(change)).collect()),
            Self::Record(fields) => {
                Self::record(fields.iter().map(|(name, value)| (name.clone(), value.with_moments(change))).collect())
            }
            timeless => timeless.clone(),
        }
    }

    /// The same value, with every text and key in it changed.
    pub fn with_texts(&self, change: &impl Fn(&SmolStr) -> SmolStr) -> Self {
        match self {
            Self::Text(text) => Self::Text(change(text)),
            Self::List(items) => Self::List(items.iter().map(|item| item.with_texts(change)).collect()),
            Self::Record(fields) => {
                Self::record(fields.iter().map(|(name, value)| (change(name), value.with_texts(change))).collect())
            }
            other => other.clone(),
        }
    }

    /// For a spreadsheet, where nothing is an empty cell.
    pub fn to_cell(&self) -> String {
        if *self == Self::Nil { String::new() } else { self.to_string() }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Bool(_) | Self::Number(_) | Self::Text(_))
    }

    pub fn is_true(&self) -> bool {
        !matches!(self, Self::Nil | Self::Bool(false))
    }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        std::mem::discriminant(self).hash(hasher);
        match self {
            Self::Nil => {}
            Self::Bool(flag) => flag.hash(hasher),
            Self::Number(number) => hash_number(number.0, hasher),
            Self::Text(text) => text.hash(hasher),
            Self::List(items) => items.hash(hasher),
            Self::Moment(moment) => moment.hash(hasher),
            Self::Record(fields) => fields.hash(hasher),
        }
    }
}

/// Small whole numbers differ only in their top few bits, of which a quick hash would keep too little.
pub(super) fn hash_number(number: f64, hasher: &mut impl Hasher) {
    let bits = if number.is_nan() { 0 } else { (number + 0.0).to_bits() };
    hasher.write_u64(bits ^ bits.swap_bytes());
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        // Adding zero makes −0 into 0.
        Self::Number(OrderedFloat(number + 0.0))
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<&Node> for Value {
    fn from(node: &Node) -> Self {
        match &node.content {
            Content::Nothing | Content::Verb(..) => Self::Nil,
            Content::Bool(flag) => Self::Bool(*flag),
            Content::Number(number) => Self::from(*number),
            Content::Text(text) => Self::from(text.as_str()),
            Content::List(items) => Self::List(items.iter().map(Self::from).collect()),
            Content::Record(_) | Content::Map(_) => {
                let fields = node.properties().map(|(key, property)| (key.into(), Self::from(&property.value)));
                Self::record(fields.filter(|(_, value)| *value != Self::Nil).collect())
            }
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nil => f.write_str("nothing"),
            Self::Bool(flag) => write!(f, "{flag}"),
            // Ten places hide the noise of binary fractions.
            Self::Number(number) => {
                f.write_str(format!("{:.10}", number.0).trim_end_matches('0').trim_end_matches('.'))
            }
            Self::Text(text) => f.write_str(text),
            Self::Moment(_) => f.write_str("a moment"),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Record(fields) => {
                let fields: Vec<String> = fields.iter().map(|(name, value)| format!("{name}: {value}")).collect();
                write!(f, "({})", fields.join(", "))
            }
        }
    }
}

fn write_number<S: Serializer>(number: &OrderedFloat<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    let whole = number.0 as i64;
    if whole as f64 == number.0 && whole.unsigned_abs() < 1 << 53 {
        serializer.serialize_i64(whole)
    } else {
        serializer.serialize_f64(number.0)
    }
}

fn read_number<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<OrderedFloat<f64>, D::Error> {
    f64::deserialize(deserializer).map(OrderedFloat)
}
