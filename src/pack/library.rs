//! Finds packs and reads their files: first in folders on disk, then in the binary.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::LARGEST_FILE;
use super::bundle::Bundle;
use crate::error::Source;
use crate::{Error, Result, error, files, text};

pub(super) const SCRIPTS: &str = "scripts";
pub(super) const DATA: &str = "data";
static BUILT_IN: [(&str, Dir); 2] =
    [(SCRIPTS, include_dir!("$CARGO_MANIFEST_DIR/scripts")), (DATA, include_dir!("$CARGO_MANIFEST_DIR/data"))];
const MOST_FILES: usize = 1_000;

/// What a file is to its pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Manifest,
    Table,
    Procedure,
    Lib,
    Test,
}

impl Role {
    /// Where a file of this role belongs, below the folder that holds packs.
    pub fn path(self, pack: &str, name: &str) -> String {
        match self {
            Self::Manifest | Self::Table => format!("{DATA}/{pack}/{name}.ron"),
            Self::Procedure => format!("{SCRIPTS}/{pack}/{name}.lua"),
            Self::Lib => format!("{SCRIPTS}/{pack}/lib/{name}.lua"),
            Self::Test => format!("{SCRIPTS}/{pack}/tests/{name}.lua"),
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct PackFile {
    pub role: Role,
    pub name: String,
    pub source: Arc<Source>,
}

#[derive(Debug, PartialEq)]
pub struct Pack {
    pub name: String,
    pub built_in: bool,
    pub files: Vec<PackFile>,
}

impl Pack {
    pub fn all(&self, role: Role) -> impl Iterator<Item = &PackFile> {
        self.files.iter().filter(move |file| file.role == role)
    }

    pub fn file(&self, role: Role, name: &str) -> Option<&Arc<Source>> {
        self.all(role).find(|file| file.name == name).map(|file| &file.source)
    }

    /// Adds a file by its path within the pack's `scripts` or `data` folder, if it is one that packs hold.
    pub(super) fn add(
        &mut self,
        side: &str,
        within: &str,
        path: String,
        read: impl FnOnce() -> Result<Cow<'static, str>>,
    ) -> Result<()> {
        let lower = within.to_lowercase();
        let (stem, ending) = lower.rsplit_once('.').unwrap_or((&lower, ""));
        let misplaced = |hint: String| Err(error!("{path} would never be read").hint(hint));
        let (role, name) = match (side, ending, stem.split_once('/')) {
            (_, "txt", _) if stem.ends_with(".lua") || stem.ends_with(".ron") => {
                return misplaced("rename it without the `.txt` that the editor added".into());
            }
            (DATA, "ron", None) => (if stem == "rules" { Role::Manifest } else { Role::Table }, stem),
            (SCRIPTS, "lua", None) => (Role::Procedure, stem),
            (SCRIPTS, "lua", Some(("lib", name))) => (Role::Lib, name),
            (SCRIPTS, "lua", Some(("tests", name))) => (Role::Test, name),
            (_, "ron" | "lua", _) => {
                let role = if ending == "ron" { Role::Table } else { Role::Procedure };
                return misplaced(format!(
                    "move it to {}",
                    role.path(&self.name, stem.rsplit('/').next().unwrap_or(stem))
                ));
            }
            _ => return Ok(()),
        };
        let name = text::fold(name);
        if let Some(twin) = self.file(role, &name) {
            return Err(error!("{path} and {} have the same name", twin.path).hint("remove or rename one of them"));
        }
        if self.files.len() == MOST_FILES {
            return Err(error!("the pack `{}` has too many files", self.name).hint(format!("keep it to {MOST_FILES}")));
        }
        self.files.push(PackFile { role, name, source: Source::new(path, read()?) });
        Ok(())
    }
}

/// Where packs are looked for.
#[derive(Clone, Debug, Default)]
pub struct Library {
    pub campaign: Option<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// A pack that is being looked at before it is written anywhere.
    pub previewed: Option<Arc<Bundle>>,
}

impl Library {
    pub fn roots(&self) -> impl Iterator<Item = &PathBuf> {
        self.campaign.iter().chain(&self.folders)
    }

    /// The names of all packs.
    pub fn names(&self) -> BTreeSet<String> {
        let built_in = BUILT_IN.iter().flat_map(|(_, dir)| dir.dirs()).map(|dir| dir.path().display().to_string());
        self.roots().flat_map(|root| names_in(root)).chain(built_in).collect()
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
        if let Some(bundle) = self.previewed.as_ref().filter(|bundle| bundle.name == name) {
            return bundle.to_pack();
        }
        let names = self.names();
        let Some(name) = names.get(name).or_else(|| names.iter().find(|known| text::same_name(known, name))) else {
            return Err(error!("there is no pack `{name}`").suggest(name, &names));
        };
        let root = self.roots().find(|root| [SCRIPTS, DATA].iter().any(|side| root.join(side).join(name).is_dir()));
        let mut pack = Pack { name: name.clone(), built_in: root.is_none(), files: Vec::new() };
        for (side, built_in) in &BUILT_IN {
            match root {
                Some(root) => self.read_folder(&mut pack, root, side, "")?,
                None => built_in.get_dir(name).map_or(Ok(()), |dir| read_built_in(&mut pack, side, dir))?,
            }
        }
        pack.files.sort_by(|a, b| (a.role, &a.name).cmp(&(b.role, &b.name)));
        Ok(pack)
    }

    fn read_folder(&self, pack: &mut Pack, root: &Path, side: &str, folder: &str) -> Result<()> {
        for (name, path) in listing(&root.join(side).join(&pack.name).join(folder)) {
            let within = format!("{folder}{name}");
            if !path.is_dir() {
                let shown =
                    self.campaign.as_ref().and_then(|campaign| path.strip_prefix(campaign).ok()).unwrap_or(&path);
                pack.add(side, &within, shown.display().to_string(), || read_within(root, &path).map(Cow::from))?;
            } else if folder.is_empty() {
                self.read_folder(pack, root, side, &format!("{within}/"))?;
            }
        }
        Ok(())
    }

    /// Scripts and tables that lie in `scripts` or `data` but in no pack.
    pub fn strays(&self) -> Vec<PathBuf> {
        let loose =
            self.campaign.iter().flat_map(|root| [SCRIPTS, DATA].map(|side| listing(&root.join(side)))).flatten();
        loose.filter(|(name, _)| name.ends_with(".ron") || name.ends_with(".lua")).map(|(_, path)| path).collect()
    }
}

/// Packs come from strangers, and errors quote files: a link must not bring in one from elsewhere.
fn read_within(root: &Path, path: &Path) -> Result<String> {
    let real = |path: &Path| fs::canonicalize(path).map_err(|cause| Error::io("read", path, &cause));
    if path.is_symlink() && !real(path)?.starts_with(real(root)?) {
        return Err(
            error!("{} is a link to a file outside its pack's folder", path.display()).hint("copy the file in instead")
        );
    }
    files::read_text(path, LARGEST_FILE)
}

fn read_built_in(pack: &mut Pack, side: &str, dir: &'static Dir) -> Result<()> {
    for file in dir.files() {
        let path = file.path().display().to_string().replace('\\', "/");
        let within = path.split_once('/').map_or("", |(_, within)| within);
        pack.add(side, within, format!("{side}/{path}"), || Ok(file.contents_utf8().unwrap_or_default().into()))?;
    }
    dir.dirs().try_for_each(|dir| read_built_in(pack, side, dir))
}

fn names_in(root: &Path) -> impl Iterator<Item = String> {
    let found = [SCRIPTS, DATA].map(|side| listing(&root.join(side)));
    found.into_iter().flatten().filter(|(_, path)| path.is_dir()).map(|(name, _)| name)
}

/// What a folder holds, without hidden files and editors' scratch copies.
fn listing(folder: &Path) -> Vec<(String, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let named = entries.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()));
    named.filter(|(name, _)| !name.starts_with(['.', '#', '~'])).collect()
}
