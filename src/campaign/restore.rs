//! Rebuilds a campaign from its JSON Lines export.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::backup::{FirstLine, LaterLine, belongs_in_a_campaign};
use super::entry::Entry;
use super::folder::Folder;
use super::format_1::OldEntry;
use super::install::write_stubs;
use super::journal::{FORMAT_VERSION, Head, Journal};
use crate::files::{self, DraftFolder, MIB};
use crate::{Error, Result, error};

const LARGEST_EXPORT: u64 = 2048 * MIB;
/// Windows allows none of these in a file's name.
const NOT_ON_WINDOWS: [char; 8] = ['<', '>', ':', '"', '|', '?', '*', '\\'];

pub struct Restored {
    pub entries: i64,
    /// Files that had to be given other names: the old and the new.
    pub renamed: Vec<(String, String)>,
}

/// Makes `folder`, which must be new, whole or not at all.
pub fn restore(export: &Path, folder: &Path) -> Result<Restored> {
    if folder.symlink_metadata().is_ok() {
        return Err(
            error!("{} is there already", folder.display()).hint("restore into a new folder; nothing is overwritten")
        );
    }
    let text = files::read_text(export, LARGEST_EXPORT)?;
    let mut lines = ExportLines { lines: text.lines(), path: export, number: 0 };
    let mut opening: FirstLine = lines.next()?.ok_or_else(|| lines.fault("it is empty"))?;
    if opening.jumptape > FORMAT_VERSION {
        return Err(error!("{} was exported by a newer jumptape", export.display()).hint("install the newer version"));
    }

    let draft = DraftFolder::of(folder)?;
    let mut renamed = Vec::new();
    for (name, bytes) in opening.take_files().map_err(|error| lines.fault(&error.message))? {
        let usable_name = if cfg!(windows) { name.replace(NOT_ON_WINDOWS, "_") } else { name.clone() };
        if !belongs_in_a_campaign(&usable_name) {
            return Err(lines.fault(&format!("`{name}` is no file of a campaign")));
        }
        files::create(&draft.path().join(&usable_name), bytes)?;
        if usable_name != name {
            renamed.push((name, usable_name));
        }
    }
    write_stubs(draft.path())?;
    Journal::create(&Folder(draft.path().to_owned()), |journal, head| {
        match opening.jumptape {
            1 => append_all::<OldEntry>(&mut lines, journal, head)?,
            _ => append_all::<Entry>(&mut lines, journal, head)?,
        }
        if head.entry != opening.entries {
            return Err(lines.fault(&format!("it ends after {} of {} entries", head.entry, opening.entries)));
        }
        Ok(())
    })?;
    draft.put_in_place()?;
    Ok(Restored { entries: opening.entries, renamed })
}

fn append_all<StoredEntry: DeserializeOwned + Into<Entry>>(
    lines: &mut ExportLines,
    journal: &Journal,
    head: &mut Head,
) -> Result<()> {
    while let Some(LaterLine::<StoredEntry> { entry, patch }) = lines.next()? {
        let (mut entry, expected): (Entry, _) = (entry.into(), head.entry + 1);
        if entry.id != expected {
            return Err(lines.fault(&format!("entry {expected} should be next, but this is {}", entry.id)));
        }
        journal.append(head, &mut entry, &patch)?;
    }
    Ok(())
}

struct ExportLines<'a> {
    lines: std::str::Lines<'a>,
    path: &'a Path,
    number: usize,
}

impl ExportLines<'_> {
    /// The next line that is not blank.
    fn next<T: DeserializeOwned>(&mut self) -> Result<Option<T>> {
        while let Some(line) = self.lines.next() {
            self.number += 1;
            if !line.trim().is_empty() {
                return serde_json::from_str(line).map(Some).map_err(|cause| self.fault(&cause.to_string()));
            }
        }
        Ok(None)
    }

    fn fault(&self, why: &str) -> Error {
        error!("{}:{}: this is not a whole export: {why}", self.path.display(), self.number.max(1))
            .hint("give a file from `jumptape export --format jsonl`")
    }
}
