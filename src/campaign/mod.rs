//! Campaigns: the files that the game master types, and the journal of what happened in play.

mod catch_up;
mod create;
mod entry;
mod folder;
mod game;
mod history;
mod journal;
mod live;
mod offer;
mod order;
mod patch;
mod settle;
mod status;

pub use create::{Beginning, create, house_manifest, write_stubs};
pub use entry::{Entry, EntryKind, Posting};
pub use folder::Folder;
pub use game::{Game, Selection};
pub use history::{Statement, StatementLine};
pub use journal::Journal;
pub use live::{Live, Reload};
pub use offer::{Listed, Offer, OfferedInput};
pub use order::{Assignment, Order};
pub use settle::settle_bills;
pub use status::Status;
