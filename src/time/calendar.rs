//! A calendar, as its table declares it. A moment is the seconds since the first day of year 0.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::leap::LeapRule;
use crate::{Error, Result, text};

pub(super) const MINUTE: i64 = 60;
pub(super) const HOUR: i64 = 60 * MINUTE;
pub(super) const FURTHEST_YEAR: i64 = 1_000_000;

/// A campaign keeps a copy, so this is a stored form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calendar {
    /// How a date is written, with `DDD`, `YYYY`, `DD`, `MM` and `Month` standing for its parts.
    pub(super) format: String,
    /// The date on which a campaign starts unless told otherwise.
    pub(super) start: String,
    /// Without any leap day.
    pub(super) days_in_year: u16,
    #[serde(default = "earth_day")]
    pub(super) hours_in_day: u16,
    /// Each month's name and length. Without them, days are numbered through the year.
    #[serde(default)]
    pub(super) months: Vec<(String, u16)>,
    /// Those of the months, such as a day between the years, that monthly bills pass by.
    #[serde(default)]
    pub(super) festivals: Vec<String>,
    pub(super) leap: Option<LeapRule>,
    #[serde(default)]
    pub(super) weekdays: Vec<String>,
    /// Named days of the year that belong to no week.
    #[serde(default)]
    pub(super) holidays: BTreeMap<String, u16>,
}

fn earth_day() -> u16 {
    24
}

impl Calendar {
    /// Whether their days, months and common years are as long, whatever they are called.
    pub fn has_the_lengths_of(&self, other: &Self) -> bool {
        self.year() == other.year() && self.day() == other.day() && self.month_lengths().eq(other.month_lengths())
    }

    pub fn has_the_leap_years_of(&self, other: &Self) -> bool {
        self.leap == other.leap
    }

    pub fn without_leap_years(&self) -> Self {
        Self { leap: None, ..self.clone() }
    }

    pub(super) fn month_lengths(&self) -> impl Iterator<Item = u16> {
        self.months.iter().map(|&(_, days)| days)
    }

    pub(super) fn is_festival(&self, month: &str) -> bool {
        self.festivals.iter().any(|festival| text::same_name(festival, month))
    }

    pub fn start(&self) -> Result<i64> {
        self.parse(&self.start)
    }

    pub fn day(&self) -> i64 {
        i64::from(self.hours_in_day) * HOUR
    }

    pub fn week(&self) -> i64 {
        let days_in_week = if self.weekdays.is_empty() { 7 } else { self.weekdays.len() as i64 };
        self.day() * days_in_week
    }

    /// An even share of the year. [`Self::after`] counts months by their own lengths.
    pub fn month(&self) -> i64 {
        self.year() / self.months_in_year()
    }

    pub fn months_in_year(&self) -> i64 {
        if self.months.is_empty() { 12 } else { self.true_months().count() as i64 }
    }

    /// Without any leap day.
    pub fn year(&self) -> i64 {
        self.day() * i64::from(self.days_in_year)
    }

    /// Refuses a moment so far off that it can only be a mistake.
    pub fn within_reach(&self, moment: i64) -> Result<i64> {
        if (moment / self.year()).abs() <= FURTHEST_YEAR { Ok(moment) } else { Err(too_far()) }
    }
}

pub(super) fn too_far() -> Error {
    let furthest = text::grouped(FURTHEST_YEAR);
    Error::bad_value(format!("that date is beyond the calendar's reach, which is year {furthest}"))
        .hint("give a nearer one")
}
