//! A world, as a sector file describes it.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::traits::Survey;

/// The digits of a profile, in order. There is no I or O.
pub(super) const DIGITS: &str = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ";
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
    /// Nothing, if it is no zone.
    pub fn read(text: &str) -> Option<Self> {
        match text.bytes().next().map(|letter| letter.to_ascii_uppercase()) {
            // Unabsorbed, yellow, forbidden, blue and none.
            Some(b'A' | b'U' | b'Y') => Some(Self::Amber),
            Some(b'R' | b'F') => Some(Self::Red),
            Some(b'G' | b'B' | b'N' | b'-') | None => Some(Self::Green),
            _ => None,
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
    #[serde(skip)]
    pub(super) survey: Survey,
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
