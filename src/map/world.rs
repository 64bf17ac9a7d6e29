//! A world, as a sector file describes it.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

/// The digits of a profile, in order. There is no I or O.
const DIGITS: &str = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ";
pub(super) const UNKNOWN_PROFILE: &str = "???????-?";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Zone {
    #[default]
    Green,
    Amber,
    Red,
}

impl Zone {
    pub fn read(text: &str) -> Self {
        match text.bytes().next().map(|letter| letter.to_ascii_uppercase()) {
            Some(b'A' | b'U') => Self::Amber,
            Some(b'R' | b'F') => Self::Red,
            _ => Self::Green,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Green => "green",
            Self::Amber => "amber",
            Self::Red => "red",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct World {
    pub name: SmolStr,
    pub uwp: SmolStr,
    pub bases: SmolStr,
    pub remarks: SmolStr,
    pub zone: Zone,
    pub pbg: SmolStr,
    pub allegiance: SmolStr,
    pub stars: SmolStr,
}

/// One thing that is known about a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trait<'a> {
    Text(&'a str),
    Digit(u8),
}

impl World {
    /// The names that [`Self::get`] answers to.
    pub const TRAITS: [&str; 17] = [
        "name",
        "uwp",
        "port",
        "size",
        "atmosphere",
        "hydrographics",
        "population",
        "government",
        "law",
        "tech",
        "belts",
        "gas_giants",
        "zone",
        "bases",
        "remarks",
        "allegiance",
        "stars",
    ];

    /// Nothing, where the file does not say.
    pub fn get(&self, name: &str) -> Option<Trait<'_>> {
        let profile = if self.uwp == "XXXXXXX-X" { UNKNOWN_PROFILE } else { &self.uwp };
        let digit = |of: &str, at: usize| Some(Trait::Digit(DIGITS.find(*of.as_bytes().get(at)? as char)? as u8));
        let text = match name {
            "size" => return digit(profile, 1),
            "atmosphere" => return digit(profile, 2),
            "hydrographics" => return digit(profile, 3),
            "population" => return digit(profile, 4),
            "government" => return digit(profile, 5),
            "law" => return digit(profile, 6),
            "tech" => return digit(profile, 8),
            "belts" => return digit(&self.pbg.to_uppercase().replace('X', "?"), 1),
            "gas_giants" => return digit(&self.pbg, 2).filter(|_| !self.pbg.ends_with('X')),
            "port" => profile.get(..1).filter(|port| *port != "?")?,
            "name" => &self.name,
            "uwp" => &self.uwp,
            "zone" => self.zone.name(),
            "bases" => &self.bases,
            "remarks" => &self.remarks,
            "allegiance" => &self.allegiance,
            "stars" => &self.stars,
            _ => return None,
        };
        Some(Trait::Text(text))
    }

    pub fn port(&self) -> Option<char> {
        if let Some(Trait::Text(port)) = self.get("port") { port.chars().next() } else { None }
    }
}

pub(super) fn digit_for(number: Option<u8>) -> char {
    number.and_then(|number| DIGITS.chars().nth(number.into())).unwrap_or('?')
}

/// Whether text has the shape of a profile, such as `A788899-C`.
pub(super) fn is_profile(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'?';
    bytes.len() == 9
        && bytes[7] == b'-'
        && !bytes[0].is_ascii_digit()
        && bytes[..7].iter().all(is_digit)
        && (is_digit(&bytes[8]) || bytes[8] == b'-')
}

/// The first character of a profile that is no digit of one.
pub(super) fn stray_digit(profile: &str) -> Option<char> {
    profile
        .char_indices()
        .skip(1)
        .find(|&(at, digit)| at != 7 && matches!(digit, 'I' | 'O' | '-'))
        .map(|(_, digit)| digit)
}
