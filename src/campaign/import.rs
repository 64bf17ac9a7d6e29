//! Brings a spreadsheet's ledger into the campaign, as one entry that can be undone.

use std::path::Path;

use serde::Serialize;

use super::action::Action;
use super::folder::Folder;
use super::game::Game;
use super::journal::Journal;
use super::run::Finished;
use super::spreadsheet::{DecimalMark, MoneyCell, Spending, Spreadsheet, SpreadsheetRow, Summing, Way};
use crate::error::Source;
use crate::files::{self, MIB};
use crate::ledger::{self, AccountKind, CASH, Decimal, Transfer, Unit};
use crate::script::{Event, Line, Posting};
use crate::time::Calendar;
use crate::{Result, error, text};

const LARGEST_SHEET: u64 = 16 * MIB;
/// The kind of an opening balance, and its account.
const OPENING: (&str, &str) = ("opening", "equity:opening");

/// What a file holds, to be looked over before it is saved.
#[derive(Debug, Serialize)]
pub struct Import {
    pub file: String,
    pub postings: Vec<Posting>,
    pub total: Decimal,
    /// Whether the sheet ends on the cash that the campaign has, which must then hold its amounts already.
    pub looks_like_history: bool,
    /// Rows that were left out, and balances that do not add up.
    pub notes: Vec<String>,
}

impl Import {
    pub fn read(game: &Game, path: &Path, mark: Option<DecimalMark>) -> Result<Self> {
        let folder = game.saves_in().ok_or_else(Folder::needed)?;
        let (rules, situation) = (game.rules(), game.situation()?);
        let unit = rules.unit(CASH)?;
        let source = Source::new(path.display().to_string(), files::read_text(path, LARGEST_SHEET)?);
        let sheet = Spreadsheet::read(source, unit, &rules.calendar)?;
        let mark = match mark {
            Some(mark) => mark,
            None => sheet.decimal_mark()?,
        };
        let file = path.file_name().unwrap_or_default().display().to_string();
        let mut importer = Importer {
            calendar: &rules.calendar,
            unit,
            mark,
            spending: Spending::of(&sheet, mark, unit)?,
            has_dates: sheet.rows.iter().any(|row| !row.date.is_empty()),
            at: situation.clocks.outside,
            balance: None,
            opening: Decimal::ZERO,
            last_total: Decimal::ZERO,
            since_last_total: Decimal::ZERO,
            import: Self {
                file,
                postings: Vec::new(),
                total: Decimal::ZERO,
                looks_like_history: false,
                notes: Vec::new(),
            },
        };
        if !sheet.unread.is_empty() {
            importer.import.notes.push(format!("these columns are not read: {}", sheet.unread.join(", ")));
        }
        for row in &sheet.rows {
            importer.add(row).map_err(|error| error.at(&sheet.line(row)))?;
        }
        if importer.import.postings.is_empty() {
            return Err(error!("{} has no amounts below its headings", path.display())
                .hint("save the sheet that holds the ledger"));
        }
        let (cash, last_balance) = (situation.cash(), importer.balance);
        let mut import = importer.import;
        import.looks_like_history = !cash.is_zero() && (last_balance == Some(cash) || import.total == cash);
        if let Some(id) = Journal::open(folder)?.last_import_of(&import.file)? {
            import.notes.push(format!("entry {id} imported a file of this name; its lines would be counted again"));
        }
        Ok(import)
    }

    /// Keeps the rows, and leaves the cash as it is, by first taking out all that they add.
    pub fn make_history(&mut self) {
        let (cash, opening) = (ledger::store(CASH), OPENING.1.into());
        let (from, to) = if self.total > Decimal::ZERO { (cash, opening) } else { (opening, cash) };
        let memo = "the imported lines, which the cash held already".into();
        let transfer = Transfer { from, to, unit: CASH.into(), amount: self.total.abs(), memo };
        if !self.total.is_zero() {
            self.postings.insert(0, Posting { transfer, ..self.postings[0].clone() });
        }
        self.total = Decimal::ZERO;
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
    calendar: &'a Calendar,
    unit: &'a Unit,
    mark: DecimalMark,
    spending: Spending,
    has_dates: bool,
    /// The last date that was given, which rows without one share.
    at: i64,
    /// The sheet's own last balance, carried on by the amounts since.
    balance: Option<Decimal>,
    opening: Decimal,
    /// What the rows above the last row of totals came to, and what those below it do.
    last_total: Decimal,
    since_last_total: Decimal,
    import: Import,
}

impl Importer<'_> {
    fn add(&mut self, row: &SpreadsheetRow) -> Result<()> {
        let is_first = self.import.postings.is_empty();
        if self.only_sums_up(row) {
            self.note(row, format!("a total, left out: {}", label(row)));
            if !self.since_last_total.is_zero() {
                self.last_total = std::mem::take(&mut self.since_last_total);
            }
            return Ok(());
        }
        let (moved, balance) = (self.moved_by(row)?, self.read(&row.balance)?);
        if let Some((moved, amount)) = moved.zip(self.read(&row.amount)?)
            && moved.abs() != amount.abs()
        {
            return Err(error!("this row's amount is not what its income and expense come to")
                .hint("keep one or the other, or give the column that is not money another heading"));
        }
        let is_opening =
            row.kind == OPENING.0 || (is_first && (moved.is_none() || row.summing == Some(Summing::Balance)));
        let Some(amount) = moved.or(balance.filter(|_| is_first)) else {
            self.note(row, format!("no amount, left out: {}", label(row)));
            return Ok(());
        };
        self.check_balance(row, amount, balance);
        if let Some(cells) = &row.perhaps_cut {
            self.note(row, format!("`{cells}` is read as two cells; if it is one amount, put quotes round it"));
        }

        // "Opening balance" may stand where the date would.
        let date_cell_is_a_label = is_opening && row.description.is_empty() && row.summing.is_some();
        if !row.date.is_empty() && !date_cell_is_a_label {
            self.at = self.calendar.parse(&row.date)?;
        }
        if is_opening {
            self.opening += amount;
        }
        self.import.total += amount;
        self.since_last_total += amount;
        self.import.postings.push(Posting {
            at: self.at,
            date: self.calendar.date(self.at).into(),
            place: row.place.as_str().into(),
            bill: None,
            transfer: transfer_for(row, amount, is_opening),
        });
        Ok(())
    }

    fn read(&self, cell: &MoneyCell) -> Result<Option<Decimal>> {
        cell.read(self.mark, self.unit)
    }

    fn only_sums_up(&mut self, row: &SpreadsheetRow) -> bool {
        let Some(summing) = row.summing else { return false };
        let follows_on = match (self.read(&row.amount), self.read(&row.balance)) {
            (Ok(Some(amount)), Ok(Some(balance))) => balance == self.balance.unwrap_or_default() + amount,
            _ => false,
        };
        match summing {
            // The sheet's own balance counts it, whatever it is called.
            _ if follows_on => false,
            Summing::Total => true,
            Summing::Balance => !self.import.postings.is_empty(),
            Summing::Perhaps | Summing::Profit => {
                let written = [&row.amount, &row.income, &row.expense].map(|cell| self.read(cell).ok().flatten());
                let [_, income, expense] = written.map(|amount| amount.unwrap_or_default().abs());
                let net = Some(income - expense).filter(|_| !income.is_zero() && !expense.is_zero());
                let all = self.import.total;
                let sums = [self.since_last_total, self.last_total, all, all - self.opening].map(|sum| sum.abs());
                let adds_up = written.into_iter().chain([net]).flatten().any(|amount| sums.contains(&amount.abs()));
                let stands_apart = self.has_dates && self.calendar.parse(&row.date).is_err();
                let is_a_total = adds_up || (summing == Summing::Perhaps && stands_apart);
                if !is_a_total {
                    self.note(row, format!("counted, as it is no total of the rows above: {}", label(row)));
                }
                is_a_total
            }
        }
    }

    /// Positive for money in.
    fn moved_by(&mut self, row: &SpreadsheetRow) -> Result<Option<Decimal>> {
        let (amount, income, mut expense) =
            (self.read(&row.amount)?, self.read(&row.income)?, self.read(&row.expense)?);
        if income.is_none() && expense.is_none() {
            match row.way {
                Some(Way::Out) => expense = amount,
                _ => return Ok(amount),
            }
        }
        let Some(expense) = expense else { return Ok(income) };
        let moved = if self.spending == Spending::Positive { -expense } else { expense };
        if moved > Decimal::ZERO {
            self.note(row, format!("taken for a refund of {}", self.unit.show(moved)));
        }
        Ok(Some(income.unwrap_or_default() + moved))
    }

    fn check_balance(&mut self, row: &SpreadsheetRow, amount: Decimal, written: Option<Decimal>) {
        let expected = self.balance.unwrap_or_default() + amount;
        let balance = written.unwrap_or(expected);
        if balance != expected {
            let (written, added_up) = (self.unit.show(balance), self.unit.show(expected));
            self.note(row, format!("the sheet's balance is {written}, but the amounts make it {added_up}"));
        }
        self.balance = Some(balance);
    }

    fn note(&mut self, row: &SpreadsheetRow, text: String) {
        self.import.notes.push(format!("line {}: {}", row.line, text.trim_end_matches([' ', ':'])));
    }
}

fn label(row: &SpreadsheetRow) -> String {
    format!("{} {}", row.date, row.description).trim().to_owned()
}

fn transfer_for(row: &SpreadsheetRow, amount: Decimal, is_opening: bool) -> Transfer {
    const MOST_WORDS: usize = 6;
    let words: Vec<&str> = text::words_in(&row.kind).take(MOST_WORDS).collect();
    let kind = if words.is_empty() || Way::named(&row.kind).is_some() {
        "imported".to_owned()
    } else {
        words.join(" ").to_lowercase()
    };
    let is_spending = amount < Decimal::ZERO
        || row.way == Some(Way::Out)
        || (!row.expense.text.is_empty() && row.income.text.is_empty());
    let account = match (is_opening, is_spending) {
        (true, _) => OPENING.1.into(),
        (false, true) => AccountKind::Expenses.account(&kind),
        (false, false) => AccountKind::Income.account(&kind),
    };
    let (from, to) =
        if amount < Decimal::ZERO { (ledger::store(CASH), account) } else { (account, ledger::store(CASH)) };
    Transfer { from, to, unit: CASH.into(), amount: amount.abs(), memo: row.description.as_str().into() }
}
