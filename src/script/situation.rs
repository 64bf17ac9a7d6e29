//! Everything that play changes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::value::{Record, Value};
use crate::ledger::{self, Balances, Decimal, Unit};
use crate::time::{Calendar, Clocks, DateChange, Schedule};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Situation {
    pub clocks: Clocks,
    /// By `pack/name`. What is missing still has its initial value.
    pub state: BTreeMap<SmolStr, Value>,
    pub balances: Balances,
    pub bills: Schedule<Charge>,
    pub setup: Arc<Setup>,
}

impl Situation {
    pub fn cash(&self) -> Decimal {
        self.stock(ledger::CASH)
    }

    /// The calendar that its moments were counted in. Format 1 kept only the name, and had no leap years.
    pub fn saved_calendar(&self, in_force: &Calendar) -> Calendar {
        self.setup.calendar_rules.clone().unwrap_or_else(|| in_force.without_leap_years())
    }

    /// Moves the date, and with it every bill and all that is remembered, so that no time passes.
    pub fn carry_over(&mut self, change: &DateChange) {
        let moved = |then: Clocks| Clocks { outside: change.moment(then.outside), ..then };
        let was = self.clocks;
        self.clocks = moved(was);
        for value in self.state.values_mut() {
            *value = value.with_moments(&moved);
        }
        self.bills.carry_over(change);
        let setup = Arc::make_mut(&mut self.setup);
        for since in setup.asleep.values_mut() {
            *since = moved(*since);
        }
        setup.date_moved += self.clocks.outside - was.outside;
    }

    /// The time that has passed, which setting the date is not.
    pub fn time_since(&self, before: &Self) -> Clocks {
        let date_moved = Clocks { outside: self.setup.date_moved - before.setup.date_moved, aboard: 0 };
        self.clocks - before.clocks - date_moved
    }

    /// How much of a unit the ship has.
    pub fn stock(&self, unit: &str) -> Decimal {
        self.balances.of(&ledger::store(unit), unit)
    }
}

/// What happens when a bill falls due.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charge {
    /// The bill sleeps while this pack does.
    pub pack: SmolStr,
    pub procedure: SmolStr,
    pub inputs: Record,
    /// Whether a manifest declares the bill, rather than a script having started it.
    pub declared: bool,
}

/// The game master's files as they were last seen, for noticing edits to them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub stack: Vec<SmolStr>,
    pub calendar: SmolStr,
    /// How that calendar counted its days.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub calendar_rules: Option<Calendar>,
    /// The first entry whose moments it counted.
    #[serde(default)]
    pub calendar_since: i64,
    /// The seconds that have been added to the outside clock, in all, with no time passing.
    #[serde(default)]
    pub date_moved: i64,
    /// Whether the game master has yet to say what day it is in a new calendar. Nothing is saved until then.
    #[serde(skip)]
    pub is_undated: bool,
    /// Each map file with the position that the campaign gives it.
    pub maps: Vec<SmolStr>,
    pub crew: Vec<SmolStr>,
    /// Every unit ever used, so that the ledger can be read without the rules.
    pub units: BTreeMap<SmolStr, Unit>,
    /// Packs whose setup has run.
    pub started: BTreeSet<SmolStr>,
    /// Those of them that have left the stack, and when.
    pub asleep: BTreeMap<SmolStr, Clocks>,
    /// Units whose stock came from a sample ship in mid-campaign, and has not been added to since.
    pub borrowed: BTreeSet<SmolStr>,
}
