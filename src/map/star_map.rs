//! Sectors put together into one map.

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::grid::Grid;
use super::hex::{Hex, Position};
use super::read::{MapFormat, SectorFile};
use super::world::World;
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
    pub format: MapFormat,
    #[serde(serialize_with = "as_count")]
    pub worlds: Vec<(Hex, World)>,
    /// One for each world.
    #[serde(skip)]
    pub(super) name_hashes: Vec<u32>,
}

fn as_count<S: Serializer>(worlds: &[(Hex, World)], serializer: S) -> Result<S::Ok, S::Error> {
    worlds.len().serialize(serializer)
}

/// Which sector, and which of its worlds.
#[derive(Clone, Copy, Debug)]
struct WorldIndex {
    sector: u32,
    world: u16,
}

#[derive(Debug, Default)]
pub struct Map {
    pub sectors: Vec<Sector>,
    pub warnings: Vec<String>,
    by_hex: Grid<Option<WorldIndex>>,
    by_position: FxHashMap<Position, usize>,
}

impl Map {
    pub fn new(files: Vec<SectorFile>) -> Self {
        let is_alone = files.len() == 1;
        let mut map = Self::default();
        for file in files {
            map.add(file, is_alone);
        }
        map
    }

    fn add(&mut self, file: SectorFile, is_alone: bool) {
        let SectorFile { path, format, mut names, position, worlds, name_hashes, warnings } = file;
        self.warnings.extend(warnings);
        let index = self.sectors.len();

        let known_position = self.usable_position(&path, position, is_alone);
        let position = known_position.unwrap_or(isolated_position(index));
        self.by_position.insert(position, index);

        let mut name = names.remove(0);
        names.retain(|other| *other != name);
        if self.sectors.iter().any(|sector| sector.name == name) {
            name = format!("{name} no. {}", index + 1);
        }

        let worlds: Vec<_> = worlds.into_iter().map(|(local, world)| (Hex::at(position, local), world)).collect();
        for (world, &(hex, _)) in (0..).zip(&worlds) {
            *self.by_hex.entry(hex, |_| None) = Some(WorldIndex { sector: index as u32, world });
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

    /// The position that a file gives, unless it is taken. Warns of a sector that is cut off from the others.
    fn usable_position(&mut self, path: &str, given: Option<Position>, is_alone: bool) -> Option<Position> {
        const ADVICE: &str =
            "no distance leads to it; give it at: (X, Y) in campaign.ron, or an XML file with <X> and <Y>";
        let Some(position) = given else {
            if !is_alone {
                self.warnings.push(format!("{path}: the sector has no position, so {ADVICE}"));
            }
            return None;
        };
        if let Some(&taken_by) = self.by_position.get(&position) {
            let rival = &self.sectors[taken_by].name;
            self.warnings.push(format!("{path}: {rival} has the same position, so {ADVICE}"));
            return None;
        }
        Some(position)
    }

    pub fn worlds(&self) -> impl Iterator<Item = &(Hex, World)> {
        self.sectors.iter().flat_map(|sector| &sector.worlds)
    }

    pub fn world_count(&self) -> usize {
        self.sectors.iter().map(|sector| sector.worlds.len()).sum()
    }

    pub fn world_at(&self, hex: Hex) -> Option<&World> {
        let index = self.by_hex.get(hex)?.as_ref()?;
        let (_, world) = &self.sectors[index.sector as usize].worlds[usize::from(index.world)];
        Some(world)
    }

    /// The sector that holds a hex, if it is charted.
    pub fn sector_at(&self, hex: Hex) -> Option<&Sector> {
        self.by_position.get(&hex.sector()).map(|&index| &self.sectors[index])
    }

    /// The other worlds within `parsecs`, nearest first.
    pub fn near(&self, centre: Hex, parsecs: i32) -> Vec<(Hex, &World)> {
        let mut found = Vec::new();
        // Go through the hexes in range or through all the worlds, whichever are fewer.
        let roughly_hexes_in_range = 3 * i64::from(parsecs).pow(2);
        if roughly_hexes_in_range < self.world_count() as i64 {
            for hex in centre.within(parsecs) {
                if let Some(world) = self.world_at(hex) {
                    found.push((hex, world));
                }
            }
        } else {
            for (hex, world) in self.worlds() {
                if (1..=parsecs).contains(&centre.distance(*hex)) {
                    found.push((*hex, world));
                }
            }
        }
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
        let (hex, _) = first.worlds.iter().min_by_key(|(_, world)| (world.port().unwrap_or('Z'), world.zone))?;
        Some(*hex)
    }
}

/// A position far from any other, for the sector with this index. They are set in rows, to keep the numbers small.
fn isolated_position(index: usize) -> Position {
    const IN_A_ROW: i32 = 1000;
    let column = 1 + index as i32 % IN_A_ROW;
    let row = index as i32 / IN_A_ROW;
    Position(ISOLATION * column, ISOLATION * row)
}
