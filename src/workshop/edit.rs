//! Writes a one-line house rule, and leaves the rest of its file as it was typed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::house::house_for;
use crate::campaign::{Folder, Game, Journal};
use crate::error::Source;
use crate::pack::{Content, LARGEST_FILE, Node, Override, Role, Rules, quote, read_ron};
use crate::script::Host;
use crate::{Error, Result, error, files, text};

/// Sets the figure at `path`, such as `prices.refined_fuel`. Returns the file that it changed.
pub fn set_figure(game: &Game, path: &str, value: &str) -> Result<PathBuf> {
    let folder = game.saves_in().ok_or_else(Folder::needed)?;
    // Trying it as an override first finds any mistake before a file is touched.
    let change = Override { path: format!("{}.{path}", Override::DATA), value: value.to_owned() };
    let changed = game.rules().with_overrides(&[change])?;
    Host::new(changed.clone())?.load_all()?;

    let mut keys: Vec<&str> = path.split('.').collect();
    let table = keys.remove(0);
    let figure = PathToFigure::follow(changed.data.require(table)?, &keys)
        .ok_or_else(|| error!("`{path}` is not a figure in a table").hint("change it in its file"))?;

    Journal::open(folder)?.taking_a_turn(|| {
        let house = house_for(game.rules(), &folder.0)?;
        let file = folder.0.join(Role::Table.path(&house, &text::fold(table)));
        write_figure(game, &file, &figure)?;
        Ok(file)
    })
}

/// A file's text, with the value at `keys` of `table` written into it.
pub(super) fn with_figure(source: &Arc<Source>, table: &Node, keys: &[&str]) -> Result<String> {
    edited(source, &PathToFigure::follow(table, keys).ok_or_else(Error::abandoned)?)
}

/// The same, for a table that is given in RON.
pub(super) fn with_ron(source: &Arc<Source>, table: &str, keys: &[&str]) -> Result<String> {
    with_figure(source, &read_ron(&Source::new(&source.path, table.to_owned()))?, keys)
}

fn write_figure(game: &Game, file: &Path, figure: &PathToFigure) -> Result<()> {
    let exists = file.exists();
    let old = if exists { files::read_text(file, LARGEST_FILE)? } else { String::new() };
    let new = edited(&Source::new(file.display().to_string(), old.clone()), figure)?;
    if exists {
        files::replace(file, &new)?;
    } else {
        files::create(file, &new)?;
    }
    // A file that was typed in some unforeseen way must not be left broken.
    if let Err(fault) = Rules::load(&game.selection.recipe()?) {
        if exists {
            files::replace(file, &old)?;
        } else {
            std::fs::remove_file(file).map_err(|cause| Error::io("remove", file, &cause))?;
        }
        return Err(fault);
    }
    Ok(())
}

/// The keys that lead from the top of a table to a figure, and the figure's new value.
struct PathToFigure<'a> {
    /// Never empty.
    keys: Vec<PathKey<'a>>,
    value: &'a Node,
}

struct PathKey<'a> {
    name: &'a str,
    /// Whether the merged table has it in `{ "key": … }` rather than in `(key: …)`.
    is_in_map: bool,
}

impl<'a> PathToFigure<'a> {
    /// Nothing, if there are no keys or they lead nowhere.
    fn follow(table: &'a Node, names: &[&str]) -> Option<Self> {
        if names.is_empty() {
            return None;
        }
        let mut keys = Vec::new();
        let mut node = table;
        for &name in names {
            // The table's own spelling, since what was typed may not be valid RON.
            let (name, property) = node.fields()?.get_index(node.position(name)?)?;
            keys.push(PathKey { name, is_in_map: is_map(node) });
            node = &property.value;
        }
        Some(Self { keys, value: node })
    }

    /// The value in RON, wrapped in each of the keys from `depth` on: `(fuel: (refined: 650))`.
    fn nested_from(&self, depth: usize) -> String {
        let Some(key) = self.keys.get(depth) else { return self.value.to_short_ron() };
        let inside = self.property_at(depth, key.is_in_map);
        if key.is_in_map { format!("{{ {inside} }}") } else { format!("({inside})") }
    }

    /// The key at `depth` with all that is below it: `fuel: (refined: 650)`.
    fn property_at(&self, depth: usize, is_in_map: bool) -> String {
        let name = self.keys[depth].name;
        let key = if is_in_map { quote(name) } else { name.to_owned() };
        format!("{key}: {}", self.nested_from(depth + 1))
    }
}

/// The text of a house rule's file, with the figure set in it.
fn edited(source: &Arc<Source>, figure: &PathToFigure) -> Result<String> {
    let root = read_ron(source)?;
    let (node, depth) = deepest_written(&root, &figure.keys);
    let range = node.span.range.clone();
    let mut text = source.text.to_string();

    let lacks_a_key = depth < figure.keys.len() && node.fields().is_some();
    if lacks_a_key && let Some(bracket) = node.span.text().find(['(', '{']) {
        let indent = "  ".repeat(depth + 1);
        let line = format!("\n{indent}{},", figure.property_at(depth, is_map(node)));
        text.insert_str(range.start + bracket + 1, &line);
    } else if range.is_empty() {
        // The file is new, or holds only comments.
        let is_in_map = figure.keys[0].is_in_map;
        let (open, close) = if is_in_map { ('{', '}') } else { ('(', ')') };
        text += &format!("{open}\n  {},\n{close}\n", figure.property_at(0, is_in_map).trim());
    } else {
        text.replace_range(range, &figure.nested_from(depth));
    }
    Ok(text)
}

/// Follows the keys for as long as the file has them. Returns where that ends, and how many it had.
fn deepest_written<'a>(root: &'a Node, keys: &[PathKey]) -> (&'a Node, usize) {
    let mut node = root;
    for (depth, key) in keys.iter().enumerate() {
        let Some(inner) = node.get(key.name) else { return (node, depth) };
        // An `Add(…)` or a `Replace(…)` stays, and the change is made inside it.
        node = match &inner.content {
            Content::Verb(_, Some(wrapped)) => wrapped,
            _ => inner,
        };
    }
    (node, keys.len())
}

fn is_map(node: &Node) -> bool {
    matches!(node.content, Content::Map(_))
}
