//! What a pack holds, and where each of its files belongs.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use crate::error::Source;
use crate::files::MIB;
use crate::{Error, Result, error, text};

/// The largest script or table.
pub const LARGEST_FILE: u64 = MIB;
/// A pack's manifest is `rules.ron`.
pub const MANIFEST_NAME: &str = "rules";
const MOST_FILES: usize = 1_000;

/// A pack is in two halves: `scripts/NAME` for its Lua, and `data/NAME` for its RON.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PackHalf {
    Scripts,
    Data,
}

impl PackHalf {
    pub const BOTH: [Self; 2] = [Self::Scripts, Self::Data];

    pub const fn folder(self) -> &'static str {
        match self {
            Self::Scripts => "scripts",
            Self::Data => "data",
        }
    }

    pub fn in_folder(folder: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|half| half.folder() == folder)
    }
}

impl fmt::Display for PackHalf {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.folder())
    }
}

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
        format!("{}/{pack}/{}", self.half(), self.path_within_half(name))
    }

    pub(super) fn half(self) -> PackHalf {
        match self {
            Self::Manifest | Self::Table => PackHalf::Data,
            Self::Procedure | Self::Lib | Self::Test => PackHalf::Scripts,
        }
    }

    pub(super) fn path_within_half(self, name: &str) -> String {
        match self {
            Self::Manifest | Self::Table => format!("{name}.ron"),
            Self::Procedure => format!("{name}.lua"),
            Self::Lib => format!("lib/{name}.lua"),
            Self::Test => format!("tests/{name}.lua"),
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

    /// Adds a file if it is a script or a table, and passes over any other without reading it.
    /// `within` is its path in its half of the pack, such as `lib/fuel.lua`. `path` is what errors call it.
    pub(super) fn add(
        &mut self,
        half: PackHalf,
        within: &str,
        path: String,
        read: impl FnOnce() -> Result<Cow<'static, str>>,
    ) -> Result<()> {
        let Some((role, name)) = self.role_and_name(half, within, &path)? else { return Ok(()) };
        if let Some(twin) = self.file(role, &name) {
            return Err(error!("{path} and {} have the same name", twin.path).hint("remove or rename one of them"));
        }
        if self.files.len() == MOST_FILES {
            return Err(error!("the pack `{}` has too many files", self.name).hint(format!("keep it to {MOST_FILES}")));
        }
        self.files.push(PackFile { role, name, source: Source::new(path, read()?) });
        Ok(())
    }

    /// Nothing, for a file that is no script or table. One that is in the wrong place is an error.
    fn role_and_name(&self, half: PackHalf, within: &str, path: &str) -> Result<Option<(Role, String)>> {
        let within = within.to_lowercase();
        let (stem, ending) = within.rsplit_once('.').unwrap_or((&within, ""));
        if ending == "txt" && (stem.ends_with(".lua") || stem.ends_with(".ron")) {
            return Err(never_read(path).hint("rename it without the `.txt` that the editor added"));
        }
        let (role, name) = match (half, ending, stem.split_once('/')) {
            (PackHalf::Data, "ron", None) if stem == MANIFEST_NAME => (Role::Manifest, stem),
            (PackHalf::Data, "ron", None) => (Role::Table, stem),
            (PackHalf::Scripts, "lua", None) => (Role::Procedure, stem),
            (PackHalf::Scripts, "lua", Some(("lib", name))) => (Role::Lib, name),
            (PackHalf::Scripts, "lua", Some(("tests", name))) => (Role::Test, name),
            (_, "ron", _) => return Err(self.misplaced(path, Role::Table, stem)),
            (_, "lua", _) => return Err(self.misplaced(path, Role::Procedure, stem)),
            _ => return Ok(None),
        };
        Ok(Some((role, text::fold(name))))
    }

    fn misplaced(&self, path: &str, likely_role: Role, stem: &str) -> Error {
        let name = stem.rsplit('/').next().unwrap_or(stem);
        never_read(path).hint(format!("move it to {}", likely_role.path(&self.name, name)))
    }

    /// Folders list their files in no fixed order.
    pub(super) fn sort_files(&mut self) {
        self.files.sort_by(|a, b| (a.role, &a.name).cmp(&(b.role, &b.name)));
    }
}

fn never_read(path: &str) -> Error {
    error!("{path} would never be read")
}
