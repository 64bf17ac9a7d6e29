//! The campaign in forms that other programs read.

use std::io::{self, Write};

use serde::de::IgnoredAny;

use super::audience::{Audience, Direction, Known, Posted};
use super::backup::FirstLine;
use super::database::{from_json, text_in, to_json};
use super::entry::EntryView;
use super::folder::Folder;
use super::journal::{FORMAT_VERSION, Journal};
use super::own_files;
use crate::ledger::{self, AccountKind, CASH, Decimal};
use crate::map::Place;
use crate::script::LineKind;
use crate::text::{harmless, spreadsheet_cell};
use crate::time::EARTH_MONTHS;
use crate::{Error, Result, error, json};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// The cash ledger: date, place, description, amount, balance, kind
    Csv,
    /// Every account, for hledger and ledger
    Hledger,
    /// The ship's log
    Markdown,
    /// Everything, from which `restore` rebuilds the campaign
    Jsonl,
}

impl Format {
    /// What such a file's name may end in.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Csv => &["csv"],
            Self::Hledger => &["journal", "hledger", "ledger"],
            Self::Markdown => &["md", "markdown"],
            Self::Jsonl => &["jsonl"],
        }
    }
}

/// Nothing can be saved until it is done, so `out` must not wait for a reader. Returns notes for the game master.
pub fn export(folder: &Folder, format: Format, audience: Audience, out: &mut impl Write) -> Result<Vec<String>> {
    let journal = Journal::open(folder)?;
    let mut notes = Vec::new();
    journal.as_known_to(audience, |known| match (format, audience) {
        (Format::Csv, _) => csv(known, out),
        (Format::Hledger, _) => hledger(known, out),
        (Format::Markdown, _) => markdown(&journal, known, out),
        (Format::Jsonl, Audience::GameMaster) => json_lines(folder, &journal, out, &mut notes),
        (Format::Jsonl, Audience::Players) => {
            Err(error!("JSON Lines hold everything, secrets too").hint("give players csv or markdown"))
        }
    })?;
    Ok(notes)
}

fn csv(known: &Known, out: &mut impl Write) -> Result<()> {
    let unit = known.situation.setup.units.get(CASH);
    let exact = |amount| unit.map_or(amount, |unit| unit.exact(amount)).to_string();
    // With a byte-order mark, Excel reads the file as UTF-8.
    write!(out, "\u{feff}").map_err(Error::unwritten)?;
    let mut rows = csv::Writer::from_writer(out);
    let mut write = |row: [&str; 6]| rows.write_record(row).map_err(|cause| Error::unwritten(io_cause(cause)));
    write(["date", "place", "description", "amount", "balance", "kind"])?;
    let (store, mut balance) = (ledger::store(CASH), Decimal::ZERO);
    known.each_posting(Direction::OldestFirst, |Posted { date, place, transfer, .. }| {
        let amount = transfer.change_to(&store);
        if transfer.unit == CASH && !amount.is_zero() {
            balance += amount;
            let place = spreadsheet_cell(Place::from(place).short_name());
            let account = if amount < Decimal::ZERO { transfer.to } else { transfer.from };
            let kind = AccountKind::split(account).map_or(account, |(_, kind)| kind);
            write([
                &spreadsheet_cell(date),
                &place,
                &spreadsheet_cell(transfer.memo),
                &exact(amount),
                &exact(balance),
                &spreadsheet_cell(kind),
            ])?;
        }
        Ok(true)
    })?;
    rows.flush().map_err(Error::unwritten)
}

fn io_cause(cause: csv::Error) -> io::Error {
    if let csv::ErrorKind::Io(cause) = cause.into_kind() { cause } else { io::ErrorKind::InvalidData.into() }
}

fn hledger(known: &Known, out: &mut impl Write) -> Result<()> {
    let mut first_year = None;
    known.each_posting(Direction::OldestFirst, |posted| {
        let calendar = known.situation.setup.calendar_rules.as_ref().filter(|_| posted.is_in_todays_calendar);
        let date = calendar.and_then(|calendar| calendar.earth_date(posted.at));
        let date = earthly_date(date.unwrap_or_else(|| in_years_of_365_days(posted.at)), &mut first_year);
        write_transaction(out, &date, &posted).map_err(Error::unwritten)?;
        Ok(true)
    })
}

fn write_transaction(out: &mut impl Write, earthly_date: &str, posted: &Posted) -> io::Result<()> {
    // A semicolon starts a comment, and two spaces end an account's name.
    let plain = |text: &str| harmless(text).replace(';', ",").split_whitespace().collect::<Vec<_>>().join(" ");
    let Posted { entry, date, transfer, .. } = posted;
    let (amount, unit) = (transfer.amount, plain(transfer.unit).replace('"', "'"));
    // Without a code in brackets, a memo that starts with one would be taken for it.
    match entry {
        Some(entry) => write!(out, "{earthly_date} (#{entry})")?,
        None => write!(out, "{earthly_date} (#)")?,
    }
    writeln!(out, " {}  ; on {}", plain(transfer.memo), plain(date))?;
    writeln!(out, "    {}  {amount} \"{unit}\"", plain(transfer.to))?;
    writeln!(out, "    {}  -{amount} \"{unit}\"\n", plain(transfer.from))
}

/// Accounting programs know one calendar, and `ledger` only its years 1400 to 9999. A campaign
/// that starts outside those is moved by whole thousands of years, so that 1105 becomes 2105.
fn earthly_date((year, month, day): (i64, usize, i64), first_year: &mut Option<i64>) -> String {
    let first = *first_year.get_or_insert(year);
    let shift = if (1500..9000).contains(&first) { 0 } else { 2000 + first.rem_euclid(1000) - first };
    let shown_year = (year + shift).clamp(1400, 9999);
    // A year that has been moved may have no leap day.
    let day = if shown_year == year { day } else { day.min(EARTH_MONTHS[month - 1].into()) };
    format!("{shown_year}-{month:02}-{day:02}")
}

/// The year, month and day.
fn in_years_of_365_days(moment: i64) -> (i64, usize, i64) {
    let days = moment.div_euclid(86_400);
    let (mut day, mut month) = (days.rem_euclid(365), 0);
    while day >= EARTH_MONTHS[month].into() {
        day -= i64::from(EARTH_MONTHS[month]);
        month += 1;
    }
    (days.div_euclid(365), month + 1, day + 1)
}

fn markdown(journal: &Journal, known: &Known, out: &mut impl Write) -> Result<()> {
    writeln!(out, "# Ship's log").map_err(Error::unwritten)?;
    let mut write = |entry: EntryView| {
        write_markdown(out, &entry).map_err(Error::unwritten)?;
        Ok(true)
    };
    match known.audience {
        Audience::GameMaster => {
            journal.each_entry("WHERE story AND NOT undone ORDER BY id", [], |entry| write(entry.view()))
        }
        Audience::Players => known.each_public_entry(Direction::OldestFirst, |entry| write(entry.view())),
    }
}

fn write_markdown(out: &mut impl Write, entry: &EntryView) -> io::Result<()> {
    let report = entry.report;
    let began = report.began_if_dated().map(|began| format!("{}: ", escaped(began)));
    write!(out, "\n## {}{}", began.unwrap_or_default(), escaped(&entry.command.to_string()))?;
    for mark in entry.marks() {
        write!(out, " ({mark})")?;
    }
    writeln!(out, "\n")?;
    for line in entry.lines.iter().filter(|line| line.kind() != LineKind::Inputs) {
        let label = if line.label.is_empty() { line.kind().name() } else { &line.label };
        let mark = if line.secret && entry.is_secret { " (secret)" } else { "" };
        writeln!(out, "- *{}*: {}{mark}", escaped(label), escaped(&line.words().to_string()))?;
    }
    writeln!(out, "\nNow {}.", escaped(&report.standing_in_words()))
}

/// Text that Markdown shows as it is.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in harmless(text).trim().chars() {
        if matches!(c, '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '#' | '|' | '~' | '&' | '!') {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// It is all ASCII, so that no shell or editor can spoil it by taking it for another encoding.
fn json_lines(folder: &Folder, journal: &Journal, out: &mut impl Write, notes: &mut Vec<String>) -> Result<()> {
    let mut first = FirstLine::new(FORMAT_VERSION, journal.head()?.entry);
    *notes = own_files::gather(folder, &mut first)?;
    writeln!(out, "{}", json::in_ascii(&to_json(&first)?)).map_err(Error::unwritten)?;
    let database = &journal.database;
    database.each_row("SELECT entry, patch FROM entries ORDER BY id", [], |row| {
        // The stored JSON is copied as it is, once it is known to be whole.
        let stored = |column| from_json::<IgnoredAny>(row, column).and(text_in(row, column));
        let entry = json::in_ascii(stored(0).map_err(|cause| database.failed(cause))?);
        let patch = json::in_ascii(stored(1).map_err(|cause| database.failed(cause))?);
        writeln!(out, r#"{{"entry":{entry},"patch":{patch}}}"#).map_err(Error::unwritten)?;
        Ok(true)
    })
}
