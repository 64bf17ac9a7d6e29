//! Packs of rules: finding them, reading them, and laying one over another.

mod bundle;
mod contents;
mod declarations;
mod labels;
mod library;
mod manifest;
mod merge;
mod node;
mod overrides;
mod read;
mod ron_errors;
mod rules;
mod scripts;
mod sheet;
mod stack;
mod tables;
mod unread;
mod watch;
mod write;

pub use bundle::{Bundle, is_plain_name};
pub use contents::{LARGEST_FILE, MANIFEST_NAME, Pack, PackFile, Role};
pub use declarations::StateKey;
pub use labels::has_label;
pub use library::Library;
pub use manifest::{API_VERSION, DeclaredBill, Manifest};
pub use merge::merge;
pub use node::{Content, Fields, Node, NodeKind, Property};
pub use overrides::Override;
pub use read::read_ron;
pub use rules::{Recipe, Rules, split_stack};
pub use scripts::{Script, ScriptId, is_required_by};
pub use sheet::Sheet;
pub use stack::Layer;
pub use tables::Tables;
pub use watch::{Watcher, fingerprint};
pub use write::quote;
