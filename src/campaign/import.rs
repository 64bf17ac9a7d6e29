//! Brings a spreadsheet's ledger into the campaign, as one entry that can be undone.

use std::path::Path;

use serde::Serialize;
use smol_str::format_smolstr;

use super::entry::Entry;
use super::folder::Folder;
use super::game::Game;
use super::journal::Journal;
use super::spreadsheet::{DecimalMark, Spreadsheet, SpreadsheetRow, read_amount};
use crate::error::Source;
use crate::files::{self, MIB};
use crate::ledger::{self, CASH, Decimal, Transfer};
use crate::script::{Line, LineKind, Posting};
use crate::{Result, error, text};

const LARGEST_SHEET: u64 = 16 * MIB;

/// What a file holds, to be looked over before it is saved.
#[derive(Debug, Serialize)]
pub struct Import {
    pub file: String,
    pub postings: Vec<Posting>,
    pub total: Decimal,
    /// Rows that were left out, and balances that do not add up.
    pub notes: Vec<String>,
}

impl Import {
    pub fn read(game: &Game, path: &Path, mark: Option<DecimalMark>) -> Result<Self> {
        let folder = game.saves_in().ok_or_else(Folder::needed)?;
        let sheet = Spreadsheet::read(Source::new(path.display().to_string(), files::read_text(path, LARGEST_SHEET)?))?;
        let mark = mark.map_or_else(|| sheet.decimal_mark(), Ok)?;
        let file = path.file_name().unwrap_or_default().display().to_string();
        let mut reading = Importer {
            game,
            mark,
            at: game.situation()?.clocks.outside,
            balance: None,
            import: Self { file, postings: Vec::new(), total: Decimal::ZERO, notes: Vec::new() },
        };
        for row in &sheet.rows {
            reading.add(row).map_err(|error| error.at(&sheet.line(row)))?;
        }
        if reading.import.postings.is_empty() {
            return Err(error!("{} has no amounts below its headings", path.display())
                .hint("save the sheet that holds the ledger"));
        }
        let mut import = reading.import;
        if let Some(id) = Journal::open(folder)?.last_run_of(&import.command())? {
            import.notes.push(format!("entry {id} imported a file of this name; its lines would be counted again"));
        }
        Ok(import)
    }

    fn command(&self) -> String {
        format!("import {}", self.file)
    }

    pub fn save(&self, game: &Game) -> Result<Entry> {
        let folder = game.saves_in().ok_or_else(Folder::needed)?;
        game.save(folder, None, |mut played| {
            let before = played.situation.clone();
            self.postings.iter().for_each(|posting| played.situation.balances.post(&posting.transfer));
            played.postings.extend_from_slice(&self.postings);
            played.lines.push(Line::new(
                LineKind::Story,
                "imported",
                format!("{} lines", text::grouped(self.postings.len())),
            ));
            game.entry(self.command(), &before, played)
        })
    }
}

struct Importer<'a> {
    game: &'a Game,
    mark: DecimalMark,
    /// The last date that was given, which rows without one share.
    at: i64,
    /// The sheet's own last balance, carried on by the amounts since.
    balance: Option<Decimal>,
    import: Import,
}

impl Importer<'_> {
    fn add(&mut self, row: &SpreadsheetRow) -> Result<()> {
        let rules = self.game.rules();
        let unit = rules.unit(CASH)?;
        let label = text::fold(if row.date.is_empty() { &row.description } else { &row.date });
        let mut note = |text: String| self.import.notes.push(format!("line {}: {text}", row.line));
        if ["total", "totals", "subtotal", "grand_total", "sum"].contains(&label.trim_end_matches(':')) {
            note("a total, left out".into());
            return Ok(());
        }
        let [amount, income, expense, balance] = row.money.each_ref().map(|cell| read_amount(cell, self.mark, unit));
        let (income, expense, balance) = (income?, expense?, balance?);
        let split = income.or(expense).map(|_| income.unwrap_or_default() - expense.unwrap_or_default().abs());
        let is_opening =
            self.import.postings.is_empty() && amount.as_ref().is_ok_and(Option::is_none) && split.is_none();
        let Some(amount) = split.or(amount?).or(balance.filter(|_| is_opening)) else {
            note(format!("no amount, left out: {} {}", row.date, row.description));
            return Ok(());
        };
        let expected = self.balance.unwrap_or_default() + amount;
        if let Some(balance) = balance.filter(|&balance| balance != expected) {
            note(format!(
                "the sheet's balance is {}, but the amounts make it {}",
                unit.show(balance),
                unit.show(expected)
            ));
        }
        self.balance = Some(balance.unwrap_or(expected));
        if !row.date.is_empty() {
            self.at = rules.calendar.parse(&row.date)?;
        }

        let kind: Vec<&str> =
            row.kind.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(6).collect();
        let kind = if kind.is_empty() { "imported".to_owned() } else { kind.join(" ").to_lowercase() };
        let (from, to) = match amount < Decimal::ZERO {
            true => (ledger::store(CASH), format_smolstr!("expenses:{kind}")),
            false if is_opening => ("equity:opening".into(), ledger::store(CASH)),
            false => (format_smolstr!("income:{kind}"), ledger::store(CASH)),
        };
        let transfer =
            Transfer { from, to, unit: CASH.into(), amount: amount.abs(), memo: row.description.as_str().into() };
        self.import.total += amount;
        self.import.postings.push(Posting {
            at: self.at,
            date: rules.calendar.date(self.at).into(),
            place: row.place.as_str().into(),
            transfer,
        });
        Ok(())
    }
}
