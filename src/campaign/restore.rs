//! Rebuilds a campaign from its JSON Lines export.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde::de::DeserializeOwned;

use super::backup::{FirstLine, LaterLine, belongs_in_a_campaign};
use super::create::write_stubs;
use super::entry::Entry;
use super::folder::Folder;
use super::format_1::OldEntry;
use super::journal::{FORMAT_VERSION, Head, Journal};
use crate::map::LARGEST_MAP;
use crate::{Error, Result, error, files};

const LONGEST_LINE: u64 = 4 * LARGEST_MAP;

/// Makes `folder`, which must be new, whole or not at all. Returns the number of entries.
pub fn restore(export: &Path, folder: &Path) -> Result<i64> {
    if folder.symlink_metadata().is_ok() {
        return Err(
            error!("{} is there already", folder.display()).hint("restore into a new folder; nothing is overwritten")
        );
    }
    let file = fs::File::open(export).map_err(|cause| Error::io("read", export, &cause))?;
    let mut lines = ExportLines { reader: BufReader::new(file), path: export, number: 0 };
    let opening: FirstLine = lines.next()?.ok_or_else(|| lines.fault("it is empty"))?;
    if opening.jumptape > FORMAT_VERSION {
        return Err(error!("{} was exported by a newer jumptape", export.display()).hint("install the newer version"));
    }
    if let Some(stray) = opening.files.keys().find(|name| !belongs_in_a_campaign(name)) {
        return Err(lines.fault(&format!("`{stray}` is no file of a campaign")));
    }

    let failed = |cause| Error::io("create", folder, &cause);
    let parent = std::path::absolute(folder).map_err(failed)?.parent().unwrap_or(folder).to_owned();
    let holder = fs::create_dir_all(&parent).and_then(|()| tempfile::tempdir_in(parent)).map_err(failed)?;
    let draft = Folder(holder.path().join("campaign"));
    for (name, text) in &opening.files {
        files::create(&draft.0.join(name), text)?;
    }
    write_stubs(&draft.0)?;
    Journal::create(&draft, |journal, head| {
        match opening.jumptape {
            1 => append_all::<OldEntry>(&mut lines, journal, head)?,
            _ => append_all::<Entry>(&mut lines, journal, head)?,
        }
        if head.entry != opening.entries {
            return Err(lines.fault(&format!("it ends after {} of {} entries", head.entry, opening.entries)));
        }
        Ok(())
    })?;
    fs::rename(&draft.0, folder).map_err(failed)?;
    Ok(opening.entries)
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
    reader: BufReader<fs::File>,
    path: &'a Path,
    number: usize,
}

impl ExportLines<'_> {
    /// The next line that is not blank.
    fn next<T: DeserializeOwned>(&mut self) -> Result<Option<T>> {
        loop {
            let mut line = String::new();
            let read = self
                .reader
                .by_ref()
                .take(LONGEST_LINE)
                .read_line(&mut line)
                .map_err(|cause| self.fault(&cause.to_string()))?;
            self.number += usize::from(read > 0);
            match line.trim_start_matches('\u{feff}').trim() {
                "" if read == 0 => return Ok(None),
                "" => {}
                json => return serde_json::from_str(json).map(Some).map_err(|cause| self.fault(&cause.to_string())),
            }
        }
    }

    fn fault(&self, why: &str) -> Error {
        error!("{}:{}: this is not a whole export: {why}", self.path.display(), self.number.max(1))
            .hint("give a file from `jumptape export --format jsonl`, in UTF-8 as it was written")
    }
}
