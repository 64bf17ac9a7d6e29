//! A script's text, with its bytecode and outline. Each is made on first use, and shared by every thread.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use include_dir::{Dir, DirEntry, include_dir};
use serde::de::DeserializeOwned;

use super::compile::{Compiled, compile};
use super::outline::{Basics, Flows, Mentions};
use super::syntax_error;
use crate::error::Source;
use crate::{Error, Result, error};

/// What `build.rs` has made of each built-in script.
static PRECOMPILED: Dir = include_dir!("$OUT_DIR/compiled");

/// `Dir::get_file` goes through every path in every folder, which would be a fifth of the time for some odds.
fn find_file(folder: &'static Dir, path: &Path) -> Option<&'static [u8]> {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) if path.starts_with(inner.path()) => return find_file(inner, path),
            DirEntry::File(file) if file.path().as_os_str() == path.as_os_str() => return Some(file.contents()),
            _ => {}
        }
    }
    None
}

#[derive(Debug)]
pub struct Code {
    pub source: Arc<Source>,
    form: CodeForm,
}

#[derive(Debug)]
enum CodeForm {
    BuiltIn { basics: OnceLock<Result<Basics>>, mentions: OnceLock<Result<Mentions>>, flows: OnceLock<Result<Flows>> },
    Edited(OnceLock<Result<Compiled>>),
}

impl Code {
    pub fn new(source: Arc<Source>, is_built_in: bool) -> Self {
        let form = if is_built_in {
            CodeForm::BuiltIn { basics: OnceLock::new(), mentions: OnceLock::new(), flows: OnceLock::new() }
        } else {
            CodeForm::Edited(OnceLock::new())
        };
        Self { source, form }
    }

    pub fn bytecode(&self) -> Result<&[u8]> {
        match &self.form {
            CodeForm::BuiltIn { .. } => self.precompiled("bytecode"),
            CodeForm::Edited(compiled) => Ok(&self.compile(compiled)?.bytecode),
        }
    }

    /// The version for exact odds. Nothing, if no loop in it may roll.
    pub fn bytecode_in_rounds(&self) -> Result<Option<&[u8]>> {
        match &self.form {
            CodeForm::BuiltIn { .. } => Ok(Some(self.precompiled("rounds")?).filter(|bytecode| !bytecode.is_empty())),
            CodeForm::Edited(compiled) => Ok(self.compile(compiled)?.in_rounds.as_deref()),
        }
    }

    pub fn basics(&self) -> Result<&Basics> {
        match &self.form {
            CodeForm::BuiltIn { basics, .. } => self.decode(basics, "basics"),
            CodeForm::Edited(compiled) => Ok(&self.compile(compiled)?.outline.basics),
        }
    }

    pub fn mentions(&self) -> Result<&Mentions> {
        match &self.form {
            CodeForm::BuiltIn { mentions, .. } => self.decode(mentions, "mentions"),
            CodeForm::Edited(compiled) => Ok(&self.compile(compiled)?.outline.mentions),
        }
    }

    pub fn flows(&self) -> Result<&Flows> {
        match &self.form {
            CodeForm::BuiltIn { flows, .. } => self.decode(flows, "flows"),
            CodeForm::Edited(compiled) => Ok(&self.compile(compiled)?.outline.flows),
        }
    }

    fn compile<'a>(&self, kept: &'a OnceLock<Result<Compiled>>) -> Result<&'a Compiled> {
        let work = || compile(&self.source.text).map_err(|rejection| syntax_error::explain(&self.source, rejection));
        kept.get_or_init(work).as_ref().map_err(Error::clone)
    }

    fn precompiled(&self, part: &str) -> Result<&'static [u8]> {
        let path = format!("{}.{part}", self.source.path);
        find_file(&PRECOMPILED, Path::new(&path)).ok_or_else(|| error!("this build lacks {path}"))
    }

    fn decode<'a, T: DeserializeOwned>(&self, kept: &'a OnceLock<Result<T>>, part: &str) -> Result<&'a T> {
        let work = || serde_json::from_slice(self.precompiled(part)?).map_err(|cause| error!("{cause}"));
        kept.get_or_init(work).as_ref().map_err(Error::clone)
    }
}
