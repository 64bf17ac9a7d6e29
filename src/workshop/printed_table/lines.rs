//! A table that has been pasted out of a book: each row starts with its numbers, and may run over several lines.

use std::sync::Arc;

use super::{Printed, PrintedRow, columns, dice_for, has_no_words, key_in, tidied};
use crate::Result;
use crate::dice::{Band, Budget, Dice};
use crate::error::Source;

/// As in `1, 2 or 3`.
const MOST_WORDS_IN_A_KEY: usize = 6;

/// A line that starts with numbers.
struct Numbered<'a> {
    key: &'a str,
    text: &'a str,
    /// Whether it reads like the middle of a sentence, as `3 days of fuel` does.
    may_run_on: bool,
}

pub(super) fn read(source: &Arc<Source>, given: Option<&Dice>) -> Result<Printed> {
    let lines: Vec<&str> = source.text.lines().collect();
    let mut starts: Vec<Option<Numbered>> = lines.iter().map(|line| numbered(line)).collect();
    let Some(first) = starts.iter().position(Option::is_some) else { return Ok(Printed::default()) };
    let above: Vec<String> = lines[..first].iter().map(|line| tidied(line)).filter(|line| !line.is_empty()).collect();
    let dice = given.cloned().or_else(|| dice_for::heading(&above));
    let totals = dice.and_then(|dice| dice.distribution(&Budget::default()).ok());
    let totals = totals.map(|totals| Band { low: totals.least(), high: totals.greatest() });
    drop_those_that_run_on(&mut starts, totals);

    let last = starts.iter().rposition(Option::is_some).unwrap_or_default();
    let mut printed = Printed { above, ..Printed::default() };
    let mut has_ended = false;
    for (index, (line, start)) in lines.iter().zip(starts).enumerate().skip(first) {
        let line = tidied(line);
        let is_footnote = line.starts_with(['*', '†']);
        let last_row_has_text = printed.rows.last().is_some_and(|row| !row.text.is_empty());
        has_ended |= index > last && last_row_has_text && (line.is_empty() || is_footnote);
        // A heading comes again at the top of a new page.
        if has_no_words(&line) || printed.above.contains(&line) {
            continue;
        }
        match (start, printed.rows.last_mut()) {
            (Some(Numbered { key, text, .. }), _) => {
                printed.rows.push(PrintedRow { key: tidied(key), text: text.to_owned(), line: index + 1 });
            }
            (None, None) => printed.above.push(line),
            (None, Some(_)) if has_ended => printed.below.push(line),
            (None, Some(row)) => row.go_on(&line),
        }
    }
    let greatest = totals.map(|totals| totals.high);
    columns::unfold(&mut printed.rows, greatest).map_err(|error| error.at(&source.line(first + 1)))?;
    for row in &mut printed.rows {
        row.text = tidied(&row.text);
    }
    Ok(printed)
}

fn numbered(line: &str) -> Option<Numbered<'_>> {
    let line = line.trim();
    let mut found = None;
    let word_ends = line.match_indices(char::is_whitespace).map(|(at, _)| at).chain([line.len()]);
    for end in word_ends.take(MOST_WORDS_IN_A_KEY) {
        let (written, rest) = line.split_at(end);
        // In `2 - Nausea` the dash does not mean "or less".
        let ends_in_a_lone_dash = written.trim_end_matches(['-', '–', '—']).ends_with(char::is_whitespace);
        let Some(key) = key_in(written).filter(|_| !ends_in_a_lone_dash) else { continue };
        let text = rest.trim_start();
        let text = text
            .strip_prefix(['-', '–', '—', ':', '='])
            .filter(|after| after.starts_with(' '))
            .unwrap_or(text)
            .trim_start();
        let is_set_apart = key != written || rest.len() - text.len() > 1 || rest.starts_with('\t');
        found = Some(Numbered { key, text, may_run_on: !is_set_apart && text.starts_with(char::is_lowercase) });
        if is_set_apart && !text.starts_with(|c: char| c.is_ascii_digit()) {
            break;
        }
    }
    found
}

/// Such a line starts a row only if most do, or if no other line has its totals and the table needs them.
fn drop_those_that_run_on(starts: &mut [Option<Numbered>], totals: Option<Band>) {
    let (doubtful, sure): (Vec<&Numbered>, Vec<&Numbered>) = starts.iter().flatten().partition(|line| line.may_run_on);
    if doubtful.len() >= sure.len() {
        return;
    }
    let bands_of = |line: &Numbered| Band::parse_all(line.key).unwrap_or_default();
    let taken: Vec<Band> = sure.into_iter().flat_map(bands_of).collect();
    let needed = totals.unwrap_or_else(|| Band {
        low: taken.iter().map(|band| band.low).min().unwrap_or_default(),
        high: taken.iter().map(|band| band.high).max().unwrap_or_default(),
    });
    let fills_a_gap = |band: &Band| band.overlaps(needed) && !taken.iter().any(|other| other.overlaps(*band));
    for start in starts {
        start.take_if(|line| line.may_run_on && !bands_of(line).iter().all(fills_a_gap));
    }
}
