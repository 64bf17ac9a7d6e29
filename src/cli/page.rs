//! Text on its way to the terminal. Everything is made harmless as it is added, so no pack, map
//! or memo can send control codes.

use std::fmt::{Display, Write as _};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::LazyLock;

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::{Error, Result, json, text};

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();
pub const CAUTION: Style = AnsiColor::Yellow.on_default();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

const GAP_BETWEEN_COLUMNS: usize = 2;
/// With less room than this, wrapped text is harder to read than text that runs on.
const NARROWEST_WRAP: usize = 20;

#[derive(Default)]
pub struct Page(String);

/// One cell of a table.
pub struct Cell {
    text: String,
    style: Style,
    is_right_aligned: bool,
}

pub fn left(style: Style, text: impl Display) -> Cell {
    Cell { text: text::harmless(&text.to_string()), style, is_right_aligned: false }
}

pub fn right(style: Style, text: impl Display) -> Cell {
    Cell { is_right_aligned: true, ..left(style, text) }
}

impl Page {
    pub fn put(&mut self, style: Style, text: impl Display) -> &mut Self {
        let text = text::harmless(&text.to_string());
        // `{style:#}` ends the style. Writing to a `String` cannot fail.
        _ = write!(self.0, "{style}{text}{style:#}");
        self
    }

    pub fn end(&mut self) -> &mut Self {
        self.0.push('\n');
        self
    }

    pub fn line(&mut self, style: Style, text: impl Display) -> &mut Self {
        self.put(style, text).end()
    }

    pub fn lines(&mut self, style: Style, text: &str) -> &mut Self {
        for line in text.lines() {
            self.line(style, line);
        }
        self
    }

    /// Finishes a line that has reached `column`. In a terminal, the rest hangs below it.
    pub fn hanging(&mut self, column: usize, style: Style, text: &str) -> &mut Self {
        let room = terminal_width().unwrap_or(0).saturating_sub(column);
        if room < NARROWEST_WRAP {
            return self.line(style, text);
        }
        for (index, part) in textwrap::wrap(&text::harmless(text), room).iter().enumerate() {
            if index > 0 {
                self.spaces(column);
            }
            self.line(style, part);
        }
        self
    }

    fn spaces(&mut self, count: usize) -> &mut Self {
        self.put(PLAIN, " ".repeat(count))
    }

    /// Rows in columns. The last cell of a row wraps, and sets no column's width.
    pub fn table(&mut self, indent: usize, rows: impl IntoIterator<Item = Vec<Cell>>) -> &mut Self {
        let rows: Vec<Vec<Cell>> = rows.into_iter().map(without_empty_end).collect();
        let widths = column_widths(&rows);
        for row in &rows {
            self.table_row(indent, row, &widths);
        }
        self
    }

    fn table_row(&mut self, indent: usize, row: &[Cell], widths: &[usize]) {
        let mut column = 0;
        for (index, (cell, width)) in row.iter().zip(widths).enumerate() {
            let gap = if index == 0 { indent } else { GAP_BETWEEN_COLUMNS };
            let padding = width.saturating_sub(cell.text.width());
            let is_last = index + 1 == row.len();
            self.spaces(gap);
            if cell.is_right_aligned {
                self.spaces(padding).put(cell.style, &cell.text);
            } else if is_last {
                // This ends the line too.
                self.hanging(column + gap, cell.style, &cell.text);
                return;
            } else {
                self.put(cell.style, &cell.text).spaces(padding);
            }
            column += gap + width;
        }
        self.end();
    }

    pub fn print(&self) -> Result<()> {
        let mut out = anstream::stdout().lock();
        out.write_all(self.0.as_bytes()).map_err(Error::unwritten)?;
        out.flush().map_err(Error::unwritten)
    }

    /// If this fails, there is nowhere left to say so.
    pub fn print_to_stderr(&self) {
        _ = anstream::stderr().write_all(self.0.as_bytes());
    }
}

fn without_empty_end(mut row: Vec<Cell>) -> Vec<Cell> {
    while row.last().is_some_and(|cell| cell.text.is_empty()) {
        row.pop();
    }
    row
}

fn column_widths(rows: &[Vec<Cell>]) -> Vec<usize> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut widths = vec![0; columns];
    for row in rows {
        for (column, cell) in row.iter().enumerate() {
            let wraps = column + 1 == row.len() && !cell.is_right_aligned;
            if !wraps {
                widths[column] = widths[column].max(cell.text.width());
            }
        }
    }
    widths
}

/// Nothing, if the output is not going to a terminal.
fn terminal_width() -> Option<usize> {
    static WIDTH: LazyLock<Option<usize>> = LazyLock::new(|| {
        let (width, _height) = terminal_size::terminal_size_of(io::stdout())?;
        Some(width.0.into())
    });
    *WIDTH
}

pub fn clear_screen() -> Result<()> {
    print_bytes(b"\x1b[2J\x1b[H")
}

pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// One line of JSON.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_with(|out| json::write_line(out, value).map_err(Error::unwritten))
}

/// Output for other programs, which is neither styled nor wrapped.
pub fn print_with(write: impl FnOnce(&mut BufWriter<io::StdoutLock>) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)?;
    out.flush().map_err(Error::unwritten)
}

pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    print_with(|out| out.write_all(bytes).map_err(Error::unwritten))
}
