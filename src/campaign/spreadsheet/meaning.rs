//! What a row's words say of its amount: which way it goes, or that it only sums up others.

use crate::text;

const MONEY_IN: &[&str] =
    &["income", "in", "credit", "revenue", "deposit", "received", "receipt", "earned", "money_in", "sale", "sales"];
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
    "purchase",
    "purchases",
];
const TOTALS: &[&str] = &["total", "totals", "subtotal", "subtotals", "sum"];
/// These may as well name a payment.
const RESULTS: &[&str] = &["net", "profit", "loss", "surplus", "deficit"];
const BALANCES: &[&str] = &["balance", "forward", "fwd"];
/// The other words of `Total for the month`, `Balance brought forward` or `Balance b/f`.
const ABOUT_A_TOTAL: &[&str] = &[
    "for", "of", "the", "this", "to", "date", "so", "far", "at", "on", "end", "grand", "sub", "running", "net", "all",
    "day", "week", "weekly", "month", "monthly", "quarter", "year", "yearly", "annual", "period", "session", "trip",
    "page", "income", "expense", "expenses", "costs", "in", "out", "spent", "earned", "profit", "cash", "opening",
    "starting", "closing", "ending", "final", "current", "brought", "carried", "b", "c", "f", "d", "bf", "cf",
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

    pub fn of_sign(cell: &str) -> Option<Self> {
        match cell {
            "+" => Some(Self::In),
            "-" | "−" | "–" => Some(Self::Out),
            _ => None,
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
    /// `Profit`, or `Net for the month`
    Profit,
}

impl Summing {
    pub(super) fn said_by(cell: &str, is_a_month: impl Fn(&str) -> bool) -> Option<Self> {
        let cell = cell.to_lowercase();
        let words: Vec<&str> = text::words_in(&cell).collect();
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
        if !has(TOTALS) && !has(BALANCES) && !has(RESULTS) {
            return None;
        }
        let says_no_more = words.iter().all(|word| {
            [TOTALS, BALANCES, RESULTS, ABOUT_A_TOTAL].iter().any(|known| known.contains(word))
                || word.contains(|c: char| c.is_ascii_digit())
                || is_a_month(word)
        });
        match (has(TOTALS), says_no_more) {
            (true, true) => Some(Self::Total),
            (true, false) => Some(Self::Perhaps),
            (false, true) if has(BALANCES) => Some(Self::Balance),
            (false, true) => Some(Self::Profit),
            (false, false) => None,
        }
    }
}
