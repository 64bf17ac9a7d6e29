//! How each of the library's answers reads in a terminal.

mod diagnostic;
pub mod entry;
mod forecast;
pub mod import;
pub mod lab;
pub mod ledger;
pub mod packs;
pub mod procedure;
pub mod rules;
pub mod secrets;
pub mod status;
pub mod travel;

pub use diagnostic::{error, notice, rendered, warning};
