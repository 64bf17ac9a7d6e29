//! An account's name is its kind and then its own words: `expenses:port fees`.

use smol_str::{SmolStr, format_smolstr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccountKind {
    Assets,
    Liabilities,
    Equity,
    Income,
    Expenses,
}

impl AccountKind {
    pub const ALL: [Self; 5] = [Self::Assets, Self::Liabilities, Self::Equity, Self::Income, Self::Expenses];

    pub fn word(self) -> &'static str {
        match self {
            Self::Assets => "assets",
            Self::Liabilities => "liabilities",
            Self::Equity => "equity",
            Self::Income => "income",
            Self::Expenses => "expenses",
        }
    }

    pub fn account(self, name: &str) -> SmolStr {
        format_smolstr!("{}:{name}", self.word())
    }

    /// An account's kind, and the rest of its name.
    pub fn split(account: &str) -> Option<(Self, &str)> {
        let (word, name) = account.split_once(':')?;
        Some((Self::ALL.into_iter().find(|kind| kind.word() == word)?, name))
    }
}

/// The account that holds the ship's own stock of a unit, such as `assets:cash`.
pub fn store(unit: &str) -> SmolStr {
    format_smolstr!("assets:{unit}")
}

/// Whether an account holds something owned or owed, rather than a record of where it went.
pub fn is_holding(account: &str) -> bool {
    matches!(AccountKind::split(account), Some((AccountKind::Assets | AccountKind::Liabilities, _)))
}
