//! A value from a RON file that remembers where it was written.

use std::fmt;

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use crate::dice::{Band, Dice, RowKeys, counted_from_zero};
use crate::error::Span;
use crate::names::key::DICE;
use crate::{Error, Result, error, text};

#[derive(Clone, Debug)]
pub struct Node {
    pub content: Content,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Content {
    Nothing,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    /// `(key: value)`: figures that scripts read by name.
    Record(Fields),
    /// `{ "key": value }`: an open collection, or a roll table.
    Map(Fields),
    /// An instruction for layering. None is left in merged rules.
    Verb(Verb, Option<Box<Node>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Add,
    Append,
    Remove,
    Replace,
}

impl Verb {
    pub const ALL: [Self; 4] = [Self::Add, Self::Append, Self::Remove, Self::Replace];

    /// As it is written in a file.
    pub fn word(self) -> &'static str {
        match self {
            Self::Add => "Add",
            Self::Append => "Append",
            Self::Remove => "Remove",
            Self::Replace => "Replace",
        }
    }
}

impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.word())
    }
}

/// What sort of value a node is. Records and maps are both tables, since one may be laid over the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Nothing,
    Bool,
    Number,
    Text,
    List,
    Table,
    Instruction,
}

impl fmt::Display for NodeKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Nothing => "None",
            Self::Bool => "true or false",
            Self::Number => "a number",
            Self::Text => "text",
            Self::List => "a list",
            Self::Table => "a table",
            Self::Instruction => "an instruction",
        })
    }
}

pub type Fields = IndexMap<String, Property>;

#[derive(Clone, Debug)]
pub struct Property {
    pub key: Span,
    /// The comment lines above the key.
    pub comment: Vec<String>,
    pub value: Node,
}

impl Property {
    /// A property that no file spells out.
    pub fn of(value: Node) -> Self {
        Self { key: value.span.clone(), comment: Vec::new(), value }
    }

    /// Whether the key was written as a number, with no quotes.
    pub fn is_numbered(&self) -> bool {
        self.key.text().parse::<i64>().is_ok()
    }
}

impl Node {
    /// Other content, said to be written in the same place.
    pub fn with(&self, content: Content) -> Self {
        Self { content, span: self.span.clone() }
    }

    pub fn fields(&self) -> Option<&Fields> {
        match &self.content {
            Content::Record(fields) | Content::Map(fields) => Some(fields),
            _ => None,
        }
    }

    pub fn fields_mut(&mut self) -> Option<&mut Fields> {
        match &mut self.content {
            Content::Record(fields) | Content::Map(fields) => Some(fields),
            _ => None,
        }
    }

    /// The keys and entries of a record or map; none for anything else.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &Property)> + Clone {
        self.fields().into_iter().flatten().map(|(key, property)| (key.as_str(), property))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> + Clone {
        self.properties().map(|(key, _)| key)
    }

    /// Where a key stands, whatever its letter case.
    pub fn position(&self, key: &str) -> Option<usize> {
        let fields = self.fields()?;
        fields.get_index_of(key).or_else(|| fields.keys().position(|own| text::same_name(own, key)))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        Some(&self.fields()?[self.position(key)?].value)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let at = self.position(key)?;
        Some(&mut self.fields_mut()?[at].value)
    }

    pub fn items(&self) -> &[Self] {
        if let Content::List(items) = &self.content { items } else { &[] }
    }

    /// The rows of a roll table: those entries of a map whose keys are totals. One such as `"1, 6"` comes twice.
    pub fn rows(&self) -> impl Iterator<Item = (Band, &Property)> {
        let row_keys = self.is_roll_table().then(|| self.row_keys());
        let entries =
            row_keys.into_iter().flat_map(|keys| self.properties().map(move |(key, row)| (keys.bands(key), row)));
        entries.flat_map(|(bands, row)| bands.into_iter().map(move |band| (band, row)))
    }

    pub fn is_roll_table(&self) -> bool {
        matches!(self.content, Content::Map(_)) && self.keys().any(|key| Band::parse_all(key).is_some())
    }

    /// Whether it is a roll table with dice of its own.
    pub fn can_be_rolled(&self) -> bool {
        self.get(DICE).is_some() && self.is_roll_table()
    }

    pub(super) fn has_a_table_to_roll(&self) -> bool {
        self.can_be_rolled() || self.properties().any(|(_, property)| property.value.has_a_table_to_roll())
    }

    /// What a roll table is rolled with.
    pub fn dice(&self) -> Option<Dice> {
        let written = self.dice_as_written()?;
        counted_from_zero(&written, self.keys()).or(Some(written))
    }

    pub(super) fn die_from_zero(&self) -> Option<Dice> {
        counted_from_zero(&self.dice_as_written()?, self.keys())
    }

    fn dice_as_written(&self) -> Option<Dice> {
        self.get(DICE)?.as_text()?.parse().ok()
    }

    pub(super) fn row_keys(&self) -> RowKeys {
        RowKeys::of(self.keys(), self.dice().as_ref())
    }

    pub(super) fn unreadable_row(&self) -> Option<(&str, &Property)> {
        let Content::Map(fields) = &self.content else { return None };
        let dice = self.dice();
        let key = RowKeys::of(self.keys(), dice.as_ref()).first_unreadable(self.keys(), dice.as_ref())?;
        Some((key, &fields[key]))
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Content::Text(text) = &self.content { Some(text) } else { None }
    }

    pub fn text(&self) -> Result<&str> {
        self.as_text().ok_or_else(|| self.instead_of("text").hint("put it in double quotes"))
    }

    /// A list of names, or one name alone.
    pub fn names(&self) -> Result<Vec<String>> {
        match &self.content {
            Content::Text(name) => Ok(vec![name.clone()]),
            Content::List(items) => items.iter().map(|item| item.text().map(str::to_owned)).collect(),
            _ => Err(self.instead_of("a list of names").hint("write it like [\"one\", \"two\"]")),
        }
    }

    /// Makes sure that this is a record whose keys are all among `known`.
    pub fn expect_keys(&self, known: &[&str]) -> Result<()> {
        self.expect_record()?;
        for (key, property) in self.properties() {
            if !known.iter().any(|known| text::same_name(known, key)) {
                return Err(error!("no key `{key}` belongs here").suggest(key, known).at(&property.key));
            }
        }
        Ok(())
    }

    pub fn expect_record(&self) -> Result<&Fields> {
        self.fields().ok_or_else(|| self.instead_of("a record").hint("write it like (key: value, other_key: value)"))
    }

    /// The error for finding this node where something else is `wanted`.
    pub fn instead_of(&self, wanted: &str) -> Error {
        error!("expected {wanted}, found {}", self.kind()).at(&self.span)
    }

    pub fn kind(&self) -> NodeKind {
        match self.content {
            Content::Nothing => NodeKind::Nothing,
            Content::Bool(_) => NodeKind::Bool,
            Content::Number(_) => NodeKind::Number,
            Content::Text(_) => NodeKind::Text,
            Content::List(_) => NodeKind::List,
            Content::Record(_) | Content::Map(_) => NodeKind::Table,
            Content::Verb(..) => NodeKind::Instruction,
        }
    }

    /// The instruction that it is, if it is one.
    pub fn verb(&self) -> Option<Verb> {
        if let Content::Verb(verb, _) = self.content { Some(verb) } else { None }
    }

    /// Reads the node as a value of fixed shape.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_value(self.to_json()).map_err(|cause| error!("{cause}").at(&self.span))
    }

    pub fn to_json(&self) -> Json {
        match &self.content {
            Content::Nothing | Content::Verb(..) => Json::Null,
            Content::Bool(flag) => Json::from(*flag),
            Content::Number(number) => number_to_json(*number),
            Content::Text(text) => Json::from(text.as_str()),
            Content::List(items) => items.iter().map(Self::to_json).collect(),
            Content::Record(_) | Content::Map(_) => {
                self.properties().map(|(key, property)| (key, property.value.to_json())).collect()
            }
        }
    }

    /// Calls `visit` on this node and all within it, each with its dotted path.
    pub fn walk<'a>(&'a self, path: &str, visit: &mut impl FnMut(&str, &'a Self)) {
        visit(path, self);
        for (key, property) in self.properties() {
            property.value.walk(&format!("{path}.{key}"), visit);
        }
        for (number, item) in (1..).zip(self.items()) {
            item.walk(&format!("{path}.{number}"), visit);
        }
    }
}

/// A whole number is `2` rather than `2.0`, so that it can be decoded as an integer.
fn number_to_json(number: f64) -> Json {
    let whole = number as i64;
    if whole as f64 == number { Json::from(whole) } else { Json::from(number) }
}
