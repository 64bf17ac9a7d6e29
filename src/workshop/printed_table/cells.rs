//! A table in cells: a spreadsheet saved as text, or a table in Markdown.

use std::ops::Range;
use std::sync::Arc;

use csv::StringRecord;

use super::{Printed, PrintedRow, has_no_words, key_in, tidied};
use crate::error::Source;
use crate::{Result, csv_text, dice, error};

/// Nothing, if no separator gives a column that is mostly totals.
pub(super) fn read(source: &Arc<Source>) -> Result<Option<Printed>> {
    let mut best: Option<(usize, usize, CellRows)> = None;
    for separator in *b"\t;|," {
        let cells = CellRows::cut(&source.text, separator);
        let Some((rows, column)) = cells.key_column() else { continue };
        if best.as_ref().is_none_or(|(most, ..)| rows > *most) {
            best = Some((rows, column, cells));
        }
    }
    best.map(|(_, column, cells)| cells.into_table(source, column)).transpose()
}

struct CellRows {
    records: Vec<StringRecord>,
    separator: char,
}

fn filled(record: &StringRecord) -> Vec<&str> {
    record.iter().filter(|cell| !cell.is_empty()).collect()
}

impl CellRows {
    fn cut(text: &str, separator: u8) -> Self {
        Self { records: csv_text::records(text, separator).collect(), separator: separator.into() }
    }

    /// How many rows it has, and which column it is.
    fn key_column(&self) -> Option<(usize, usize)> {
        let is_meant_as_a_key = |cell: &str| key_in(cell).is_some() || is_a_mangled_key(cell);
        let has_a_key = |record: &&StringRecord| filled(record).len() > 1 && is_meant_as_a_key(filled(record)[0]);
        let rows: Vec<&StringRecord> = self.records.iter().filter(has_a_key).collect();
        // In `1, 2  Nothing` the comma parts no cells, and then most lines that start with a number have none.
        let starts_with_a_digit = |record: &&StringRecord| record.as_slice().starts_with(|c: char| c.is_ascii_digit());
        let numbered = self.records.iter().filter(starts_with_a_digit).count();
        let is_cut_in_its_key = |row: &&StringRecord| {
            self.separator == ',' && filled(row)[1].split_once("  ").is_some_and(|(start, _)| key_in(start).is_some())
        };
        if rows.len() < 2 || rows.len() * 2 <= numbered || rows.iter().any(is_cut_in_its_key) {
            return None;
        }
        Some((rows.len(), rows[0].iter().position(|cell| !cell.is_empty())?))
    }

    fn into_table(self, source: &Arc<Source>, column: usize) -> Result<Printed> {
        let has_a_key = |record: &StringRecord| record.get(column).and_then(key_in).is_some();
        let last = self.records.iter().rposition(has_a_key).unwrap_or_default();
        let (mut printed, mut headings) = (Printed::default(), StringRecord::new());
        let mut last_line = 0;
        for (index, record) in self.records.iter().enumerate() {
            let (line, words) = (csv_text::line_of_record(&source.text, record), tidied(&filled(record).join("  ")));
            let written = csv_text::text_of_record(&source.text, record, self.records.get(index + 1));
            csv_text::expect_quotes_closed(written, self.separator).map_err(|error| error.at(&source.line(line)))?;
            if has_no_words(&words) || printed.above.contains(&words) {
                continue;
            }
            let first_cell = record.get(column).unwrap_or_default();
            let is_past_the_end = index > last && (line > last_line + 1 || words.starts_with(['*', '†']));
            if has_a_key(record) && headings.get(column + 1).is_some_and(heads_the_highs) {
                let key = range_of(first_cell, record.get(column + 1).unwrap_or_default());
                let Some(key) = key_in(&key) else { return Err(dice::unreadable_row(&key).at(&source.line(line))) };
                let text = self.text_of(record, &headings, column + 2..record.len());
                printed.rows.push(PrintedRow { key: key.to_owned(), text, line });
            } else if has_a_key(record) {
                printed.rows.extend(self.rows_in(record, &headings, column, line));
            } else if is_a_mangled_key(first_cell) && filled(record).len() > 1 {
                return Err(error!("`{first_cell}` does not say which totals this row is for")
                    .hint("a spreadsheet takes 1-2 for a date; format the column as text, and type the totals again")
                    .at(&source.line(line)));
            } else if is_past_the_end || !printed.below.is_empty() {
                printed.below.push(words);
            } else if let Some(row) = printed.rows.last_mut() {
                if !first_cell.is_empty() && filled(record).len() > 1 && self.separator != ',' {
                    return Err(dice::unreadable_row(first_cell).at(&source.line(line)));
                }
                row.go_on(&filled(record).join(", "));
            } else {
                printed.above.push(words);
                headings = record.clone();
            }
            last_line = line + written.trim_end().matches('\n').count();
        }
        Ok(printed)
    }

    /// A long table is often printed in two halves side by side, each under the same headings.
    fn rows_in(&self, record: &StringRecord, headings: &StringRecord, column: usize, line: usize) -> Vec<PrintedRow> {
        let starts_a_half = |at: &usize| {
            *at == column
                || headings.get(*at).is_some_and(|heading| !heading.is_empty() && Some(heading) == headings.get(column))
        };
        let starts: Vec<usize> = (column..record.len()).filter(starts_a_half).collect();
        let mut rows = Vec::new();
        for (half, &start) in starts.iter().enumerate() {
            let Some(key) = key_in(&record[start]) else { continue };
            let cells = start + 1..starts.get(half + 1).copied().unwrap_or(record.len());
            rows.push(PrintedRow { key: tidied(key), text: self.text_of(record, headings, cells), line });
        }
        rows
    }

    /// Each cell after the first goes with its heading: `Nausea; Days: 2`.
    fn text_of(&self, record: &StringRecord, headings: &StringRecord, cells: Range<usize>) -> String {
        let mut text = String::new();
        for at in cells.filter(|&at| !record[at].is_empty()) {
            match headings.get(at).filter(|heading| !heading.is_empty() && record.len() <= headings.len()) {
                _ if text.is_empty() => {}
                Some(heading) => text += &format!("; {heading}: "),
                // It was typed with no quotes round it.
                None if self.separator == ',' => text += ", ",
                None => text += "; ",
            }
            text += &record[at];
        }
        tidied(&text)
    }
}

/// Some sheets give a row's totals in two cells, as in `3,5,Mould`.
fn heads_the_highs(heading: &str) -> bool {
    ["high", "to", "max", "maximum", "upper"].contains(&heading.to_lowercase().as_str())
}

fn range_of(low: &str, high: &str) -> String {
    match high {
        _ if high.is_empty() || high == low => low.to_owned(),
        _ if high.ends_with('+') => format!("{low}+"),
        _ => format!("{low}-{high}"),
    }
}

/// Such as `02-Jan` or `1/2/2027`, but not the dice in a heading.
fn is_a_mangled_key(cell: &str) -> bool {
    cell.contains(['-', '/', '.']) && cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains(' ')
}
