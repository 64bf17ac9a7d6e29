//! Carrying a campaign's moments over when its date is set, or its calendar is changed.

use super::calendar::Calendar;
use super::years::MonthAndDay;

pub enum DateChange<'a> {
    /// Today is another day. What was a month or a week away still is.
    Today { old: &'a Calendar, was: i64, new: &'a Calendar, is: i64 },
    /// The same calendar has another leap rule. Every date stays as it was written.
    LeapRule { old: &'a Calendar, new: &'a Calendar },
}

impl DateChange<'_> {
    pub fn moment(&self, then: i64) -> i64 {
        match *self {
            Self::Today { old, was, new, is } => {
                let months = old.months_between(was, then);
                if months.fract() == 0.0 { new.months_after(is, months as i64, None) } else { then - was + is }
            }
            Self::LeapRule { old, new } => {
                let date = old.month_and_day(then);
                let day = date.day.min(new.days_in_month(date.year, date.month));
                new.start_of(MonthAndDay { day, ..date }) + then.rem_euclid(old.day())
            }
        }
    }

    /// How often a bill falls due: a monthly or weekly one stays so.
    pub fn period(&self, seconds: i64) -> i64 {
        let (Self::Today { old, new, .. } | Self::LeapRule { old, new }) = self;
        let units =
            [(old.year(), new.year()), (old.month(), new.month()), (old.week(), new.week()), (old.day(), new.day())];
        match units.into_iter().find(|(old_unit, _)| seconds % old_unit == 0) {
            Some((old_unit, new_unit)) => seconds / old_unit * new_unit,
            None => seconds,
        }
    }
}
