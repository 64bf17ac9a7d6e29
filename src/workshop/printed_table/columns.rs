//! Layouts that spread a table's rows, or one row's totals, across the page.

use super::{PrintedRow, key_in};
use crate::dice::Band;

/// From 16 to 21 on a d66.
const WIDEST_STEP: i64 = 5;

/// `1 Calm  4 Storm` is two rows, if the lines below it go on in the same way.
pub(super) fn unfold(rows: &mut Vec<PrintedRow>) {
    let mut last_column = 0..rows.len();
    while let Some(parted) = part_off_a_column(&rows[last_column.clone()]) {
        let column = rows.len()..rows.len() + parted.len();
        for (at, (kept, moved)) in last_column.zip(parted) {
            rows[at].text = kept;
            rows.push(moved);
        }
        last_column = column;
    }
}

/// What is left of each row's text, and the row that stood beside it. The last line may have none.
fn part_off_a_column(rows: &[PrintedRow]) -> Option<Vec<(String, PrintedRow)>> {
    let mut reached = band_of(&rows.last()?.key)?.high;
    let mut parted = Vec::new();
    for row in rows {
        let words: Vec<&str> = row.text.split(' ').collect();
        let comes_next = |word: &str| band_of(word).is_some_and(|band| follows(reached, band.low));
        let Some(at) = (1..words.len().saturating_sub(1)).find(|&at| comes_next(words[at])) else { break };
        // A small letter goes on with a sentence, as in `Lose 4 days`.
        if words[at + 1].starts_with(char::is_lowercase) && !row.text.starts_with(char::is_lowercase) {
            break;
        }
        reached = band_of(words[at])?.high;
        let beside = PrintedRow { key: key_in(words[at])?.to_owned(), text: words[at + 1..].join(" "), line: row.line };
        parted.push((words[..at].join(" "), beside));
    }
    (parted.len() >= 2 && parted.len() + 1 >= rows.len()).then_some(parted)
}

fn follows(high: i64, low: i64) -> bool {
    let step = low.saturating_sub(high);
    step == 1 || (step == WIDEST_STEP && high > 10 && high % 10 == 6)
}

fn band_of(word: &str) -> Option<Band> {
    Band::parse_all(key_in(word)?)?.pop()
}
