//! Sector files with a header: tabs, a spreadsheet's CSV, or columns over a line of dashes.

use super::{Reader, Row, is_skipped};
use crate::map::world::is_profile;

/// A title or some notes may stand above the header, but not a whole file of them.
const MOST_LINES_ABOVE: usize = 200;
const SEPARATORS: [u8; 4] = *b"\t,;|";

/// The headings that each of a row's cells may go by, in the order of [`Header::row`].
const HEADINGS: [&[&str]; 11] = [
    &["sector"],
    &["hex", "location", "loc"],
    &["name", "world", "worldname"],
    &["uwp", "upp"],
    &["bases", "b", "base"],
    &["remarks", "tradecodes", "comments"],
    &["zone", "z", "travelzone"],
    &["pbg"],
    &["gasgiants", "gasgiant", "gg"],
    &["allegiance", "a", "al"],
    &["stars", "stellar"],
];
const HEX: usize = 1;
const UWP: usize = 3;

enum Layout {
    Separated(u8),
    /// Where each column starts, in characters.
    Columns(Vec<usize>),
}

pub(super) struct Header {
    layout: Layout,
    columns: [Option<usize>; 11],
    /// How many lines, and how many bytes, come before the first row.
    lines: usize,
    bytes: usize,
}

impl Header {
    pub fn find(text: &str) -> Option<Self> {
        let ends = text
            .split_inclusive('\n')
            .scan(0, |end, line| Some((line, *end + line.len())).inspect(|&(_, next)| *end = next));
        let mut lines = (1..).zip(ends).filter(|(_, (line, _))| !is_skipped(line)).take(MOST_LINES_ABOVE).peekable();
        while let Some((number, (line, end))) = lines.next() {
            let ruled = lines
                .peek()
                .and_then(|&(number, (rule, end))| Some((Layout::Columns(column_starts(rule)?), number, end)));
            for (layout, lines, bytes) in
                ruled.into_iter().chain(SEPARATORS.map(|separator| (Layout::Separated(separator), number, end)))
            {
                let headings: Vec<String> = layout
                    .cells(line)
                    .iter()
                    .take(200)
                    .map(|cell| cell.chars().filter(|c| c.is_alphabetic()).collect())
                    .collect();
                let columns = HEADINGS.map(|names| {
                    names.iter().find_map(|name| headings.iter().position(|heading| heading.eq_ignore_ascii_case(name)))
                });
                if columns[HEX].is_some() && columns[UWP].is_some() {
                    return Some(Self { layout, columns, lines, bytes });
                }
            }
        }
        None
    }

    /// Reads the rows, and returns the format's name.
    pub fn read(&self, reader: &mut Reader, text: &str) -> &'static str {
        let body = &text[self.bytes..];
        if let Layout::Separated(separator @ (b',' | b';')) = self.layout {
            self.read_csv(reader, body, separator);
            return "CSV";
        }
        for (number, line) in (self.lines + 1..).zip(body.lines()).filter(|(_, line)| !is_skipped(line)) {
            self.row(reader, number, &self.layout.cells(line));
        }
        if matches!(self.layout, Layout::Columns(_)) { "T5 column" } else { "T5 tab" }
    }

    fn read_csv(&self, reader: &mut Reader, body: &str, separator: u8) {
        let mut rows = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(body.as_bytes());
        let mut record = csv::StringRecord::new();
        while rows.read_record(&mut record).unwrap_or(false) {
            let start = record.position().cloned().unwrap_or_else(csv::Position::new);
            let blank_lines = body[start.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count();
            let number = self.lines + start.line() as usize + blank_lines;
            let swallows_worlds =
                |cell: &str| cell.contains('\n') && cell.split([separator as char, '\n', '\r']).any(is_profile);
            if record.iter().any(swallows_worlds) {
                reader.warn(
                    number,
                    format_args!("a quote is not closed, so the worlds after it are read as part of this row"),
                );
            }
            if !record.as_slice().starts_with('#') {
                self.row(reader, number, &record.iter().map(str::trim).collect::<Vec<_>>());
            }
        }
    }

    fn row(&self, reader: &mut Reader, number: usize, cells: &[&str]) {
        let [sector, hex, name, uwp, bases, remarks, zone, pbg, gas_giants, allegiance, stars] =
            self.columns.map(|column| column.and_then(|column| cells.get(column)).copied().unwrap_or_default());
        let is_filler =
            cells.iter().all(|cell| cell.bytes().all(|byte| byte == b'-')) || uwp.eq_ignore_ascii_case("uwp");
        if !is_filler {
            reader
                .add(number, &Row { sector, hex, name, uwp, bases, remarks, zone, pbg, gas_giants, allegiance, stars });
        }
    }
}

impl Layout {
    fn cells<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let unquoted = |cell: &'a str| cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell);
        match self {
            Self::Separated(separator) => line.split(*separator as char).map(str::trim).map(unquoted).collect(),
            Self::Columns(starts) => {
                // Each column runs up to the next, and the last to the end of the line.
                let mut rest = line;
                let widths =
                    starts.windows(2).enumerate().map(|(column, pair)| pair[1] - if column == 0 { 0 } else { pair[0] });
                let cut = |width: usize| {
                    let cell;
                    (cell, rest) = rest.split_at(rest.char_indices().nth(width).map_or(rest.len(), |(at, _)| at));
                    cell.trim()
                };
                widths.chain([usize::MAX]).map(cut).collect()
            }
        }
    }
}

/// Where the runs start in a line of dashes.
fn column_starts(rule: &str) -> Option<Vec<usize>> {
    let rule = rule.trim_end().as_bytes();
    let starts = (0..rule.len()).filter(|&at| rule[at] == b'-' && (at == 0 || rule[at - 1] == b' '));
    rule.iter().all(|byte| b"- ".contains(byte)).then(|| starts.collect())
}
