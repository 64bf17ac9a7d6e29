//! Legacy SEC files: name, hex, UWP, base, remarks, zone, PBG, allegiance and stars, in no fixed
//! widths, among prose and rulers.

use super::{Reader, Row, is_skipped, not_a_map};
use crate::Result;
use crate::map::world::is_profile;

/// No world's line is longer. It keeps a file that is no map from being searched word by word.
const LONGEST_LINE: usize = 1_000;

pub(super) fn read(reader: &mut Reader, text: &str) -> Result<&'static str> {
    for (number, line) in (1..).zip(text.lines()) {
        if is_skipped(line) || line.starts_with(['$', '@']) {
            continue;
        }
        let line = &line[..line.floor_char_boundary(LONGEST_LINE)];
        if !line.contains('-') && !line.contains(|c: char| c.is_ascii_digit()) {
            continue;
        }
        match row(line) {
            Some(row) => reader.add(number, &row),
            None if looks_like_a_world(line) => {
                reader.warn(
                    number,
                    format_args!(
                        "this looks like a world, but is not a name, a hex and a UWP, so it is left out: {}",
                        line.trim()
                    ),
                );
            }
            None => {}
        }
    }
    if reader.sectors.is_empty() { Err(not_a_map(reader.path)) } else { Ok("legacy SEC") }
}

/// Each word with where it starts.
fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    line.split_ascii_whitespace().map(move |word| (word.as_ptr() as usize - line.as_ptr() as usize, word))
}

fn row(line: &str) -> Option<Row<'_>> {
    let (name, hex, uwp, rest) = words(line).filter(|(_, word)| is_profile(word)).find_map(|(at, uwp)| {
        let before = line[..at].trim_end();
        let (name, hex) = before.split_at_checked(before.len().checked_sub(4)?)?;
        hex.bytes().all(|byte| byte.is_ascii_digit()).then_some((name.trim(), hex, uwp, &line[at + uwp.len()..]))
    })?;
    let is_pbg = |word: &str| {
        word.len() == 3
            && word.starts_with(|c: char| c.is_ascii_digit() || "?X".contains(c))
            && !word.contains(char::is_lowercase)
    };
    let (middle, pbg, tail) = words(rest)
        .find(|(_, word)| is_pbg(word))
        .map_or((rest, "", ""), |(at, pbg)| (&rest[..at], pbg, &rest[at + 3..]));
    // The base is a lone mark close after the UWP, and the zone a lone letter after the remarks.
    let (bases, middle) = match words(middle).next() {
        Some((at @ ..=2, base)) if base.len() == 1 => (base, &middle[at + 1..]),
        _ => ("", middle),
    };
    let (remarks, zone) = match words(middle).last() {
        Some((at, zone)) if zone.len() == 1 => (&middle[..at], zone),
        _ => (middle, ""),
    };
    let (allegiance, stars) = tail.trim().split_once(' ').unwrap_or((tail.trim(), ""));
    let (remarks, stars) = (remarks.trim(), stars.trim());
    Some(Row { hex, name, uwp, bases, remarks, zone, pbg, allegiance, stars, ..Row::default() })
}

fn looks_like_a_world(line: &str) -> bool {
    let is_nearly_a_profile = |word: &str| {
        let digits = word.bytes().filter(|byte| byte.is_ascii_digit() || *byte == b'?').count();
        (6..=11).contains(&word.len()) && word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '?') && digits >= 3
    };
    let ends_in_a_hex = |word: &str| word.bytes().rev().take_while(u8::is_ascii_digit).count() >= 3;
    let mut after_a_hex = false;
    line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).any(|word| {
        let suspect = is_nearly_a_profile(word) && (after_a_hex || word.contains('-'));
        after_a_hex = ends_in_a_hex(word);
        suspect
    })
}
