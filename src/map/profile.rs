//! A world's profile, or UWP, such as `A788899-C`: a letter for its port, six digits, a dash and one more digit.

use std::borrow::Cow;

/// The digits of a profile, in order. There is no I or O.
const DIGITS: &str = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ";
pub(super) const UNKNOWN_PROFILE: &str = "???????-?";
const UNKNOWN: u8 = b'?';

// Where each figure stands in a `Survey`, and all but the last two in a profile too.
pub(super) const PORT: usize = 0;
pub(super) const SIZE: usize = 1;
pub(super) const ATMOSPHERE: usize = 2;
pub(super) const HYDROGRAPHICS: usize = 3;
pub(super) const POPULATION: usize = 4;
pub(super) const GOVERNMENT: usize = 5;
pub(super) const LAW: usize = 6;
const DASH: usize = 7;
pub(super) const TECH: usize = 8;
pub(super) const BELTS: usize = 9;
pub(super) const GAS_GIANTS: usize = 10;

const PROFILE_LENGTH: usize = 9;
const SURVEY_LENGTH: usize = 11;

/// The profile's nine characters, then belts and gas giants, with `?` for what is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Survey([u8; SURVEY_LENGTH]);

impl Survey {
    /// The last two digits of `pbg` count belts and gas giants. Files often write `X` for what is unknown,
    /// but a port of class X is a real one.
    pub fn of(uwp: &str, pbg: &str) -> Self {
        let profile = if uwp == "XXXXXXX-X" { UNKNOWN_PROFILE } else { uwp };
        let mut survey = [UNKNOWN; SURVEY_LENGTH];
        for (at, figure) in (0..SURVEY_LENGTH).zip(profile.bytes().chain(pbg.bytes().skip(1))) {
            if figure != b'X' || at == PORT {
                survey[at] = figure;
            }
        }
        Self(survey)
    }

    /// A figure as it is written, if it is known.
    pub fn letter(&self, at: usize) -> Option<&str> {
        if self.0[at] == UNKNOWN {
            return None;
        }
        str::from_utf8(&self.0[at..=at]).ok()
    }

    /// A figure as a number, if it is known: `C` is 12.
    pub fn digit(&self, at: usize) -> Option<u8> {
        let value = DIGITS.bytes().position(|digit| digit == self.0[at])?;
        Some(value as u8)
    }

    /// All the figures in one number, a byte for each, so that some can be picked out with a [`mask`](Self::mask).
    pub fn packed(&self) -> u128 {
        let mut bytes = [0; 16];
        bytes[..SURVEY_LENGTH].copy_from_slice(&self.0);
        u128::from_le_bytes(bytes)
    }

    /// The bits that one figure has in [`packed`](Self::packed).
    pub fn mask(at: usize) -> u128 {
        0xff << (8 * at)
    }
}

/// How a profile writes a number: 12 is `C`, and nothing is `?`.
pub(super) fn digit_for(number: Option<u8>) -> char {
    number.and_then(|number| DIGITS.chars().nth(number.into())).unwrap_or('?')
}

/// Whether text has the shape of a profile.
pub(super) fn is_profile(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_figure = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == UNKNOWN;
    bytes.len() == PROFILE_LENGTH
        && bytes[DASH] == b'-'
        && !bytes[PORT].is_ascii_digit()
        && bytes[..DASH].iter().all(is_figure)
        && (is_figure(&bytes[TECH]) || bytes[TECH] == b'-')
}

/// `B756733–7` as `B756733-7`. Word processors and some generators write other dashes.
pub(super) fn with_plain_dash(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.replace(['–', '—', '−', '‐', '‑'], "-").into() }
}

/// The first character of a profile that stands where a digit should, and is none.
pub(super) fn stray_digit(profile: &str) -> Option<char> {
    for (at, figure) in profile.char_indices() {
        if at != PORT && at != DASH && matches!(figure, 'I' | 'O' | '-') {
            return Some(figure);
        }
    }
    None
}
