//! The merged rules, with the file and line behind each value.

use serde::Serialize;

use super::steps::{self, RollSite, Step, roll_sites};
use crate::names::table::SHIP;
use crate::pack::{Node, Override, Role, Rules};
use crate::script::Host;
use crate::{Result, error, text};

#[derive(Debug, Default, Serialize)]
pub struct Shown {
    pub figures: Vec<Figure>,
    /// Each version of the procedure or helper, the top one first, as its path and text.
    pub scripts: Vec<(String, String)>,
    pub steps: Vec<Step>,
    /// Where a roll with this label is made.
    pub rolled_at: Vec<RollSite>,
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

/// Every figure of every table.
pub(super) fn figures(rules: &Rules) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for (table, node) in all_tables(rules)? {
        add_figures(rules, table, &[], node, &mut figures);
    }
    Ok(figures)
}

/// `name` is a table, a part of one such as `prices.berthing`, a procedure, a helper, a roll's label, `ship` or
/// `settings`. With none, every table is shown.
pub fn show(host: &Host, name: Option<&str>) -> Result<Shown> {
    let rules = &host.rules;
    let Some(name) = name else { return Ok(Shown { figures: figures(rules)?, ..Shown::default() }) };
    let mut tables = all_tables(rules)?;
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
    let mut shown = Shown { figures, ..Shown::default() };
    if !name.ends_with(".ron") {
        add_scripts(host, wanted, &mut shown);
    }
    if wanted == name {
        shown.rolled_at = roll_sites(rules, name);
    }

    // An empty table has nothing to show, but is no mistake.
    let is_empty = shown.figures.is_empty() && shown.scripts.is_empty() && shown.rolled_at.is_empty();
    if is_empty && !known_names.iter().any(|known| known == wanted) {
        for (script, file) in rules.scripts.iter().enumerate() {
            known_names.extend(rules.labels_in(script).into_iter().map(str::to_owned));
            if file.role == Role::Lib {
                known_names.extend([file.name.to_string(), format!("lib.{}", file.name)]);
            }
        }
        return Err(error!("there is no table, procedure, helper or roll called `{wanted}`")
            .hint("`rules show` alone prints every table")
            .suggest(wanted, known_names));
    }
    Ok(shown)
}

/// Each version of the procedure, or else the helper, that has this name.
fn add_scripts(host: &Host, name: &str, shown: &mut Shown) {
    let rules = &host.rules;
    let procedure = rules.procedure(name).ok();
    let Some(top) = procedure.or_else(|| rules.helper(name)) else { return };
    for version in rules.versions_from(top) {
        let source = &rules.scripts[version].source;
        shown.scripts.push((source.path.clone(), source.text.to_string()));
    }
    if procedure.is_some() {
        // A script that does not load can still be read.
        shown.steps = steps::tree(host, top).unwrap_or_default();
    }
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
