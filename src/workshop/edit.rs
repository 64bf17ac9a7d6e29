//! Writes a one-line house rule, and leaves the rest of its file as it was typed.

use std::path::PathBuf;
use std::sync::Arc;

use super::scaffold::house_for;
use crate::campaign::{Folder, Game};
use crate::error::Source;
use crate::pack::{Content, LARGEST_FILE, Node, Override, Role, Rules, quote, read_ron};
use crate::script::Host;
use crate::{Result, error, files};

/// Sets the figure at `path`, such as `prices.refined_fuel`. Returns the file that it changed.
pub fn set_figure(game: &Game, path: &str, value: &str) -> Result<PathBuf> {
    let folder = game.saves_in().ok_or_else(Folder::needed)?;
    let changed = game.rules().with_overrides(&[Override { path: format!("data.{path}"), value: value.to_owned() }])?;
    Host::new(changed.clone())?.load_all()?;
    let keys: Vec<&str> = path.split('.').collect();
    let nodes = keys[1..].iter().try_fold(vec![changed.data.require(keys[0])?], |nodes, key| {
        Some([&nodes[..], &[nodes[nodes.len() - 1].get(key)?]].concat())
    });
    let nodes = nodes
        .filter(|_| keys.len() > 1)
        .ok_or_else(|| error!("`{path}` is not a figure in a table").hint("change it in its file"))?;

    let file = folder.0.join(Role::Table.path(&house_for(game.rules(), &folder.0)?, &crate::text::fold(keys[0])));
    let old = file.exists().then(|| files::read_text(&file, LARGEST_FILE)).transpose()?;
    let source = Source::new(file.display().to_string(), old.clone().unwrap_or_default());
    let new = edited(&source, &keys[1..], &nodes)?;
    if old.is_some() { files::replace(&file, &new) } else { files::create(&file, &new) }?;
    // A file that was typed in some unforeseen way must not be left broken.
    match (Rules::load(&game.selection.recipe()?), old) {
        (Err(fault), Some(old)) => files::replace(&file, &old).and(Err(fault)),
        (loaded, _) => loaded.map(|_| file),
    }
}

/// `merged` holds the table, each container on the way down, and last the new value.
fn edited(source: &Arc<Source>, keys: &[&str], merged: &[&Node]) -> Result<String> {
    let (root, mut text) = (read_ron(source)?, source.text.to_string());
    let (mut node, mut depth) = (&root, 0);
    while let Some(inner) = keys.get(depth).and_then(|key| node.get(key)) {
        (node, depth) = (if let Content::Verb(_, Some(whole)) = &inner.content { whole } else { inner }, depth + 1);
    }
    let range = node.span.range.clone();
    match node.span.text().find(['(', '{']).filter(|_| depth < keys.len() && node.fields().is_some()) {
        Some(bracket) => {
            let is_map = matches!(node.content, Content::Map(_));
            let line = format!(
                "\n{}{},",
                "  ".repeat(depth + 1),
                property(keys[depth], is_map, &nested(&keys[depth + 1..], &merged[depth + 1..]))
            );
            text.insert_str(range.start + bracket + 1, &line);
        }
        None if range.is_empty() => {
            let whole = nested(keys, merged);
            text +=
                &format!("{}\n  {},\n{}\n", &whole[..1], whole[1..whole.len() - 1].trim(), &whole[whole.len() - 1..]);
        }
        None => text.replace_range(range, &nested(&keys[depth..], &merged[depth..])),
    }
    Ok(text)
}

fn property(key: &str, in_a_map: bool, value: &str) -> String {
    format!("{}: {value}", if in_a_map { quote(key) } else { key.to_owned() })
}

/// The value, wrapped in each of its keys.
fn nested(keys: &[&str], merged: &[&Node]) -> String {
    let Some((key, deeper)) = keys.split_first() else { return merged[0].to_short_ron() };
    let is_map = matches!(merged[0].content, Content::Map(_));
    let inside = property(key, is_map, &nested(deeper, &merged[1..]));
    if is_map { format!("{{ {inside} }}") } else { format!("({inside})") }
}
