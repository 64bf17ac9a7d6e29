//! Lays rows over a roll table. A row takes over the totals that it names, and the rows beneath keep the rest of
//! theirs. So `"3-4"` laid over `"1-7"` leaves `"1-2"`, `"3-4"` and `"5-7"`.

use std::collections::BTreeMap;

use super::node::{Content, Node, Property};
use crate::Result;
use crate::dice::{self, Band};
use crate::names::key::DICE;

/// A table's rows by their least totals.
pub(super) struct Painting(BTreeMap<i64, (Band, Property)>);

impl Painting {
    pub fn of(table: &Node) -> Self {
        Self(table.rows().map(|(band, row)| (band.low, (band, row.clone()))).collect())
    }

    pub fn row(&self, band: Band) -> Option<&Property> {
        self.0.get(&band.low).filter(|(own, _)| *own == band).map(|(_, row)| row)
    }

    /// With no row, the totals are left bare.
    pub fn paint(&mut self, band: Band, row: Option<Property>) {
        let beneath = self.0.range(..=band.high).rev().take_while(|(_, (old, _))| old.overlaps(band));
        let lows: Vec<i64> = beneath.map(|(low, _)| *low).collect();
        for low in lows {
            let Some((old, old_row)) = self.0.remove(&low) else { continue };
            for left in old.without(band) {
                self.0.insert(left.low, (left, old_row.clone()));
            }
        }
        if let Some(row) = row {
            self.0.insert(band.low, (band, row));
        }
    }

    pub fn put_back(self, table: &mut Node) {
        // The keys are spelt afresh, and may no longer show that the die counts from zero.
        if let Some(dice) = table.die_from_zero()
            && let Some(written) = table.get_mut(DICE)
        {
            written.content = Content::Text(dice.text().to_owned());
        }
        let Some(fields) = table.fields_mut() else { return };
        fields.retain(|key, _| Band::parse_all(key).is_none());
        fields.extend(self.0.into_values().map(|(band, row)| (band.to_string(), row)));
    }
}

/// Every row must be readable, and have totals of its own.
pub(super) fn check_rows(table: &Node) -> Result<()> {
    if let Some((key, row)) = table.unreadable_row() {
        return Err(dice::unreadable_row(key).at(&row.key));
    }
    expect_no_overlap(table.rows().collect())
}

pub(super) fn expect_no_overlap(mut rows: Vec<(Band, &Property)>) -> Result<()> {
    match dice::sort_and_find_overlap(&mut rows) {
        Some((error, row)) => Err(error.at(&row.key)),
        None => Ok(()),
    }
}
