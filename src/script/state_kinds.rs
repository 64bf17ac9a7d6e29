//! What each part of the state may hold, as the manifests' `kinds` declare it.

use serde::Deserialize;

use super::expected::InputKind;
use super::value::Value;
use crate::names::key::NAME;
use crate::pack::{Content, Node, Override, Rules};
use crate::{Result, error};

/// In a declared path, any name or any item of a list.
pub(super) const ANY: &str = "*";
/// What a path into the state starts with.
pub const STATE: &str = "state";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct StateKind {
    #[serde(rename = "type")]
    pub kind: Option<InputKind>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// Whether the table that holds it can do without it.
    pub optional: bool,
    pub choices: Vec<String>,
    /// Paths, such as `data.ports.classes`, whose names are choices too.
    pub choices_from: Vec<String>,
    /// What the `*` at the end of its path may stand for, besides the parts that there are. A `*` here is anything.
    pub names: Vec<String>,
    pub names_from: Vec<String>,
}

pub(super) struct StateKinds(Vec<(Vec<String>, StateKind)>);

impl StateKinds {
    pub fn of(rules: &Rules) -> Result<Self> {
        let mut kinds = Vec::new();
        for (path, property) in rules.state_kinds()? {
            let parts: Vec<String> = path.split('.').map(str::to_owned).collect();
            if !rules.state.contains_key(parts[0].as_str()) {
                let error = error!("the rules keep no state called `{}`", parts[0]);
                return Err(error.suggest(&parts[0], rules.state.keys()).at(&property.key));
            }
            let kind: StateKind = property.value.decode()?;
            for source in kind.choices_from.iter().chain(&kind.names_from) {
                names_at(rules, source, &|_| Ok(Value::Nil)).map_err(|error| error.at(&property.value.span))?;
            }
            kinds.push((parts, kind));
        }
        Ok(Self(kinds))
    }

    /// Whether anything is declared of a key of the state, or of its parts.
    pub fn cover(&self, key: &str) -> bool {
        self.0.iter().any(|(pattern, _)| pattern[0] == key)
    }

    pub fn at(&self, path: &[String]) -> Option<&StateKind> {
        let (_, kind) = self.0.iter().rfind(|(pattern, _)| fits(pattern, path))?;
        Some(kind)
    }

    /// The declared parts of what is at `path`, each by its name or as [`ANY`].
    pub fn within(&self, path: &[String]) -> Vec<(&str, &StateKind)> {
        let mut parts = Vec::new();
        for (pattern, kind) in &self.0 {
            if let Some((last, above)) = pattern.split_last()
                && fits(above, path)
            {
                parts.push((last.as_str(), kind));
            }
        }
        parts
    }
}

fn fits(pattern: &[String], path: &[String]) -> bool {
    pattern.len() == path.len() && pattern.iter().zip(path).all(|(wanted, part)| wanted == ANY || wanted == part)
}

/// The keys of a table, or the names of a list's items or of a roll table's rows.
pub(super) fn names_at(rules: &Rules, path: &str, state: &dyn Fn(usize) -> Result<Value>) -> Result<Vec<String>> {
    let missing = || error!("there is nothing at `{path}`").hint("write it like data.FILE.KEY, ship.crew or state.KEY");
    let mut keys = path.split('.');
    let mut node = match keys.next() {
        Some(Override::DATA) => rules.data.require(keys.next().ok_or_else(missing)?)?,
        Some(Override::SHIP) => &rules.sheet.node,
        Some(STATE) => {
            let key = keys.next().and_then(|key| rules.state.get_index_of(key)).ok_or_else(missing)?;
            return Ok(state(key)?.fields().map(|(name, _)| name.to_string()).collect());
        }
        _ => return Err(missing()),
    };
    for key in keys {
        node = node.get(key).ok_or_else(missing)?;
    }
    let items: Vec<&Node> = match node.content {
        Content::List(_) => node.items().iter().collect(),
        _ if node.is_roll_table() => node.rows().map(|(_, row)| &row.value).collect(),
        _ => return Ok(node.keys().map(str::to_owned).collect()),
    };
    let name_of = |item: &Node| Some(item.get(NAME).unwrap_or(item).as_text()?.to_owned());
    Ok(items.into_iter().filter_map(name_of).collect())
}
