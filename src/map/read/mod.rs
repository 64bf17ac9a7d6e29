//! Reads sector files. Extensions mislead, so the format is told from the content.

mod collector;
mod headed;
mod legacy;
mod ron_map;
mod sector_file;
mod warnings;
mod world_row;

use crate::Result;
use crate::files::MIB;
use collector::SectorCollector;
use headed::Header;

pub use sector_file::{MapFormat, SectorFile};

pub const LARGEST_MAP: u64 = 64 * MIB;

/// Reads one file's text. A table with a `Sector` column may hold several sectors.
pub fn read_sector(path: &str, text: &str) -> Result<Vec<SectorFile>> {
    let mut collector = SectorCollector::new(path);
    let format = if ron_map::is_ron(text) {
        ron_map::read(&mut collector, text)?;
        MapFormat::Ron
    } else if let Some(header) = Header::find(text) {
        header.read_rows(&mut collector, text);
        header.format()
    } else {
        legacy::read(&mut collector, text)?;
        MapFormat::LegacySec
    };
    Ok(collector.finish(format, text))
}
