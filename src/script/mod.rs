//! The script host. A run of a procedure is a pure function of the rules, the situation, its order
//! and its tape; a [`Runner`] stands for all of those but the rules.

mod api;
mod aside;
mod call;
mod chunk;
mod convert;
mod diagnose;
mod extra_global;
mod host;
mod input;
mod interview;
mod limits;
mod luau_message;
mod open_state;
mod order_of_keys;
mod played;
mod playthrough;
mod procedure;
mod purity;
mod read_only;
mod roll_table;
mod rulings;
mod runner;
mod sandbox;
mod situation;
mod tape;
mod value;
mod working;
mod working_words;

pub use api::bindings;
pub use aside::AsideReach;
pub use call::{Call, Run, Scope};
pub use extra_global::ExtraGlobal;
pub use host::{DescribedInput, Host};
pub use input::{Input, InputKind};
pub use interview::{Interview, Question, Wanted};
pub use played::Played;
pub use playthrough::{Playthrough, Shortcut};
pub use procedure::Procedure;
pub use rulings::{ChosenRow, Modifier, Rulings, StepInput};
pub use runner::{InputRequest, Passage, Reading, Roll, Runner, StateId};
pub use situation::{Charge, Setup, Situation};
pub use tape::{GivenDice, Tape};
pub use value::{Moment, Record, Value};
pub use working::{AppliedModifier, Clock, Event, Face, Line, LineKind, Posting, RecordedReading, Rolled};
pub use working_words::{DiceWords, LineWords};
