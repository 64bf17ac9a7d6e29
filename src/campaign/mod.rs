//! Campaigns: the files that the game master types, and the journal of what happened in play.

mod catch_up;
mod create;
mod entry;
mod export;
mod folder;
mod game;
mod history;
mod import;
mod journal;
mod live;
mod offer;
mod order;
mod patch;
mod restore;
mod series;
mod settle;
mod spreadsheet;
mod status;

pub use create::{Beginning, create, house_manifest, write_stubs};
pub use entry::{Entry, EntryKind};
pub use export::{Format, export};
pub use folder::Folder;
pub use game::{Game, Selection};
pub use history::{Audience, Statement, StatementLine};
pub use import::Import;
pub use journal::{FORMAT_VERSION, Journal};
pub use live::{Live, Reload};
pub use offer::{Listed, Offer, OfferedInput};
pub use order::{Assignment, Order};
pub use patch::Patch;
pub use restore::restore;
pub use series::Turn;
pub use settle::settle_bills;
pub use spreadsheet::DecimalMark;
pub use status::Status;
