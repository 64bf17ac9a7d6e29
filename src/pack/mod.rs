//! Packs of rules: finding them, reading them, and laying one over another.

mod bundle;
mod contents;
mod layer;
mod library;
mod manifest;
mod node;
mod overrides;
mod read;
mod ron_errors;
mod rules;
mod sheet;
mod stack;
mod tables;
mod watch;
mod write;

pub use crate::names::pack::{COMMON, DEFAULT_SYSTEM, HOUSE};
pub use bundle::{Bundle, is_plain_name};
pub use contents::{LARGEST_FILE, MANIFEST_NAME, Pack, PackFile, Role};
pub use layer::merge;
pub use library::Library;
pub use manifest::{API_VERSION, DeclaredBill, Manifest};
pub use node::{Content, Fields, Node, NodeKind, Property};
pub use overrides::Override;
pub use read::read_ron;
pub use rules::{Recipe, Rules, Script, ScriptId, StateKey};
pub use sheet::Sheet;
pub use stack::Layer;
pub use tables::Tables;
pub use watch::{Watcher, fingerprint};
pub use write::quote;
