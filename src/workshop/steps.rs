//! A procedure's steps as a tree, and where a roll is made.

use indexmap::IndexSet;
use serde::Serialize;

use crate::Result;
use crate::error::Span;
use crate::pack::{Rules, ScriptId};
use crate::script::Host;

/// One line of the tree.
#[derive(Debug, Serialize)]
pub struct Step {
    /// 0 for the procedure that was asked about.
    pub depth: usize,
    pub name: String,
    /// That of its top version.
    pub file: String,
    /// The labels that its own files give to rolls, and the tables that are rolled after it.
    pub rolls: Vec<String>,
    /// Whether its own steps are left out, having been listed above.
    pub is_repeated: bool,
}

#[derive(Debug, Serialize)]
pub struct RollSite {
    pub file: String,
    pub line: usize,
    pub text: String,
}

pub(super) fn tree(host: &Host, procedure: ScriptId) -> Result<Vec<Step>> {
    let rules = &host.rules;
    let (mut tree, mut waiting) = (Vec::<Step>::new(), vec![(0, procedure)]);
    while let Some((depth, script)) = waiting.pop() {
        let (file, steps) = (&rules.scripts[script], host.steps_of(script)?);
        let is_repeated = !steps.is_empty() && tree.iter().any(|earlier| earlier.name == file.name);
        if !is_repeated {
            waiting.extend(steps.into_iter().rev().map(|step| (depth + 1, step)));
        }
        let (name, file) = (file.name.to_string(), file.source.path.clone());
        tree.push(Step { depth, name, file, rolls: rolls_of(rules, script), is_repeated });
    }
    Ok(tree)
}

fn rolls_of(rules: &Rules, procedure: ScriptId) -> Vec<String> {
    let mut labels = Vec::new();
    for version in rules.versions_from(procedure) {
        labels.extend(rules.labels_in(version));
    }
    let after = rules.extra_rolls.iter().filter(|extra| extra.procedure == rules.scripts[procedure].name);
    labels.extend(after.map(|extra| extra.table.as_str()));
    let once_each: IndexSet<&str> = labels.into_iter().collect();
    once_each.into_iter().map(str::to_owned).collect()
}

pub(super) fn roll_sites(rules: &Rules, label: &str) -> Vec<RollSite> {
    let site = |line: &Span| RollSite {
        file: line.source.path.clone(),
        line: line.line_number(),
        text: line.source.line(line.line_number()).text().to_owned(),
    };
    rules.lines_with_label(label).iter().map(site).collect()
}
