//! The campaign in forms that other programs read.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::entry::Entry;
use super::folder::Folder;
use super::history::Audience;
use super::journal::{FORMAT_VERSION, Journal};
use super::patch::Patch;
use super::restore::typed_files;
use super::statement::Posted;
use crate::ledger::{self, CASH, Decimal};
use crate::script::LineKind;
use crate::text::{harmless, spreadsheet_cell};
use crate::{Error, Result, error};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// The cash ledger: date, place, description, amount, balance
    Csv,
    /// Every account, for hledger and ledger
    Hledger,
    /// The ship's log
    Markdown,
    /// Everything, from which `restore` rebuilds the campaign
    Jsonl,
}

/// The first line of a JSON Lines export.
#[derive(Serialize, Deserialize)]
pub(super) struct Opening {
    pub jumptape: i32,
    /// How many lines follow, so that a file that was cut short is noticed.
    pub entries: i64,
    pub files: BTreeMap<String, String>,
}

/// Each line after it.
#[derive(Serialize, Deserialize)]
pub(super) struct Step {
    pub entry: Entry,
    pub patch: Patch,
}

pub fn export(folder: &Folder, format: Format, audience: Audience, out: &mut impl Write) -> Result<()> {
    let journal = Journal::open(folder)?;
    journal.reading(|| match (format, audience) {
        (Format::Csv, _) => csv(&journal, audience, out),
        (Format::Hledger, _) => hledger(&journal, audience, out),
        (Format::Markdown, _) => markdown(&journal, audience, out),
        (Format::Jsonl, Audience::GameMaster) => json_lines(folder, &journal, out),
        (Format::Jsonl, Audience::Players) => {
            Err(error!("JSON Lines hold everything, secrets too").hint("give players csv or markdown"))
        }
    })
}

fn csv(journal: &Journal, audience: Audience, out: &mut impl Write) -> Result<()> {
    let (until, situation) = journal.as_known_to(audience)?;
    let exact = |amount| situation.setup.units.get(CASH).map_or(amount, |unit| unit.exact(amount)).to_string();
    let mut rows = csv::Writer::from_writer(out);
    let mut write = |row: [&str; 5]| rows.write_record(row).map_err(|cause| Error::unwritten(io_cause(cause)));
    write(["date", "place", "description", "amount", "balance"])?;
    let (store, mut balance) = (ledger::store(CASH), Decimal::ZERO);
    journal.each_posting(until, false, |Posted { date, place, transfer, .. }| {
        let amount = transfer.change_to(&store);
        if transfer.unit == CASH && !amount.is_zero() {
            balance += amount;
            let [date, place, memo] =
                [date, crate::map::Place::from(place).short_name(), transfer.memo].map(spreadsheet_cell);
            write([&date, &place, &memo, &exact(amount), &exact(balance)])?;
        }
        Ok(true)
    })?;
    rows.flush().map_err(Error::unwritten)
}

fn io_cause(cause: csv::Error) -> io::Error {
    if let csv::ErrorKind::Io(cause) = cause.into_kind() { cause } else { io::ErrorKind::InvalidData.into() }
}

fn hledger(journal: &Journal, audience: Audience, out: &mut impl Write) -> Result<()> {
    // A semicolon starts a comment, and two spaces end an account's name.
    let plain = |text: &str| harmless(text).replace(';', ",").split_whitespace().collect::<Vec<_>>().join(" ");
    let mut first_year = None;
    journal.each_posting(journal.as_known_to(audience)?.0, false, |Posted { entry, at, date, transfer, .. }| {
        let earthly = earthly_date(at, &mut first_year);
        let [date, memo, from, to, unit] = [date, transfer.memo, transfer.from, transfer.to, transfer.unit].map(plain);
        let (amount, unit) = (transfer.amount, unit.replace('"', "'"));
        let written = writeln!(out, "{earthly} (#{entry}) {memo}  ; on {date}\n    {to}  {amount} \"{unit}\"\n    {from}  -{amount} \"{unit}\"\n");
        written.map(|()| true).map_err(Error::unwritten)
    })
}

/// Accounting programs know one calendar, and `ledger` only its years 1400 to 9999. A campaign
/// that starts outside those is moved by whole thousands of years, so that 1105 becomes 2105.
fn earthly_date(moment: i64, first_year: &mut Option<i64>) -> String {
    const MONTHS: [i64; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let days = moment.div_euclid(86_400);
    let (year, mut day, mut month) = (days.div_euclid(365), days.rem_euclid(365), 0);
    let first = *first_year.get_or_insert(year);
    let shift = if (1500..9000).contains(&first) { 0 } else { 2000 + first.rem_euclid(1000) - first };
    while day >= MONTHS[month] {
        (day, month) = (day - MONTHS[month], month + 1);
    }
    format!("{}-{:02}-{:02}", (year + shift).clamp(1400, 9999), month + 1, day + 1)
}

fn markdown(journal: &Journal, audience: Audience, out: &mut impl Write) -> Result<()> {
    let plain = |text: &str| {
        let escaped = harmless(text)
            .chars()
            .flat_map(|c| "\\`*_[]<>#|~&!".contains(c).then_some('\\').into_iter().chain([c]))
            .collect::<String>();
        escaped.trim().to_owned()
    };
    writeln!(out, "# Ship's log").map_err(Error::unwritten)?;
    journal.each_entry(
        "WHERE story AND NOT undone AND id <= ? ORDER BY id",
        [journal.as_known_to(audience)?.0],
        |entry, _| {
            if audience == Audience::Players && entry.is_withheld() {
                return Ok(());
            }
            let entry = if audience == Audience::Players { entry.for_players() } else { entry };
            let secret = |is_secret: bool| if is_secret && !entry.revealed { " (secret)" } else { "" };
            let mut text =
                format!("\n## {}: {}{}\n\n", plain(&entry.began), plain(&entry.command), secret(entry.secret));
            for line in entry.lines.iter().filter(|line| line.kind != LineKind::Inputs) {
                let label =
                    if line.label.is_empty() { format!("{:?}", line.kind).to_lowercase() } else { plain(&line.label) };
                text += &format!("- *{label}*: {}{}\n", plain(&line.text), secret(line.secret));
            }
            writeln!(
                out,
                "{text}\nNow {} at {}, with {}.",
                plain(&entry.date),
                plain(entry.place.as_str()),
                plain(&entry.cash)
            )
            .map_err(Error::unwritten)
        },
    )
}

fn json_lines(folder: &Folder, journal: &Journal, out: &mut impl Write) -> Result<()> {
    let opening = Opening { jumptape: FORMAT_VERSION, entries: journal.head()?.entry, files: typed_files(folder)? };
    crate::json::write_line(out, &opening).map_err(Error::unwritten)?;
    journal.each_entry("ORDER BY id", [], |entry, patch| {
        // Whether an entry is undone or revealed follows from the entries after it.
        let entry = Entry { undone: false, revealed: false, ..entry };
        crate::json::write_line(out, &Step { entry, patch }).map_err(Error::unwritten)
    })
}
