//! Sector files with a header: tabs, a spreadsheet's CSV, or columns over a line of dashes.

use super::collector::SectorCollector;
use super::sector_file::MapFormat;
use super::world_row::{WorldRow, is_blank_or_comment};
use crate::csv_text;
use crate::map::profile::is_profile;

/// A title or some notes may stand above the header, but not a whole file of them.
const MOST_LINES_ABOVE: usize = 200;
const MOST_COLUMNS: usize = 200;
const SEPARATORS: [u8; 4] = *b"\t,;|";

pub(super) struct Header {
    layout: Layout,
    columns: WorldColumns,
    /// How many lines, and how many bytes, come before the first row.
    lines: usize,
    bytes: usize,
}

impl Header {
    pub fn find(text: &str) -> Option<Self> {
        let mut lines =
            numbered_lines(text).filter(|line| !is_blank_or_comment(line.text)).take(MOST_LINES_ABOVE).peekable();
        while let Some(line) = lines.next() {
            if let Some(next) = lines.peek()
                && let Some(starts) = column_starts(next.text)
                && let Some(header) = Self::read(line.text, Layout::Columns(starts), next)
            {
                return Some(header);
            }
            for separator in SEPARATORS {
                if let Some(header) = Self::read(line.text, Layout::Separated(separator), &line) {
                    return Some(header);
                }
            }
        }
        None
    }

    /// Nothing, unless `headings` name a hex and a UWP in this layout. The rows start after `last_line`.
    fn read(headings: &str, layout: Layout, last_line: &NumberedLine) -> Option<Self> {
        let columns = WorldColumns::named_by(&layout.cells(headings));
        if columns.hex.is_none() || columns.uwp.is_none() {
            return None;
        }
        Some(Self { layout, columns, lines: last_line.number, bytes: last_line.end })
    }

    pub fn format(&self) -> MapFormat {
        match self.layout {
            Layout::Separated(b',' | b';') => MapFormat::Csv,
            Layout::Separated(_) => MapFormat::T5Tab,
            Layout::Columns(_) => MapFormat::T5Column,
        }
    }

    pub fn read_rows(&self, collector: &mut SectorCollector, text: &str) {
        let body = &text[self.bytes..];
        match self.layout {
            Layout::Separated(separator) if self.format() == MapFormat::Csv => {
                self.read_csv(collector, body, separator)
            }
            _ => self.read_lines(collector, body),
        }
    }

    fn read_lines(&self, collector: &mut SectorCollector, body: &str) {
        for (number, line) in (self.lines + 1..).zip(body.lines()) {
            if !is_blank_or_comment(line) {
                self.add_row(collector, number, &self.layout.cells(line));
            }
        }
    }

    /// In CSV, a cell in quotes may hold separators and line breaks.
    fn read_csv(&self, collector: &mut SectorCollector, body: &str, separator: u8) {
        let mut rows = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(body.as_bytes());
        let mut record = csv::StringRecord::new();
        while rows.read_record(&mut record).unwrap_or(false) {
            let number = self.lines + csv_text::line_of_record(body, &record);
            if record.iter().any(|cell| has_swallowed_worlds(cell, separator)) {
                collector.warnings.add(
                    number,
                    format_args!("a quote is not closed, so the worlds after it are read as part of this row"),
                );
            }
            if !record.as_slice().starts_with('#') {
                let cells: Vec<&str> = record.iter().map(str::trim).collect();
                self.add_row(collector, number, &cells);
            }
        }
    }

    fn add_row(&self, collector: &mut SectorCollector, line: usize, cells: &[&str]) {
        let row = self.columns.row(line, cells);
        let is_only_dashes = cells.iter().all(|cell| cell.bytes().all(|byte| byte == b'-'));
        let is_repeated_header = row.uwp.eq_ignore_ascii_case("uwp");
        if !is_only_dashes && !is_repeated_header {
            collector.add(&row);
        }
    }
}

fn has_swallowed_worlds(cell: &str, separator: u8) -> bool {
    cell.contains('\n') && cell.split([separator as char, '\n', '\r']).any(is_profile)
}

struct NumberedLine<'a> {
    number: usize,
    text: &'a str,
    /// The byte at which the next line starts.
    end: usize,
}

fn numbered_lines(text: &str) -> impl Iterator<Item = NumberedLine<'_>> {
    let mut end = 0;
    (1..).zip(text.split_inclusive('\n')).map(move |(number, text)| {
        end += text.len();
        NumberedLine { number, text, end }
    })
}

/// Which column holds each of a world's cells, if any does.
struct WorldColumns {
    sector: Option<usize>,
    hex: Option<usize>,
    name: Option<usize>,
    uwp: Option<usize>,
    bases: Option<usize>,
    remarks: Option<usize>,
    zone: Option<usize>,
    pbg: Option<usize>,
    gas_giants: Option<usize>,
    allegiance: Option<usize>,
    stars: Option<usize>,
}

impl WorldColumns {
    /// Only the letters of a heading count, so `Gas Giants?` is `gasgiants`.
    fn named_by(cells: &[&str]) -> Self {
        let headings: Vec<String> =
            cells.iter().take(MOST_COLUMNS).map(|cell| cell.replace(|c: char| !c.is_alphabetic(), "")).collect();
        Self {
            sector: find_column(&headings, &["sector"]),
            hex: find_column(&headings, &["hex", "location", "loc"]),
            name: find_column(&headings, &["name", "world", "worldname"]),
            uwp: find_column(&headings, &["uwp", "upp"]),
            bases: find_column(&headings, &["bases", "b", "base"]),
            remarks: find_column(&headings, &["remarks", "tradecodes", "comments"]),
            zone: find_column(&headings, &["zone", "z", "travelzone"]),
            pbg: find_column(&headings, &["pbg"]),
            gas_giants: find_column(&headings, &["gasgiants", "gasgiant", "gg"]),
            allegiance: find_column(&headings, &["allegiance", "a", "al"]),
            stars: find_column(&headings, &["stars", "stellar"]),
        }
    }

    fn row<'a>(&self, line: usize, cells: &[&'a str]) -> WorldRow<'a> {
        let cell = |column: Option<usize>| column.and_then(|column| cells.get(column)).copied().unwrap_or_default();
        WorldRow {
            line,
            sector: cell(self.sector),
            hex: cell(self.hex),
            name: cell(self.name),
            uwp: cell(self.uwp),
            bases: cell(self.bases),
            remarks: cell(self.remarks),
            zone: cell(self.zone),
            pbg: cell(self.pbg),
            gas_giants: cell(self.gas_giants),
            allegiance: cell(self.allegiance),
            stars: cell(self.stars),
        }
    }
}

/// The column of the first of `names` that is among the headings.
fn find_column(headings: &[String], names: &[&str]) -> Option<usize> {
    names.iter().find_map(|name| headings.iter().position(|heading| heading.eq_ignore_ascii_case(name)))
}

enum Layout {
    Separated(u8),
    /// Where each column starts, in characters.
    Columns(Vec<usize>),
}

impl Layout {
    fn cells<'a>(&self, line: &'a str) -> Vec<&'a str> {
        match self {
            Self::Separated(separator) => line.split(*separator as char).map(str::trim).map(unquoted).collect(),
            Self::Columns(starts) => cut_into_columns(line, starts),
        }
    }
}

fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell)
}

/// Each column runs up to the next. The first starts with the line, and the last ends with it.
fn cut_into_columns<'a>(line: &'a str, starts: &[usize]) -> Vec<&'a str> {
    let mut cells = Vec::with_capacity(starts.len());
    let mut rest = line;
    let mut start = 0;
    for &next_start in starts.iter().skip(1) {
        let width = next_start - start;
        let end = rest.char_indices().nth(width).map_or(rest.len(), |(at, _)| at);
        cells.push(rest[..end].trim());
        rest = &rest[end..];
        start = next_start;
    }
    cells.push(rest.trim());
    cells
}

/// Where each run of dashes starts, in a line like `---- -------- ---`. Nothing, for any other line.
fn column_starts(line: &str) -> Option<Vec<usize>> {
    let mut starts = Vec::new();
    let mut previous = b' ';
    for (at, byte) in line.trim_end().bytes().enumerate() {
        if byte != b'-' && byte != b' ' {
            return None;
        }
        if byte == b'-' && previous == b' ' {
            starts.push(at);
        }
        previous = byte;
    }
    Some(starts)
}
