//! A sector as it comes from its file, before it has a place on a map.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::map::hex::{Local, Position};
use crate::map::world::World;

#[derive(Debug)]
pub struct SectorFile {
    pub path: String,
    pub format: MapFormat,
    /// Never empty; the first is the one to show.
    pub names: Vec<String>,
    pub position: Option<Position>,
    pub worlds: Vec<(Local, World)>,
    /// One for each world.
    pub(in crate::map) name_hashes: Vec<u32>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapFormat {
    T5Tab,
    T5Column,
    LegacySec,
    Csv,
    Ron,
}

impl fmt::Display for MapFormat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::T5Tab => "T5 tab",
            Self::T5Column => "T5 column",
            Self::LegacySec => "legacy SEC",
            Self::Csv => "CSV",
            Self::Ron => "RON",
        })
    }
}

impl Serialize for MapFormat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
