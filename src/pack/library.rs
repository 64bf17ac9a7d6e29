//! Finds packs and reads their files: first in folders on disk, then in the binary.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::bundle::Bundle;
use super::contents::{LARGEST_FILE, Pack, PackHalf};
use crate::{Error, Result, error, files, text};

static BUILT_IN_SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static BUILT_IN_DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

/// Where packs are looked for.
#[derive(Clone, Debug, Default)]
pub struct Library {
    pub campaign: Option<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// Packs that are being looked at before they are written anywhere.
    pub previewed: Vec<Arc<Bundle>>,
}

impl Library {
    pub fn roots(&self) -> impl Iterator<Item = &PathBuf> {
        self.campaign.iter().chain(&self.folders)
    }

    /// The names of all packs.
    pub fn names(&self) -> BTreeSet<String> {
        let mut names: BTreeSet<String> = self.roots().flat_map(|root| names_in(root)).collect();
        for half in PackHalf::BOTH {
            names.extend(built_in(half).dirs().map(|dir| dir.path().display().to_string()));
        }
        names
    }

    /// Makes a shared pack ready to be looked at. It may not have the name of any other.
    pub fn preview(&mut self, bundle: Arc<Bundle>) -> Result<()> {
        let mut taken = self.names().into_iter().chain(self.previewed.iter().map(|other| other.name.clone()));
        if taken.any(|taken| text::same_name(&taken, &bundle.name)) {
            return Err(error!("there is already a pack called `{}`", bundle.name)
                .hint("nothing is overwritten; remove or rename that one first"));
        }
        self.previewed.push(bundle);
        Ok(())
    }

    /// The names of the packs in the campaign's folder.
    pub fn own_names(&self) -> BTreeSet<String> {
        self.campaign.iter().flat_map(|root| names_in(root)).collect()
    }

    pub fn load(&self, name: &str) -> Result<Pack> {
        if let Some(missing) = self.folders.iter().find(|folder| !folder.is_dir()) {
            return Err(error!("there is no folder {}", missing.display())
                .hint("give the folder that holds `scripts` and `data`"));
        }
        if let Some(bundle) = self.previewed.iter().find(|bundle| bundle.name == name) {
            return bundle.to_pack();
        }
        if Bundle::is_named_by(name) {
            return Err(error!("{name} is a shared file, and not yet a pack").hint(format!(
                "install it with `rules add {name}`, or start a campaign with `new DIR --rules {name}`"
            )));
        }
        let names = self.names();
        let Some(name) = names.get(name).or_else(|| names.iter().find(|known| text::same_name(known, name))) else {
            return Err(error!("there is no pack `{name}`").suggest(name, &names));
        };
        let root = self.roots().find(|root| holds_pack(root, name));
        let mut pack = Pack { name: name.clone(), built_in: root.is_none(), files: Vec::new() };
        for half in PackHalf::BOTH {
            if let Some(root) = root {
                self.read_folder(&mut pack, root, half, "")?;
            } else if let Some(dir) = built_in(half).get_dir(name) {
                read_built_in(&mut pack, half, dir)?;
            }
        }
        pack.sort_files();
        Ok(pack)
    }

    /// Reads one half of a pack, and the folders in it one level down. `subfolder` is empty, or such as `lib/`.
    fn read_folder(&self, pack: &mut Pack, root: &Path, half: PackHalf, subfolder: &str) -> Result<()> {
        let folder = root.join(half.folder()).join(&pack.name).join(subfolder);
        for FolderItem { name, path } in listing(&folder) {
            let within = format!("{subfolder}{name}");
            if !path.is_dir() {
                pack.add(half, &within, self.shown_path(&path), || read_within(root, &path).map(Cow::from))?;
            } else if subfolder.is_empty() {
                self.read_folder(pack, root, half, &format!("{within}/"))?;
            }
        }
        Ok(())
    }

    /// A campaign's own files go by their paths within its folder.
    fn shown_path(&self, path: &Path) -> String {
        let within_campaign = self.campaign.as_ref().and_then(|campaign| path.strip_prefix(campaign).ok());
        within_campaign.unwrap_or(path).display().to_string()
    }

    /// Scripts and tables that lie in `scripts` or `data` but in no pack.
    pub fn strays(&self) -> Vec<PathBuf> {
        let Some(campaign) = &self.campaign else { return Vec::new() };
        let mut strays = Vec::new();
        for half in PackHalf::BOTH {
            for item in listing(&campaign.join(half.folder())) {
                if item.name.ends_with(".ron") || item.name.ends_with(".lua") {
                    strays.push(item.path);
                }
            }
        }
        strays
    }
}

fn holds_pack(root: &Path, name: &str) -> bool {
    PackHalf::BOTH.iter().any(|half| root.join(half.folder()).join(name).is_dir())
}

/// Reads a file, unless it is a link that leads out of `root`. Packs come from strangers, and errors
/// quote the files that they are about, so such a link could put a private file on the screen.
fn read_within(root: &Path, path: &Path) -> Result<String> {
    let real = |path: &Path| fs::canonicalize(path).map_err(|cause| Error::io("read", path, &cause));
    if path.is_symlink() && !real(path)?.starts_with(real(root)?) {
        return Err(
            error!("{} is a link to a file outside its pack's folder", path.display()).hint("copy the file in instead")
        );
    }
    files::read_text(path, LARGEST_FILE)
}

fn built_in(half: PackHalf) -> &'static Dir<'static> {
    match half {
        PackHalf::Scripts => &BUILT_IN_SCRIPTS,
        PackHalf::Data => &BUILT_IN_DATA,
    }
}

fn read_built_in(pack: &mut Pack, half: PackHalf, dir: &'static Dir) -> Result<()> {
    for file in dir.files() {
        let path = file.path().to_string_lossy().replace('\\', "/");
        let (_pack_name, within) = path.split_once('/').unwrap_or_default();
        pack.add(half, within, format!("{half}/{path}"), || Ok(file.contents_utf8().unwrap_or_default().into()))?;
    }
    for subfolder in dir.dirs() {
        read_built_in(pack, half, subfolder)?;
    }
    Ok(())
}

/// The packs under one root. One that has both halves is listed twice.
fn names_in(root: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for half in PackHalf::BOTH {
        for item in listing(&root.join(half.folder())) {
            if item.path.is_dir() {
                names.push(item.name);
            }
        }
    }
    names
}

struct FolderItem {
    name: String,
    path: PathBuf,
}

/// What a folder holds, without hidden files and editors' scratch copies. Nothing, if it cannot be read.
fn listing(folder: &Path) -> Vec<FolderItem> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let mut items = Vec::new();
    for entry in entries.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with(['.', '#', '~']) {
            items.push(FolderItem { name, path: entry.path() });
        }
    }
    items
}
