//! `ship.FIELD=value`, `data.FILE.KEY=value` and `settings.NAME=value`: changes for one command.

use super::merge::merge;
use super::node::{Content, Fields, Node, Property};
use super::read::read_ron;
use crate::dice::Band;
use crate::error::Source;
use crate::names::key::DICE;
use crate::{Error, Result, error, ledger, names, text};

#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    pub path: String,
    pub value: String,
}

impl Override {
    pub const SHIP: &str = names::table::SHIP;
    pub const DATA: &str = "data";
    pub const SETTINGS: &str = "settings";
    /// What a path may start with.
    pub const ROOTS: [&str; 3] = [Self::SHIP, Self::DATA, Self::SETTINGS];

    /// Whether a name on the command line means a figure rather than an input.
    pub fn is_path(name: &str) -> bool {
        name.split_once('.').is_some_and(|(root, _)| Self::ROOTS.iter().any(|known| text::same_name(known, root)))
    }

    /// Applies the change if its path starts at `root`.
    pub(super) fn apply(&self, root: &str, node: &mut Node) -> Result<()> {
        if !self.starts_at(root) {
            return Ok(());
        }
        self.apply_below(1, node, root)
    }

    /// The table that it changes, if its path is `data.TABLE…`.
    pub fn table(&self) -> Option<&str> {
        if self.starts_at(Self::DATA) { self.path.split('.').nth(1) } else { None }
    }

    fn starts_at(&self, root: &str) -> bool {
        self.path.split('.').next().is_some_and(|first| text::same_name(first, root))
    }

    /// Applies the change to `node`, which the first `depth` keys of the path lead to.
    pub(super) fn apply_below(&self, depth: usize, node: &mut Node, name: &str) -> Result<()> {
        let keys: Vec<&str> = self.path.split('.').skip(depth).collect();
        self.descend(node, name, &keys).map_err(|cause| self.blame_command_line(&cause))
    }

    /// The same error without its place in a file, since the place to look is what was typed.
    fn blame_command_line(&self, cause: &Error) -> Error {
        let error = error!("in `{}={}`: {}", self.path, self.value, cause.message);
        match &cause.hint {
            Some(hint) => error.hint(hint),
            None => error,
        }
    }

    fn descend(&self, node: &mut Node, name: &str, keys: &[&str]) -> Result<()> {
        let Some((&key, deeper)) = keys.split_first() else {
            return merge(node, self.value_like(node)?, name, &mut Vec::new());
        };
        // A map may be given a new key, and a roll table a row that cuts across the old ones, or other dice.
        if deeper.is_empty()
            && matches!(node.content, Content::Map(_))
            && (Band::parse_all(key).is_some() || node.position(key).is_none() || text::same_name(key, DICE))
        {
            return self.put_in_map(node, name, key);
        }
        self.descend(child(node, name, key)?, &format!("{name}.{key}"), deeper)
    }

    /// Lays a map of this one key over `map`, as a house rule would.
    fn put_in_map(&self, map: &mut Node, name: &str, key: &str) -> Result<()> {
        let last = map.properties().last().map(|(_, last)| &last.value);
        let example = map.get(key).or(last).unwrap_or(map);
        let property = Property::of(self.value_like(example)?);
        let over = map.with(Content::Map(Fields::from([(key.to_owned(), property)])));
        merge(map, over, name, &mut Vec::new())
    }

    /// Reads the value as the same kind as `old`, so that text needs no quotes in a shell.
    fn value_like(&self, old: &Node) -> Result<Node> {
        let source = Source::new("the command line", self.value.clone());
        let content = match old.content {
            Content::Text(_) => Content::Text(self.value.clone()),
            Content::Number(_) => Content::Number(ledger::parse_number(&self.value)?),
            _ => return read_ron(&source),
        };
        Ok(Node { content, span: source.line(1) })
    }
}

/// What one key of a path leads to. An item of a list may be picked by its number or by its name.
fn child<'a>(node: &'a mut Node, name: &str, key: &str) -> Result<&'a mut Node> {
    let labels: Vec<String> = match &node.content {
        Content::List(items) => (1..).zip(items).map(|(number, item)| label(item, number)).collect(),
        _ => node.keys().map(str::to_owned).collect(),
    };
    let position = match key.parse::<usize>() {
        Ok(number) if (1..=node.items().len()).contains(&number) => Some(number - 1),
        _ => labels.iter().position(|label| text::same_name(label, key)),
    };
    match (&mut node.content, position) {
        (Content::List(items), Some(at)) => Ok(&mut items[at]),
        (Content::Record(fields) | Content::Map(fields), Some(at)) => Ok(&mut fields[at].value),
        _ => Err(error!("no key `{key}` in {name}").suggest(key, labels)),
    }
}

/// An item of a list goes by its name if it has one.
fn label(item: &Node, number: usize) -> String {
    match item.get(names::key::NAME).and_then(Node::as_text) {
        Some(name) => name.to_owned(),
        None => number.to_string(),
    }
}
