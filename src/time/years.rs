//! Years and months, which need not be of one length: which day a moment is, and what is a month after it.

use super::calendar::Calendar;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct YearAndDay {
    pub year: i64,
    /// Counted from 1.
    pub day_of_year: i64,
}

/// A day by its month. A calendar without months has the whole year for month 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct MonthAndDay {
    pub year: i64,
    /// An index into the calendar's months.
    pub month: usize,
    pub day: i64,
}

impl Calendar {
    fn days_before(&self, year: i64) -> i64 {
        year * i64::from(self.days_in_year) + self.leap.map_or(0, |leap| leap.days_before(year))
    }

    pub(super) fn days_in(&self, year: i64) -> i64 {
        self.days_before(year + 1) - self.days_before(year)
    }

    pub(super) fn days_in_month(&self, year: i64, month: usize) -> i64 {
        let Some((_, days)) = self.months.get(month) else { return self.days_in(year) };
        let leap_month = self.leap.and_then(|leap| leap.month).unwrap_or(self.months.len());
        let leap_days = if month + 1 == leap_month { self.days_in(year) - i64::from(self.days_in_year) } else { 0 };
        i64::from(*days) + leap_days
    }

    pub(super) fn year_and_day(&self, moment: i64) -> YearAndDay {
        const YEARS_AVERAGED: i64 = 1_000_000;
        let days = moment.div_euclid(self.day());
        let mean_year = self.days_before(YEARS_AVERAGED) as f64 / YEARS_AVERAGED as f64;
        let mut year = (days as f64 / mean_year) as i64;
        while self.days_before(year) > days {
            year -= 1;
        }
        while self.days_before(year + 1) <= days {
            year += 1;
        }
        YearAndDay { year, day_of_year: days - self.days_before(year) + 1 }
    }

    pub(super) fn month_and_day(&self, moment: i64) -> MonthAndDay {
        let YearAndDay { year, day_of_year } = self.year_and_day(moment);
        let mut date = MonthAndDay { year, month: 0, day: day_of_year };
        while date.day > self.days_in_month(year, date.month) {
            date.day -= self.days_in_month(year, date.month);
            date.month += 1;
        }
        date
    }

    /// The moment at which a day begins.
    pub(super) fn start_of(&self, MonthAndDay { year, month, day }: MonthAndDay) -> i64 {
        let earlier_months: i64 = (0..month).map(|earlier| self.days_in_month(year, earlier)).sum();
        (self.days_before(year) + earlier_months + day - 1) * self.day()
    }

    /// The indexes of the months that monthly bills fall in.
    pub(super) fn true_months(&self) -> impl Iterator<Item = usize> {
        (0..self.months.len()).filter(|&month| !self.is_festival(&self.months[month].0))
    }

    /// Whether a month or a year can be longer than another.
    pub fn is_uneven(&self) -> bool {
        !self.months.is_empty() || self.leap.is_some()
    }

    /// How many months a length is, if it is a whole number of months or years.
    pub fn whole_months(&self, seconds: i64) -> Option<i64> {
        if seconds % self.year() == 0 {
            Some(seconds / self.year() * self.months_in_year())
        } else if seconds % self.month() == 0 {
            Some(seconds / self.month())
        } else {
            None
        }
    }

    /// A length of time after a moment. Whole months and years keep to the day of the month.
    pub fn after(&self, moment: i64, seconds: i64) -> i64 {
        match self.whole_months(seconds) {
            Some(months) if self.is_uneven() => self.months_after(moment, months, None),
            _ => moment + seconds,
        }
    }

    /// It falls on the `wanted_day` of its month, or else on the same day. In too short a month, it is the last.
    pub(super) fn months_after(&self, moment: i64, months: i64, wanted_day: Option<i64>) -> i64 {
        let MonthAndDay { year, month, day } = self.month_and_day(moment);
        let time_of_day = moment.rem_euclid(self.day());
        let in_a_year = self.months_in_year();
        if self.months.is_empty() {
            let into_year = (day - 1) * self.day() + time_of_day + months.rem_euclid(in_a_year) * self.month();
            let year = year + months.div_euclid(in_a_year) + into_year / self.year();
            return self.start_of(MonthAndDay { year, month, day: 1 }) + into_year % self.year();
        }
        if months == 0 {
            return moment;
        }
        // A festival counts as the end of the month before it.
        let past_any_months_end = i64::MAX;
        let day = if self.is_festival(&self.months[month].0) { past_any_months_end } else { wanted_day.unwrap_or(day) };
        let months_begun = self.true_months().filter(|&earlier| earlier <= month).count() as i64;
        let position = months_begun - 1 + months;
        let year = year + position.div_euclid(in_a_year);
        let month = self.true_months().nth(position.rem_euclid(in_a_year) as usize).unwrap_or_default();
        self.start_of(MonthAndDay { year, month, day: day.min(self.days_in_month(year, month)) }) + time_of_day
    }

    /// Whole months by the dates, and the share that has gone of the next.
    pub fn months_between(&self, then: i64, now: i64) -> f64 {
        let after = |months| self.months_after(then, months, None);
        let years = self.year_and_day(now).year - self.year_and_day(then).year;
        let mut months = (years + 1) * self.months_in_year();
        while after(months) > now {
            months -= 1;
        }
        months as f64 + (now - after(months)) as f64 / (after(months + 1) - after(months)).max(1) as f64
    }
}
