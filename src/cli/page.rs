//! Text on its way to the terminal. Everything is made harmless as it is added, so no pack, map
//! or memo can send control codes.

use std::fmt::{Display, Write as _};
use std::io::{self, BufWriter, IsTerminal, Write};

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

#[derive(Default)]
pub struct Page(String);

/// One cell of a table.
pub struct Cell {
    text: String,
    style: Style,
    right: bool,
}

pub fn left(style: Style, text: impl Display) -> Cell {
    Cell { text: text::harmless(&text.to_string()), style, right: false }
}

pub fn right(style: Style, text: impl Display) -> Cell {
    Cell { right: true, ..left(style, text) }
}

impl Page {
    pub fn put(&mut self, style: Style, text: impl Display) -> &mut Self {
        _ = write!(self.0, "{style}{}{style:#}", text::harmless(&text.to_string()));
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
        text.lines().fold(self, |page, line| page.line(style, line))
    }

    /// Finishes a line that has reached `column`. In a terminal, the rest hangs below it.
    pub fn hanging(&mut self, column: usize, style: Style, text: &str) -> &mut Self {
        let Some(room) = terminal_width().map(|width| width.saturating_sub(column)).filter(|&room| room >= 20) else {
            return self.line(style, text);
        };
        for (index, part) in textwrap::wrap(&text::harmless(text), room).iter().enumerate() {
            self.put(PLAIN, " ".repeat(if index == 0 { 0 } else { column })).line(style, part);
        }
        self
    }

    /// Rows in columns. The last cell of a row wraps, and sets no column's width.
    pub fn table(&mut self, indent: usize, rows: impl IntoIterator<Item = Vec<Cell>>) -> &mut Self {
        let mut rows: Vec<Vec<Cell>> = rows.into_iter().collect();
        let mut widths: Vec<usize> = Vec::new();
        for row in &mut rows {
            while row.pop_if(|cell| cell.text.is_empty()).is_some() {}
            widths.resize(widths.len().max(row.len()), 0);
            let sized = row.iter().enumerate().filter(|(column, cell)| cell.right || column + 1 < row.len());
            sized.for_each(|(column, cell)| widths[column] = widths[column].max(cell.text.width()));
        }
        for row in &rows {
            let mut column = 0;
            for (index, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let (gap, padding) =
                    (if index == 0 { indent } else { 2 }, " ".repeat(width.saturating_sub(cell.text.width())));
                self.put(PLAIN, " ".repeat(gap));
                match (cell.right, index + 1 == row.len()) {
                    (true, _) => self.put(PLAIN, padding).put(cell.style, &cell.text),
                    (false, false) => self.put(cell.style, &cell.text).put(PLAIN, padding),
                    (false, true) => self.hanging(column + gap, cell.style, &cell.text),
                };
                column += gap + width;
            }
            if row.last().is_none_or(|cell| cell.right) {
                self.end();
            }
        }
        self
    }

    pub fn print(&self) -> Result<()> {
        let mut out = anstream::stdout().lock();
        out.write_all(self.0.as_bytes()).and_then(|()| out.flush()).map_err(Error::unwritten)
    }

    pub fn print_to_stderr(&self) {
        _ = anstream::stderr().write_all(self.0.as_bytes());
    }
}

fn terminal_width() -> Option<usize> {
    static WIDTH: std::sync::LazyLock<Option<usize>> =
        std::sync::LazyLock::new(|| terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into()));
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
