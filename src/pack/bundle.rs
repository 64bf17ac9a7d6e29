//! A pack as one file, for passing round.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::contents::{LARGEST_FILE, Pack, PackHalf, Role};
use crate::error::Source;
use crate::names::pack::is_house;
use crate::{Error, Result, error, files};

const FORMAT: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct Bundle {
    /// The version of the file's format.
    jumptape_pack: u32,
    pub name: String,
    /// Each file's text, by its path with the pack's own name left out: `data/prices.ron`.
    files: BTreeMap<String, String>,
}

/// Names become paths, so they keep to what is safe on every system.
pub fn is_plain_name(name: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '_';
    name.len() <= 64
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(is_plain)
        && !is_windows_device(name)
}

/// Windows will not make a file called `nul` or `com1`.
fn is_windows_device(name: &str) -> bool {
    match name.strip_suffix(|c: char| c.is_ascii_digit()) {
        Some(before_digit) => ["com", "lpt"].contains(&before_digit),
        None => ["con", "prn", "aux", "nul"].contains(&name),
    }
}

/// Whether it is a script or a table, at most one folder down, with only plain names in its path.
fn is_plain_path(path: &str) -> bool {
    let Some((stem, ending)) = path.rsplit_once('.') else { return false };
    ["lua", "ron"].contains(&ending) && stem.split('/').count() <= 2 && stem.split('/').all(is_plain_name)
}

impl Bundle {
    /// Each file is its role, its name and its text.
    pub fn new<'a>(name: &str, files: impl IntoIterator<Item = (Role, &'a str, &'a str)>) -> Result<Self> {
        let mut bundle = Self { jumptape_pack: FORMAT, name: name.to_owned(), files: BTreeMap::new() };
        for (role, file_name, text) in files {
            bundle.set_file(role, file_name, text.to_owned());
        }
        bundle.checked()
    }

    /// Whether a name that is given for some rules is that of a shared file, and not of a pack.
    pub fn is_named_by(typed: &str) -> bool {
        let path = Path::new(typed);
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("jumptape") || path.is_file())
    }

    pub fn set_file(&mut self, role: Role, name: &str, text: String) {
        self.files.insert(format!("{}/{}", role.half(), role.path_within_half(name)), text);
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path, 16 * LARGEST_FILE)?;
        let bundle: Self = ron::from_str(&text).map_err(|cause| {
            error!("this is not a shared pack: {}", cause.code)
                .hint("give a file that `jumptape rules export` made")
                .at(&Source::new(path.display().to_string(), text.clone()).line(cause.span.start.line))
        })?;
        bundle.checked()
    }

    /// Raw strings keep the scripts readable, so that they can be looked over before they are added.
    pub fn to_ron(&self) -> Result<String> {
        let style = ron::ser::PrettyConfig::new().escape_strings(false).indentor("  ").new_line("\n");
        let ron =
            ron::ser::to_string_pretty(self, style).map_err(|cause| error!("the pack cannot be written: {cause}"))?;
        Ok(format!("// Rules for jumptape. Install them with: jumptape rules add FILE\n{ron}\n"))
    }

    fn checked(self) -> Result<Self> {
        if self.jumptape_pack > FORMAT {
            return Err(error!("the pack was exported by a newer jumptape").hint("install the newer version"));
        }
        if !is_plain_name(&self.name) || is_house(&self.name) {
            return Err(error!("`{}` cannot name a shared pack", self.name)
                .hint("use small letters, digits and hyphens, and not `house`"));
        }
        // Making a pack of it checks each file.
        self.to_pack()?;
        Ok(self)
    }

    pub fn to_pack(&self) -> Result<Pack> {
        let mut pack = Pack { name: self.name.clone(), built_in: false, files: Vec::new() };
        for (path, text) in &self.files {
            let (folder, within) = path.split_once('/').unwrap_or_default();
            let half = PackHalf::in_folder(folder).ok_or_else(|| forbidden_file(path))?;
            if !is_plain_path(within) || text.len() as u64 > LARGEST_FILE {
                return Err(forbidden_file(path));
            }
            pack.add(half, within, format!("{half}/{}/{within}", self.name), || Ok(text.clone().into()))?;
        }
        pack.sort_files();
        Ok(pack)
    }
}

fn forbidden_file(path: &str) -> Error {
    error!("the pack holds `{path}`, which is not a script or table that a pack may have")
        .hint("names take small letters, digits and `_`, and a file is 1 MiB at most")
}
