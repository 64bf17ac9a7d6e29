//! The merged rules, with the file and line behind each value.

use serde::Serialize;

use crate::names::table::SHIP;
use crate::pack::{Node, Override, Rules};
use crate::{Result, error, text};

#[derive(Debug, Default, Serialize)]
pub struct Shown {
    pub figures: Vec<Figure>,
    /// Each version of the procedure, the top one first, as its path and text.
    pub scripts: Vec<(String, String)>,
}

#[derive(Debug, Serialize)]
pub struct Figure {
    /// As `data.` overrides name it.
    pub path: String,
    /// In RON.
    pub value: String,
    /// As it is typed to change it: text has no quotes.
    pub typed: String,
    pub about: String,
    pub pack: String,
    pub file: String,
    pub line: usize,
}

/// `name` is a table, a part of one such as `prices.berthing`, a procedure, `ship` or `settings`.
/// With none, every table is shown.
pub fn show(rules: &Rules, name: Option<&str>) -> Result<Shown> {
    let mut tables = all_tables(rules)?;
    let Some(name) = name else {
        let mut shown = Shown::default();
        for (table, node) in tables {
            add_figures(rules, table, &[], node, &mut shown.figures);
        }
        return Ok(shown);
    };
    // A table and a procedure may share a name, and then an ending picks one.
    if name.ends_with(".lua") {
        tables.clear();
    }
    let wanted = name.trim_start_matches("data.").trim_end_matches(".ron").trim_end_matches(".lua");
    let wanted_table = wanted.split('.').next().unwrap_or(wanted);

    let mut known_names: Vec<String> = rules.procedures.keys().map(ToString::to_string).collect();
    let mut figures = Vec::new();
    for (table, node) in tables {
        known_names.push(table.to_owned());
        if text::same_name(table, wanted_table) {
            add_figures(rules, table, &[], node, &mut figures);
        }
    }
    known_names.extend(figures.iter().map(|figure| figure.path.clone()));
    figures.retain(|figure| is_within(&figure.path, wanted));
    let scripts = if name.ends_with(".ron") { Vec::new() } else { versions_of(rules, wanted) };

    // An empty table has nothing to show, but is no mistake.
    if figures.is_empty() && scripts.is_empty() && !known_names.iter().any(|known| known == wanted) {
        return Err(error!("there is no table or procedure `{wanted}`")
            .hint("`rules show` alone prints every table")
            .suggest(wanted, known_names));
    }
    Ok(Shown { figures, scripts })
}

/// The packs' tables, with the campaign's own ship in place of the sample, and the settings.
fn all_tables(rules: &Rules) -> Result<Vec<(&str, &Node)>> {
    let mut tables = rules.data.all()?;
    tables.retain(|&(name, _)| name != SHIP);
    tables.push((Override::SHIP, &rules.sheet.node));
    tables.push((Override::SETTINGS, &rules.settings));
    Ok(tables)
}

/// `prices.fuel` is within `prices` and within itself, but not within `prices.fu`.
fn is_within(path: &str, part: &str) -> bool {
    match text::fold(path).strip_prefix(&text::fold(part)) {
        Some(rest) => rest.is_empty() || rest.starts_with('.'),
        None => false,
    }
}

/// The path and text of each version of a procedure, the top one first. None, if there is no such procedure.
fn versions_of(rules: &Rules, procedure: &str) -> Vec<(String, String)> {
    let mut versions = Vec::new();
    let mut next = rules.procedure(procedure).ok();
    while let Some(id) = next {
        let script = &rules.scripts[id];
        versions.push((script.source.path.clone(), script.source.text.to_string()));
        next = script.base;
    }
    versions
}

/// Adds every figure in `node`. `comment` is the one above its key.
fn add_figures(rules: &Rules, path: &str, comment: &[String], node: &Node, figures: &mut Vec<Figure>) {
    if node.fields().is_none() {
        figures.push(figure(rules, path, comment, node));
        return;
    }
    for (index, (key, property)) in node.properties().enumerate() {
        // A table is not listed itself, so its comment goes to its first figure, unless that has its own.
        let comment = if index == 0 && property.comment.is_empty() { comment } else { &property.comment };
        add_figures(rules, &format!("{path}.{key}"), comment, &property.value, figures);
    }
}

fn figure(rules: &Rules, path: &str, comment: &[String], node: &Node) -> Figure {
    let file = &node.span.source.path;
    let layer = rules.layers.iter().find(|layer| layer.pack.files.iter().any(|own| own.source.path == *file));
    let value = node.to_short_ron();
    Figure {
        path: path.to_owned(),
        typed: node.as_text().unwrap_or(&value).to_owned(),
        value,
        about: comment.join(" "),
        pack: layer.map_or("", |layer| &layer.pack.name).to_owned(),
        file: file.clone(),
        line: node.span.line_number(),
    }
}
