//! All that a loop can see or change of its script, between two rounds. Runs whose snapshots are equal go on alike.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use ordered_float::OrderedFloat;

use crate::pack::ScriptId;
use crate::script::value::hash_number;
use crate::script::{Moment, Scope, StateId, Value};

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Snapshot {
    /// Every table, function and moment that can be reached, each once, so two names for one table stay so.
    pub(super) objects: Vec<Object>,
    /// How many of them were there before the loop. The rest of the script may hold those too, so they are put back
    /// in place. The others are made anew.
    pub(super) outer: usize,
    pub(super) procedure: ScriptId,
    pub(super) scope: Arc<Scope>,
    /// The tables that the procedure has taken from `state`, each with what is stored for it.
    pub(super) open_state: Vec<(StateId, Held, Value)>,
    /// What the last round's driver said: true to go on.
    pub(super) ended: Held,
}

/// What a variable or a place in a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Held {
    Nil,
    Bool(bool),
    Number(OrderedFloat<f64>),
    /// It equals 0, but is written otherwise.
    MinusZero,
    /// Its number among the `Constants`.
    Constant(usize),
    /// Its number among the snapshot's objects.
    Object(usize),
}

impl Hash for Held {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match *self {
            Self::Nil | Self::MinusZero => hasher.write_u8(2),
            Self::Bool(flag) => flag.hash(hasher),
            Self::Number(number) => hash_number(number.0, hasher),
            Self::Constant(number) | Self::Object(number) => number.hash(hasher),
        }
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum Object {
    Table { entries: Vec<(Held, Held)>, metatable: Held, is_read_only: bool },
    Function { upvalues: Vec<Held> },
    Moment(Moment),
}

impl Object {
    /// Whether it is a table that has a third item, say, and no second.
    pub fn has_gaps(&self) -> bool {
        let Self::Table { entries, .. } = self else { return false };
        let mut next_place = 1.0;
        for (key, _) in entries {
            match key {
                Held::Number(place) if place.0 > next_place => return true,
                Held::Number(place) if place.0 == next_place => next_place += 1.0,
                _ => {}
            }
        }
        false
    }

    pub fn holds_any(&self, is_wanted: impl Fn(Held) -> bool) -> bool {
        match self {
            Self::Table { entries, .. } => entries.iter().any(|&(key, value)| is_wanted(key) || is_wanted(value)),
            Self::Function { upvalues } => upvalues.iter().copied().any(is_wanted),
            Self::Moment(_) => false,
        }
    }
}

impl Snapshot {
    pub fn is_last(&self) -> bool {
        self.ended != Held::Bool(true)
    }

    /// Whether it means the same whenever the loop is started. A snapshot does not say what a function's code is,
    /// and only for the loop's own two is that known.
    pub fn stands_alone(&self) -> bool {
        self.objects.iter().filter(|object| matches!(object, Object::Function { .. })).count() == 2
    }

    /// How many values it has.
    pub fn size(&self) -> usize {
        let size_of = |object: &Object| match object {
            Object::Table { entries, .. } => 2 + 2 * entries.len(),
            Object::Function { upvalues } => upvalues.len(),
            Object::Moment(_) => 1,
        };
        self.objects.iter().map(size_of).sum()
    }
}
