//! Places by name, by hex, or by sector and hex; and the one name by which each is remembered.

use indexmap::IndexSet;

use super::hex::{Hex, Local};
use super::place::{Location, Place};
use super::{Map, Sector};
use crate::{Error, Result, error, text};

const MOST_LISTED: usize = 8;
const MOST_SUGGESTED: usize = 3;

/// The letters and digits of a name, without case, accents or punctuation.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    let plain = deunicode::deunicode_with_tofu_cow(name, "");
    (0..plain.len()).map(move |at| plain.as_bytes()[at].to_ascii_lowercase()).filter(u8::is_ascii_alphanumeric)
}

fn is_same(one: &str, other: &str) -> bool {
    letters(one).eq(letters(other))
}

/// Lets a name be found among a quarter of a million without going through the worlds themselves.
pub(super) fn name_hash(name: &str) -> u32 {
    letters(name).fold(0, |hash, letter| hash.wrapping_mul(37).wrapping_add(letter.into()))
}

impl Map {
    /// A place's name with its sector and hex, which stays good as sectors are added or moved.
    pub fn name_of(&self, hex: Hex) -> Place {
        let nearest = || self.sectors.iter().min_by_key(|sector| Hex::at(sector.position, Local(16, 20)).distance(hex));
        let Some(sector) = self.sector_at(hex).or_else(nearest) else { return Place::beyond_any_map() };
        let location = Location { sector: &sector.name, hex: hex.seen_from(sector.position) };
        match self.world_at(hex) {
            Some(world) => Place::world(&world.name, location),
            None => Place::space(location),
        }
    }

    /// The hex of a place that [`Self::name_of`] gave.
    pub fn locate(&self, place: &Place) -> Option<Hex> {
        for (_, location) in place.readings() {
            if let Some(sector) = self.sectors.iter().find(|sector| sector.name == location.sector) {
                return Some(Hex::at(sector.position, location.hex));
            }
        }
        None
    }

    /// The place that a person means. A name that is used twice is never guessed.
    pub fn find(&self, typed: &str) -> Result<Hex> {
        let typed = typed.trim();
        let found = match self.locate(&Place::from(typed)) {
            Some(hex) => vec![hex],
            None => {
                Some(self.named(typed)).filter(|found| !found.is_empty()).unwrap_or_else(|| self.by_hex_number(typed))
            }
        };
        match found[..] {
            [hex] => Ok(hex),
            [] => Err(self.unknown(typed)),
            [first, ..] => {
                let listed = text::quoted(found.iter().take(MOST_LISTED).map(|&hex| self.name_of(hex).to_string()));
                let more = if found.len() > MOST_LISTED { " and more" } else { "" };
                let example = format!("{} {}", self.sector_at(first).map_or("", |sector| &sector.name), first.local());
                Err(error!("`{typed}` could be {listed}{more}")
                    .hint(format!("give the sector and hex, as in \"{example}\"")))
            }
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

    fn named(&self, typed: &str) -> Vec<Hex> {
        if letters(typed).next().is_none() {
            return Vec::new();
        }
        let wanted = name_hash(typed);
        let likely = self.sectors.iter().flat_map(|sector| {
            sector.name_hashes.iter().zip(&sector.worlds).filter(|(hash, _)| **hash == wanted).map(|(_, listed)| listed)
        });
        likely.filter(|(_, world)| is_same(&world.name, typed)).map(|(hex, _)| *hex).collect()
    }

    /// `1910`, `Spin 1910`, `Spinward 1910`, `Spinward Marches/1910` or `Aramis 3110`.
    fn by_hex_number(&self, typed: &str) -> Vec<Hex> {
        let typed = typed.trim_end_matches(')');
        let (before, last) = typed.rsplit_once(' ').unwrap_or(("", typed));
        let before_digits = typed.trim_end_matches(|c: char| c.is_ascii_digit());
        let split = Local::parse_any(last)
            .map(|local| (before, local))
            .or_else(|| Some((before_digits, Local::parse(&typed[before_digits.len()..])?)));
        let Some((name, local)) = split else { return Vec::new() };
        let matching = |is_meant: &dyn Fn(&str) -> bool| {
            let fits = |sector: &&Sector| {
                let world = self.world_at(Hex::at(sector.position, local)).map(|world| world.name.as_str());
                let others = sector.other_names.iter().map(String::as_str);
                [sector.name.as_str(), ""].into_iter().chain(others).chain(world).any(is_meant)
            };
            self.sectors.iter().filter(fits).map(|sector| Hex::at(sector.position, local)).collect::<Vec<_>>()
        };
        let is_first_word = |known: &str| known.split_once(' ').is_some_and(|(first, _)| is_same(first, name));
        Some(matching(&|known| is_same(known, name)))
            .filter(|found| !found.is_empty())
            .unwrap_or_else(|| matching(&is_first_word))
    }

    fn unknown(&self, typed: &str) -> Error {
        let likely: IndexSet<&str> = text::all_closest(typed, self.names()).into_iter().collect();
        let likely: Vec<String> = likely.iter().take(MOST_SUGGESTED).map(|name| format!("`{name}`")).collect();
        error!("there is no place called `{typed}` on the map").hint(match likely.is_empty() {
            true => "give a world's name, a hex such as 1910, or a sector and hex".to_owned(),
            false => format!("did you mean {}?", likely.join(" or ")),
        })
    }
}
