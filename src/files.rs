//! Reading and writing the files that people edit.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::{Error, Result, error};

pub const MIB: u64 = 1 << 20;

/// Reads text as an editor saved it: UTF-8, UTF-16 with its mark, or Windows-1252, with any line ends.
pub fn read_text(path: &Path, most_bytes: u64) -> Result<String> {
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
    Ok(decode(&bytes))
}

fn decode(bytes: &[u8]) -> String {
    let likely_encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    // A byte order mark overrules this guess, which is how UTF-16 is read.
    let (text, _encoding, _had_errors) = likely_encoding.decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

/// The line of `text` on which a CSV record starts, counted from 1.
pub fn line_of_record(text: &str, record: &csv::StringRecord) -> usize {
    // The CSV reader takes a record to start at any blank lines above it.
    let start = record.position().cloned().unwrap_or_else(csv::Position::new);
    let blank_lines = text[start.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count();
    start.line() as usize + blank_lines
}

/// Writes a file that must not exist yet, making its folders.
pub fn create(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, &cause))?;
    let failed = |cause| Error::io("create", path, &cause);
    let mut file = fs::File::create_new(path).map_err(failed)?;
    file.write_all(text.as_bytes()).map_err(failed)
}

/// Replaces a file in one step, so that a crash leaves either the old text or the new.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    write_draft_and_rename(path, text).map_err(|cause| Error::io("write", path, &cause))
}

fn write_draft_and_rename(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().set_permissions(fs::metadata(&path)?.permissions())?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
