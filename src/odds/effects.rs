//! What a call can read and change, and how it can end.

use std::collections::BTreeMap;

use smol_str::SmolStr;

use super::lapse::Lapse;
use crate::ledger::{Balances, Decimal};
use crate::script::{StateId, Value};
use crate::time::Clocks;

/// Something that a script can read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Fact {
    State(StateId),
    Balance { account: SmolStr, unit: SmolStr },
    Clocks,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Seen {
    /// State that a skipped aside has written, or clocks with dice pending.
    Unknown,
    Value(Value),
    Amount(Decimal),
    Clocks(Clocks),
}

/// What a call read, as it stood when the call began.
pub(super) type Reads = BTreeMap<Fact, Seen>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Effects {
    pub writes: BTreeMap<StateId, Seen>,
    /// Changes to what is owned and owed. Adding to a balance does not read it.
    pub changes: Balances,
}

impl Effects {
    pub fn add(&mut self, later: &Self) {
        self.writes.extend(later.writes.iter().map(|(&key, seen)| (key, seen.clone())));
        later.changes.iter().for_each(|(account, unit, amount)| self.changes.add(account, unit, amount));
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Refusal {
    pub reason: String,
    pub advice: Option<String>,
}

impl Refusal {
    pub fn of(error: &crate::Error) -> Self {
        Self { reason: error.message.clone(), advice: error.hint.clone() }
    }

    pub fn to_error(&self) -> crate::Error {
        let error = crate::Error::of_kind(crate::error::Kind::Refusal, &self.reason);
        self.advice.iter().fold(error, |error, advice| error.hint(advice))
    }
}

/// All the paths that end with one result and the same effects.
#[derive(Debug)]
pub(super) struct Outcome<T> {
    pub chance: f64,
    pub ending: Result<T, Refusal>,
    pub effects: Effects,
    pub lapse: Lapse,
}
