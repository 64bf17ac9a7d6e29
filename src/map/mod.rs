//! Star maps: hexes, sectors and worlds. What a world's profile means is for the packs to say.

mod atlas;
mod find;
mod grid;
mod hex;
mod place;
mod profile;
mod read;
mod spelling;
mod star_map;
mod traits;
mod world;

pub use atlas::{Atlas, MapFile, SAMPLE};
pub use grid::Grid;
pub use hex::{Hex, HexStep, Local, Position};
pub use place::{Location, Place};
pub use read::{LARGEST_MAP, MapFormat, SectorFile, read_sector};
pub use star_map::{Map, Sector};
pub use traits::{Sort, Sorter, Trait};
pub use world::{World, Zone};
