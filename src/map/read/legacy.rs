//! Legacy SEC files: name, hex, UWP, base, remarks, zone, PBG, allegiance and stars, in no fixed
//! widths, among prose and rulers.

use super::collector::SectorCollector;
use super::world_row::{WorldRow, is_blank_or_comment};
use crate::map::profile::{is_profile, with_plain_dash};
use crate::{Error, Result, error};

/// No world's line is longer. It keeps a file that is no map from being searched word by word.
const LONGEST_LINE: usize = 1_000;
const PBG_LENGTH: usize = 3;
const LONGEST_ALLEGIANCE: usize = 4;

pub(super) fn read(collector: &mut SectorCollector, text: &str) -> Result<()> {
    for (number, line) in (1..).zip(text.lines()) {
        if is_blank_or_comment(line) || line.starts_with(['$', '@']) {
            continue;
        }
        let line = &line[..line.floor_char_boundary(LONGEST_LINE)];
        if !line.contains('-') && !line.contains(|c: char| c.is_ascii_digit()) {
            continue;
        }
        if let Some(row) = read_row(number, line) {
            collector.add(&row);
        } else if looks_like_a_world(&with_plain_dash(line)) {
            let fault = "this looks like a world, but is not a name, a hex and a UWP, so it is left out";
            collector.warnings.add(number, format_args!("{fault}: {}", line.trim()));
        }
    }
    if collector.is_empty() {
        return Err(not_a_map(collector.path));
    }
    Ok(())
}

/// This format is the last to be tried, so a file that fails it is in none.
fn not_a_map(path: &str) -> Error {
    error!("{path} is not a star map: it has no header with Hex and UWP, and no line like a world")
        .hint("use a Traveller Map sector file, a CSV with the columns Hex and UWP, or a RON map")
}

/// Each word with where it starts.
fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    // A word is a slice of the line, so their addresses differ by its offset.
    line.split_ascii_whitespace().map(move |word| (word.as_ptr().addr() - line.as_ptr().addr(), word))
}

/// A world's line has a UWP straight after a hex, and the other cells are found from there.
fn read_row(number: usize, line: &str) -> Option<WorldRow<'_>> {
    for (at, uwp) in words(line) {
        if is_profile(&with_plain_dash(uwp))
            && let Some((name, hex)) = split_name_and_hex(&line[..at])
        {
            let after_uwp = &line[at + uwp.len()..];
            return Some(WorldRow { line: number, name, hex, uwp, ..cells_after_uwp(after_uwp) });
        }
    }
    None
}

/// A long name may run into its hex, so the hex is the last four characters rather than the last word.
fn split_name_and_hex(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_end();
    let (name, hex) = text.split_at_checked(text.len().checked_sub(4)?)?;
    if hex.bytes().all(|byte| byte.is_ascii_digit()) { Some((name.trim(), hex)) } else { None }
}

fn cells_after_uwp(text: &str) -> WorldRow<'_> {
    let mut row = WorldRow::default();
    // The remarks are what is left once the other cells have been taken from either end.
    let mut rest = text;
    if let Some(at) = start_of_pbg(rest) {
        let (pbg, after_pbg) = rest[at..].split_at(PBG_LENGTH);
        let after_pbg = after_pbg.trim();
        let (allegiance, stars) = after_pbg.split_once(' ').unwrap_or((after_pbg, ""));
        row.pbg = pbg;
        row.allegiance = allegiance;
        row.stars = stars.trim();
        rest = &rest[..at];
    }
    // The base is a lone mark close after the UWP.
    if let Some((at, base)) = words(rest).next()
        && base.len() == 1
        && at <= 2
    {
        row.bases = base;
        rest = &rest[at + 1..];
    }
    // The zone is a lone letter after the remarks.
    if let Some((at, zone)) = words(rest).last()
        && zone.len() == 1
    {
        row.zone = zone;
        rest = &rest[..at];
    }
    row.remarks = rest.trim();
    row
}

/// It may run together with the zone before it and the allegiance after it, as in `R456Im`.
fn start_of_pbg(text: &str) -> Option<usize> {
    if let Some((at, _)) = words(text).find(|(_, word)| is_pbg(word)) {
        return Some(at);
    }
    words(text).find_map(|(at, word)| {
        let without_zone = word.strip_prefix(['A', 'R', 'U', 'F', 'G']).unwrap_or(word);
        let (pbg, allegiance) = without_zone.split_at_checked(PBG_LENGTH)?;
        let is_run_together = pbg.bytes().all(|byte| byte.is_ascii_digit())
            && allegiance.len() <= LONGEST_ALLEGIANCE
            && !allegiance.starts_with(|c: char| c.is_ascii_digit());
        is_run_together.then_some(at + word.len() - without_zone.len())
    })
}

fn is_pbg(word: &str) -> bool {
    word.len() == PBG_LENGTH
        && word.starts_with(|c: char| c.is_ascii_digit() || c == '?' || c == 'X')
        && !word.contains(char::is_lowercase)
}

/// Whether a line that could not be read was probably meant as a world, and so deserves a warning.
fn looks_like_a_world(line: &str) -> bool {
    let mut follows_a_hex = false;
    for word in line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()) {
        if is_nearly_a_profile(word) && (follows_a_hex || word.contains('-')) {
            return true;
        }
        let final_digits = word.bytes().rev().take_while(u8::is_ascii_digit).count();
        follows_a_hex = final_digits >= 3;
    }
    false
}

fn is_nearly_a_profile(word: &str) -> bool {
    let digits = word.bytes().filter(|byte| byte.is_ascii_digit() || *byte == b'?').count();
    (6..=11).contains(&word.len()) && word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '?') && digits >= 3
}
