//! Faults in a calendar.

use super::calendar::Calendar;
use super::years::MonthAndDay;
use crate::{Result, error, text};

const MOST_MONTHS: usize = 200;

impl Calendar {
    /// Makes sure that the calendar can write a date and read it back.
    pub fn checked(self) -> Result<Self> {
        if self.days_in_year == 0 || self.hours_in_day == 0 {
            return Err(error!("a calendar's days and years cannot be empty").hint("make both lengths 1 or more"));
        }
        if self.months.len() > MOST_MONTHS {
            return Err(error!("the calendar has too many months").hint(format!("keep to {MOST_MONTHS}")));
        }
        let in_months: i64 = self.month_lengths().map(i64::from).sum();
        if !self.months.is_empty() && in_months != i64::from(self.days_in_year) {
            return Err(error!("the months add up to {in_months} days, but the year has {}", self.days_in_year)
                .hint("change a month or `days_in_year`"));
        }
        self.check_named_days()?;
        if let Some(leap) = self.leap {
            leap.check(self.months.len())?;
        }
        self.check_format()?;
        self.start()?;
        Ok(self)
    }

    fn check_named_days(&self) -> Result<()> {
        let names = || self.months.iter().map(|(name, _)| name);
        for (month, (name, days)) in self.months.iter().enumerate() {
            if *days == 0 {
                return Err(error!("the month `{name}` has no days").hint("give it some, or take it out"));
            }
            if names().take(month).any(|earlier| text::same_name(earlier, name)) && self.format.contains("Month") {
                return Err(error!("two months are called `{name}`").hint("give each a name of its own"));
            }
        }
        for festival in &self.festivals {
            if !names().any(|name| text::same_name(name, festival)) {
                return Err(error!("the festival `{festival}` is not among the months").suggest(festival, names()));
            }
        }
        if !self.months.is_empty() && self.true_months().next().is_none() {
            return Err(error!("every month is a festival").hint("leave some out of `festivals`"));
        }
        if let Some((name, day)) = self.holidays.iter().find(|(_, day)| !(1..=self.days_in_year).contains(day)) {
            return Err(error!("`{name}` is on day {day}, and the year has {}", self.days_in_year)
                .hint("give its day of the year, counted from 1"));
        }
        Ok(())
    }

    fn check_format(&self) -> Result<()> {
        const YEAR: i64 = 1;
        for month in 0..self.months.len().max(1) {
            let last_day = self.start_of(MonthAndDay { year: YEAR, month, day: self.days_in_month(YEAR, month) });
            if self.parse(&self.date(last_day)).ok() != Some(last_day) {
                return Err(error!("the format `{}` does not pin down a day", self.format)
                    .hint("use `YYYY` with `DDD`, or list the months and use `YYYY`, `DD` and `MM` or `Month`"));
            }
        }
        Ok(())
    }
}
