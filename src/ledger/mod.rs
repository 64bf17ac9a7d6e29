//! A double-entry ledger in exact decimals and any unit.

mod account;
mod unit;

use std::collections::BTreeMap;

pub use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

pub use account::{AccountKind, is_holding, store};
pub use unit::{Unit, parse_number};

pub use crate::names::unit::CASH;

/// An amount leaving one account and entering another. The books balance because nothing else
/// can change them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transfer<Text = SmolStr> {
    pub from: Text,
    pub to: Text,
    pub unit: Text,
    pub amount: Decimal,
    pub memo: Text,
}

impl<Text: AsRef<str>> Transfer<Text> {
    /// What this does to one account.
    pub fn change_to(&self, account: &str) -> Decimal {
        let enters = self.to.as_ref() == account;
        let leaves = self.from.as_ref() == account;
        if enters == leaves {
            return Decimal::ZERO;
        }
        let direction = if enters { Decimal::ONE } else { Decimal::NEGATIVE_ONE };
        direction * self.amount
    }
}

/// What each account holds of each unit. Accounts at zero are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Balances(BTreeMap<SmolStr, BTreeMap<SmolStr, Decimal>>);

impl Balances {
    pub fn of(&self, account: &str, unit: &str) -> Decimal {
        self.0.get(account).and_then(|units| units.get(unit)).copied().unwrap_or_default()
    }

    pub fn post(&mut self, transfer: &Transfer) {
        self.add(&transfer.from, &transfer.unit, -transfer.amount);
        self.add(&transfer.to, &transfer.unit, transfer.amount);
    }

    /// Changes one side only, for keeping track of part of the books.
    pub(crate) fn add(&mut self, account: &SmolStr, unit: &SmolStr, amount: Decimal) {
        let units = self.0.entry(account.clone()).or_default();
        let balance = units.entry(unit.clone()).or_default();
        *balance += amount;
        if balance.is_zero() {
            units.remove(unit);
            if units.is_empty() {
                self.0.remove(account);
            }
        }
    }

    /// Each account, unit and balance.
    pub fn iter(&self) -> impl Iterator<Item = (&SmolStr, &SmolStr, Decimal)> {
        self.0.iter().flat_map(|(account, units)| units.iter().map(move |(unit, &amount)| (account, unit, amount)))
    }
}
