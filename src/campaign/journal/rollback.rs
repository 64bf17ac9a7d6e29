//! After a crash, SQLite takes back the unfinished entry from `journal.db-journal`. It does so blindly, so if a
//! backup has been put in place of `journal.db` since, it would ruin the backup. This notices that first.
//!
//! The offsets are those of <https://sqlite.org/fileformat2.html>.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::campaign::folder::{Folder, JOURNAL_FILE};
use crate::{Error, Result};

/// A rollback file starts so only once it is whole.
const MAGIC: [u8; 8] = [0xd9, 0xd5, 0x05, 0xf9, 0x20, 0xa1, 0x63, 0xd7];
const RECORD_COUNT: usize = 8;
const SECTOR_SIZE: usize = 20;
const PAGE_SIZE: usize = 24;
/// In a database's first page: how many times it has been changed.
const CHANGE_COUNT: usize = 24;
/// The first page is among the first records.
const MOST_BYTES_READ: u64 = 1 << 20;

/// Returns where the rollback file now is, if it was another journal's.
///
/// Call it while this program has no journal open, since closing a file drops SQLite's locks on it.
pub fn set_aside_a_stray_rollback(folder: &Folder) -> Result<Option<PathBuf>> {
    let rollback = folder.0.join(format!("{JOURNAL_FILE}-journal"));
    let Some(before) = changes_before_the_crash(&rollback) else { return Ok(None) };
    let now = start_of(&folder.0.join(JOURNAL_FILE)).ok().and_then(|start| number_at(&start, CHANGE_COUNT));
    let is_its_own = now.is_none_or(|now| now == before || now == before.wrapping_add(1));
    // If it has changed meanwhile, there was no crash, and another command is saving.
    if is_its_own || changes_before_the_crash(&rollback) != Some(before) {
        return Ok(None);
    }
    let set_aside = rollback.with_extension("db-journal.old");
    fs::rename(&rollback, &set_aside).map_err(|cause| Error::io("move", &rollback, &cause))?;
    Ok(Some(set_aside))
}

fn changes_before_the_crash(rollback: &Path) -> Option<u32> {
    let bytes = start_of(rollback).ok().filter(|bytes| bytes.starts_with(&MAGIC))?;
    let size_at = |at| number_at(&bytes, at).map(|size| size as usize);
    // A record is a page's number, the page as it was, and a checksum.
    let records = bytes.get(size_at(SECTOR_SIZE)?..)?.chunks_exact(4 + size_at(PAGE_SIZE)? + 4);
    let first_page = records.take(size_at(RECORD_COUNT)?).find(|record| number_at(record, 0) == Some(1))?;
    number_at(first_page, 4 + CHANGE_COUNT)
}

fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES_READ).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn number_at(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?))
}
