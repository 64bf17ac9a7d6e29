//! The form of a JSON Lines export, which holds a whole campaign.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use super::folder::{CAMPAIGN_FILE, Folder, MAPS, SHIP_FILE};
use super::patch::Patch;
use crate::map::LARGEST_MAP;
use crate::{Error, Result, files};

const FILES: [&str; 2] = [CAMPAIGN_FILE, SHIP_FILE];
const FOLDERS: [&str; 3] = ["scripts", "data", MAPS];

#[derive(Serialize, Deserialize)]
pub(super) struct FirstLine {
    /// The journal's format version.
    pub jumptape: i32,
    /// How many lines follow, so that a file that was cut short is noticed.
    pub entries: i64,
    pub files: BTreeMap<String, String>,
}

/// Each line after the first.
#[derive(Deserialize)]
pub(super) struct LaterLine<StoredEntry> {
    pub entry: StoredEntry,
    pub patch: Patch,
}

/// The text of every file that the game master keeps in the campaign, by its path there.
pub(super) fn typed_files(folder: &Folder) -> Result<BTreeMap<String, String>> {
    let mut found = BTreeMap::new();
    for name in FILES.into_iter().filter(|name| folder.0.join(name).is_file()) {
        found.insert(name.to_owned(), files::read_text(&folder.0.join(name), LARGEST_MAP)?);
    }
    let mut waiting = Vec::from(FOLDERS.map(str::to_owned));
    while let Some(name) = waiting.pop() {
        let path = folder.0.join(&name);
        if path.is_symlink() {
            continue;
        }
        if path.is_dir() {
            for child in fs::read_dir(&path).map_err(|cause| Error::io("read", &path, &cause))?.flatten() {
                let child = child.file_name().display().to_string();
                if !child.starts_with('.') {
                    waiting.push(format!("{name}/{child}"));
                }
            }
        } else if path.is_file() && (Path::new(&name).starts_with(MAPS) || is_rules(&path)) {
            found.insert(name, files::read_text(&path, LARGEST_MAP)?);
        }
    }
    Ok(found)
}

fn is_rules(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("lua") || ending.eq_ignore_ascii_case("ron"))
}

pub(super) fn belongs_in_a_campaign(name: &str) -> bool {
    let is_inside =
        Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) && !name.contains(['\\', ':']);
    is_inside && (FILES.contains(&name) || name.split_once('/').is_some_and(|(top, _)| FOLDERS.contains(&top)))
}
