//! Two clocks, calendars as data, and bills that recur. Every length of time is in seconds.

mod calendar;
mod change;
mod check;
mod date_format;
mod leap;
mod lengths;
mod parse_date;
mod schedule;
mod write_date;
mod years;

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

pub use calendar::Calendar;
pub use change::DateChange;
pub use schedule::{Bill, Due, Schedule};
pub use write_date::EARTH_MONTHS;

/// A reading of both clocks, or the time that passes on them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Clocks {
    /// The calendar's clock. It can run backwards.
    pub outside: i64,
    /// Time as those aboard live it.
    pub aboard: i64,
}

impl Clocks {
    pub const fn both(seconds: i64) -> Self {
        Self { outside: seconds, aboard: seconds }
    }
}

impl Add for Clocks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { outside: self.outside + other.outside, aboard: self.aboard + other.aboard }
    }
}

impl Sub for Clocks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { outside: self.outside - other.outside, aboard: self.aboard - other.aboard }
    }
}

impl Mul<i64> for Clocks {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        Self { outside: self.outside * times, aboard: self.aboard * times }
    }
}
