//! Brings a journal of format 1 up to date. The file is copied first, and its entries are then replayed
//! from the copy in one transaction, so a failure leaves it as it was.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::{FORMAT_VERSION, Journal};
use crate::campaign::database::{Database, from_json};
use crate::campaign::entry::Entry;
use crate::campaign::format_1::OldEntry;
use crate::{Error, Result};

pub(super) fn from_format_1(database: Database) -> Result<Journal> {
    let journal = Journal::of(database);
    let reason = match in_place(&journal) {
        Ok(kept_copy) => return Ok(Journal { kept_copy, ..journal }),
        Err(reason) => reason,
    };
    // A campaign in a read-only folder, or on a full disk, can still be read.
    let in_memory = Journal::of(Database::in_memory(&journal.database.path)?);
    in_memory.writing(|| replay(&journal.database, &in_memory))?;
    Ok(Journal { unwritable: Some(reason), ..in_memory })
}

/// Returns where the old file was kept, unless another command has done the work.
fn in_place(journal: &Journal) -> Result<Option<PathBuf>> {
    let path = &journal.database.path;
    // Closing a file can drop SQLite's locks on it, so this stays open until the transaction is over.
    let mut original = File::open(path).map_err(|cause| Error::io("read", path, &cause))?;
    let mut copy = None;
    let outcome = journal.writing(|| {
        // Another command may have got here first.
        if journal.database.pragma("user_version")? == FORMAT_VERSION {
            return Ok(());
        }
        let copied = keep_a_copy(&mut original, path).map_err(|cause| cannot_copy(path, &cause))?;
        let old = Database::open(copy.insert(copied))?;
        journal.database.batch("DROP TABLE entries; DROP TABLE postings; DROP TABLE head")?;
        replay(&old, journal)
    });
    if outcome.is_err()
        && let Some(needless) = &copy
    {
        fs::remove_file(needless).ok();
    }
    outcome?;
    Ok(copy)
}

fn replay(old: &Database, new: &Journal) -> Result<()> {
    let mut head = new.make_tables()?;
    old.each_row("SELECT entry, patch FROM entries ORDER BY id", [], |row| {
        let entry: OldEntry = from_json(row, 0).map_err(|cause| old.failed(cause))?;
        let patch = from_json(row, 1).map_err(|cause| old.failed(cause))?;
        new.append(&mut head, &mut Entry::from(entry), &patch)?;
        Ok(true)
    })?;
    if old.first("SELECT entry FROM head", [], |row| row.get(0))? != Some(head.entry) {
        return Err(old.damaged("some of its entries are missing"));
    }
    Ok(())
}

/// Beside the journal, and over no earlier copy.
fn keep_a_copy(original: &mut File, journal: &Path) -> io::Result<PathBuf> {
    let mut path = journal.with_file_name("journal-format-1.db");
    for number in 2.. {
        if path.symlink_metadata().is_err() {
            break;
        }
        path = journal.with_file_name(format!("journal-format-1-{number}.db"));
    }
    let mut draft = tempfile::NamedTempFile::new_in(journal.parent().unwrap_or(journal))?;
    io::copy(original, &mut draft)?;
    draft.as_file().set_permissions(original.metadata()?.permissions())?;
    draft.as_file().sync_all()?;
    draft.persist_noclobber(&path)?;
    Ok(path)
}

fn cannot_copy(path: &Path, cause: &io::Error) -> Error {
    Error::io("keep a copy of", path, cause).hint(
        "an older journal is copied and brought up to date before anything is saved in it; \
         make sure that its folder is not read-only or full",
    )
}
