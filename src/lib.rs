pub mod error;
pub mod files;
pub mod json;
pub mod text;

pub mod dice;
pub mod ledger;
pub mod map;
pub mod time;

pub mod pack;
pub mod script;

pub mod campaign;
pub mod lab;
pub mod odds;
pub mod route;
pub mod workshop;

pub mod cli;
pub mod draw;
pub mod web;

pub use error::{Error, Result};
