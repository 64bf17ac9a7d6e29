//! The name by which a place is remembered. Scripts hold it as text, so this is the one file that
//! knows how it is put together.

use std::fmt;

use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, format_smolstr};

use super::hex::Local;

const EMPTY: &str = "empty space";
const UNCHARTED: &str = "uncharted space";

/// On a map, `Regina (Spinward Marches 1910)`. With no map, any name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Place(SmolStr);

/// Where on a map a place says that it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Location<'a> {
    pub sector: &'a str,
    pub hex: Local,
}

impl Place {
    pub(super) fn world(name: &str, location: Location) -> Self {
        if name.is_empty() { Self(format_smolstr!("{location}")) } else { Self(format_smolstr!("{name} ({location})")) }
    }

    pub(super) fn space(location: Location) -> Self {
        let name = if location.hex.is_within_sector() { EMPTY } else { UNCHARTED };
        Self::world(name, location)
    }

    pub(super) fn beyond_any_map() -> Self {
        Self::from(UNCHARTED)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// `Regina` for `Regina (Spinward Marches 1910)`. Space has no name without its hex.
    pub fn short_name(&self) -> &str {
        let (name, _) = self.parts();
        name
    }

    /// The short name, and the location if the short name leaves it out.
    pub fn parts(&self) -> (&str, Option<Location<'_>>) {
        match self.readings().next() {
            Some((name, location)) if !["", EMPTY, UNCHARTED].contains(&name) => (name, Some(location)),
            _ => (&self.0, None),
        }
    }

    /// Each way to read it as a name and a location, likeliest first. There are several if a
    /// world or a sector has brackets in its own name.
    pub(super) fn readings(&self) -> impl Iterator<Item = (&str, Location<'_>)> {
        let text = self.0.strip_suffix(')').unwrap_or(&self.0);
        let (before_hex, hex) = text.rsplit_once(' ').unwrap_or_default();
        let hex = Local::parse_any(hex);
        let named = before_hex.rmatch_indices('(').map(|(at, _)| (&before_hex[..at], &before_hex[at + 1..]));
        let nameless = ("", before_hex);
        named.chain([nameless]).filter_map(move |(name, sector)| {
            // Text that does not end in a hex has no readings at all.
            let location = Location { sector, hex: hex? };
            Some((name.trim_end(), location))
        })
    }
}

impl From<&str> for Place {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.sector, self.hex)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_named_world_has_a_short_name() {
        let cases = [
            ("Regina (Spinward Marches 1910)", "Regina"),
            ("Outer space (Reach 0101)", "Outer space"),
            ("empty space (Reach 0101)", "empty space (Reach 0101)"),
            ("Reach 0101", "Reach 0101"),
            ("Home (really)", "Home (really)"),
        ];
        for (place, short) in cases {
            assert_eq!(Place::from(place).short_name(), short);
        }
    }
}
