//! The stack's tables, merged.

use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;

use super::contents::{PackFile, Role};
use super::merge::{Added, merge, plain};
use super::node::{Content, Node, Verb};
use super::overrides::Override;
use super::read::read_ron;
use super::stack::Layer;
use crate::error::Source;
use crate::names::key::{CREW, NAME};
use crate::names::table::SHIP;
use crate::{Error, Result, error, text};

/// A command uses few of the tables, so one that nobody can have edited is read on first use.
#[derive(Debug)]
struct LazyTable {
    lowest: Arc<Source>,
    /// Built-in files that are laid over it when it is read.
    above: Vec<Arc<Source>>,
    /// What errors call it: `cepheus/prices`.
    title: String,
    node: OnceLock<Result<Node>>,
}

impl LazyTable {
    fn node(&self) -> Result<&Node> {
        self.node.get_or_init(|| self.read()).as_ref().map_err(Error::clone)
    }

    fn read(&self) -> Result<Node> {
        let mut node = plain(read_ron(&self.lowest)?)?;
        for file in &self.above {
            merge(&mut node, read_ron(file)?, &self.title, &mut Vec::new())?;
        }
        Ok(node)
    }

    /// Reads the table now, and hands it to `change` with its title.
    fn change(&mut self, change: impl FnOnce(&mut Node, &str) -> Result<()>) -> Result<()> {
        self.node()?;
        if let Some(Ok(node)) = self.node.get_mut() {
            change(node, &self.title)?;
        }
        Ok(())
    }

    /// A sheet may have fields that are only for people to read. Nor is a new system's `fame` a slip for `name`.
    fn lay_sheet_over(&mut self, file: &PackFile) -> Result<()> {
        let mut own = read_ron(&file.source)?;
        self.change(|node, title| {
            let is_a_new_system = node.keys().all(|key| [NAME, CREW].contains(&key));
            for (key, property) in own.fields_mut().into_iter().flatten() {
                if is_a_new_system && node.get(key).is_none() && property.value.verb().is_none() {
                    property.value.content = Content::Verb(Verb::Add, Some(property.value.clone().into()));
                }
            }
            merge(node, own, title, &mut Vec::new())
        })
    }

    fn lay_over(&mut self, layer: &Layer, file: &PackFile, added: &mut Vec<Added>) -> Result<()> {
        let is_unread = self.node.get().is_none();
        if layer.pack.built_in && is_unread {
            self.above.push(file.source.clone());
            return Ok(());
        }
        self.change(|node, title| merge(node, read_ron(&file.source)?, title, added))
    }
}

#[derive(Debug, Default)]
pub struct Tables(IndexMap<String, LazyTable>);

impl Tables {
    pub(super) fn merge(layers: &[Arc<Layer>], added: &mut Vec<Added>) -> Result<Self> {
        let mut tables = Self::default();
        for layer in layers {
            let beneath: Vec<String> = tables.0.keys().cloned().collect();
            for file in layer.pack.all(Role::Table) {
                match tables.0.get_mut(&file.name) {
                    Some(table) if file.name == SHIP && !layer.pack.built_in => table.lay_sheet_over(file)?,
                    Some(table) => table.lay_over(layer, file, added)?,
                    None => tables.start_table(layer, file, &beneath, added)?,
                }
            }
        }
        Ok(tables)
    }

    /// `beneath` names the tables of the lower packs.
    fn start_table(
        &mut self,
        layer: &Layer,
        file: &PackFile,
        beneath: &[String],
        added: &mut Vec<Added>,
    ) -> Result<()> {
        layer.refuse_near_miss(file, beneath.iter().map(String::as_str))?;
        let table = LazyTable {
            lowest: file.source.clone(),
            above: Vec::new(),
            title: format!("{}/{}", layer.pack.name, file.name),
            node: OnceLock::new(),
        };
        // It may have a mistake in it, which should be reported now rather than in mid-play.
        if !layer.pack.built_in && !table.node()?.has_a_table_to_roll() {
            added.push(Added {
                key: file.name.clone(),
                to: "the tables".into(),
                span: file.source.line(1),
                beside: beneath.into(),
            });
        }
        self.0.insert(file.name.clone(), table);
        Ok(())
    }

    /// Applies the change if it is to `data.TABLE…`.
    pub(super) fn apply(&mut self, change: &Override) -> Result<()> {
        let Some(name) = change.table() else { return Ok(()) };
        self.require(name)?;
        self.0[&text::fold(name)].change(|node, title| change.apply_below(2, node, title))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.keys().map(String::as_str)
    }

    pub fn get(&self, name: &str) -> Result<Option<&Node>> {
        let Some(table) = self.0.get(&text::fold(name)) else { return Ok(None) };
        Ok(Some(table.node()?))
    }

    pub fn require(&self, name: &str) -> Result<&Node> {
        self.get(name)?.ok_or_else(|| error!("there is no table `{name}`").suggest(name, self.names()))
    }

    /// What is at a path such as `omens` or `jump.outcome`.
    pub fn at_path(&self, path: &str) -> Result<Option<&Node>> {
        let mut keys = path.split('.');
        let mut node = self.get(keys.next().unwrap_or_default())?;
        for key in keys {
            node = node.and_then(|node| node.get(key));
        }
        Ok(node)
    }

    /// The same, if it is a roll table with dice.
    pub fn to_roll(&self, path: &str) -> Result<&Node> {
        match self.at_path(path)? {
            Some(table) if table.can_be_rolled() => Ok(table),
            Some(table) if table.is_roll_table() => {
                Err(error!("the table `{path}` has no dice to roll").hint("give it a line such as \"dice\": \"2d6\","))
            }
            _ => {
                let (error, all) = (error!("there is no roll table `{path}`"), self.paths_to_roll()?);
                let is_a_part = |known: &&String| known.split('.').any(|part| text::same_name(part, path));
                let likely: Vec<&String> = all.iter().filter(is_a_part).collect();
                Err(if likely.is_empty() { error.suggest(path, &all) } else { error.suggest(path, likely) })
            }
        }
    }

    pub fn paths_to_roll(&self) -> Result<Vec<String>> {
        let mut paths = Vec::new();
        for (name, table) in self.all()? {
            add_paths_to_roll(name, table, &mut paths);
        }
        Ok(paths)
    }

    pub fn all(&self) -> Result<Vec<(&str, &Node)>> {
        self.0.iter().map(|(name, table)| Ok((name.as_str(), table.node()?))).collect()
    }
}

fn add_paths_to_roll(path: &str, node: &Node, paths: &mut Vec<String>) {
    if node.can_be_rolled() {
        paths.push(path.to_owned());
    }
    for (key, property) in node.properties().filter(|(_, property)| property.value.fields().is_some()) {
        add_paths_to_roll(&format!("{path}.{key}"), &property.value, paths);
    }
}
