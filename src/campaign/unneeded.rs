//! A rule system need have no money and no dates. What it has no use for is not shown.

use serde::{Deserialize, Serialize};

use crate::ledger::Decimal;
use crate::names::pack::COMMON;
use crate::pack::{Role, Rules};
use crate::script::Situation;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unneeded {
    pub money: bool,
    pub dates: bool,
}

impl Unneeded {
    /// Each is needed from the moment that the game master uses it, as with `pay` or `wait`.
    pub fn of(rules: &Rules, situation: &Situation) -> Self {
        let is_timeless = situation.clocks.aboard == 0
            && situation.bills.0.is_empty()
            && rules.calendar.start().is_ok_and(|start| start == situation.clocks.outside);
        let has_no_money = situation.cash() == Decimal::ZERO;
        Self {
            money: has_no_money && !system_uses(rules, "ledger", &["pay", "earn", "transfer"]),
            dates: is_timeless && !system_uses(rules, "time", &["pass", "stamp", "now", "date", "set_date"]),
        }
    }

    pub fn is_nothing(&self) -> bool {
        *self == Self::default()
    }
}

/// A script that cannot be read is taken to.
fn system_uses(rules: &Rules, library: &str, functions: &[&str]) -> bool {
    for script in rules.scripts.iter() {
        if script.role == Role::Test || rules.layers[script.layer].pack.name == COMMON {
            continue;
        }
        let Ok(mentions) = script.code.mentions() else { return true };
        let mut uses = mentions.all.iter().filter(|mention| mention.variable == library);
        if uses.any(|mention| mention.field.as_deref().is_none_or(|function| functions.contains(&function))) {
            return true;
        }
    }
    false
}
