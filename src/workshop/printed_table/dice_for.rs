//! The dice that a printed table is rolled with.

use super::PrintedRow;
use crate::dice::{Band, Dice, RowKeys, looks_like_dice};
use crate::{Result, error};

/// Those that the title or the headings name, the nearest to the rows first.
pub(super) fn heading(above: &[String]) -> Option<Dice> {
    for line in above.iter().rev() {
        let words: Vec<&str> =
            line.split([' ', ',', ';', ':', '(', ')', '[', ']']).filter(|word| !word.is_empty()).collect();
        let Some(start) = words.iter().position(|word| looks_like_dice(word)) else { continue };
        // The longest that can be read: `2d6 + 1` in `2d6 + 1 Result`, and `2D6` in `2D6+DM`.
        let rest = words[start..].join(" ");
        let ends = rest.match_indices([' ', '+', '-', '.']).map(|(at, _)| at).chain([rest.len()]);
        let is_joined_up = |written: &&str| !written.contains(' ') || written.contains(['+', '-']);
        return ends.rev().map(|end| &rest[..end]).filter(is_joined_up).find_map(|written| written.parse().ok());
    }
    None
}

/// Those that would roll just the totals that the rows have.
pub(super) fn rows(rows: &[PrintedRow]) -> Result<Dice> {
    let keys = || rows.iter().map(|row| row.key.as_str());
    let row_keys = RowKeys::of(keys(), None);
    let bands: Vec<Band> = keys().flat_map(|key| row_keys.bands(key)).collect();
    let least = bands.iter().map(|band| band.low).min().unwrap_or_default();
    let greatest = bands.iter().map(|band| band.high).max().unwrap_or_default();
    let has_ten = bands.iter().any(|band| band.contains(10));
    let dice = match (least, greatest) {
        (11, 66) => "d66".to_owned(),
        (0, 9) => "1d10".to_owned(),
        (0, 99) if has_ten => "1d100".to_owned(),
        // `1d66` would be two dice read as tens and units.
        (1, 2..=1_000_000) if greatest != 66 => format!("1d{greatest}"),
        (2..=6, ..=120) if greatest % least == 0 && [4, 6, 8, 10, 12, 20].contains(&(greatest / least)) => {
            format!("{least}d{}", greatest / least)
        }
        _ => return Err(error!("nothing says which dice this table is rolled with").hint("add them: --dice 2d6")),
    };
    dice.parse()
}
