//! Which column of a ledger holds what, by its heading.

use csv::StringRecord;

use crate::text;

// The headings that each column may go by, as lower-case letters.
const DATE: &[&str] = &["date", "day", "when", "imperialdate", "gamedate"];
const PLACE: &[&str] = &["place", "location", "world", "system", "port", "where"];
const DESCRIPTION: &[&str] = &[
    "description",
    "memo",
    "item",
    "details",
    "transaction",
    "for",
    "what",
    "note",
    "notes",
    "payee",
    "reason",
    "entry",
];
const KIND: &[&str] = &["kind", "category", "type", "account"];
const AMOUNT: &[&str] = &["amount", "change", "net", "value", "sum", "credits", "cr"];
const INCOME: &[&str] = &["income", "in", "credit", "received", "revenue", "deposit", "earned", "moneyin", "paidin"];
const EXPENSE: &[&str] =
    &["expense", "expenses", "out", "debit", "paid", "cost", "costs", "spent", "withdrawal", "moneyout", "paidout"];
const BALANCE: &[&str] = &["balance", "runningbalance", "runningtotal", "total", "cash"];

/// Words that may follow a heading's name, and what they multiply its amounts by.
const SCALES: [(&[&str], f64); 3] = [
    (&["k", "kcr", "thousand", "thousands", "000", "000s", "1000", "1000s"], 1e3),
    (&["m", "mcr", "million", "millions"], 1e6),
    (&["in", "of", "cr", "credits"], 1.0),
];

#[derive(Clone, Copy)]
pub(super) struct MoneyColumn {
    pub at: usize,
    /// A thousand, under a heading such as `Amount (kCr)`.
    pub scale: f64,
}

pub(super) struct SheetColumns {
    pub date: Option<usize>,
    pub place: Option<usize>,
    pub description: Option<usize>,
    pub kind: Option<usize>,
    pub amount: Option<MoneyColumn>,
    pub income: Option<MoneyColumn>,
    pub expense: Option<MoneyColumn>,
    pub balance: Option<MoneyColumn>,
    /// Every column that is headed as a place, a description or a kind, used or not.
    of_words: Vec<usize>,
}

impl SheetColumns {
    /// `symbol` is how the campaign writes its money, such as `Cr`.
    pub fn named_by(header: &StringRecord, symbol: &str) -> Self {
        let headings: Vec<(String, f64)> = header.iter().map(|cell| name_and_scale(cell, symbol)).collect();
        let column = |names: &[&str]| names.iter().find_map(|name| headings.iter().position(|(own, _)| own == name));
        let money = |names: &[&str]| column(names).map(|at| MoneyColumn { at, scale: headings[at].1 });
        let for_words = [PLACE, DESCRIPTION, KIND].concat();
        Self {
            date: column(DATE),
            place: column(PLACE),
            description: column(DESCRIPTION),
            kind: column(KIND),
            amount: money(AMOUNT),
            income: money(INCOME),
            expense: money(EXPENSE),
            balance: money(BALANCE),
            of_words: (0..headings.len()).filter(|&at| for_words.contains(&headings[at].0.as_str())).collect(),
        }
    }

    pub fn are_enough(&self) -> bool {
        let says_what = self.date.is_some() || self.description.is_some();
        let says_how_much = self.amount.is_some() || self.income.is_some() || self.expense.is_some();
        says_what && says_how_much
    }

    pub fn is_money(&self, column: usize) -> bool {
        [self.amount, self.income, self.expense, self.balance].iter().flatten().any(|money| money.at == column)
    }

    pub fn holds_words(&self, column: usize) -> bool {
        self.of_words.contains(&column)
    }

    pub fn is_used(&self, column: usize) -> bool {
        self.is_money(column) || [self.date, self.place, self.description, self.kind].contains(&Some(column))
    }
}

/// `Amount (kCr)` and `amount in thousands` are both `amount`, times a thousand.
fn name_and_scale(heading: &str, symbol: &str) -> (String, f64) {
    let heading = heading.to_lowercase().replace("1,000", "1000");
    let (name, in_brackets) = heading.split_at(heading.find(['(', '[']).unwrap_or(heading.len()));
    let scale_of = |word: &str| {
        let bare = if symbol.is_empty() { word.to_owned() } else { word.replacen(symbol, "", 1) };
        let found = SCALES.iter().find(|(words, _)| words.contains(&word) || words.contains(&bare.as_str()));
        found.map(|(_, scale)| *scale).or(bare.is_empty().then_some(1.0))
    };
    let mut scale = text::words_in(in_brackets).filter_map(scale_of).fold(1.0, f64::max);
    let mut words: Vec<&str> = text::words_in(name).collect();
    let is_known = |words: &[&str]| [AMOUNT, INCOME, EXPENSE, BALANCE].concat().contains(&words.concat().as_str());
    while !is_known(&words)
        && let Some(word_scale) = words.last().and_then(|word| scale_of(word))
    {
        scale = scale.max(word_scale);
        words.pop();
    }
    // A heading that is only `kCr` is the amount.
    let name = if words.is_empty() && scale > 1.0 { AMOUNT[0].to_owned() } else { words.concat() };
    (text::fold(&name).replace(|c: char| !c.is_alphabetic(), ""), scale)
}
