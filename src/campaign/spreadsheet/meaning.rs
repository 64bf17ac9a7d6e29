//! What a row's words say of its amount: which way it goes, or that it only sums up others.

use crate::text;

const MONEY_IN: &[&str] =
    &["income", "in", "credit", "revenue", "deposit", "received", "receipt", "earned", "money_in", "+"];
const MONEY_OUT: &[&str] = &[
    "expense",
    "expenses",
    "expenditure",
    "out",
    "debit",
    "dr",
    "cost",
    "withdrawal",
    "spent",
    "outgoing",
    "money_out",
    "_",
];
const TOTALS: &[&str] = &["total", "totals", "subtotal", "subtotals", "sum"];
const BALANCES: &[&str] = &["balance", "forward", "fwd"];
/// The other words of `Total for the month` or `Balance brought forward`.
const ABOUT_A_TOTAL: &[&str] = &[
    "for", "of", "the", "this", "to", "date", "so", "far", "at", "on", "end", "grand", "sub", "running", "net", "all",
    "day", "week", "weekly", "month", "monthly", "quarter", "year", "yearly", "annual", "period", "session", "trip",
    "page", "income", "expense", "expenses", "costs", "in", "out", "spent", "earned", "profit", "cash", "opening",
    "starting", "closing", "ending", "final", "current", "brought", "carried",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    In,
    Out,
}

impl Way {
    pub fn named(cell: &str) -> Option<Self> {
        let word = text::fold(cell);
        if MONEY_IN.contains(&word.as_str()) {
            Some(Self::In)
        } else {
            MONEY_OUT.contains(&word.as_str()).then_some(Self::Out)
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Summing {
    /// `Total for month`
    Total,
    /// `Closing balance`
    Balance,
    /// `Total refit`, or `Ember total`
    Perhaps,
}

impl Summing {
    pub(super) fn said_by(cell: &str, is_a_month: impl Fn(&str) -> bool) -> Option<Self> {
        let cell = cell.to_lowercase();
        let words: Vec<&str> = cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
        if !has(TOTALS) && !has(BALANCES) {
            return None;
        }
        let says_no_more = words.iter().all(|word| {
            [TOTALS, BALANCES, ABOUT_A_TOTAL].iter().any(|known| known.contains(word))
                || word.contains(|c: char| c.is_ascii_digit())
                || is_a_month(word)
        });
        match (has(TOTALS), says_no_more) {
            (true, true) => Some(Self::Total),
            (true, false) => Some(Self::Perhaps),
            (false, true) => Some(Self::Balance),
            (false, false) => None,
        }
    }
}
