//! Lua as a language: compiling a script, and what a parser can tell of it without running it.
//! `build.rs` shares the files that `compile` needs, and does the same for the built-in scripts.

mod code;
mod compile;
mod counts;
pub mod dialect;
mod edits;
mod flows;
pub mod locate;
mod loop_checks;
mod loops;
mod mentions;
mod outline;
mod syntax;
mod syntax_error;
mod variables;

pub use code::Code;
pub use outline::{Basics, Flows, LABELLED, Mention, Mentions, Origin, Slot};
