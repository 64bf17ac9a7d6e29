//! Text that a spreadsheet has saved, or that was typed to look like it.

use csv::StringRecord;

use crate::{Result, error};

/// With their cells trimmed. They may differ in length.
pub fn records(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    reader.from_reader(text.as_bytes()).into_records().flatten()
}

/// The line of `text` on which a CSV record starts, counted from 1.
pub fn line_of_record(text: &str, record: &StringRecord) -> usize {
    // The CSV reader takes a record to start at any blank lines above it.
    let start = record.position().cloned().unwrap_or_else(csv::Position::new);
    let blank_lines = text[start.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count();
    start.line() as usize + blank_lines
}

/// A record as it stands in the file.
pub fn text_of_record<'a>(text: &'a str, record: &StringRecord, next: Option<&StringRecord>) -> &'a str {
    let start_of = |record: &StringRecord| record.position().map_or(0, |position| position.byte() as usize);
    &text[start_of(record)..next.map_or(text.len(), start_of)]
}

/// `written` is a record as it stands in the file. A quote that is left open swallows the rows below it.
pub fn expect_quotes_closed(written: &str, separator: char) -> Result<()> {
    let mut rest = written;
    while !rest.is_empty() {
        if let Some(quoted) = rest.strip_prefix('"') {
            let closing = quoted.replace("\"\"", "__").find('"');
            let (within, after) = quoted.split_at(closing.unwrap_or(quoted.len()));
            rest = after.get(1..).unwrap_or_default();
            let ends_its_cell = rest.is_empty() || rest.starts_with([separator, '\n']);
            if closing.is_none() || (within.contains('\n') && !ends_its_cell) {
                return Err(error!("a quote in this row is not closed").hint("close it with \", or take it out"));
            }
        }
        rest = rest.split_once([separator, '\n']).map_or("", |(_, next_cell)| next_cell);
    }
    Ok(())
}
