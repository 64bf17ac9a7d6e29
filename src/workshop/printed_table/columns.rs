//! Pasted tables that were printed in columns side by side, as in `1 Calm   4 Storm`.

use std::ops::Range;

use super::{PrintedRow, key_in};
use crate::dice::Band;
use crate::{Result, error};

/// From 16 to 21 on a d66.
const WIDEST_STEP: i64 = 5;

/// Where a second row starts in the text of the first.
struct Parting {
    key: Range<usize>,
    is_set_apart: bool,
}

/// Gives each row a place of its own. `greatest` is the most that the dice can show, if they are known.
pub(super) fn unfold(rows: &mut Vec<PrintedRow>, greatest: Option<i64>) -> Result<()> {
    let mut column = 0..rows.len();
    while let Some(partings) = next_column(&rows[column.clone()], greatest) {
        // `Delay of 7 days` and `Delay of 8 days` look just like a second column.
        if greatest.is_none() && !partings.iter().all(|parting| parting.is_set_apart) {
            return Err(error!("it is not clear whether each line is one row, or two side by side")
                .hint("say what the table is rolled with, as in --dice 1d6"));
        }
        let first_added = rows.len();
        for (at, Parting { key, .. }) in column.zip(partings) {
            let PrintedRow { text, line, .. } = &mut rows[at];
            let written = key_in(&text[key.clone()]).unwrap_or_default();
            let beside = PrintedRow { key: written.to_owned(), text: text[key.end..].to_owned(), line: *line };
            text.truncate(key.start);
            rows.push(beside);
        }
        column = first_added..rows.len();
    }
    Ok(())
}

fn next_column(rows: &[PrintedRow], greatest: Option<i64>) -> Option<Vec<Parting>> {
    let mut reached = band_of(&rows.last()?.key)?.high;
    if greatest.is_some_and(|greatest| greatest <= reached) {
        return None;
    }
    let mut partings = Vec::new();
    for row in rows {
        let Some(parting) = parting_in(&row.text, reached) else { break };
        reached = band_of(&row.text[parting.key.clone()])?.high;
        partings.push(parting);
    }
    // With an odd number of rows, the last line has only one.
    let fills_the_column = partings.len() + 1 >= rows.len();
    (partings.len() >= 2 && fills_the_column).then_some(partings)
}

/// At the totals that come after `reached`. If they are there twice, a wide gap says which.
fn parting_in(text: &str, reached: i64) -> Option<Parting> {
    let (mut found, mut start) = (None, 0);
    for (end, space) in text.match_indices(char::is_whitespace) {
        if start > 0 && band_of(&text[start..end]).is_some_and(|band| follows(reached, band.low)) {
            let is_set_apart = text[..start].ends_with("  ") || text[..start].ends_with('\t');
            if is_set_apart || found.is_none() {
                found = Some(Parting { key: start..end, is_set_apart });
            }
        }
        start = end + space.len();
    }
    found
}

fn follows(high: i64, low: i64) -> bool {
    let step = low.saturating_sub(high);
    step == 1 || (step == WIDEST_STEP && high > 10 && high % 10 == 6)
}

fn band_of(word: &str) -> Option<Band> {
    Band::parse_all(key_in(word)?)?.pop()
}
