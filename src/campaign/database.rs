//! An SQLite file, with its failures in words that a game master can act on.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Params, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result, error, json};

/// How long a command waits for its turn.
const PATIENCE: Duration = Duration::from_secs(30);

pub(super) struct Database {
    connection: Connection,
    /// What errors call it.
    pub path: PathBuf,
}

impl Database {
    pub fn open(path: &Path) -> Result<Self> {
        Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)
    }

    pub fn create(path: &Path) -> Result<Self> {
        Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)
    }

    /// An empty one that stands in for the file at `path`.
    pub fn in_memory(path: &Path) -> Result<Self> {
        Ok(Self {
            connection: Connection::open_in_memory().map_err(|cause| failure(path, cause))?,
            path: path.to_owned(),
        })
    }

    fn connect(path: &Path, flags: OpenFlags) -> Result<Self> {
        let failed = |cause| failure(path, cause);
        let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX).map_err(failed)?;
        connection.busy_timeout(PATIENCE).map_err(failed)?;
        Ok(Self { connection, path: path.to_owned() })
    }

    pub fn pragma(&self, name: &str) -> Result<i32> {
        self.connection.pragma_query_value(None, name, |row| row.get(0)).map_err(|cause| self.failed(cause))
    }

    /// Waits until no other command is saving, and keeps all that `work` writes or none of it.
    pub fn writing<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        // EXTRA also syncs the folder, without which a power cut could undo the last commit. Without
        // `fullfsync`, macOS leaves it in the disk's cache.
        self.transaction("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; BEGIN IMMEDIATE", || {
            // Changing the first page first puts it at the start of the rollback file, where `rollback.rs` looks.
            self.batch(&format!("PRAGMA user_version = {}", self.pragma("user_version")?))?;
            work()
        })
    }

    /// Does `work`, which writes nothing here, while no other command is saving.
    pub fn taking_a_turn<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transaction("BEGIN IMMEDIATE", work)
    }

    /// Gives `work` one unchanging view.
    pub fn reading<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.connection.is_autocommit() { self.transaction("BEGIN", work) } else { work() }
    }

    fn transaction<T>(&self, begin: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.batch(begin)?;
        let work_and_commit = || {
            let value = work()?;
            self.batch("COMMIT")?;
            Ok(value)
        };
        let outcome = work_and_commit();
        if outcome.is_err() {
            // After some failures SQLite has rolled back by itself, and says that there is nothing to.
            self.batch("ROLLBACK").ok();
        }
        outcome
    }

    /// Calls `visit` with each row until it returns false.
    pub fn each_row(&self, sql: &str, values: impl Params, mut visit: impl FnMut(&Row) -> Result<bool>) -> Result<()> {
        let mut statement = self.connection.prepare(sql).map_err(|cause| self.failed(cause))?;
        let mut rows = statement.query(values).map_err(|cause| self.failed(cause))?;
        while let Some(row) = rows.next().map_err(|cause| self.failed(cause))? {
            if !visit(row)? {
                break;
            }
        }
        Ok(())
    }

    pub fn all<T>(&self, sql: &str, values: impl Params, read: impl Fn(&Row) -> rusqlite::Result<T>) -> Result<Vec<T>> {
        let mut statement = self.connection.prepare(sql).map_err(|cause| self.failed(cause))?;
        statement.query_map(values, read).and_then(Iterator::collect).map_err(|cause| self.failed(cause))
    }

    pub fn first<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        let mut statement = self.connection.prepare_cached(sql).map_err(|cause| self.failed(cause))?;
        statement.query_row(values, read).optional().map_err(|cause| self.failed(cause))
    }

    pub fn execute(&self, sql: &str, values: impl Params) -> Result<()> {
        let mut statement = self.connection.prepare_cached(sql).map_err(|cause| self.failed(cause))?;
        statement.execute(values).map_err(|cause| self.failed(cause))?;
        Ok(())
    }

    pub fn batch(&self, sql: &str) -> Result<()> {
        self.connection.execute_batch(sql).map_err(|cause| self.failed(cause))
    }

    pub fn failed(&self, cause: rusqlite::Error) -> Error {
        failure(&self.path, cause)
    }

    pub fn damaged(&self, how: &str) -> Error {
        damaged(&self.path, how)
    }
}

fn failure(path: &Path, cause: rusqlite::Error) -> Error {
    let unusable = |why: &str| error!("cannot use {}: {why}", path.display());
    match cause.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            unusable("another program has kept it locked").hint("let that one finish, or close it, and try again")
        }
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => {
            unusable("the disk is full or failing").hint("nothing was changed; free some space and try again")
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
            unusable("it or its folder is read-only")
                .hint("nothing was changed; make them writable, or copy the campaign elsewhere")
        }
        _ => damaged(path, &cause.to_string()),
    }
}

fn damaged(path: &Path, how: &str) -> Error {
    error!("{} is damaged: {how}", path.display())
        .hint("it has not been touched; put back the whole folder from a backup, or `restore` an export into a new one")
}

/// It is safe to print as it is, so an export need not write it again.
pub(super) fn to_json(value: &impl Serialize) -> Result<String> {
    let mut line = Vec::new();
    json::write_line(&mut line, value).map_err(|cause| error!("the entry cannot be stored: {cause}"))?;
    Ok(String::from_utf8_lossy(line.trim_ascii_end()).into_owned())
}

pub(super) fn text_in<'a>(row: &'a Row, column: usize) -> rusqlite::Result<&'a str> {
    Ok(row.get_ref(column)?.as_str()?)
}

pub(super) fn from_json<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(text_in(row, column)?).map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))
}
