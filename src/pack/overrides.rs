//! `ship.FIELD=value`, `data.FILE.KEY=value` and `settings.NAME=value`: changes for one command.

use super::layer::merge;
use super::node::{Content, Fields, Node, Property};
use super::read::read_ron;
use crate::dice::Band;
use crate::error::Source;
use crate::{Error, Result, error, ledger, text};

#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    pub path: String,
    pub value: String,
}

impl Override {
    pub const ROOTS: [&str; 3] = ["ship", "data", "settings"];

    /// Whether a name on the command line means a figure rather than an input.
    pub fn is_path(name: &str) -> bool {
        name.split_once('.').is_some_and(|(root, _)| Self::ROOTS.iter().any(|known| text::same_name(known, root)))
    }

    /// Applies the change if its path starts at `root`.
    pub(super) fn apply(&self, root: &str, node: &mut Node) -> Result<()> {
        let is_meant = self.path.split('.').next().is_some_and(|first| text::same_name(first, root));
        if is_meant { self.apply_below(1, node, root) } else { Ok(()) }
    }

    /// Applies the change to `node`, which the first `depth` keys of the path lead to.
    pub(super) fn apply_below(&self, depth: usize, node: &mut Node, name: &str) -> Result<()> {
        // The command line is the place to look, not a line of a made-up file.
        let unplaced = |cause: Error| {
            let error = error!("in `{}={}`: {}", self.path, self.value, cause.message);
            cause.hint.iter().fold(error, |error, hint| error.hint(hint))
        };
        self.descend(node, name, &self.path.split('.').skip(depth).collect::<Vec<_>>()).map_err(unplaced)
    }

    fn descend(&self, node: &mut Node, name: &str, keys: &[&str]) -> Result<()> {
        let Some((&key, deeper)) = keys.split_first() else {
            return merge(node, self.value_like(node)?, name, &mut Vec::new());
        };
        let opens =
            matches!(node.content, Content::Map(_)) && (Band::parse(key).is_some() || node.position(key).is_none());
        if opens && deeper.is_empty() {
            let like = node.properties().last().map_or(&*node, |(_, property)| &property.value);
            let property = Property::of(self.value_like(like)?);
            return merge(
                node,
                node.with(Content::Map(Fields::from([(key.to_owned(), property)]))),
                name,
                &mut Vec::new(),
            );
        }
        let labels: Vec<String> = match &node.content {
            Content::List(items) => (1..).zip(items).map(|(number, item)| label(item, number)).collect(),
            _ => node.keys().map(str::to_owned).collect(),
        };
        let numbered = key.parse::<usize>().ok().filter(|number| (1..=node.items().len()).contains(number));
        let at =
            numbered.map(|number| number - 1).or_else(|| labels.iter().position(|label| text::same_name(label, key)));
        let child = match (&mut node.content, at) {
            (Content::List(items), Some(at)) => &mut items[at],
            (Content::Record(fields) | Content::Map(fields), Some(at)) => &mut fields[at].value,
            _ => return Err(error!("no key `{key}` in {name}").suggest(key, labels)),
        };
        self.descend(child, &format!("{name}.{key}"), deeper)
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

/// An item of a list goes by its `name` if it has one.
fn label(item: &Node, number: usize) -> String {
    item.get("name").and_then(Node::as_text).map_or_else(|| number.to_string(), str::to_owned)
}
