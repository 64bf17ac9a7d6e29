//! The game master's last word on one command: modifiers, chosen rows and steps' inputs.

use std::cell::Cell;

use smol_str::SmolStr;

use super::value::Record;
use crate::pack::{Content, Node, Rules};
use crate::{Result, text};

/// An amount added to every roll that bears a label.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Modifier {
    pub label: SmolStr,
    pub reason: SmolStr,
    pub amount: i64,
}

#[derive(Clone, Debug, Default)]
pub struct Rulings {
    pub modifiers: Vec<Modifier>,
    /// Each table's label, and the name of a row or a total on it.
    pub rows: Vec<(SmolStr, String)>,
    /// Inputs for procedures that are called along the way.
    pub steps: Vec<(SmolStr, Record)>,
    /// Labels of rolls that players are not to see.
    pub hidden: Vec<SmolStr>,
}

impl Rulings {
    pub fn labels(&self) -> impl Iterator<Item = &SmolStr> {
        let modified = self.modifiers.iter().map(|modifier| &modifier.label);
        modified.chain(self.rows.iter().map(|(label, _)| label)).chain(&self.hidden)
    }
}

/// Whether `wanted` picks out a roll. `save` picks out `save: Ada` too, and `save: Ada` only hers.
pub(super) fn is_labelled(label: &str, wanted: &str) -> bool {
    let alike = |label: &str| label.len() == wanted.len() && text::same_name(label, wanted);
    alike(label) || label.split_once(':').is_some_and(|(stem, _)| alike(stem))
}

/// The names that rulings were given for, and whether each has come up.
#[derive(Default)]
pub(super) struct Uses(Vec<(SmolStr, Cell<bool>)>);

impl Uses {
    pub fn of(rulings: &Rulings) -> Self {
        let names = rulings.labels().chain(rulings.steps.iter().map(|(name, _)| name));
        Self(names.map(|name| (name.clone(), Cell::new(false))).collect())
    }

    pub fn mark(&self, label: &str) {
        self.0.iter().filter(|(wanted, _)| is_labelled(label, wanted)).for_each(|(_, used)| used.set(true));
    }

    pub fn unused(&self) -> impl Iterator<Item = &SmolStr> {
        self.0.iter().filter(|(_, used)| !used.get()).map(|(name, _)| name)
    }
}

/// `modifiers.ron`: each label has an amount, or amounts by reason.
pub(super) fn standing_modifiers(rules: &Rules) -> Result<Vec<Modifier>> {
    let mut modifiers = Vec::new();
    for (label, property) in rules.data.get("modifiers")?.into_iter().flat_map(Node::properties) {
        let by_reason: Vec<_> = match property.value.fields() {
            Some(_) => property.value.properties().map(|(reason, property)| (reason, &property.value)).collect(),
            None => vec![("house rule", &property.value)],
        };
        for (reason, node) in by_reason {
            match node.content {
                Content::Number(amount) if amount as i32 as f64 == amount => {
                    modifiers.push(Modifier { label: label.into(), reason: reason.into(), amount: amount as i64 });
                }
                _ => {
                    return Err(node
                        .instead_of("a whole number")
                        .hint("write { \"label\": 1 } or { \"label\": { \"reason\": 1 } }"));
                }
            }
        }
    }
    Ok(modifiers)
}
