//! A world, as a sector file describes it.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::profile::{GAS_GIANTS, PORT, Survey};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Zone {
    #[default]
    Green,
    Amber,
    Red,
}

impl Zone {
    /// Goes by the first letter. Nothing, if no zone starts with it.
    pub fn read(text: &str) -> Option<Self> {
        match text.bytes().next().map(|letter| letter.to_ascii_uppercase()) {
            // Amber, unabsorbed or yellow.
            Some(b'A' | b'U' | b'Y') => Some(Self::Amber),
            // Red or forbidden.
            Some(b'R' | b'F') => Some(Self::Red),
            // Green, blue or none.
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

impl World {
    /// The class of its starport, if that is known.
    pub fn port(&self) -> Option<char> {
        self.survey.letter(PORT)?.chars().next()
    }

    /// Whether it is known to have one.
    pub fn has_gas_giant(&self) -> bool {
        self.survey.digit(GAS_GIANTS).is_some_and(|count| count > 0)
    }
}
