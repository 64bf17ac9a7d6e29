//! A host for the starship-travel rules of tabletop games. The kernel gives dice, time, a ledger
//! and a map; the rules are packs of Lua and RON, whose scripts also give their own exact odds.
//!
//! The groups below run from the ground up; `docs/architecture.md` walks through them.

pub mod error;
pub mod files;
pub mod json;
pub mod names;
pub mod text;
pub mod typed_line;

pub mod csv_text;
pub mod dice;
pub mod ledger;
pub mod map;
pub mod time;

pub mod lua;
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
