//! Brings a spreadsheet's ledger into the campaign, as one entry that can be undone.

use std::path::Path;

use serde::Serialize;

use super::action::Action;
use super::folder::Folder;
use super::game::Game;
use super::journal::Journal;
use super::run::Finished;
use super::spreadsheet::{DecimalMark, Spreadsheet, SpreadsheetRow, read_amount};
use crate::error::Source;
use crate::files::{self, MIB};
use crate::ledger::{self, AccountKind, CASH, Decimal, Transfer};
use crate::script::{Event, Line, Posting};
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
        let mark = match mark {
            Some(mark) => mark,
            None => sheet.decimal_mark()?,
        };
        let file = path.file_name().unwrap_or_default().display().to_string();
        let mut importer = Importer {
            game,
            mark,
            at: game.situation()?.clocks.outside,
            balance: None,
            import: Self { file, postings: Vec::new(), total: Decimal::ZERO, notes: Vec::new() },
        };
        for row in &sheet.rows {
            importer.add(row).map_err(|error| error.at(&sheet.line(row)))?;
        }
        if importer.import.postings.is_empty() {
            return Err(error!("{} has no amounts below its headings", path.display())
                .hint("save the sheet that holds the ledger"));
        }
        let mut import = importer.import;
        if let Some(id) = Journal::open(folder)?.last_import_of(&import.file)? {
            import.notes.push(format!("entry {id} imported a file of this name; its lines would be counted again"));
        }
        Ok(import)
    }

    pub fn save(&self, game: &Game) -> Result<Finished> {
        let folder = game.saves_in().ok_or_else(Folder::needed)?;
        game.save(folder, None, |mut played, _| {
            let before = played.situation.clone();
            for posting in &self.postings {
                played.situation.balances.post(&posting.transfer);
            }
            played.postings.extend_from_slice(&self.postings);
            let count = format!("{} lines", text::grouped(self.postings.len()));
            played.lines.push(Line::new("imported", Event::Story(count)));
            game.write_up(Action::Import { file: self.file.clone() }, &before, played)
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
        if is_a_total(row) {
            self.note(row, "a total, left out");
            return Ok(());
        }
        let read = |cell: &String| read_amount(cell, self.mark, unit);
        let income = read(&row.money.income)?;
        let expense = read(&row.money.expense)?;
        let balance = read(&row.money.balance)?;
        let moved = if income.is_some() || expense.is_some() {
            Some(income.unwrap_or_default() - expense.unwrap_or_default().abs())
        } else {
            read(&row.money.amount)?
        };
        let is_opening = moved.is_none() && self.import.postings.is_empty();
        let Some(amount) = (if is_opening { balance } else { moved }) else {
            self.note(row, &format!("no amount, left out: {} {}", row.date, row.description));
            return Ok(());
        };

        let expected = self.balance.unwrap_or_default() + amount;
        let balance = balance.unwrap_or(expected);
        if balance != expected {
            let (written, added_up) = (unit.show(balance), unit.show(expected));
            self.note(row, &format!("the sheet's balance is {written}, but the amounts make it {added_up}"));
        }
        self.balance = Some(balance);
        if !row.date.is_empty() {
            self.at = rules.calendar.parse(&row.date)?;
        }
        self.import.total += amount;
        self.import.postings.push(Posting {
            at: self.at,
            date: rules.calendar.date(self.at).into(),
            place: row.place.as_str().into(),
            bill: None,
            transfer: transfer_for(row, amount, is_opening),
        });
        Ok(())
    }

    fn note(&mut self, row: &SpreadsheetRow, text: &str) {
        self.import.notes.push(format!("line {}: {text}", row.line));
    }
}

fn is_a_total(row: &SpreadsheetRow) -> bool {
    let label = text::fold(if row.date.is_empty() { &row.description } else { &row.date });
    ["total", "totals", "subtotal", "grand_total", "sum"].contains(&label.trim_end_matches(':'))
}

fn transfer_for(row: &SpreadsheetRow, amount: Decimal, is_opening: bool) -> Transfer {
    const MOST_WORDS: usize = 6;
    let words = row.kind.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.take(MOST_WORDS).collect();
    let kind = if words.is_empty() { "imported".to_owned() } else { words.join(" ").to_lowercase() };
    let (from, to) = if amount < Decimal::ZERO {
        (ledger::store(CASH), AccountKind::Expenses.account(&kind))
    } else if is_opening {
        ("equity:opening".into(), ledger::store(CASH))
    } else {
        (AccountKind::Income.account(&kind), ledger::store(CASH))
    };
    Transfer { from, to, unit: CASH.into(), amount: amount.abs(), memo: row.description.as_str().into() }
}
