//! What the game master or the players may know of the campaign. Everything that is shown to the
//! players is read through a [`Known`].

use std::collections::BTreeMap;
use std::str::FromStr;

use rusqlite::{Row, params};
use smol_str::SmolStr;

use super::database::{from_json, text_in};
use super::history::Log;
use super::journal::Journal;
use super::public_entry::PublicEntry;
use crate::Result;
use crate::ledger::{self, Decimal, Transfer};
use crate::map::Place;
use crate::script::Situation;

/// How many entries the ship's track goes back.
const TRACK_LENGTH: i64 = 200;
/// What the players' ledger says of a secret entry that they have been let past.
const UNDISCLOSED: &str = "undisclosed";
const UNDISCLOSED_ACCOUNT: &str = "equity:undisclosed";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    GameMaster,
    Players,
}

/// The campaign as far as one audience may know it.
pub struct Known<'a> {
    journal: &'a Journal,
    pub audience: Audience,
    pub situation: Situation,
    /// The last entry that they may know of.
    pub until: i64,
    /// The secret entries that are hidden from them, if they are the players.
    hidden: BTreeMap<i64, Hidden>,
    /// The earliest hidden secret that later scripts may have read.
    remembered_since: Option<i64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Hidden {
    Rolls,
    Wholly,
}

/// A row of the `postings` table. Its text is borrowed, since a search passes over nearly every row.
pub(super) struct Posted<'a> {
    /// Players see none.
    pub entry: Option<i64>,
    pub at: i64,
    /// Whether `at` was counted in the calendar that the campaign has now.
    pub is_in_todays_calendar: bool,
    pub date: &'a str,
    pub place: &'a str,
    pub transfer: Transfer<&'a str>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    OldestFirst,
    NewestFirst,
}

impl Journal {
    /// Gives `work` one unchanging view of what an audience may know. The players stop before the
    /// earliest secret that they have not been let past, since all after it could give it away.
    pub fn as_known_to<T>(&self, audience: Audience, work: impl FnOnce(&Known) -> Result<T>) -> Result<T> {
        self.reading(|| {
            let head = self.head()?;
            let mut known = Known {
                journal: self,
                audience,
                situation: head.situation,
                until: head.entry,
                hidden: BTreeMap::new(),
                remembered_since: None,
            };
            if audience == Audience::Players {
                if let Some(secret) = head.players.held_back_by {
                    known.stop_before(secret)?;
                }
                known.cover_passed_secrets()?;
            }
            work(&known)
        })
    }
}

impl Known<'_> {
    fn stop_before(&mut self, secret: i64) -> Result<()> {
        let database = &self.journal.database;
        let before =
            database.first("SELECT situation_before FROM holds WHERE entry = ?", [secret], |row| from_json(row, 0))?;
        self.situation = before.ok_or_else(|| database.damaged("it has lost track of a secret"))?;
        self.until = secret - 1;
        Ok(())
    }

    fn cover_passed_secrets(&mut self) -> Result<()> {
        let passed = "SELECT entry, untold, remembered FROM holds WHERE NOT undone AND entry <= ? ORDER BY entry";
        let passed: Vec<(i64, bool, bool)> = self.journal.database.all(passed, [self.until], |row| row.try_into())?;
        for (entry, is_untold, is_remembered) in passed {
            if is_remembered {
                self.remembered_since.get_or_insert(entry);
            }
            self.hidden.insert(entry, if is_untold { Hidden::Wholly } else { Hidden::Rolls });
        }
        self.cover_accounts()
    }

    /// The names of the accounts that a secret used would say what it was.
    fn cover_accounts(&mut self) -> Result<()> {
        let mut balances = std::mem::take(&mut self.situation.balances);
        self.each_row_of_postings(
            "INDEXED BY secret_postings WHERE secret IS NOT NULL AND",
            "",
            |posted, is_covered| {
                if is_covered {
                    let Transfer { from, to, unit, amount, .. } = posted.transfer;
                    let owned = |from: &str, to: &str, amount| Transfer::<SmolStr> {
                        from: from.into(),
                        to: to.into(),
                        unit: unit.into(),
                        amount,
                        memo: SmolStr::default(),
                    };
                    balances.post(&owned(from, to, -amount));
                    balances.post(&owned(covered_account(from, unit), covered_account(to, unit), amount));
                }
                Ok(true)
            },
        )?;
        self.situation.balances = balances;
        Ok(())
    }

    /// The entry after which the players see no working, if there is one.
    pub fn in_brief_after(&self) -> Option<i64> {
        self.remembered_since
    }

    /// The story as it is told to the players.
    pub fn public_log(&self, last: Option<usize>) -> Result<Log<PublicEntry>> {
        Log::of_last(last, |add| self.each_public_entry(Direction::NewestFirst, |entry| Ok(add(entry))))
    }

    /// Calls `visit` until it returns false.
    pub(super) fn each_public_entry(
        &self,
        direction: Direction,
        mut visit: impl FnMut(PublicEntry) -> Result<bool>,
    ) -> Result<()> {
        let filter = format!(
            "WHERE story AND NOT undone AND (revealed OR NOT untold) AND id <= ? ORDER BY id {}",
            direction.in_sql()
        );
        self.journal.each_entry(&filter, [self.until], |entry| {
            let follows_a_secret = self.remembered_since.is_some_and(|secret| entry.id > secret);
            PublicEntry::of(entry, follows_a_secret).map_or(Ok(true), &mut visit)
        })
    }

    /// Calls `visit` with the postings of the story until it returns false.
    pub(super) fn each_posting(
        &self,
        direction: Direction,
        mut visit: impl FnMut(Posted) -> Result<bool>,
    ) -> Result<()> {
        let order = format!("ORDER BY entry {0}, position {0}", direction.in_sql());
        self.each_row_of_postings("WHERE", &order, |mut posted, is_covered| {
            if self.audience == Audience::Players {
                posted.entry = None;
            }
            if is_covered {
                let Transfer { from, to, unit, amount, .. } = posted.transfer;
                let (from, to) = (covered_account(from, unit), covered_account(to, unit));
                if from == to {
                    return Ok(true);
                }
                posted.transfer = Transfer { from, to, unit, amount, memo: UNDISCLOSED };
                posted.place = "";
            }
            visit(posted)
        })
    }

    /// `visit` is also told whether each posting's words must be kept from this audience.
    fn each_row_of_postings(
        &self,
        start_of_filter: &str,
        order: &str,
        mut visit: impl FnMut(Posted, bool) -> Result<bool>,
    ) -> Result<()> {
        let sql = format!(
            "SELECT entry, at, date, place, source, target, unit, amount, memo, secret FROM postings {start_of_filter}
             entry <= ? AND entry NOT IN (SELECT id FROM entries INDEXED BY undone WHERE undone) {order}"
        );
        let database = &self.journal.database;
        database.each_row(&sql, [self.until], |row| {
            let posted =
                read_posting(row, self.situation.setup.calendar_since).map_err(|cause| database.failed(cause))?;
            let is_covered = self.is_covered(&posted, row).map_err(|cause| database.failed(cause))?;
            visit(posted, is_covered)
        })
    }

    fn is_covered(&self, posted: &Posted, row: &Row) -> rusqlite::Result<bool> {
        if self.hidden.is_empty() {
            return Ok(false);
        }
        let secret: Option<i64> = row.get(9)?;
        let own_entry = posted.entry.and_then(|entry| self.hidden.get(&entry));
        Ok(secret.is_some_and(|secret| self.hidden.contains_key(&secret)) || own_entry == Some(&Hidden::Wholly))
    }

    /// The places that the ship has been in its last entries, oldest first.
    pub fn track(&self) -> Result<Vec<Place>> {
        let latest = "SELECT stops FROM entries INDEXED BY live
            WHERE story AND NOT undone AND id <= ? AND (? OR revealed OR NOT untold) ORDER BY id DESC LIMIT ?";
        let values = params![self.until, self.audience == Audience::GameMaster, TRACK_LENGTH];
        let newest_first: Vec<Vec<Place>> = self.journal.database.all(latest, values, |row| from_json(row, 0))?;
        let mut places: Vec<Place> = newest_first.into_iter().rev().flatten().collect();
        places.dedup();
        Ok(places)
    }
}

impl Direction {
    fn in_sql(self) -> &'static str {
        if self == Self::NewestFirst { "DESC" } else { "ASC" }
    }
}

/// The ship's own store, or else one account for everything.
fn covered_account<'a>(account: &'a str, unit: &str) -> &'a str {
    if account == ledger::store(unit) { account } else { UNDISCLOSED_ACCOUNT }
}

fn read_posting<'a>(row: &'a Row, calendar_since: i64) -> rusqlite::Result<Posted<'a>> {
    let text = |column| text_in(row, column);
    let amount = Decimal::from_str(text(7)?).map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))?;
    let transfer = Transfer { from: text(4)?, to: text(5)?, unit: text(6)?, amount, memo: text(8)? };
    let entry = row.get(0)?;
    let is_in_todays_calendar = entry >= calendar_since;
    Ok(Posted { entry: Some(entry), at: row.get(1)?, is_in_todays_calendar, date: text(2)?, place: text(3)?, transfer })
}
