//! Gathers the game master's own files for an export, byte for byte.

use std::fs;
use std::path::Path;

use super::backup::{FILES, FOLDERS, FirstLine, belongs_in_a_campaign};
use super::folder::{CAMPAIGN_FILE, Folder, MAPS};
use crate::map::LARGEST_MAP;
use crate::pack::{Node, quote};
use crate::{Error, Result, files};

/// Deeper than any pack goes. It also ends a circle of links.
const DEEPEST_IN_A_PACK: usize = 4;

/// Returns a note on each thing that is moved or left out.
pub(super) fn gather(folder: &Folder, export: &mut FirstLine) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    let mut waiting: Vec<String> = FILES.iter().chain(&FOLDERS).map(|name| (*name).to_owned()).collect();
    while let Some(name) = waiting.pop() {
        let path = folder.0.join(&name);
        let is_among_maps = Path::new(&name).starts_with(MAPS);
        // A pack may be a link to a folder elsewhere, as the rules are read through one.
        let is_a_linked_pack = path.is_dir() && !is_among_maps && name.split('/').count() <= DEEPEST_IN_A_PACK;
        if path.is_symlink() && name.contains('/') && !is_a_linked_pack && !is_within(&path, &folder.0) {
            notes.push(format!("{name} is a link to elsewhere, and is left out unless campaign.ron lists it"));
        } else if path.is_dir() && (!path.is_symlink() || is_a_linked_pack || name == MAPS) {
            for child in fs::read_dir(&path).map_err(|cause| Error::io("read", &path, &cause))?.flatten() {
                let child = child.file_name().display().to_string();
                if !child.starts_with('.') {
                    waiting.push(format!("{name}/{child}"));
                }
            }
        } else if path.is_file() && (is_among_maps || is_rules(&path)) {
            export.add_file(&name, files::read_bytes(&path, LARGEST_MAP)?);
        }
    }
    if let Err(error) = gather_listed_maps(folder, export, &mut notes) {
        notes.push(format!("a map outside {MAPS}/ may be left out: {error}"));
    }
    Ok(notes)
}

fn is_rules(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("lua") || ending.eq_ignore_ascii_case("ron"))
}

fn is_within(path: &Path, folder: &Path) -> bool {
    fs::canonicalize(path).is_ok_and(|path| fs::canonicalize(folder).is_ok_and(|folder| path.starts_with(folder)))
}

/// `campaign.ron` may list a map anywhere. One that could not be restored where it is goes into `maps`.
fn gather_listed_maps(folder: &Folder, export: &mut FirstLine, notes: &mut Vec<String>) -> Result<()> {
    let config = folder.config()?;
    let mut moved: Vec<(&Node, String)> = Vec::new();
    for (map, written) in config.maps.iter().zip(config.map_paths()) {
        let listed = written.text()?.replace('\\', "/");
        let mut name = listed.trim_start_matches("./").to_owned();
        if !belongs_in_a_campaign(&name) {
            name = format!("{MAPS}/{}", map.path.file_name().unwrap_or_default().display());
            while export.has_file(&name) {
                // Places are remembered by the file's name, so it is the folder that changes.
                name = name.replacen('/', "/more/", 1);
            }
            notes.push(format!("the map {listed} will be restored as {name}"));
            moved.push((written, name.clone()));
        }
        if !export.has_file(&name) {
            export.add_file(&name, files::read_bytes(&map.path, LARGEST_MAP)?);
        }
        if let Some(metadata) = map.metadata() {
            let name = Path::new(&name).with_extension(metadata.extension().unwrap_or_default());
            export.add_file(&name.to_string_lossy(), files::read_bytes(&metadata, LARGEST_MAP)?);
        }
    }
    if !moved.is_empty() {
        let mut text = config.node.span.source.text.to_string();
        for (written, name) in moved.into_iter().rev() {
            text.replace_range(written.span.range.clone(), &quote(&name));
        }
        export.add_file(CAMPAIGN_FILE, text.into());
    }
    Ok(())
}
