//! Writes dates and times, and names the day.

use super::calendar::{Calendar, HOUR, MINUTE};
use super::date_format::{DatePart, FormatPiece, pieces};
use super::leap::LeapRule;
use super::years::{MonthAndDay, YearAndDay};

pub const EARTH_MONTHS: [u16; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const EARTH_LEAP_RULE: LeapRule = LeapRule { every: 4, except_every: Some(100), but_every: Some(400), month: Some(2) };

impl Calendar {
    pub fn date(&self, moment: i64) -> String {
        let day_of_year = self.year_and_day(moment).day_of_year;
        let MonthAndDay { year, month, day } = self.month_and_day(moment);
        let month_name = self.months.get(month).map_or("", |(name, _)| name);
        let mut date = String::new();
        for piece in pieces(&self.format) {
            match piece {
                FormatPiece::Literal(c) => date.push(c),
                FormatPiece::Part(DatePart::Year) => date += &year.to_string(),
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
        let YearAndDay { year, day_of_year: today } = self.year_and_day(moment);
        if let Some((name, _)) = self.holidays.iter().find(|&(_, &day)| self.in_year(year, day) == today) {
            return Some(name);
        }
        if self.weekdays.is_empty() {
            return None;
        }
        let holidays_past = self.holidays.values().filter(|&&day| self.in_year(year, day) < today).count();
        let weekdays_past = (today as usize - 1).saturating_sub(holidays_past);
        Some(&self.weekdays[weekdays_past % self.weekdays.len()])
    }

    /// Which day of this year a day of a common year is. Those after a leap day come one later.
    fn in_year(&self, year: i64, day_of_common_year: u16) -> i64 {
        let leap_month = self.leap.and_then(|leap| leap.month);
        let is_after_leap_day =
            leap_month.is_some_and(|month| day_of_common_year > self.month_lengths().take(month).sum());
        let leap_days = if is_after_leap_day { self.days_in(year) - i64::from(self.days_in_year) } else { 0 };
        i64::from(day_of_common_year) + leap_days
    }

    /// The year, month and day, if the calendar counts them as Earth's does.
    pub fn earth_date(&self, moment: i64) -> Option<(i64, usize, i64)> {
        if self.leap != Some(EARTH_LEAP_RULE) || !self.month_lengths().eq(EARTH_MONTHS) {
            return None;
        }
        let MonthAndDay { year, month, day } = self.month_and_day(moment);
        Some((year, month + 1, day))
    }
}
