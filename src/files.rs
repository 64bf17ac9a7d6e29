//! Reading and writing the files that people edit.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, WINDOWS_1252};
use tempfile::{NamedTempFile, TempDir};

use crate::{Error, Result, error};

pub const MIB: u64 = 1 << 20;

/// Reads text as an editor saved it: UTF-8, UTF-16 with its mark, or Windows-1252, with any line ends.
pub fn read_text(path: &Path, most_bytes: u64) -> Result<String> {
    Ok(decode(&read_bytes(path, most_bytes)?))
}

pub fn read_bytes(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let failed = |cause| Error::io("read", path, &cause);
    let about = fs::metadata(path).map_err(failed)?;
    if !about.is_file() {
        return Err(error!("{} is not a file", path.display()).hint("give the path of a text file"));
    }
    if about.len() > most_bytes {
        return Err(error!("{} is too large", path.display())
            .hint(format!("the limit for such a file is {} MiB", most_bytes / MIB)));
    }
    let file = fs::File::open(path).map_err(failed)?;
    let mut bytes = Vec::with_capacity(about.len() as usize);
    file.take(most_bytes).read_to_end(&mut bytes).map_err(failed)?;
    Ok(bytes)
}

fn decode(bytes: &[u8]) -> String {
    let likely_encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    // A byte order mark overrules this guess, which is how UTF-16 is read.
    let (text, _encoding, _had_errors) = likely_encoding.decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

/// Writes a file that must not exist yet, whole or not at all, and makes its folders.
pub fn create(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let folder = folder_of(path);
    fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, &cause))?;
    let failed = |cause| Error::io("create", path, &cause);
    let mut file = fs::File::create_new(path).map_err(failed)?;
    if let Err(cause) = file.write_all(contents.as_ref()).and_then(|()| file.sync_all()) {
        _ = fs::remove_file(path);
        return Err(failed(cause));
    }
    sync_folder(folder);
    Ok(())
}

/// Replaces a file in one step, so that a crash leaves either the old text or the new.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    DraftFile::with_text(path, text)?.put_in_place()
}

/// For a file that may or may not be there yet.
pub fn create_or_replace(path: &Path, text: &str) -> Result<()> {
    if path.exists() { replace(path, text) } else { create(path, text) }
}

/// A file that is written beside its place. Until it is put there nothing has changed, and that needs no more room.
pub struct DraftFile {
    pub file: NamedTempFile,
    path: PathBuf,
}

impl DraftFile {
    pub fn of(path: &Path) -> Result<Self> {
        let failed = |cause| Error::io("write", path, &cause);
        // A link stays a link.
        let path = fs::canonicalize(path).unwrap_or(path.to_owned());
        // Made so, it has the permissions of any new file, and not those of a temporary one.
        let file =
            tempfile::Builder::new().make_in(folder_of(&path), |draft| fs::File::create_new(draft)).map_err(failed)?;
        if let Ok(old) = fs::metadata(&path) {
            file.as_file().set_permissions(old.permissions()).map_err(failed)?;
        }
        Ok(Self { file, path })
    }

    pub fn with_text(path: &Path, text: &str) -> Result<Self> {
        let mut draft = Self::of(path)?;
        let written = draft.file.write_all(text.as_bytes()).and_then(|()| draft.file.as_file().sync_all());
        written.map_err(|cause| Error::io("write", path, &cause))?;
        Ok(draft)
    }

    pub fn put_in_place(self) -> Result<()> {
        let failed = |cause| Error::io("write", &self.path, &cause);
        self.file.as_file().sync_all().map_err(failed)?;
        self.file.persist(&self.path).map_err(|failure| failed(failure.error))?;
        sync_folder(folder_of(&self.path));
        Ok(())
    }
}

/// The same for all that is to be added to a folder, which need not exist yet.
pub struct DraftFolder {
    /// Takes the draft away with it.
    _holder: TempDir,
    draft: PathBuf,
    folder: PathBuf,
}

impl DraftFolder {
    pub fn of(folder: &Path) -> Result<Self> {
        let failed = |cause| Error::io("create", folder, &cause);
        let home = if folder.is_dir() { folder } else { folder_of(folder) };
        let holder = fs::create_dir_all(home).and_then(|()| tempfile::tempdir_in(home)).map_err(failed)?;
        let draft = holder.path().join("draft");
        fs::create_dir(&draft).map_err(failed)?;
        Ok(Self { _holder: holder, draft, folder: folder.to_owned() })
    }

    pub fn path(&self) -> &Path {
        &self.draft
    }

    /// A file that is there already stays as it is.
    pub fn put_in_place(self) -> Result<()> {
        move_new(&self.draft, &self.folder).map_err(|cause| Error::io("create", &self.folder, &cause))
    }
}

fn move_new(from: &Path, to: &Path) -> io::Result<()> {
    if to.symlink_metadata().is_err() {
        sync_folder(from);
        fs::rename(from, to)?;
        sync_folder(folder_of(to));
    } else if from.is_dir() {
        for child in fs::read_dir(from)?.collect::<io::Result<Vec<_>>>()? {
            move_new(&child.path(), &to.join(child.file_name()))?;
        }
    }
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Without this, a power cut could lose a new name. Windows and some shared folders cannot do it, nor need to.
fn sync_folder(folder: &Path) {
    _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
}
