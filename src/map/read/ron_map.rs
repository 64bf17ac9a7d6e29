//! A plain RON map, for settings that have no UWPs.

use ron::extensions::Extensions;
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
    let map = parse(collector.path, text)?;
    if let Some(sector) = collector.enter(&map.name) {
        sector.position = map.at.and_then(Position::if_sensible);
    }
    let lines = lines_of_hex_keys(text);
    for (index, world) in map.worlds.iter().enumerate() {
        collector.add(&WorldRow {
            line: lines.get(index).copied().unwrap_or(1),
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

fn parse(path: &str, text: &str) -> Result<RonMap> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|cause| {
        error!("this is not a valid map: {}", cause.code)
            .hint("a map looks like (name: \"The Reach\", worlds: [(name: \"Haven\", hex: \"0304\")])")
            .at(&Source::new(path, text.to_owned()).line(cause.span.start.line))
    })
}

/// Which line is each world on, for a warning to name? Serde does not say, so the third world
/// is taken to be where the third `hex:` is.
fn lines_of_hex_keys(text: &str) -> Vec<usize> {
    let mut numbers = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        for _ in line.matches("hex:") {
            numbers.push(number);
        }
    }
    numbers
}
