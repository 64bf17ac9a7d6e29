//! What is to be run.

use std::sync::Arc;

use smol_str::SmolStr;

use super::rulings::{Modifier, Rulings};
use super::value::Record;
use crate::pack::ScriptId;

/// A call from outside any script, with the game master's rulings on it and on all that it calls.
#[derive(Clone, Debug)]
pub struct Run {
    pub call: Call,
    pub rulings: Arc<Rulings>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub script: ScriptId,
    pub inputs: Record,
    pub scope: Arc<Scope>,
}

/// What callers have laid down for everything that they call.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Scope {
    pub modifiers: Vec<Modifier>,
    pub presets: Vec<Preset>,
    pub in_aside: bool,
}

/// Inputs for a procedure, wherever it is called.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Preset {
    pub procedure: SmolStr,
    pub inputs: Record,
    /// That of the pack whose procedure set them.
    pub layer: usize,
}
