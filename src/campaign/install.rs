//! Putting a pack, and what editors need, into a campaign's folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::folder::Folder;
use crate::pack::Pack;
use crate::{Result, error, files};

const STUBS: &str = include_str!("../../stubs/jumptape.lua");
const STUBS_FILE: &str = "stubs/jumptape.lua";
const EDITOR_SETTINGS: &str = "{\n  \"runtime.version\": \"Lua 5.1\",\n  \"workspace.library\": [\"stubs\"]\n}\n";

/// Writes a pack into the campaign, in folders of its own and over nothing.
pub fn install(folder: &Folder, pack: &Pack) -> Result<Vec<PathBuf>> {
    let homes = ["scripts", "data"].map(|side| folder.0.join(side).join(&pack.name));
    if let Some(taken) = homes.iter().find(|home| home.symlink_metadata().is_ok()) {
        return Err(
            error!("{} is there already", taken.display()).hint("nothing is overwritten; remove or rename it first")
        );
    }
    let mut written = Vec::new();
    for file in &pack.files {
        let path = folder.0.join(file.role.path(&pack.name, &file.name));
        if let Err(error) = files::create(&path, file.source.text.as_bytes()) {
            // Half a pack would be worse than none, and both folders are known to be new.
            for home in &homes {
                fs::remove_dir_all(home).ok();
            }
            return Err(error);
        }
        written.push(path);
    }
    Ok(written)
}

/// Describes the script API to editors that use the Lua language server, as VS Code does.
pub fn write_stubs(folder: &Path) -> Result<()> {
    let (stubs, settings) = (folder.join(STUBS_FILE), folder.join(".luarc.json"));
    if stubs.exists() {
        update_stubs(folder)?;
    } else {
        files::create(&stubs, STUBS)?;
    }
    if settings.exists() { Ok(()) } else { files::create(&settings, EDITOR_SETTINGS) }
}

/// Those that another release wrote describe another API. If they have been deleted, they are not wanted.
pub fn update_stubs(folder: &Path) -> Result<()> {
    let stubs = folder.join(STUBS_FILE);
    match fs::read(&stubs) {
        Ok(there) if there != STUBS.as_bytes() => files::replace(&stubs, STUBS),
        _ => Ok(()),
    }
}
