//! The merged rules, with the file and line behind each value.

use serde::Serialize;

use crate::pack::{Content, Node, Rules};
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
    let own = [("ship", &rules.sheet.node), ("settings", &rules.settings)];
    let tables = rules.data.all()?.into_iter().filter(|&(name, _)| name != "ship").chain(own);
    let wanted = name.map(|name| name.trim_start_matches("data.").trim_end_matches(".ron").trim_end_matches(".lua"));
    let mut shown = Shown::default();
    let mut names: Vec<String> = rules.procedures.keys().map(ToString::to_string).collect();
    for (table, node) in tables.filter(|_| !name.is_some_and(|name| name.ends_with(".lua"))) {
        names.push(table.to_owned());
        if wanted.is_none_or(|wanted| text::same_name(wanted.split('.').next().unwrap_or(wanted), table)) {
            add_figures(rules, table, &[], node, &mut shown.figures);
        }
    }
    let Some(wanted) = wanted else { return Ok(shown) };
    names.extend(shown.figures.iter().map(|figure| figure.path.clone()));
    shown
        .figures
        .retain(|figure| format!("{}.", text::fold(&figure.path)).starts_with(&format!("{}.", text::fold(wanted))));
    let top = rules.procedure(wanted).ok().filter(|_| !name.is_some_and(|name| name.ends_with(".ron")));
    let versions =
        std::iter::successors(top, |&script| rules.scripts[script].base).map(|script| &rules.scripts[script].source);
    shown.scripts = versions.map(|source| (source.path.clone(), source.text.to_string())).collect();
    if shown.figures.is_empty() && shown.scripts.is_empty() && !names.iter().any(|name| name == wanted) {
        return Err(error!("there is no table or procedure `{wanted}`")
            .hint("`rules show` alone prints every table")
            .suggest(wanted, names));
    }
    Ok(shown)
}

fn add_figures(rules: &Rules, path: &str, comment: &[String], node: &Node, figures: &mut Vec<Figure>) {
    if matches!(node.content, Content::Record(_) | Content::Map(_)) {
        for (index, (key, property)) in node.properties().enumerate() {
            let comment = if property.comment.is_empty() && index == 0 { comment } else { &property.comment };
            add_figures(rules, &format!("{path}.{key}"), comment, &property.value, figures);
        }
        return;
    }
    let source = &node.span.source;
    let layer = rules.layers.iter().find(|layer| layer.pack.files.iter().any(|file| file.source.path == source.path));
    figures.push(Figure {
        path: path.to_owned(),
        value: node.to_short_ron(),
        typed: node.as_text().map_or_else(|| node.to_short_ron(), str::to_owned),
        about: comment.join(" "),
        pack: layer.map_or("", |layer| &layer.pack.name).to_owned(),
        file: source.path.clone(),
        line: node.span.line_number(),
    });
}
