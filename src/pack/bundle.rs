//! A pack as one file, for passing round.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::library::{DATA, Pack, SCRIPTS};
use super::{LARGEST_FILE, Role};
use crate::error::Source;
use crate::{Result, error, files};

const FORMAT: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct Bundle {
    jumptape_pack: u32,
    pub name: String,
    /// Each file's text, by its path with the pack's own name left out: `data/prices.ron`.
    files: BTreeMap<String, String>,
}

/// Names become paths, so they keep to what is safe on every system.
pub fn is_plain_name(name: &str) -> bool {
    const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];
    let is_device = DEVICES.contains(&name)
        || (name.len() == 4
            && (name.starts_with("com") || name.starts_with("lpt"))
            && name.ends_with(|c: char| c.is_ascii_digit()));
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
    name.len() <= 64
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(is_plain)
        && !is_device
}

impl Bundle {
    pub fn new<'a>(name: &str, files: impl IntoIterator<Item = (Role, &'a str, &'a str)>) -> Result<Self> {
        let files =
            files.into_iter().map(|(role, name, text)| (role.path("", name).replacen("//", "/", 1), text.to_owned()));
        Self { jumptape_pack: FORMAT, name: name.to_owned(), files: files.collect() }.checked()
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
        if !is_plain_name(&self.name) || self.name == super::HOUSE || self.name.starts_with("house-") {
            return Err(error!("`{}` cannot name a shared pack", self.name)
                .hint("use small letters, digits and hyphens, and not `house`"));
        }
        self.to_pack().map(|_| self)
    }

    pub fn to_pack(&self) -> Result<Pack> {
        let mut pack = Pack { name: self.name.clone(), built_in: false, files: Vec::new() };
        for (path, text) in &self.files {
            let (side, within) = path.split_once('/').unwrap_or_default();
            let is_plain = within
                .rsplit_once('.')
                .is_some_and(|(stem, ending)| ["lua", "ron"].contains(&ending) && stem.split('/').all(is_plain_name));
            if ![SCRIPTS, DATA].contains(&side)
                || !is_plain
                || within.matches('/').count() > 1
                || text.len() as u64 > LARGEST_FILE
            {
                return Err(error!("the pack holds `{path}`, which is not a script or table that a pack may have")
                    .hint("names take small letters, digits and `_`, and a file is 1 MiB at most"));
            }
            pack.add(side, within, format!("{side}/{}/{within}", self.name), || Ok(text.clone().into()))?;
        }
        pack.files.sort_by(|a, b| (a.role, &a.name).cmp(&(b.role, &b.name)));
        Ok(pack)
    }
}
