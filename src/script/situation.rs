//! Everything that play changes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::value::{Record, Value};
use crate::ledger::{self, Balances, Decimal, Unit};
use crate::time::{Clocks, Schedule};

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
