//! The form of a JSON Lines export, which holds a whole campaign.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::folder::{CAMPAIGN_FILE, MAPS, SHIP_FILE};
use super::patch::Patch;
use crate::{Result, error};

pub(super) const FILES: [&str; 2] = [CAMPAIGN_FILE, SHIP_FILE];
pub(super) const FOLDERS: [&str; 3] = ["scripts", "data", MAPS];
/// Outside those folders only a map may be restored, so that an export from a stranger cannot bring a program.
const MAP_ENDINGS: [&str; 9] = ["tab", "sec", "txt", "csv", "tsv", "t5col", "t5tab", "ron", "xml"];

#[derive(Serialize, Deserialize)]
pub(super) struct FirstLine {
    /// The journal's format version.
    pub jumptape: i32,
    /// How many lines follow, so that a file that was cut short is noticed.
    pub entries: i64,
    /// Those that are UTF-8, by their paths in the campaign.
    pub files: BTreeMap<String, String>,
    /// All others, such as pictures, in Base64.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    binary_files: BTreeMap<String, String>,
}

impl FirstLine {
    pub fn new(jumptape: i32, entries: i64) -> Self {
        Self { jumptape, entries, files: BTreeMap::new(), binary_files: BTreeMap::new() }
    }

    pub fn add_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.binary_files.remove(name);
        match String::from_utf8(bytes) {
            Ok(text) => self.files.insert(name.to_owned(), text),
            Err(not_text) => self.binary_files.insert(name.to_owned(), BASE64_STANDARD.encode(not_text.as_bytes())),
        };
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.files.contains_key(name) || self.binary_files.contains_key(name)
    }

    /// Each path with the file's bytes.
    pub fn take_files(&mut self) -> Result<Vec<(String, Vec<u8>)>> {
        let mut all: Vec<_> =
            std::mem::take(&mut self.files).into_iter().map(|(name, text)| (name, text.into())).collect();
        for (name, encoded) in std::mem::take(&mut self.binary_files) {
            let bytes = BASE64_STANDARD.decode(encoded).map_err(|_| error!("`{name}` is damaged"))?;
            all.push((name, bytes));
        }
        Ok(all)
    }
}

/// Each line after the first.
#[derive(Deserialize)]
pub(super) struct LaterLine<StoredEntry> {
    pub entry: StoredEntry,
    pub patch: Patch,
}

pub(super) fn belongs_in_a_campaign(name: &str) -> bool {
    let is_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let is_in_a_folder = name.split_once('/').is_some_and(|(top, _)| FOLDERS.contains(&top));
    let is_a_map = name.rsplit_once('.').is_some_and(|(_, ending)| MAP_ENDINGS.contains(&&*ending.to_lowercase()));
    is_inside && (is_in_a_folder || (is_a_map && !name.starts_with('.')))
}
