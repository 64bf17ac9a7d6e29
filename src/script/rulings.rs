//! The game master's last word on one run: modifiers, chosen rows, steps' inputs and secret rolls.

use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::value::Value;
use crate::names::table;
use crate::pack::{Content, Node, Rules, has_label};
use crate::{Error, Result};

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

/// An input for a procedure that is called along the way.
#[derive(Debug)]
pub struct StepInput {
    pub step: SmolStr,
    pub input: SmolStr,
    pub value: Value,
}

/// Only running the rules shows whether a ruling comes up, so each keeps a note of that.
#[derive(Debug)]
struct Ruling<T> {
    given: T,
    /// Trials on several cores share it.
    was_used: AtomicBool,
}

impl<T> Ruling<T> {
    fn all(given: Vec<T>) -> Vec<Self> {
        given.into_iter().map(|given| Self { given, was_used: AtomicBool::new(false) }).collect()
    }

    fn used(&self) -> &T {
        if self.unused().is_some() {
            self.was_used.store(true, Ordering::Relaxed);
        }
        &self.given
    }

    fn unused(&self) -> Option<&T> {
        if self.was_used.load(Ordering::Relaxed) { None } else { Some(&self.given) }
    }
}

/// Trials on all cores read it at every roll, so it is kept off the cache line that counts who holds it.
#[derive(Debug, Default)]
#[repr(align(128))]
pub struct Rulings {
    modifiers: Vec<Ruling<Modifier>>,
    rows: Vec<Ruling<ChosenRow>>,
    /// Labels of rolls that players are not to see.
    secret_rolls: Vec<Ruling<SmolStr>>,
    step_inputs: Vec<Ruling<StepInput>>,
}

impl Rulings {
    pub fn new(
        modifiers: Vec<Modifier>,
        rows: Vec<ChosenRow>,
        secret_rolls: Vec<SmolStr>,
        step_inputs: Vec<StepInput>,
    ) -> Self {
        Self {
            modifiers: Ruling::all(modifiers),
            rows: Ruling::all(rows),
            secret_rolls: Ruling::all(secret_rolls),
            step_inputs: Ruling::all(step_inputs),
        }
    }

    pub(super) fn modifiers_for(&self, label: &str) -> impl Iterator<Item = &Modifier> {
        self.modifiers.iter().filter(move |modifier| has_label(label, &modifier.given.label)).map(Ruling::used)
    }

    pub(super) fn row_for(&self, label: &str) -> Option<&str> {
        let chosen = self.rows.iter().find(|chosen| has_label(label, &chosen.given.label))?;
        Some(&chosen.used().row)
    }

    pub(super) fn is_secret(&self, label: &str) -> bool {
        let mut is_secret = false;
        for secret in self.secret_rolls.iter().filter(|secret| has_label(label, &secret.given)) {
            secret.used();
            is_secret = true;
        }
        is_secret
    }

    pub(super) fn input_for(&self, step: &str, input: &str) -> Option<&Value> {
        let ruled = self.step_inputs.iter().find(|ruled| ruled.given.step == step && ruled.given.input == input)?;
        Some(&ruled.used().value)
    }

    /// Those that no run has used so far.
    pub fn unused(&self) -> Vec<Unused> {
        let mut unused = Vec::new();
        let mut add =
            |label: Option<&SmolStr>, message| unused.push(Unused { label: label.cloned(), message, hides: false });
        for Modifier { label, .. } in self.modifiers.iter().filter_map(Ruling::unused) {
            add(Some(label), format!("no total was rolled for `{label}`, so its modifier was not used"));
        }
        for ChosenRow { label, row } in self.rows.iter().filter_map(Ruling::unused) {
            add(Some(label), format!("no table came up for `{label}`, so the row `{row}` was not used"));
        }
        for StepInput { step, input, .. } in self.step_inputs.iter().filter_map(Ruling::unused) {
            add(None, format!("`{step}` did not come up, so `{step}.{input}` was not used"));
        }
        for label in self.secret_rolls.iter().filter_map(Ruling::unused) {
            let message = format!("`{label}` did not come up, and that is kept secret too");
            unused.push(Unused { label: Some(label.clone()), message, hides: true });
        }
        unused
    }
}

/// A ruling that did not come up.
#[derive(Clone, Debug, PartialEq)]
pub struct Unused {
    label: Option<SmolStr>,
    pub message: String,
    /// Whether it keeps the entry from the players all the same.
    hides: bool,
}

impl Unused {
    /// Refuses a ruling that could never have come up. One that only other dice would have brought up is no
    /// fault. `is_every_way_tried` is whether there are no such dice.
    pub fn expect_possible(&self, rules: &Rules, is_every_way_tried: bool) -> Result<()> {
        if let Some(label) = self.label.as_ref().filter(|label| !rules.is_a_likely_label(label)) {
            return Err(rules.no_such_label(label).typed());
        }
        if is_every_way_tried && !self.hides {
            return Err(Error::new(&self.message).hint("it would change nothing; leave it out").typed());
        }
        Ok(())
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
