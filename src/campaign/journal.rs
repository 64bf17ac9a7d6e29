//! `journal.db`: every entry, and the situation as the last one left it. One command is one
//! transaction, so a crash leaves the last whole entry.

mod holds;
mod rollback;
mod upgrade;

use std::path::PathBuf;

use rusqlite::{Params, Row, params};
use rust_decimal::prelude::ToPrimitive;

use super::action::Action;
use super::database::{Database, from_json, to_json};
use super::entry::{Entry, Secrecy, Standing};
use super::folder::{Folder, JOURNAL_FILE};
use super::patch::Patch;
use crate::script::{Posting, Situation};
use crate::{Error, Result, error};

pub use holds::PlayersStanding;
pub use rollback::set_aside_a_stray_rollback;

/// Raise this, with an upgrade, whenever a stored form changes.
pub const FORMAT_VERSION: i32 = 2;
/// "JTAP"
const APPLICATION_ID: i32 = 0x4A54_4150;

/// The columns `entry` and `patch` are the record. Everything else follows from them, and is kept
/// so that no command has to read it through.
const SCHEMA: &str = "
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        story INTEGER NOT NULL,
        undone INTEGER NOT NULL DEFAULT 0,
        secret INTEGER NOT NULL,
        untold INTEGER NOT NULL, -- Whether players know nothing of it until it is revealed.
        revealed INTEGER NOT NULL DEFAULT 0,
        clock INTEGER NOT NULL, -- Only for drawing, and as if the date had never been moved.
        cash REAL NOT NULL, -- Only for drawing.
        stops TEXT NOT NULL,
        entry TEXT NOT NULL,
        patch TEXT NOT NULL
    ) STRICT;
    CREATE INDEX live ON entries (id) WHERE story AND NOT undone;
    CREATE INDEX undone ON entries (id) WHERE undone;
    CREATE INDEX secrets ON entries (id) WHERE secret AND NOT revealed AND NOT undone;
    -- The unrevealed secrets that something may follow from.
    CREATE TABLE holds (
        entry INTEGER PRIMARY KEY,
        undone INTEGER NOT NULL DEFAULT 0,
        passed INTEGER NOT NULL DEFAULT 0, -- Whether the players have been let past it.
        untold INTEGER NOT NULL,
        remembered INTEGER NOT NULL, -- Whether it changed what packs remember, or which bills there are.
        situation_before TEXT NOT NULL
    ) STRICT;
    -- The bills that those secrets started or changed.
    CREATE TABLE secret_bills (name TEXT NOT NULL, entry INTEGER NOT NULL, PRIMARY KEY (name, entry)) STRICT;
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
        secret INTEGER, -- The secret entry that its words would give away.
        PRIMARY KEY (entry, position)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX secret_postings ON postings (secret) WHERE secret IS NOT NULL;
    CREATE TABLE head (
        entry INTEGER NOT NULL,
        situation TEXT NOT NULL,
        redo TEXT NOT NULL,
        held_back_by INTEGER,
        let_past INTEGER
    ) STRICT;
";

pub struct Journal {
    pub(super) database: Database,
    /// Why nothing can be saved, if this is only a copy in memory.
    unwritable: Option<Error>,
    /// Where the old file was kept, if opening it has just brought it up to date.
    pub kept_copy: Option<PathBuf>,
}

/// How the campaign stands.
#[derive(Default)]
pub struct Head {
    /// The last entry of any kind.
    pub entry: i64,
    pub situation: Situation,
    /// Undone entries that can still be redone, the next one last.
    pub redo: Vec<i64>,
    pub players: PlayersStanding,
}

impl Head {
    /// Refuses a command that was decided on before the campaign last changed.
    pub(super) fn check_still_at(&self, last_entry: Option<i64>) -> Result<()> {
        if last_entry.is_some_and(|expected| expected != self.entry) {
            return Err(error!("the campaign has changed since you last looked")
                .hint("nothing was done; look again, then try once more"));
        }
        Ok(())
    }
}

impl Journal {
    pub fn open(folder: &Folder) -> Result<Self> {
        let path = folder.0.join(JOURNAL_FILE);
        if !path.is_file() {
            return Err(error!("{} is missing", path.display())
                .hint("put it back from a backup, or start again with `jumptape new`"));
        }
        let database = Database::open(&path)?;
        match (database.pragma("application_id")?, database.pragma("user_version")?) {
            (APPLICATION_ID, FORMAT_VERSION) => Ok(Self::of(database)),
            (APPLICATION_ID, 1) => upgrade::from_format_1(database),
            (APPLICATION_ID, newer) if newer > FORMAT_VERSION => {
                let formats = format!("format {newer}; this one reads {FORMAT_VERSION}");
                Err(error!("{} was saved by a newer jumptape ({formats})", path.display())
                    .hint("install the newer version; the file has not been touched"))
            }
            _ => Err(database.damaged("it is not a journal")),
        }
    }

    fn of(database: Database) -> Self {
        Self { database, unwritable: None, kept_copy: None }
    }

    /// Makes a journal in a folder that is still a draft.
    pub(super) fn create(folder: &Folder, fill: impl FnOnce(&Self, &mut Head) -> Result<()>) -> Result<()> {
        let journal = Self::of(Database::create(&folder.0.join(JOURNAL_FILE))?);
        journal.writing(|| fill(&journal, &mut journal.make_tables()?))
    }

    fn make_tables(&self) -> Result<Head> {
        let marks = format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};");
        self.database.batch(&(marks + SCHEMA))?;
        self.database.execute("INSERT INTO head VALUES (0, ?, '[]', NULL, NULL)", [to_json(&Situation::default())?])?;
        Ok(Head::default())
    }

    /// Waits until no other command is saving, and keeps all that `work` writes or none of it.
    pub(super) fn writing<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        match &self.unwritable {
            Some(reason) => Err(reason.clone()),
            None => self.database.writing(work),
        }
    }

    /// For changing one of the campaign's files, so that two changes at once cannot lose one.
    pub fn taking_a_turn<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.database.taking_a_turn(work)
    }

    /// Gives `work` one unchanging view.
    pub fn reading<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.database.reading(work)
    }

    pub fn head(&self) -> Result<Head> {
        let head =
            self.database.first("SELECT entry, situation, redo, held_back_by, let_past FROM head", [], |row| {
                let (situation, redo) = (from_json(row, 1)?, from_json(row, 2)?);
                let players = PlayersStanding { held_back_by: row.get(3)?, let_past: row.get(4)? };
                Ok(Head { entry: row.get(0)?, situation, redo, players })
            })?;
        head.ok_or_else(|| self.database.damaged("it has no current state"))
    }

    /// Adds an entry after the head, and makes all that follows from it so. Every change to a
    /// journal comes through here, which is why replaying its entries rebuilds it exactly.
    pub(super) fn append(&self, head: &mut Head, entry: &mut Entry, patch: &Patch) -> Result<()> {
        let after = patch.apply(&head.situation)?;
        let before = std::mem::replace(&mut head.situation, after);
        head.entry += 1;
        entry.id = head.entry;
        self.insert_entry(entry, patch, &head.situation)?;
        if entry.holds_players_back() {
            self.insert_hold(entry, &before, &head.situation)?;
            head.players.held_back_by.get_or_insert(entry.id);
        }
        for (position, posting) in (0..).zip(&entry.report.postings) {
            self.insert_posting(entry, position, posting)?;
        }
        if entry.action.is_story() {
            head.redo.clear();
        } else {
            self.act_on_earlier_entries(head, &entry.action)?;
        }
        let PlayersStanding { held_back_by, let_past } = head.players;
        self.database.execute(
            "UPDATE head SET entry = ?, situation = ?, redo = ?, held_back_by = ?, let_past = ?",
            params![head.entry, to_json(&head.situation)?, to_json(&head.redo)?, held_back_by, let_past],
        )
    }

    fn insert_entry(&self, entry: &Entry, patch: &Patch, after: &Situation) -> Result<()> {
        let report = &entry.report;
        let stops = if report.stops.is_empty() { std::slice::from_ref(&report.place) } else { &report.stops };
        self.database.execute(
            "INSERT INTO entries (id, story, secret, untold, clock, cash, stops, entry, patch)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                entry.id,
                entry.action.is_story(),
                entry.secrecy != Secrecy::Nothing,
                entry.secrecy == Secrecy::Everything || entry.private,
                after.clocks.outside - after.setup.date_moved,
                after.cash().to_f64(),
                to_json(&stops)?,
                to_json(entry)?,
                to_json(patch)?
            ],
        )
    }

    fn insert_posting(&self, entry: &Entry, position: i64, posting: &Posting) -> Result<()> {
        let Posting { at, date, place, transfer, .. } = posting;
        self.database.execute(
            "INSERT INTO postings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                entry.id,
                position,
                at,
                date.as_str(),
                place.as_str(),
                transfer.from.as_str(),
                transfer.to.as_str(),
                transfer.unit.as_str(),
                transfer.amount.to_string(),
                transfer.memo.as_str(),
                self.secret_behind(entry, posting)?
            ],
        )
    }

    fn act_on_earlier_entries(&self, head: &mut Head, action: &Action) -> Result<()> {
        let database = &self.database;
        let set_undone = |id: i64, undone: bool| {
            database.execute("UPDATE entries SET undone = ? WHERE id = ?", params![undone, id])?;
            database.execute("UPDATE holds SET undone = ? WHERE entry = ?", params![undone, id])
        };
        match *action {
            Action::Undo(id) => {
                set_undone(id, true)?;
                head.redo.push(id);
            }
            Action::Redo(id) => {
                set_undone(id, false)?;
                head.redo.pop();
            }
            Action::Reveal(id) => {
                database.execute("UPDATE entries SET revealed = 1 WHERE id = ?", [id])?;
                database.execute("DELETE FROM holds WHERE entry = ?", [id])?;
            }
            Action::CatchUp(id) => {
                database.execute("UPDATE holds SET passed = 1 WHERE entry <= ? AND NOT undone", [id])?
            }
            _ => {}
        }
        head.players = self.players_standing()?;
        Ok(())
    }

    /// Calls `visit` with each entry that `filter` picks, in the order that it gives, until it returns false.
    pub(super) fn each_entry(
        &self,
        filter: &str,
        values: impl Params,
        mut visit: impl FnMut(Entry) -> Result<bool>,
    ) -> Result<()> {
        let sql = format!("SELECT entry, undone, revealed FROM entries {filter}");
        self.database.each_row(&sql, values, |row| visit(read_entry(row).map_err(|cause| self.database.failed(cause))?))
    }

    pub(super) fn patch_of(&self, id: i64) -> Result<Patch> {
        let patch = self.database.first("SELECT patch FROM entries WHERE id = ?", [id], |row| from_json(row, 0))?;
        patch.ok_or_else(|| self.database.damaged(&format!("entry {id} is missing")))
    }
}

fn read_entry(row: &Row) -> rusqlite::Result<Entry> {
    let standing = Standing { undone: row.get(1)?, revealed: row.get(2)? };
    Ok(Entry { standing, ..from_json(row, 0)? })
}
