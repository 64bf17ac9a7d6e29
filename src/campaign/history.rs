//! The game master's log, and undoing, redoing and revealing its entries. None of this needs the
//! rules, so it works even while they are broken.

use super::action::Action;
use super::entry::{Entry, Report};
use super::journal::{Head, Journal, PlayersStanding};
use super::patch::Patch;
use crate::{Result, error};

/// The latest entries, oldest first.
pub struct Log<T> {
    pub entries: Vec<T>,
    pub has_earlier: bool,
}

impl<T> Log<T> {
    /// `fill` offers entries, newest first, to a function that says whether it wants more.
    pub(super) fn of_last(
        last: Option<usize>,
        fill: impl FnOnce(&mut dyn FnMut(T) -> bool) -> Result<()>,
    ) -> Result<Self> {
        let mut log = Self { entries: Vec::new(), has_earlier: false };
        fill(&mut |entry| {
            log.has_earlier = last == Some(log.entries.len());
            if !log.has_earlier {
                log.entries.push(entry);
            }
            !log.has_earlier
        })?;
        log.entries.reverse();
        Ok(log)
    }
}

/// The entry that a command acted on, as it now is.
pub struct ActedOn {
    pub entry: Entry,
    pub players: PlayersStanding,
}

impl Journal {
    /// The story as it stands, or with `everything` the undone entries and the undoing too.
    pub fn log(&self, last: Option<usize>, everything: bool) -> Result<Log<Entry>> {
        let filter = if everything { "ORDER BY id DESC" } else { "WHERE story AND NOT undone ORDER BY id DESC" };
        Log::of_last(last, |add| self.each_entry(filter, [], |entry| Ok(add(entry))))
    }

    pub fn entry(&self, id: i64) -> Result<Entry> {
        let mut found = None;
        self.each_entry("WHERE id = ?", [id], |entry| {
            found = Some(entry);
            Ok(false)
        })?;
        found.ok_or_else(|| error!("there is no entry {id}").hint("`jumptape log` shows their numbers"))
    }

    /// The latest import of a file of this name that still stands.
    pub(super) fn last_import_of(&self, file: &str) -> Result<Option<i64>> {
        let latest = "SELECT id FROM entries WHERE story AND NOT undone AND entry ->> '$.action.import.file' = ?
            ORDER BY id DESC";
        self.database.first(latest, [file], |row| row.get(0))
    }

    /// `last_entry`, here and below, is the entry that must still be the last, if any.
    pub fn undo(&self, last_entry: Option<i64>) -> Result<ActedOn> {
        self.act_on_entry(last_entry, |_| {
            let latest = "SELECT id FROM entries WHERE story AND NOT undone AND id > 1 ORDER BY id DESC";
            let Some(id) = self.database.first(latest, [], |row| row.get(0))? else {
                return Err(error!("there is nothing to undo").hint("the campaign is at its beginning"));
            };
            Ok((id, Action::Undo(id), self.patch_of(id)?.reversed()))
        })
    }

    pub fn redo(&self, last_entry: Option<i64>) -> Result<ActedOn> {
        self.act_on_entry(last_entry, |head| {
            let Some(&id) = head.redo.last() else {
                return Err(error!("there is nothing to redo").hint("`redo` brings back what `undo` has just taken"));
            };
            Ok((id, Action::Redo(id), self.patch_of(id)?))
        })
    }

    /// Reveals an entry, or else the one that holds the players back, or else the earliest with a secret in it.
    pub fn reveal(&self, id: Option<i64>, last_entry: Option<i64>) -> Result<ActedOn> {
        self.act_on_entry(last_entry, |head| {
            let earliest = "SELECT id FROM entries WHERE secret AND NOT revealed AND NOT undone ORDER BY id";
            let earliest = self.database.first(earliest, [], |row| row.get(0))?;
            let id = id.or(head.players.held_back_by).or(earliest);
            match id {
                Some(id) if self.entry(id)?.can_be_revealed() => Ok((id, Action::Reveal(id), Patch::default())),
                _ => Err(error!("there is nothing secret to reveal").hint("`jumptape log` marks what is secret")),
            }
        })
    }

    /// Lets the players past the secrets up to an entry, or else past all of them, and reveals none.
    /// The entry that is returned is the last of those secrets.
    pub fn catch_up(&self, up_to: Option<i64>, last_entry: Option<i64>) -> Result<ActedOn> {
        self.act_on_entry(last_entry, |head| {
            let up_to = match up_to {
                Some(id) => self.entry(id)?.id,
                None => head.entry,
            };
            let latest = "SELECT entry FROM holds WHERE NOT undone AND NOT passed AND entry <= ? ORDER BY entry DESC";
            match (self.database.first(latest, [up_to], |row| row.get(0))?, head.players.held_back_by) {
                (Some(id), _) => Ok((id, Action::CatchUp(id), Patch::default())),
                (None, Some(later)) => Err(error!("the players have already seen up to entry {up_to}")
                    .hint(format!("it is entry {later} that holds them back"))),
                (None, None) => {
                    Err(error!("nothing holds the players back").hint("they see the campaign as it is now"))
                }
            }
        })
    }

    /// `decide` gives the entry to act on, the action, and what that does to the situation.
    fn act_on_entry(
        &self,
        last_entry: Option<i64>,
        decide: impl FnOnce(&Head) -> Result<(i64, Action, Patch)>,
    ) -> Result<ActedOn> {
        self.writing(|| {
            let mut head = self.head()?;
            head.check_still_at(last_entry)?;
            let (id, action, patch) = decide(&head)?;
            let Report { began, date, .. } = self.entry(id)?.report;
            let date = if matches!(action, Action::Undo(_)) { began } else { date };
            let report = Report { began: date.clone(), date, ..Report::default() };
            self.append(&mut head, &mut Entry::new(action, report), &patch)?;
            Ok(ActedOn { entry: self.entry(id)?, players: head.players })
        })
    }

    /// The clock and the cash after up to `most` entries, evenly picked, oldest first.
    pub fn cash_over_time(&self, head: &Head, most: i64) -> Result<Vec<(i64, f64)>> {
        let (until, date_moved) = (head.entry, head.situation.setup.date_moved);
        let latest = "SELECT clock + ?, cash FROM entries INDEXED BY live WHERE story AND NOT undone AND id <= ?
            ORDER BY id DESC LIMIT 1";
        let count = most.min(until);
        let mut balances = Vec::new();
        for index in 0..count {
            let id = 1 + (until - 1) * index / (count - 1).max(1);
            balances.extend(self.database.first(latest, [date_moved, id], |row| Ok((row.get(0)?, row.get(1)?)))?);
        }
        balances.dedup();
        Ok(balances)
    }
}
