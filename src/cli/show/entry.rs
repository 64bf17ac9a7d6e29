//! An entry: its working, roll by roll, and what came of it.

use indexmap::IndexMap;
use unicode_width::UnicodeWidthStr;

use crate::campaign::{Entry, Game, Order};
use crate::cli::page::{ACCENT, BOLD, CAUTION, DIM, PLAIN, Page, left, right};
use crate::script::{Line, LineKind, Value};

const LABEL_WIDTH: usize = 18;
/// With more bills than this, the routine ones are counted instead of shown.
const MOST_BILLS: usize = 16;

pub fn heading(page: &mut Page, entry: &Entry) {
    page.put(BOLD, &entry.command).line(DIM, format_args!("  {}", entry.began));
}

pub fn whole(page: &mut Page, entry: &Entry) {
    heading(page, entry);
    rest(page, entry, 0);
}

/// The working after its first `shown` lines, and the outcome.
pub fn rest(page: &mut Page, entry: &Entry, shown: usize) {
    working(page, &entry.lines[shown..]);
    page.end();
    if entry.result != Value::Nil {
        row(page, 0, "Result", BOLD, BOLD, &entry.result_in_words());
    }
    if !entry.summary.is_empty() {
        row(page, 0, "In all", BOLD, PLAIN, &entry.summary.join(", "));
    }
    row(page, 0, "Now", BOLD, PLAIN, &format!("{} at {}, with {}", entry.date, entry.place, entry.cash));
}

/// Whether the entry was saved, and if not, why.
pub fn fate(page: &mut Page, game: &Game, order: &Order, entry: &Entry) {
    let seed = if entry.tape.is_empty() { String::new() } else { format!(" Seed {}.", entry.seed) };
    let fate = match (entry.id, &game.selection.folder) {
        (0, None) => {
            format!("This was the sample ship, so nothing is saved; `jumptape new DIR` starts a campaign.{seed}")
        }
        (0, _) if order.dry_run => format!("A dry run: nothing is saved.{seed}"),
        (0, _) if game.saves_in().is_none() => format!("Tried under other rules or maps: nothing is saved.{seed}"),
        (0, _) => format!("A quote: nothing is saved.{seed}"),
        (id, _) => {
            format!("Saved as entry {id}{}.", if entry.has_secrets() { ", secret until `jumptape reveal`" } else { "" })
        }
    };
    page.hanging(0, DIM, &fate);
}

pub fn working(page: &mut Page, lines: &[Line]) {
    let sections: Vec<&[Line]> = lines.chunk_by(|_, next| !next.starts_a_section()).collect();
    let is_routine = |section: &[Line]| {
        sections.len() > MOST_BILLS
            && section[0].kind == LineKind::Bill
            && section[1..].iter().all(|line| line.kind == LineKind::Posting)
    };
    let mut routine = IndexMap::<&str, Vec<&str>>::new();
    for &section in &sections {
        match section {
            [bill, ..] if is_routine(section) => routine.entry(&bill.label).or_default().push(&bill.text),
            [bill, lines @ ..] if bill.kind == LineKind::Bill => {
                lines.iter().enumerate().for_each(|(index, line)| bill_line(page, (index == 0).then_some(bill), line));
            }
            lines => lines.iter().for_each(|line| one_line(page, line)),
        }
    }
    for (name, dates) in routine {
        row(
            page,
            2,
            "due",
            DIM,
            PLAIN,
            &format!("{name} × {}, from {} to {}", dates.len(), dates[0], dates[dates.len() - 1]),
        );
    }
}

fn bill_line(page: &mut Page, bill: Option<&Line>, line: &Line) {
    let text = if line.label.is_empty() { line.text.clone() } else { format!("{}: {}", line.label, line.text) };
    let label = bill.map(|bill| format!("due {}", bill.text)).unwrap_or_default();
    let is_alert = matches!(line.kind, LineKind::Note | LineKind::Warning);
    row(page, 2, &label, DIM, if is_alert { CAUTION } else { PLAIN }, &marked(line, &text));
}

fn one_line(page: &mut Page, line: &Line) {
    let (unlabelled, label_style, style) = match line.kind {
        LineKind::Heading => {
            page.end().line(BOLD, &line.text);
            return;
        }
        LineKind::Inputs => ("", DIM, DIM),
        LineKind::Roll | LineKind::Choice => ("", ACCENT, PLAIN),
        LineKind::Note => ("note", CAUTION, PLAIN),
        LineKind::Warning => ("warning", CAUTION, CAUTION),
        LineKind::Time | LineKind::Posting | LineKind::Story | LineKind::Bill => ("", PLAIN, PLAIN),
    };
    row(
        page,
        2,
        if line.label.is_empty() { unlabelled } else { &line.label },
        label_style,
        style,
        &marked(line, &line.text),
    );
}

fn marked(line: &Line, text: &str) -> String {
    if line.secret { format!("{text} (secret)") } else { text.to_owned() }
}

fn row(page: &mut Page, indent: usize, label: &str, label_style: anstyle::Style, style: anstyle::Style, text: &str) {
    let column = (indent + label.width() + 2).max(LABEL_WIDTH + 4);
    page.put(PLAIN, " ".repeat(indent)).put(label_style, label).put(PLAIN, " ".repeat(column - indent - label.width()));
    page.hanging(column, style, text);
}

/// One line for each entry.
pub fn list(page: &mut Page, entries: &[Entry]) {
    let row = |entry: &Entry| {
        let marks = [(entry.undone, "undone"), (entry.has_secrets(), "secret")]
            .into_iter()
            .filter(|(is, _)| *is)
            .map(|(_, mark)| format!("({mark})"));
        let said: Vec<String> = entry.gist().into_iter().chain(marks).collect();
        let style = if entry.undone || !entry.kind.is_story() { DIM } else { PLAIN };
        let text =
            if said.is_empty() { entry.command.clone() } else { format!("{}: {}", entry.command, said.join(", ")) };
        vec![
            right(DIM, format_args!("#{}", entry.id)),
            left(style, &entry.date),
            left(style, entry.place.short_name()),
            left(style, text),
        ]
    };
    page.table(0, entries.iter().map(row));
}
