//! Places by name, by hex, or by sector and hex; and the one name by which each is remembered.

use indexmap::IndexSet;

use super::hex::{Hex, Local};
use super::place::{Location, Place};
use super::spelling::{is_same, letters, name_hash};
use super::star_map::{Map, Sector};
use crate::{Error, Result, error, text};

const MOST_LISTED: usize = 8;
const MOST_SUGGESTED: usize = 3;
const MIDDLE_OF_A_SECTOR: Local = Local(16, 20);

impl Map {
    /// A place's name with its sector and hex, which stays good as sectors are added or moved.
    pub fn name_of(&self, hex: Hex) -> Place {
        let Some(sector) = self.sector_at(hex).or_else(|| self.nearest_sector(hex)) else {
            return Place::beyond_any_map();
        };
        let location = Location { sector: &sector.name, hex: hex.seen_from(sector.position) };
        match self.world_at(hex) {
            Some(world) => Place::world(&world.name, location),
            None => Place::space(location),
        }
    }

    fn nearest_sector(&self, hex: Hex) -> Option<&Sector> {
        self.sectors.iter().min_by_key(|sector| Hex::at(sector.position, MIDDLE_OF_A_SECTOR).distance(hex))
    }

    /// The hex of a place that [`Self::name_of`] gave.
    pub fn locate(&self, place: &Place) -> Option<Hex> {
        for (_, location) in place.readings() {
            if let Some(sector) = self.sectors.iter().find(|sector| sector.name == location.sector) {
                return Some(Hex::at(sector.position, location.hex));
            }
        }
        // A sector may have been given a better name since, by its XML or a `# Name:` line.
        for (_, location) in place.readings() {
            let mut once_called =
                self.sectors.iter().filter(|sector| sector.other_names.iter().any(|name| name == location.sector));
            if let (Some(only), None) = (once_called.next(), once_called.next()) {
                return Some(Hex::at(only.position, location.hex));
            }
        }
        None
    }

    /// The world that has this plain name, unless two have it.
    pub fn only_world_called(&self, place: &Place) -> Result<Option<Hex>> {
        match self.by_name(place.as_str())[..] {
            [] => Ok(None),
            [hex] => Ok(Some(hex)),
            ref several => Err(self.ambiguous(place.as_str(), several)),
        }
    }

    /// The place that a person means. A name that is used twice is never guessed.
    pub fn find(&self, typed: &str) -> Result<Hex> {
        let typed = typed.trim();
        if let Some(hex) = self.locate(&Place::from(typed)) {
            return Ok(hex);
        }
        let mut found = self.by_name(typed);
        if found.is_empty() {
            found = self.by_hex_number(typed);
        }
        match found[..] {
            [hex] => Ok(hex),
            [] => Err(self.unknown(typed)),
            _ => Err(self.ambiguous(typed, &found)),
        }
    }

    /// The names of worlds that begin as typed.
    pub fn names_starting<'a>(&'a self, typed: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let wanted: Vec<u8> = letters(typed).collect();
        self.names().filter(move |name| letters(name).take(wanted.len()).eq(wanted.iter().copied()))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.worlds().map(|(_, world)| world.name.as_str()).filter(|name| !name.is_empty())
    }

    fn by_name(&self, typed: &str) -> Vec<Hex> {
        if letters(typed).next().is_none() {
            return Vec::new();
        }
        let wanted = name_hash(typed);
        let mut found = Vec::new();
        for sector in &self.sectors {
            for (&hash, (hex, world)) in sector.name_hashes.iter().zip(&sector.worlds) {
                if hash == wanted && is_same(&world.name, typed) {
                    found.push(*hex);
                }
            }
        }
        found
    }

    /// `1910`, `Spin 1910`, `Spinward 1910`, `Spinward Marches/1910` or `Aramis 3110`.
    fn by_hex_number(&self, typed: &str) -> Vec<Hex> {
        let Some((name, local)) = split_off_hex(typed) else { return Vec::new() };
        let by_whole_name = self.hexes_going_by(local, |known| is_same(known, name));
        if !by_whole_name.is_empty() {
            return by_whole_name;
        }
        self.hexes_going_by(local, |known| known.split_once(' ').is_some_and(|(first, _)| is_same(first, name)))
    }

    /// The hex `local` of each sector that is meant, by a name of its own or by that of its world there.
    fn hexes_going_by(&self, local: Local, is_meant: impl Fn(&str) -> bool) -> Vec<Hex> {
        // A hex with no name before it could be in any sector.
        let is_any_sector = is_meant("");
        let mut found = Vec::new();
        for sector in &self.sectors {
            let hex = Hex::at(sector.position, local);
            let is_this_sector = is_meant(&sector.name) || sector.other_names.iter().any(|name| is_meant(name));
            let is_this_world = self.world_at(hex).is_some_and(|world| is_meant(&world.name));
            if is_any_sector || is_this_sector || is_this_world {
                found.push(hex);
            }
        }
        found
    }

    fn unknown(&self, typed: &str) -> Error {
        let error = error!("there is no place called `{typed}` on the map");
        let likely: IndexSet<&str> = text::all_closest(typed, self.names()).into_iter().collect();
        if likely.is_empty() {
            return error.hint("give a world's name, a hex such as 1910, or a sector and hex");
        }
        let suggested: Vec<String> = likely.iter().take(MOST_SUGGESTED).map(|name| format!("`{name}`")).collect();
        error.hint(format!("did you mean {}?", suggested.join(" or ")))
    }

    fn ambiguous(&self, typed: &str, found: &[Hex]) -> Error {
        let listed = text::quoted(found.iter().take(MOST_LISTED).map(|&hex| self.name_of(hex).to_string()));
        let more = if found.len() > MOST_LISTED { " and more" } else { "" };
        let example = found[0];
        let sector = self.sector_at(example).map_or("", |sector| &sector.name);
        error!("`{typed}` could be {listed}{more}")
            .hint(format!("give the sector and hex, as in \"{sector} {}\"", example.local()))
    }
}

/// What stands before the hex number at the end, and that hex. There need be no space between them.
fn split_off_hex(typed: &str) -> Option<(&str, Local)> {
    let typed = typed.trim_end_matches(')');
    let (before_last_word, last_word) = typed.rsplit_once(' ').unwrap_or(("", typed));
    if let Some(local) = Local::parse_any(last_word) {
        return Some((before_last_word, local));
    }
    let before_digits = typed.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &typed[before_digits.len()..];
    Some((before_digits, Local::parse(digits)?))
}
