//! Star maps: hexes, sectors and worlds. What a world's profile means is for the packs to say.

mod atlas;
mod find;
mod grid;
mod hex;
mod place;
mod read;
mod traits;
mod world;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

pub use atlas::{Atlas, MapFile, SAMPLE};
pub use grid::Grid;
pub use hex::{Hex, Local, Position, Step};
pub use place::{Location, Place};
pub use read::{LARGEST_MAP, SectorFile, read_sector};
pub use traits::{Sort, Sorter, Trait};
pub use world::{World, Zone};

use crate::{Result, error};

/// Sectors with no known position are set this many sectors apart, out of any ship's reach.
const ISOLATION: i32 = 10_000;

#[derive(Clone, Debug, Serialize)]
pub struct Sector {
    pub name: String,
    pub other_names: Vec<String>,
    #[serde(skip)]
    pub position: Position,
    /// The position, if it is known rather than assigned.
    #[serde(rename = "position")]
    pub known_position: Option<Position>,
    pub file: String,
    pub format: &'static str,
    #[serde(serialize_with = "as_count")]
    pub worlds: Vec<(Hex, World)>,
    #[serde(skip)]
    name_hashes: Vec<u32>,
}

fn as_count<S: Serializer>(worlds: &[(Hex, World)], serializer: S) -> Result<S::Ok, S::Error> {
    worlds.len().serialize(serializer)
}

#[derive(Debug, Default)]
pub struct Map {
    pub sectors: Vec<Sector>,
    pub warnings: Vec<String>,
    /// Which sector, and which of its worlds.
    by_hex: Grid<Option<(u32, u16)>>,
    by_position: FxHashMap<Position, usize>,
}

impl Map {
    pub fn new(files: Vec<SectorFile>) -> Self {
        let (mut map, is_alone) = (Self::default(), files.len() == 1);
        files.into_iter().for_each(|file| map.add(file, is_alone));
        map
    }

    fn add(&mut self, file: SectorFile, is_alone: bool) {
        let SectorFile { path, format, mut names, position, worlds, name_hashes, warnings } = file;
        self.warnings.extend(warnings);
        let advice = "no distance leads to it; give it at: (X, Y) in campaign.ron, or an XML file with <X> and <Y>";
        let rival = position.and_then(|position| self.by_position.get(&position)).map(|&index| &self.sectors[index]);
        match (position, rival) {
            (None, _) if !is_alone => self.warnings.push(format!("{path}: the sector has no position, so {advice}")),
            (_, Some(rival)) => {
                self.warnings.push(format!("{path}: {} has the same position, so {advice}", rival.name))
            }
            _ => {}
        }
        let known_position = position.filter(|_| rival.is_none());
        let position = known_position.unwrap_or(Position(
            ISOLATION * (1 + self.sectors.len() as i32 % 1000),
            ISOLATION * (self.sectors.len() as i32 / 1000),
        ));
        let mut name = names.remove(0);
        if self.sectors.iter().any(|sector| sector.name == name) {
            name = format!("{name} no. {}", self.sectors.len() + 1);
        }
        self.by_position.insert(position, self.sectors.len());
        let worlds: Vec<_> = worlds.into_iter().map(|(local, world)| (Hex::at(position, local), world)).collect();
        for (index, &(hex, _)) in (0..).zip(&worlds) {
            *self.by_hex.entry(hex, |_| None) = Some((self.sectors.len() as u32, index));
        }
        self.sectors.push(Sector {
            name,
            other_names: names,
            position,
            known_position,
            file: path,
            format,
            worlds,
            name_hashes,
        });
    }

    pub fn worlds(&self) -> impl Iterator<Item = &(Hex, World)> {
        self.sectors.iter().flat_map(|sector| &sector.worlds)
    }

    pub fn world_count(&self) -> usize {
        self.sectors.iter().map(|sector| sector.worlds.len()).sum()
    }

    pub fn world_at(&self, hex: Hex) -> Option<&World> {
        self.by_hex.get(hex)?.map(|(sector, index)| &self.sectors[sector as usize].worlds[usize::from(index)].1)
    }

    /// The sector that holds a hex, if it is charted.
    pub fn sector_at(&self, hex: Hex) -> Option<&Sector> {
        self.by_position.get(&hex.sector()).map(|&index| &self.sectors[index])
    }

    /// The other worlds within `parsecs`, nearest first.
    pub fn near(&self, centre: Hex, parsecs: i32) -> Vec<(Hex, &World)> {
        let mut found: Vec<_> = if 3 * i64::from(parsecs).pow(2) < self.world_count() as i64 {
            centre.within(parsecs).filter_map(|hex| Some((hex, self.world_at(hex)?))).collect()
        } else {
            self.worlds()
                .filter(|(hex, _)| (1..=parsecs).contains(&centre.distance(*hex)))
                .map(|(hex, world)| (*hex, world))
                .collect()
        };
        found.sort_by_key(|&(hex, _)| (centre.distance(hex), hex));
        found
    }

    pub fn distance(&self, from: Hex, to: Hex) -> Result<i32> {
        let parsecs = from.distance(to);
        if parsecs < ISOLATION {
            return Ok(parsecs);
        }
        Err(error!("nothing says how far {} is from {}", self.name_of(to), self.name_of(from))
            .hint("give each sector a position: at: (X, Y) in campaign.ron, or an XML file beside it with <X> and <Y>"))
    }

    /// Where a ship starts if nobody says: the first world with the best port.
    pub fn start(&self) -> Option<Hex> {
        let first = self.sectors.iter().find(|sector| !sector.worlds.is_empty())?;
        first.worlds.iter().min_by_key(|(_, world)| (world.port().unwrap_or('Z'), world.zone)).map(|(hex, _)| *hex)
    }
}
