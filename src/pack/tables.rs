//! The stack's tables, merged.

use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;

use super::layer::{Added, merge, plain};
use super::library::Role;
use super::node::Node;
use super::overrides::Override;
use super::read::read_ron;
use super::stack::Layer;
use crate::error::Source;
use crate::{Error, Result, error, text};

/// A command uses few of the tables, so one that nobody can have edited is read on first use.
#[derive(Debug)]
struct Table {
    lowest: Arc<Source>,
    /// Built-in files that are laid over it when it is read.
    above: Vec<Arc<Source>>,
    /// What errors call it: `cepheus/prices`.
    title: String,
    node: OnceLock<Result<Node>>,
}

impl Table {
    fn node(&self) -> Result<&Node> {
        let read = || {
            let mut node = plain(read_ron(&self.lowest)?)?;
            self.above.iter().try_for_each(|file| merge(&mut node, read_ron(file)?, &self.title, &mut Vec::new()))?;
            Ok(node)
        };
        self.node.get_or_init(read).as_ref().map_err(Error::clone)
    }

    fn change(&mut self, change: impl FnOnce(&mut Node, &str) -> Result<()>) -> Result<()> {
        self.node()?;
        self.node.get_mut().into_iter().flatten().next().map_or(Ok(()), |node| change(node, &self.title))
    }
}

#[derive(Debug, Default)]
pub struct Tables(IndexMap<String, Table>);

impl Tables {
    pub(super) fn merge(layers: &[Arc<Layer>], added: &mut Vec<Added>) -> Result<Self> {
        let mut tables = IndexMap::<String, Table>::new();
        for layer in layers {
            let beneath: Vec<String> = tables.keys().cloned().collect();
            for file in layer.pack.all(Role::Table) {
                if let Some(under) = tables.get_mut(&file.name) {
                    if layer.pack.built_in && under.node.get().is_none() {
                        under.above.push(file.source.clone());
                    } else {
                        under.change(|node, title| merge(node, read_ron(&file.source)?, title, added))?;
                    }
                    continue;
                }
                layer.refuse_near_miss(file, beneath.iter().map(String::as_str))?;
                let table = Table {
                    lowest: file.source.clone(),
                    above: Vec::new(),
                    title: format!("{}/{}", layer.pack.name, file.name),
                    node: OnceLock::new(),
                };
                if !layer.pack.built_in {
                    table.node()?;
                    added.push(Added {
                        key: file.name.clone(),
                        to: "the tables".into(),
                        span: file.source.line(1),
                        beside: beneath.clone(),
                    });
                }
                tables.insert(file.name.clone(), table);
            }
        }
        Ok(Self(tables))
    }

    /// Applies the change if it is to `data.TABLE…`.
    pub(super) fn apply(&mut self, change: &Override) -> Result<()> {
        let mut keys = change.path.split('.');
        let (Some(_), Some(name)) = (keys.next().filter(|root| text::same_name(root, "data")), keys.next()) else {
            return Ok(());
        };
        self.require(name)?;
        self.0[&text::fold(name)].change(|node, title| change.apply_below(2, node, title))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.keys().map(String::as_str)
    }

    pub fn get(&self, name: &str) -> Result<Option<&Node>> {
        self.0.get(&text::fold(name)).map(Table::node).transpose()
    }

    pub fn require(&self, name: &str) -> Result<&Node> {
        self.get(name)?.ok_or_else(|| error!("there is no table `{name}`").suggest(name, self.names()))
    }

    pub fn all(&self) -> Result<Vec<(&str, &Node)>> {
        self.0.iter().map(|(name, table)| Ok((name.as_str(), table.node()?))).collect()
    }
}
