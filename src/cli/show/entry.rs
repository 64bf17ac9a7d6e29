//! An entry: its working, roll by roll, and what came of it.

use anstyle::Style;
use indexmap::IndexMap;
use unicode_width::UnicodeWidthStr;

use super::secrets;
use crate::campaign::{EntryView, Finished, SaveStatus, Secrecy};
use crate::cli::page::{ACCENT, BOLD, CAUTION, Cell, DIM, PLAIN, Page, left, right};
use crate::script::{Line, LineKind, Value};

/// The column at which a line's words start.
const TEXT_COLUMN: usize = 22;
const WORKING_INDENT: usize = 2;
/// With more bills than this, the routine ones are counted instead of shown.
const MOST_BILLS: usize = 16;

pub fn heading(page: &mut Page, entry: &EntryView) {
    let began = entry.report.began_if_dated().map(|began| format!("  {began}"));
    page.put(BOLD, &entry.command).line(DIM, began.unwrap_or_default());
}

pub fn whole(page: &mut Page, entry: &EntryView) {
    heading(page, entry);
    rest(page, entry, 0);
}

/// The working after its first `shown` lines, and the outcome.
pub fn rest(page: &mut Page, entry: &EntryView, shown: usize) {
    let report = entry.report;
    working(page, &entry.lines[shown..]);
    page.end();
    if report.result != Value::Nil {
        row(page, 0, "Result", BOLD, BOLD, &report.result_in_words());
    }
    if !report.summary.is_empty() {
        row(page, 0, "In all", BOLD, PLAIN, &report.summary.join(", "));
    }
    row(page, 0, "Now", BOLD, PLAIN, &report.standing_in_words());
}

/// Whether the entry was saved, and if not, why.
pub fn save_status(page: &mut Page, Finished { entry, save_status, players }: &Finished) {
    let mut said = match save_status {
        SaveStatus::Saved if entry.private => format!("Saved as entry {}, which the players do not see.", entry.id),
        SaveStatus::Saved if entry.secrecy == Secrecy::Nothing => format!("Saved as entry {}.", entry.id),
        SaveStatus::Saved => format!("Saved as entry {0}, secret until `jumptape reveal {0}`.", entry.id),
        SaveStatus::SampleShip => {
            "This was the sample ship, so nothing is saved; `jumptape new DIR` starts a campaign.".into()
        }
        SaveStatus::DryRun => "A dry run: nothing is saved.".into(),
        SaveStatus::OnlyTried => "Tried under other rules or maps: nothing is saved.".into(),
        SaveStatus::Quote => "A quote: nothing is saved.".into(),
    };
    if *save_status != SaveStatus::Saved && entry.lines.iter().any(Line::has_dice) {
        said += &format!(" Seed {}.", entry.seed);
    }
    page.hanging(0, DIM, &said);
    secrets::standing(page, *players);
}

pub fn working(page: &mut Page, lines: &[Line]) {
    let sections: Vec<&[Line]> = lines.chunk_by(|_, next| !next.starts_a_section()).collect();
    let has_many = sections.len() > MOST_BILLS;
    // The dates of each bill that did nothing but post.
    let mut routine = IndexMap::<&str, Vec<String>>::new();
    for section in sections {
        match section {
            [bill, own @ ..] if bill.kind() == LineKind::Bill => {
                if has_many && own.iter().all(|line| line.kind() == LineKind::Posting) {
                    routine.entry(&bill.label).or_default().push(bill.words().to_string());
                } else {
                    bill_lines(page, bill, own);
                }
            }
            lines => {
                for line in lines {
                    one_line(page, line);
                }
            }
        }
    }
    for (name, dates) in routine {
        let counted = format!("{name} × {}, from {} to {}", dates.len(), dates[0], dates[dates.len() - 1]);
        row(page, WORKING_INDENT, "due", DIM, PLAIN, &counted);
    }
}

fn bill_lines(page: &mut Page, bill: &Line, own: &[Line]) {
    for (index, line) in own.iter().enumerate() {
        let label = if index == 0 { format!("due {}", bill.words()) } else { String::new() };
        let text = if line.label.is_empty() { marked(line) } else { format!("{}: {}", line.label, marked(line)) };
        let is_alert = matches!(line.kind(), LineKind::Note | LineKind::Warning);
        row(page, WORKING_INDENT, &label, DIM, if is_alert { CAUTION } else { PLAIN }, &text);
    }
}

fn one_line(page: &mut Page, line: &Line) {
    let (label_style, style) = match line.kind() {
        LineKind::Heading => {
            page.end().line(BOLD, line.words());
            return;
        }
        LineKind::Inputs => (DIM, DIM),
        LineKind::Roll | LineKind::Choice => (ACCENT, PLAIN),
        LineKind::Note => (CAUTION, PLAIN),
        LineKind::Warning => (CAUTION, CAUTION),
        LineKind::Time | LineKind::Posting | LineKind::Story | LineKind::Bill => (PLAIN, PLAIN),
    };
    row(page, WORKING_INDENT, line.heading(), label_style, style, &marked(line));
}

fn marked(line: &Line) -> String {
    if line.secret { format!("{} (secret)", line.words()) } else { line.words().to_string() }
}

fn row(page: &mut Page, indent: usize, label: &str, label_style: Style, style: Style, text: &str) {
    let label_end = indent + label.width();
    let column = (label_end + 2).max(TEXT_COLUMN);
    page.put(PLAIN, " ".repeat(indent)).put(label_style, label).put(PLAIN, " ".repeat(column - label_end));
    page.hanging(column, style, text);
}

/// One line for each entry.
pub fn list(page: &mut Page, entries: &[EntryView]) {
    page.table(0, entries.iter().map(listed));
}

fn listed(entry: &EntryView) -> Vec<Cell> {
    let mut text = entry.command.to_string();
    let gist = entry.report.gist();
    if !gist.is_empty() {
        text += &format!(": {}", gist.join(", "));
    }
    for mark in entry.marks() {
        text += &format!(" ({mark})");
    }
    let style = if entry.is_in_the_story { PLAIN } else { DIM };
    let mut cells = Vec::new();
    if let Some(id) = entry.id {
        cells.push(right(DIM, format_args!("#{id}")));
    }
    let date = entry.report.date_if_dated().unwrap_or_default();
    cells.extend([left(style, date), left(style, entry.report.place.short_name()), left(style, text)]);
    cells
}

/// Each entry with its working.
pub fn in_full(page: &mut Page, entries: &[EntryView]) {
    for entry in entries {
        if let Some(id) = entry.id {
            let remark = if entry.is_undone { " (undone)" } else { "" };
            page.put(DIM, format_args!("#{id}{remark} "));
        }
        whole(page, entry);
        page.end();
    }
}
