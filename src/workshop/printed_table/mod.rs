//! A roll table as a book prints it or a spreadsheet holds it, made into RON.

mod cells;
mod columns;
mod dice_for;
mod lines;

use std::sync::Arc;

use super::rows::expect_every_row;
use crate::dice::{Band, Dice, RowKeys, counted_from_zero, sort_and_find_overlap};
use crate::error::Source;
use crate::names::key::DICE;
use crate::pack::quote;
use crate::{Result, error, text};

/// A file's rows, and what else it says.
#[derive(Default)]
struct Printed {
    /// The title and headings.
    above: Vec<String>,
    rows: Vec<PrintedRow>,
    /// Footnotes.
    below: Vec<String>,
}

struct PrintedRow {
    /// The totals that it is for, as written.
    key: String,
    text: String,
    line: usize,
}

pub struct ReadTable {
    pub ron: String,
    pub dice: String,
    /// The totals and the text of each.
    pub rows: Vec<(String, String)>,
    /// The lines that are no part of any row. They are kept as comments.
    pub remarks: Vec<String>,
}

/// `dice` are those that the game master gave, if any.
pub(super) fn read(source: &Arc<Source>, dice: Option<&str>) -> Result<ReadTable> {
    let given: Option<Dice> = dice.map(str::parse).transpose()?;
    let printed = match cells::read(source)? {
        Some(printed) => printed,
        None => lines::read(source, given.as_ref())?,
    };
    if printed.rows.len() < 2 {
        return Err(error!("{} has no table in it", source.path)
            .hint("give each row a line, with its numbers first and then its result, as in: 1-2  Nothing happens"));
    }
    if let Some(empty) = printed.rows.iter().find(|row| row.text.is_empty()) {
        return Err(error!("the row for {} says nothing", empty.key)
            .hint("write its result beside it; or if this is a page number, take it out")
            .at(&source.line(empty.line)));
    }
    let dice = match given.or_else(|| dice_for::heading(&printed.above)) {
        Some(dice) => dice,
        None => dice_for::rows(&printed.rows)?,
    };
    check_rows(source, &printed.rows, &dice)?;
    let ron = as_ron(&printed, &dice);
    Ok(ReadTable {
        ron,
        dice: dice.to_string(),
        rows: printed.rows.into_iter().map(|row| (row.key, row.text)).collect(),
        remarks: [printed.above, printed.below].concat(),
    })
}

/// No total may have two rows, or none.
fn check_rows(source: &Arc<Source>, rows: &[PrintedRow], dice: &Dice) -> Result<()> {
    let keys = || rows.iter().map(|row| row.key.as_str());
    let dice = counted_from_zero(dice, keys()).unwrap_or_else(|| dice.clone());
    let row_keys = RowKeys::of(keys(), Some(&dice));
    let mut bands: Vec<(Band, usize)> = Vec::new();
    for row in rows {
        bands.extend(row_keys.bands(&row.key).into_iter().map(|band| (band, row.line)));
    }
    if let Some((error, &upper)) = sort_and_find_overlap(&mut bands) {
        let hint = "give each total one row; if a line only goes on from the one above, join the two";
        return Err(error.hint(hint).at(&source.line(upper)));
    }
    expect_every_row(&format!("the table, on {dice},"), &bands, Some(&dice), |&line| source.line(line))
        .map_err(|error| error.hint("put each row on a line of its own; or if the dice are wrong, give --dice"))
}

fn as_ron(printed: &Printed, dice: &Dice) -> String {
    let comment = |line: &String| format!("// {}\n", text::harmless(line));
    let mut ron: String = printed.above.iter().map(comment).collect();
    ron += &format!("{{\n  {}: {},\n", quote(DICE), quote(dice.text()));
    for row in &printed.rows {
        let key = row.key.replace(['–', '—', '−'], "-").replace(" - ", "-");
        ron += &format!("  {}: {},\n", quote(&key), quote(&row.text));
    }
    ron += "}\n";
    ron.extend(printed.below.iter().map(comment));
    ron
}

/// The key in a cell or at the start of a line, without the stop or bracket that may follow it.
fn key_in(written: &str) -> Option<&str> {
    let key = written.trim().trim_end_matches(['.', ':', ')']).trim_start_matches('(');
    Band::parse_all(key).map(|_| key)
}

/// Such as a line drawn under the headings, or the fence round a table that was copied from a chat.
fn has_no_words(line: &str) -> bool {
    let is_drawn = line.len() >= 3 && line.chars().all(|c| "-=_:` ".contains(c));
    line.is_empty() || is_drawn
}

/// With single spaces, and none of the soft hyphens that a book's text may carry.
fn tidied(text: &str) -> String {
    text.replace('\u{ad}', "").split_whitespace().collect::<Vec<_>>().join(" ")
}

impl PrintedRow {
    /// Adds a line that is only the rest of this row.
    fn go_on(&mut self, line: &str) {
        let is_in_mid_word = self.text.strip_suffix('-').is_some_and(|before| before.ends_with(char::is_alphabetic));
        if !self.text.is_empty() && !is_in_mid_word {
            self.text.push(' ');
        }
        self.text += &tidied(line);
    }
}
