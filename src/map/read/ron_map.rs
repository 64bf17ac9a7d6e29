//! A plain RON map, for settings that have no UWPs.

use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;

use super::collector::SectorCollector;
use super::world_row::WorldRow;
use crate::error::Source;
use crate::map::hex::Position;
use crate::map::profile::digit_for;
use crate::{Result, error};

// RON's errors quote the names in `rename`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Chart")]
struct RonMap {
    #[serde(default)]
    name: String,
    at: Option<Position>,
    worlds: Vec<RonWorld>,
}

/// The same file, with each world as a slice of its text.
#[derive(Deserialize)]
#[serde(rename = "Chart")]
struct WrittenWorlds<'a> {
    #[serde(borrow)]
    worlds: Vec<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Listed")]
struct RonWorld {
    name: String,
    hex: String,
    port: Option<String>,
    size: Option<u8>,
    hydrographics: Option<u8>,
    population: Option<u8>,
    gas_giants: Option<u8>,
    zone: String,
    remarks: String,
}

impl RonWorld {
    /// The profile that these figures make, with `?` for the rest.
    fn uwp(&self) -> String {
        let port = self.port.as_deref().unwrap_or("?");
        let size = digit_for(self.size);
        let hydrographics = digit_for(self.hydrographics);
        let population = digit_for(self.population);
        format!("{port}{size}?{hydrographics}{population}??-?")
    }

    fn pbg(&self) -> String {
        format!("??{}", digit_for(self.gas_giants))
    }
}

pub(super) fn is_ron(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//"));
    first.is_some_and(|line| line.starts_with('(')) && text.contains("worlds")
}

pub(super) fn read(collector: &mut SectorCollector, text: &str) -> Result<()> {
    let map: RonMap = parse(collector.path, text)?;
    if let Some(sector) = collector.enter(&map.name) {
        sector.position = map.at.and_then(Position::if_sensible);
    }
    let written: WrittenWorlds = parse(collector.path, text)?;
    for (world, line) in map.worlds.iter().zip(lines_of_worlds(text, &written.worlds)) {
        collector.add(&WorldRow {
            line,
            hex: &world.hex,
            name: &world.name,
            uwp: &world.uwp(),
            pbg: &world.pbg(),
            zone: &world.zone,
            remarks: &world.remarks,
            ..WorldRow::default()
        });
    }
    Ok(())
}

fn parse<'a, T: Deserialize<'a>>(path: &str, text: &'a str) -> Result<T> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|cause| {
        error!("this is not a valid map: {}", cause.code)
            .hint("a map looks like (name: \"The Reach\", worlds: [(name: \"Haven\", hex: \"0304\")])")
            .at(&Source::new(path, text.to_owned()).line(cause.span.start.line))
    })
}

/// The line that each world starts on, for a warning to name.
fn lines_of_worlds(text: &str, worlds: &[&RawValue]) -> Vec<usize> {
    let mut numbers = Vec::new();
    let mut number = 1;
    let mut counted_to = 0;
    for world in worlds {
        let start = world.trim().get_ron().as_ptr().addr() - text.as_ptr().addr();
        number += text[counted_to..start].matches('\n').count();
        counted_to = start;
        numbers.push(number);
    }
    numbers
}
