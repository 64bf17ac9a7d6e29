//! Rebuilds a campaign from its JSON Lines export.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Component, Path};

use serde::de::DeserializeOwned;

use super::create::write_stubs;
use super::export::{Opening, Step};
use super::folder::{CAMPAIGN_FILE, Folder, SHIP_FILE};
use super::journal::{FORMAT_VERSION, Journal};
use crate::map::LARGEST_MAP;
use crate::{Error, Result, error, files};

const FOLDERS: [&str; 3] = ["scripts", "data", "maps"];
const LONGEST_LINE: u64 = 4 * LARGEST_MAP;

/// The text of every file that the game master keeps in the campaign, by its path there.
pub(super) fn typed_files(folder: &Folder) -> Result<BTreeMap<String, String>> {
    let mut waiting: Vec<String> =
        [CAMPAIGN_FILE, SHIP_FILE].iter().chain(&FOLDERS).map(|&name| name.to_owned()).collect();
    let mut found = BTreeMap::new();
    while let Some(name) = waiting.pop() {
        let path = folder.0.join(&name);
        let is_wanted = !name.contains('/')
            || name.starts_with("maps/")
            || [".lua", ".ron"].iter().any(|ending| name.to_lowercase().ends_with(ending));
        if path.is_dir() && !path.is_symlink() {
            let within = fs::read_dir(&path).map_err(|cause| Error::io("read", &path, &cause))?.flatten();
            let within =
                within.map(|entry| entry.file_name().display().to_string()).filter(|child| !child.starts_with('.'));
            waiting.extend(within.map(|child| format!("{name}/{child}")));
        } else if path.is_file() && is_wanted && !(path.is_symlink() && name.contains('/')) {
            found.insert(name, files::read_text(&path, LARGEST_MAP)?);
        }
    }
    Ok(found)
}

fn belongs_in_a_campaign(name: &str) -> bool {
    let is_inside =
        Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) && !name.contains(['\\', ':']);
    is_inside
        && ([CAMPAIGN_FILE, SHIP_FILE].contains(&name)
            || name.split_once('/').is_some_and(|(top, _)| FOLDERS.contains(&top)))
}

/// Makes `folder`, which must be new, whole or not at all. Returns the number of entries.
pub fn restore(export: &Path, folder: &Path) -> Result<i64> {
    if folder.symlink_metadata().is_ok() {
        return Err(
            error!("{} is there already", folder.display()).hint("restore into a new folder; nothing is overwritten")
        );
    }
    let file = fs::File::open(export).map_err(|cause| Error::io("read", export, &cause))?;
    let mut lines = Lines { reader: BufReader::new(file), path: export, number: 0 };
    let opening: Opening = lines.next()?.ok_or_else(|| lines.fault("it is empty"))?;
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
    opening.files.iter().try_for_each(|(name, text)| files::create(&draft.0.join(name), text))?;
    write_stubs(&draft.0)?;
    Journal::create(&draft, |journal| {
        let mut head = journal.head()?;
        while let Some(Step { mut entry, patch }) = lines.next()? {
            if entry.id != head.entry + 1 {
                return Err(lines.fault(&format!("entry {} should be next, but this is {}", head.entry + 1, entry.id)));
            }
            journal.append(&mut head, &mut entry, &patch)?;
        }
        if head.entry == opening.entries {
            Ok(())
        } else {
            Err(lines.fault(&format!("it ends after {} of {} entries", head.entry, opening.entries)))
        }
    })?;
    fs::rename(&draft.0, folder).map(|()| opening.entries).map_err(failed)
}

struct Lines<'a> {
    reader: BufReader<fs::File>,
    path: &'a Path,
    number: usize,
}

impl Lines<'_> {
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
