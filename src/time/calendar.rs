//! Dates. A moment is the seconds since the first day of year 0.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::date_format::{DatePart, FormatPiece, pieces};
use crate::{Error, Result, error, text};

pub(super) const MINUTE: i64 = 60;
pub(super) const HOUR: i64 = 60 * MINUTE;
pub(super) const FURTHEST_YEAR: i64 = 1_000_000;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calendar {
    /// How a date is written, with `DDD`, `YYYY`, `DD`, `MM` and `Month` standing for its parts.
    pub(super) format: String,
    /// The date on which a campaign starts unless told otherwise.
    pub(super) start: String,
    pub(super) days_in_year: u16,
    #[serde(default = "earth_day")]
    pub(super) hours_in_day: u16,
    /// Each month's name and length. Without them, days are numbered through the year.
    #[serde(default)]
    pub(super) months: Vec<(String, u16)>,
    #[serde(default)]
    weekdays: Vec<String>,
    /// Named days of the year that belong to no week.
    #[serde(default)]
    holidays: BTreeMap<String, u16>,
}

fn earth_day() -> u16 {
    24
}

impl Calendar {
    /// Makes sure that the calendar can write a date and read it back.
    pub fn checked(self) -> Result<Self> {
        if self.days_in_year == 0 || self.hours_in_day == 0 {
            return Err(error!("a calendar's days and years cannot be empty").hint("make both lengths 1 or more"));
        }
        let in_months: i64 = self.months.iter().map(|&(_, days)| i64::from(days)).sum();
        if !self.months.is_empty() && in_months != i64::from(self.days_in_year) {
            return Err(error!("the months add up to {in_months} days, but the year has {}", self.days_in_year)
                .hint("change a month or `days_in_year`"));
        }
        let last_day_of_year_1 = self.year() * 2 - self.day();
        let read_back = self.parse(&self.date(last_day_of_year_1));
        if read_back.ok() != Some(last_day_of_year_1) {
            return Err(error!("the format `{}` does not pin down a day", self.format)
                .hint("use `YYYY` with `DDD`, or list the months and use `YYYY`, `DD` and `MM` or `Month`"));
        }
        self.start()?;
        Ok(self)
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

    /// An even share of the year, so that monthly bills keep in step with it.
    pub fn month(&self) -> i64 {
        let months_in_year = if self.months.is_empty() { 12 } else { self.months.len() as i64 };
        self.year() / months_in_year
    }

    pub fn year(&self) -> i64 {
        self.day() * i64::from(self.days_in_year)
    }

    /// Refuses a moment so far off that it can only be a mistake.
    pub fn within_reach(&self, moment: i64) -> Result<i64> {
        if (moment / self.year()).abs() <= FURTHEST_YEAR { Ok(moment) } else { Err(too_far()) }
    }

    fn day_of_year(&self, moment: i64) -> i64 {
        moment.rem_euclid(self.year()) / self.day() + 1
    }

    pub fn date(&self, moment: i64) -> String {
        let day_of_year = self.day_of_year(moment);
        let (month, day) = self.month_and_day(day_of_year);
        let month_name = self.months.get(month).map_or("", |(name, _)| name);
        let mut date = String::new();
        for piece in pieces(&self.format) {
            match piece {
                FormatPiece::Literal(c) => date.push(c),
                FormatPiece::Part(DatePart::Year) => date += &moment.div_euclid(self.year()).to_string(),
                FormatPiece::Part(DatePart::DayOfYear) => date += &format!("{day_of_year:03}"),
                FormatPiece::Part(DatePart::MonthName) => date += month_name,
                FormatPiece::Part(DatePart::Month) => date += &format!("{:02}", month + 1),
                FormatPiece::Part(DatePart::Day) => date += &format!("{day:02}"),
            }
        }
        date
    }

    pub fn time_of_day(&self, moment: i64) -> String {
        let seconds = moment.rem_euclid(self.day());
        format!("{:02}:{:02}", seconds / HOUR, seconds % HOUR / MINUTE)
    }

    pub fn date_and_time(&self, moment: i64) -> String {
        format!("{} {}", self.date(moment), self.time_of_day(moment))
    }

    /// The name of the weekday or holiday. Every year starts on the first weekday, after any holidays.
    pub fn weekday(&self, moment: i64) -> Option<&str> {
        let today = self.day_of_year(moment);
        if let Some((name, _)) = self.holidays.iter().find(|&(_, &day)| i64::from(day) == today) {
            return Some(name);
        }
        if self.weekdays.is_empty() {
            return None;
        }
        let holidays_past = self.holidays.values().filter(|&&day| i64::from(day) < today).count();
        let weekdays_past = (today as usize - 1).saturating_sub(holidays_past);
        Some(&self.weekdays[weekdays_past % self.weekdays.len()])
    }

    /// The length of the month with this index, if the calendar has one.
    pub(super) fn days_in_month(&self, month: usize) -> Option<i64> {
        self.months.get(month).map(|&(_, days)| i64::from(days))
    }

    /// The index of the month that a day of the year is in, and which day of that month it is.
    fn month_and_day(&self, day_of_year: i64) -> (usize, i64) {
        let mut month = 0;
        let mut day = day_of_year;
        while let Some(days) = self.days_in_month(month)
            && day > days
        {
            day -= days;
            month += 1;
        }
        (month, day)
    }
}

pub(super) fn too_far() -> Error {
    error!("that date is beyond the calendar's reach")
        .hint(format!("stay within year {}", text::grouped(FURTHEST_YEAR)))
}
