pub mod error;
pub mod files;
pub mod text;

pub mod dice;
pub mod ledger;
pub mod map;
pub mod time;

pub mod pack;
pub mod script;

pub mod campaign;
pub mod odds;
pub mod workshop;

pub mod cli;

pub use error::{Error, Result};
