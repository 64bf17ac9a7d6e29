//! `journal.db`: every entry, and the situation as the last one left it. One command is one
//! transaction, so a crash leaves the last whole entry.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Params, Row, params};
use rust_decimal::prelude::ToPrimitive;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::entry::{Entry, EntryKind};
use super::folder::{Folder, JOURNAL_FILE};
use super::patch::Patch;
use crate::script::Situation;
use crate::{Error, Result, error};

/// Raise this, with a migration, whenever a stored form changes.
pub const FORMAT_VERSION: i32 = 1;
/// "JTAP"
const APPLICATION_ID: i32 = 0x4A54_4150;
/// How long a command waits for its turn.
const PATIENCE: Duration = Duration::from_secs(30);

/// The columns `entry` and `patch` are the record. Everything else follows from them, and is kept
/// so that no command has to read it through. `cash` is only for drawing.
const SCHEMA: &str = "
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        story INTEGER NOT NULL,
        undone INTEGER NOT NULL DEFAULT 0,
        hidden INTEGER NOT NULL,
        clock INTEGER NOT NULL,
        cash REAL NOT NULL,
        place TEXT NOT NULL,
        entry TEXT NOT NULL,
        patch TEXT NOT NULL
    ) STRICT;
    CREATE INDEX live ON entries (id) WHERE story AND NOT undone;
    CREATE INDEX undone ON entries (id) WHERE undone;
    CREATE INDEX secrets ON entries (id) WHERE hidden AND NOT undone;
    CREATE TABLE postings (
        entry INTEGER NOT NULL,
        position INTEGER NOT NULL,
        at INTEGER NOT NULL,
        date TEXT NOT NULL,
        place TEXT NOT NULL,
        source TEXT NOT NULL,
        target TEXT NOT NULL,
        unit TEXT NOT NULL,
        amount TEXT NOT NULL,
        memo TEXT NOT NULL,
        PRIMARY KEY (entry, position)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE head (entry INTEGER NOT NULL, world TEXT NOT NULL, redo TEXT NOT NULL) STRICT;
";

pub struct Journal {
    connection: Connection,
    path: PathBuf,
}

#[derive(Default)]
pub struct Head {
    /// The last entry of any kind.
    pub entry: i64,
    pub situation: Situation,
    /// Undone entries that can still be redone, the next one last.
    pub redo: Vec<i64>,
}

impl Journal {
    pub fn open(folder: &Folder) -> Result<Self> {
        let path = folder.0.join(JOURNAL_FILE);
        if !path.is_file() {
            return Err(error!("{} is missing", path.display())
                .hint("put it back from a backup, or start again with `jumptape new`"));
        }
        let journal = Self::connect(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        let pragma = |name| {
            journal
                .connection
                .pragma_query_value(None, name, |row| row.get::<_, i32>(0))
                .map_err(|cause| journal.failed(cause))
        };
        match (pragma("application_id")?, pragma("user_version")?) {
            (APPLICATION_ID, FORMAT_VERSION) => Ok(journal),
            (APPLICATION_ID, newer) if newer > FORMAT_VERSION => Err(error!(
                "{} was saved by a newer jumptape (format {newer}; this one reads {FORMAT_VERSION})",
                path.display()
            )
            .hint("install the newer version; the file has not been touched")),
            _ => Err(journal.damaged("it is not a journal")),
        }
    }

    /// Makes a journal, whole or not at all: it takes its name only once `fill` has succeeded.
    pub(super) fn create<T>(folder: &Folder, fill: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let path = folder.0.join(JOURNAL_FILE);
        let draft = tempfile::tempdir_in(&folder.0).map_err(|cause| Error::io("create", &path, &cause))?;
        let draft = draft.path().join(JOURNAL_FILE);
        let journal = Self::connect(&draft, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
        let filled = journal.writing(|| {
            journal.batch(&format!(
                "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION}; {SCHEMA}"
            ))?;
            journal.execute("INSERT INTO head VALUES (0, ?, '[]')", [to_json(&Situation::default())?])?;
            fill(&journal)
        })?;
        drop(journal);
        let draft = tempfile::TempPath::try_from_path(draft).map_err(|cause| Error::io("create", &path, &cause))?;
        draft.persist_noclobber(&path).map_err(|failure| Error::io("create", &path, &failure.error))?;
        Ok(filled)
    }

    fn connect(path: &Path, flags: OpenFlags) -> Result<Self> {
        let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX);
        let journal = Self { connection: connection.map_err(|cause| failure(path, cause))?, path: path.to_owned() };
        journal.connection.busy_timeout(PATIENCE).map_err(|cause| journal.failed(cause))?;
        Ok(journal)
    }

    /// Waits until no other command is saving, and keeps all that `work` writes or none of it.
    pub(super) fn writing<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        // EXTRA also syncs the folder, without which a power cut could undo the last commit.
        self.transaction("PRAGMA synchronous = EXTRA; BEGIN IMMEDIATE", work)
    }

    /// Gives `work` one unchanging view.
    pub fn reading<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.connection.is_autocommit() { self.transaction("BEGIN", work) } else { work() }
    }

    fn transaction<T>(&self, begin: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.batch(begin)?;
        work().and_then(|value| self.batch("COMMIT").map(|()| value)).inspect_err(|_| _ = self.batch("ROLLBACK"))
    }

    pub fn head(&self) -> Result<Head> {
        let head = self.first("SELECT entry, world, redo FROM head", [], |row| {
            Ok(Head { entry: row.get(0)?, situation: from_json(row, 1)?, redo: from_json(row, 2)? })
        })?;
        head.ok_or_else(|| self.damaged("it has no current state"))
    }

    /// Adds an entry after the head, and makes all that follows from it so. Every change to a
    /// journal comes through here, which is why replaying its entries rebuilds it exactly.
    pub(super) fn append(&self, head: &mut Head, entry: &mut Entry, patch: &Patch) -> Result<()> {
        head.situation = patch.apply(&head.situation)?;
        head.entry += 1;
        entry.id = head.entry;
        match entry.kind {
            EntryKind::Opening | EntryKind::Play => head.redo.clear(),
            EntryKind::Undo => head.redo.extend(entry.target),
            EntryKind::Redo => drop(head.redo.pop()),
            EntryKind::Reveal => self.execute("UPDATE entries SET hidden = 0 WHERE id = ?", [entry.target])?,
        }
        if matches!(entry.kind, EntryKind::Undo | EntryKind::Redo) {
            self.execute(
                "UPDATE entries SET undone = ? WHERE id = ?",
                params![entry.kind == EntryKind::Undo, entry.target],
            )?;
        }
        self.execute(
            "INSERT INTO entries (id, story, hidden, clock, cash, place, entry, patch) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                entry.id,
                entry.kind.is_story(),
                entry.has_secrets(),
                head.situation.clocks.outside,
                head.situation.cash().to_f64(),
                entry.place.as_str(),
                to_json(entry)?,
                to_json(patch)?
            ],
        )?;
        for (position, posting) in (0..).zip(&entry.postings) {
            let transfer = &posting.transfer;
            self.execute(
                "INSERT INTO postings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                params![
                    entry.id,
                    position,
                    posting.at,
                    &*posting.date,
                    posting.place.as_str(),
                    &*transfer.from,
                    &*transfer.to,
                    &*transfer.unit,
                    transfer.amount.to_string(),
                    &*transfer.memo
                ],
            )?;
        }
        self.execute(
            "UPDATE head SET entry = ?, world = ?, redo = ?",
            params![head.entry, to_json(&head.situation)?, to_json(&head.redo)?],
        )
    }

    /// Calls `visit` with each entry that `filter` picks, in the order that it gives.
    pub(super) fn each_entry(
        &self,
        filter: &str,
        values: impl Params,
        mut visit: impl FnMut(Entry, Patch) -> Result<()>,
    ) -> Result<()> {
        self.each_row(&format!("SELECT entry, undone, hidden, patch FROM entries {filter}"), values, |row| {
            let read = || Ok((from_json::<Entry>(row, 0)?, row.get(1)?, row.get::<_, bool>(2)?, from_json(row, 3)?));
            let (entry, undone, hidden, patch) = read().map_err(|cause| self.failed(cause))?;
            visit(Entry { undone, revealed: entry.has_secrets() && !hidden, ..entry }, patch).map(|()| true)
        })
    }

    /// Calls `visit` with each row until it returns false.
    pub(super) fn each_row(
        &self,
        sql: &str,
        values: impl Params,
        mut visit: impl FnMut(&Row) -> Result<bool>,
    ) -> Result<()> {
        let mut statement = self.connection.prepare(sql).map_err(|cause| self.failed(cause))?;
        let mut rows = statement.query(values).map_err(|cause| self.failed(cause))?;
        while let Some(row) = rows.next().map_err(|cause| self.failed(cause))?
            && visit(row)?
        {}
        Ok(())
    }

    pub(super) fn first<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        self.connection
            .prepare_cached(sql)
            .and_then(|mut statement| statement.query_row(values, read))
            .optional()
            .map_err(|cause| self.failed(cause))
    }

    fn execute(&self, sql: &str, values: impl Params) -> Result<()> {
        self.connection
            .prepare_cached(sql)
            .and_then(|mut statement| statement.execute(values))
            .map(drop)
            .map_err(|cause| self.failed(cause))
    }

    fn batch(&self, sql: &str) -> Result<()> {
        self.connection.execute_batch(sql).map_err(|cause| self.failed(cause))
    }

    pub(super) fn failed(&self, cause: rusqlite::Error) -> Error {
        failure(&self.path, cause)
    }

    pub(super) fn damaged(&self, how: &str) -> Error {
        damaged(&self.path, how)
    }
}

fn failure(path: &Path, cause: rusqlite::Error) -> Error {
    let unsaved = |why: &str| error!("cannot use {}: {why}", path.display());
    match cause.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            unsaved("another command is in the middle of saving")
                .hint("finish the one that is waiting for dice or an answer, then try again")
        }
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => {
            unsaved("the disk is full or failing").hint("nothing was changed; free some space and try again")
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
            unsaved("it or its folder is read-only")
                .hint("nothing was changed; make them writable, or copy the campaign elsewhere")
        }
        _ => damaged(path, &cause.to_string()),
    }
}

fn damaged(path: &Path, how: &str) -> Error {
    error!("{} is damaged: {how}", path.display()).hint("it has not been touched; put back a copy from a backup")
}

fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|cause| error!("the entry cannot be stored: {cause}"))
}

fn from_json<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))
}
