//! The script host. A run of a procedure is a pure function of the rules, the situation, its inputs
//! and its tape; a [`Runner`] stands for the situation and the tape.

mod api;
mod compile;
mod convert;
mod diagnose;
mod dialect;
mod extension;
mod host;
mod input;
mod limits;
mod line;
mod open_state;
mod playthrough;
mod procedure;
mod purity;
mod rulings;
mod runner;
mod sandbox;
mod situation;
mod tape;
mod value;

pub use api::bindings;
pub use extension::Extension;
pub use host::Host;
pub use input::{Input, InputKind};
pub use line::{Line, LineKind};
pub use playthrough::{Played, Playthrough, Posting, Shortcut};
pub use procedure::Procedure;
pub use rulings::{Modifier, Rulings};
pub use runner::{Call, Passage, Question, Reading, Roll, Runner, Scope, StateId, next_step};
pub use situation::{Charge, Setup, Situation};
pub use tape::{Person, Tape, TapeItem};
pub use value::{Moment, Record, Value};
