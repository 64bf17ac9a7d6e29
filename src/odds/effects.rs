//! What a call can read and change, and how it can end.

use std::collections::BTreeMap;

use smol_str::SmolStr;

use super::lapse::Lapse;
use crate::Error;
use crate::error::Kind;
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
    Value(Value),
    /// State that an aside has written.
    SetAside(Value),
    /// State that a skipped aside may have written. Which one is not said, so that more paths merge.
    Skipped,
    Amount(Decimal),
    Clocks(Clocks),
    /// Clocks that dice have yet to settle.
    DicePending,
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
        for (account, unit, amount) in later.changes.iter() {
            self.changes.add(account, unit, amount);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Refusal {
    pub reason: String,
    pub advice: Option<String>,
}

impl Refusal {
    pub fn of(error: &Error) -> Self {
        Self { reason: error.message.clone(), advice: error.hint.clone() }
    }

    pub fn to_error(&self) -> Error {
        Error::of_kind(Kind::Refusal, &self.reason).maybe_hint(self.advice.as_ref())
    }
}

/// Why a run has no result.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Stop {
    Refused(Refusal),
    /// It was too unlikely to be followed to its end.
    CutShort,
}

/// All the paths that end with one result and the same effects.
#[derive(Debug)]
pub(super) struct Outcome<T> {
    pub chance: f64,
    pub ending: Result<T, Stop>,
    pub effects: Effects,
    pub lapse: Lapse,
}

impl<T> Outcome<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        Outcome { chance: self.chance, ending: self.ending.map(change), effects: self.effects, lapse: self.lapse }
    }
}
