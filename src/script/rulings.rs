//! The game master's last word on one run: modifiers, chosen rows, steps' inputs and secret rolls.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::value::Record;
use crate::Result;
use crate::names::table;
use crate::pack::{Content, Node, Rules, has_label};

/// An amount added to every roll that bears a label.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Modifier {
    pub label: SmolStr,
    pub reason: SmolStr,
    pub amount: i64,
}

impl Modifier {
    /// The reason for one that the rules lay down without giving any.
    pub(super) const HOUSE_RULE: &str = "house rule";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChosenRow {
    pub label: SmolStr,
    /// Its name, or a total on it.
    pub row: String,
}

#[derive(Clone, Debug, Default)]
pub struct Rulings {
    pub modifiers: Vec<Modifier>,
    pub rows: Vec<ChosenRow>,
    /// Inputs for procedures that are called along the way.
    pub steps: Vec<(SmolStr, Record)>,
    /// Labels of rolls that players are not to see.
    pub secret_rolls: Vec<SmolStr>,
}

impl Rulings {
    pub fn labels(&self) -> impl Iterator<Item = &SmolStr> {
        let modified = self.modifiers.iter().map(|modifier| &modifier.label);
        modified.chain(self.rows.iter().map(|chosen| &chosen.label)).chain(&self.secret_rolls)
    }

    pub(super) fn row_for(&self, label: &str) -> Option<&str> {
        self.rows.iter().find(|chosen| has_label(label, &chosen.label)).map(|chosen| chosen.row.as_str())
    }

    pub(super) fn is_secret(&self, label: &str) -> bool {
        self.secret_rolls.iter().any(|secret| has_label(label, secret))
    }
}

/// `modifiers.ron`: each label has an amount, or amounts by reason.
pub(super) fn standing_modifiers(rules: &Rules) -> Result<Vec<Modifier>> {
    let mut modifiers = Vec::new();
    for (label, property) in rules.data.get(table::MODIFIERS)?.into_iter().flat_map(Node::properties) {
        if property.value.fields().is_none() {
            modifiers.push(standing(label, Modifier::HOUSE_RULE, &property.value)?);
        }
        for (reason, amount) in property.value.properties() {
            modifiers.push(standing(label, reason, &amount.value)?);
        }
    }
    Ok(modifiers)
}

fn standing(label: &str, reason: &str, amount: &Node) -> Result<Modifier> {
    match amount.content {
        Content::Number(number) if f64::from(number as i32) == number => {
            Ok(Modifier { label: label.into(), reason: reason.into(), amount: number as i64 })
        }
        _ => {
            Err(amount.instead_of("a whole number").hint("write { \"label\": 1 } or { \"label\": { \"reason\": 1 } }"))
        }
    }
}
