//! Leap years.

use serde::{Deserialize, Serialize};

use crate::{Result, error};

/// Which years have an extra day. Earth's are every 4, except every 100, but every 400.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LeapRule {
    pub every: u16,
    pub except_every: Option<u16>,
    pub but_every: Option<u16>,
    /// The number of the month that gains it. Without one, it ends the year.
    pub month: Option<usize>,
}

impl LeapRule {
    pub fn check(self, months: usize) -> Result<()> {
        let divides = |smaller: Option<u16>, larger: Option<u16>| match (smaller, larger) {
            (_, None) => true,
            (Some(smaller), Some(larger)) => larger > smaller && larger.is_multiple_of(smaller),
            (None, Some(_)) => false,
        };
        if self.every == 0
            || !divides(Some(self.every), self.except_every)
            || !divides(self.except_every, self.but_every)
        {
            return Err(error!("each number of a leap rule must be a multiple of the one before")
                .hint("write it like leap: (every: 4, except_every: 100, but_every: 400)"));
        }
        if let Some(month) = self.month.filter(|month| !(1..=months).contains(month)) {
            return Err(error!("the leap day is in month {month}, and the calendar has {months}")
                .hint("give the number of one of its months, or write leap: None"));
        }
        Ok(())
    }

    /// Counted from the start of year 0, so it is below zero for earlier years.
    pub fn days_before(self, year: i64) -> i64 {
        let multiples = |every: Option<u16>| every.map_or(0, |every| (year - 1).div_euclid(every.into()) + 1);
        multiples(Some(self.every)) - multiples(self.except_every) + multiples(self.but_every)
    }
}
