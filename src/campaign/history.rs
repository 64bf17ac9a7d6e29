//! Reading the journal, and undoing, redoing and revealing its entries. None of this needs the
//! rules, so it works even while they are broken.

use super::entry::{Entry, EntryKind};
use super::journal::{Head, Journal};
use super::patch::Patch;
use crate::script::Situation;
use crate::{Result, error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    GameMaster,
    Players,
}

impl Journal {
    /// The `last` entries, oldest first: the story as it stands, or with `everything` the undone
    /// entries and the undoing too.
    pub fn entries(&self, last: Option<usize>, everything: bool) -> Result<Vec<Entry>> {
        self.last_entries(if everything { "true" } else { "story AND NOT undone" }, i64::MAX, last)
    }

    fn last_entries(&self, filter: &str, until: i64, last: Option<usize>) -> Result<Vec<Entry>> {
        let (mut entries, limit) = (Vec::new(), last.map_or(-1, |last| last as i64));
        self.each_entry(
            &format!("WHERE {filter} AND id <= ? ORDER BY id DESC LIMIT ?"),
            [until, limit],
            |entry, _| {
                entries.push(entry);
                Ok(())
            },
        )?;
        entries.reverse();
        Ok(entries)
    }

    pub fn entry(&self, id: i64) -> Result<Entry> {
        let found = self.find("WHERE id = ?", id)?;
        found
            .map(|(entry, _)| entry)
            .ok_or_else(|| error!("there is no entry {id}").hint("`jumptape log` shows their numbers"))
    }

    fn find(&self, filter: &str, id: i64) -> Result<Option<(Entry, Patch)>> {
        let mut found = None;
        self.each_entry(&format!("{filter} ORDER BY id DESC LIMIT 1"), [id], |entry, patch| {
            found = Some((entry, patch));
            Ok(())
        })?;
        Ok(found)
    }

    /// Each of these three returns the entry that it acted on.
    pub fn undo(&self, expected_head: Option<i64>) -> Result<Entry> {
        self.amend(EntryKind::Undo, expected_head, |_| {
            let last = self.find("WHERE story AND NOT undone AND id > ?", 1)?;
            let (entry, patch) =
                last.ok_or_else(|| error!("there is nothing to undo").hint("the campaign is at its beginning"))?;
            Ok((Entry { undone: true, ..entry }, patch.reversed()))
        })
    }

    pub fn redo(&self, expected_head: Option<i64>) -> Result<Entry> {
        self.amend(EntryKind::Redo, expected_head, |redo| {
            let next = redo.last().map(|&id| self.find("WHERE id = ?", id)).transpose()?.flatten();
            let (entry, patch) = next.ok_or_else(|| {
                error!("there is nothing to redo").hint("`redo` brings back what `undo` has just taken")
            })?;
            Ok((Entry { undone: false, ..entry }, patch))
        })
    }

    pub(super) fn last_run_of(&self, command: &str) -> Result<Option<i64>> {
        let latest = "SELECT id FROM entries WHERE story AND NOT undone AND entry ->> 'command' = ? ORDER BY id DESC";
        self.first(latest, [command], |row| row.get(0))
    }

    /// Reveals an entry, or else the earliest with something secret in it.
    pub fn reveal(&self, id: Option<i64>, expected_head: Option<i64>) -> Result<Entry> {
        self.amend(EntryKind::Reveal, expected_head, |_| {
            let earliest = || {
                self.first("SELECT min(id) FROM entries WHERE hidden AND NOT undone", [], |row| {
                    row.get::<_, Option<i64>>(0)
                })
            };
            let entry = id
                .map_or_else(|| earliest().map(Option::flatten), |id| Ok(Some(id)))?
                .map(|id| self.entry(id))
                .transpose()?;
            let entry = entry.filter(Entry::has_secrets).ok_or_else(|| {
                error!("there is nothing secret to reveal").hint("`jumptape log` marks what is secret")
            })?;
            Ok((Entry { revealed: true, ..entry }, Patch::default()))
        })
    }

    fn amend(
        &self,
        kind: EntryKind,
        expected_head: Option<i64>,
        find: impl FnOnce(&[i64]) -> Result<(Entry, Patch)>,
    ) -> Result<Entry> {
        self.writing(|| {
            let mut head = self.head()?;
            expect_head(head.entry, expected_head)?;
            let (target, patch) = find(&head.redo)?;
            let date = if kind == EntryKind::Undo { &target.began } else { &target.date };
            let command = format!("{kind:?} #{}", target.id).to_lowercase();
            let mut entry = Entry {
                kind,
                command,
                began: date.clone(),
                date: date.clone(),
                target: Some(target.id),
                ..Entry::default()
            };
            self.append(&mut head, &mut entry, &patch)?;
            Ok(target)
        })
    }

    /// The last entry that an audience may know of, and the situation as it left it. For players that
    /// is the one before the earliest secret that changed anything, since all after it would give it away.
    pub fn as_known_to(&self, audience: Audience) -> Result<(i64, Situation)> {
        self.reading(|| {
            let Head { entry, mut situation, .. } = self.head()?;
            let earliest =
                "SELECT id FROM entries INDEXED BY secrets WHERE hidden AND NOT undone AND entry ->> 'secret'
                AND EXISTS (SELECT 1 FROM json_each(patch) WHERE value ->> 0 != 'setup') ORDER BY entries.id LIMIT 1";
            let secret: Option<i64> =
                if audience == Audience::Players { self.first(earliest, [], |row| row.get(0))? } else { None };
            let Some(secret) = secret else { return Ok((entry, situation)) };
            let mut patches = Vec::new();
            self.each_entry("WHERE story AND NOT undone AND id >= ? ORDER BY id DESC", [secret], |_, patch| {
                patches.push(patch.reversed());
                Ok(())
            })?;
            situation = Patch::joined(patches).apply(&situation)?;
            Ok((secret - 1, situation))
        })
    }

    /// The story as players may see it: up to the earliest secret entry, without secret rolls and notes.
    pub fn revealed_entries(&self, last: Option<usize>) -> Result<Vec<Entry>> {
        self.reading(|| {
            let (until, _) = self.as_known_to(Audience::Players)?;
            let entries =
                self.last_entries("story AND NOT undone AND NOT (hidden AND entry ->> 'secret')", until, last)?;
            Ok(entries.into_iter().map(Entry::for_players).collect())
        })
    }

    /// The clock and the cash after up to `most` entries, evenly picked, oldest first.
    pub fn cash_over_time(&self, until: i64, most: i64) -> Result<Vec<(i64, f64)>> {
        let latest = "SELECT clock, cash FROM entries INDEXED BY live WHERE story AND NOT undone AND id <= ? ORDER BY id DESC LIMIT 1";
        let count = most.min(until);
        let picked = (0..count).map(|index| {
            self.first(latest, [1 + (until - 1) * index / (count - 1).max(1)], |row| Ok((row.get(0)?, row.get(1)?)))
        });
        let mut balances: Vec<(i64, f64)> = picked.filter_map(Result::transpose).collect::<Result<_>>()?;
        balances.dedup();
        Ok(balances)
    }

    /// The places that the ship has been in its last entries, oldest first.
    pub fn track(&self, until: i64) -> Result<Vec<crate::map::Place>> {
        let mut places: Vec<crate::map::Place> = Vec::new();
        let stops = "SELECT stop.value FROM (
                SELECT id, coalesce(entry -> 'stops', json_array(place)) AS stops FROM entries INDEXED BY live
                WHERE story AND NOT undone AND id <= ? ORDER BY id DESC LIMIT 200
            ) AS latest, json_each(stops) AS stop ORDER BY latest.id, stop.key";
        self.each_row(stops, [until], |row| {
            places.push(row.get::<_, String>(0).map_err(|cause| self.failed(cause))?.as_str().into());
            Ok(true)
        })?;
        places.dedup();
        Ok(places)
    }
}

/// Refuses a command that was decided on before the campaign last changed.
pub(super) fn expect_head(head: i64, expected: Option<i64>) -> Result<()> {
    match expected {
        Some(expected) if expected != head => Err(error!("the campaign has changed since you last looked")
            .hint("nothing was done; look again, then try once more")),
        _ => Ok(()),
    }
}
