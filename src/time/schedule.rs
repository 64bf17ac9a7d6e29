//! Bills that recur. Each knows only when it next falls due, so a clock that runs backwards
//! and forwards again cannot charge one twice.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::calendar::Calendar;
use super::change::DateChange;
use crate::text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bill<Charge> {
    pub name: SmolStr,
    pub every: i64,
    pub due: Due,
    /// The day of the month that it keeps to, while it is due in a month too short to have that day.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    missed_day: Option<i64>,
    pub charge: Charge,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Due {
    At(i64),
    /// Holds the time that was still to run when it went to sleep.
    Asleep(i64),
    Stopped,
}

impl<Charge> Bill<Charge> {
    /// It first falls due one period from `now`.
    pub fn starting(name: SmolStr, every: i64, charge: Charge, now: i64, calendar: &Calendar) -> Self {
        let mut bill = Self { name, every, due: Due::Stopped, missed_day: None, charge };
        bill.fall_due_after(now, calendar);
        bill
    }

    fn fall_due_after(&mut self, last: i64, calendar: &Calendar) {
        let Some(months) = calendar.whole_months(self.every).filter(|_| calendar.is_uneven()) else {
            return self.move_to(last + self.every);
        };
        let wanted_day = self.missed_day.unwrap_or(calendar.month_and_day(last).day);
        let next = calendar.months_after(last, months, Some(wanted_day));
        self.move_to(next);
        if calendar.month_and_day(next).day < wanted_day {
            self.missed_day = Some(wanted_day);
        }
    }

    pub fn move_to(&mut self, date: i64) {
        self.due = Due::At(date);
        self.missed_day = None;
    }

    /// When it next falls due, if it is running.
    pub fn next(&self) -> Option<i64> {
        if let Due::At(moment) = self.due { Some(moment) } else { None }
    }

    /// Time spent asleep is never charged for.
    pub fn set_awake(&mut self, awake: bool, now: i64) {
        match self.due {
            Due::At(moment) if !awake => self.due = Due::Asleep(moment - now),
            Due::Asleep(left) if awake => self.move_to(now + left),
            _ => {}
        }
    }
}

/// Bills by a key that is theirs alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule<Charge>(pub BTreeMap<SmolStr, Bill<Charge>>);

impl<Charge> Default for Schedule<Charge> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Charge> Schedule<Charge> {
    /// Running bills with their next dates, by date and then name.
    pub fn upcoming(&self) -> Vec<(i64, &Bill<Charge>)> {
        let mut running: Vec<_> = self.0.values().filter_map(|bill| Some((bill.next()?, bill))).collect();
        running.sort_by_key(|&(moment, bill)| (moment, &bill.name));
        running
    }

    /// The first bill due by `now`, with its date. It moves on to its next date.
    pub fn take_due(&mut self, now: i64, calendar: &Calendar) -> Option<(i64, &Bill<Charge>)> {
        let mut first: Option<(i64, &mut Bill<Charge>)> = None;
        for bill in self.0.values_mut() {
            let Some(moment) = bill.next() else { continue };
            if moment > now {
                continue;
            }
            if first.as_ref().is_none_or(|(earliest, other)| (moment, &bill.name) < (*earliest, &other.name)) {
                first = Some((moment, bill));
            }
        }
        let (moment, bill) = first?;
        bill.fall_due_after(moment, calendar);
        Some((moment, bill))
    }

    pub fn carry_over(&mut self, change: &DateChange) {
        for bill in self.0.values_mut() {
            bill.every = change.period(bill.every);
            if let Some(date) = bill.next() {
                bill.move_to(change.moment(date));
            }
        }
    }

    /// The bill of this name, unless it sleeps.
    pub fn named(&mut self, name: &str) -> Option<&mut Bill<Charge>> {
        self.0.values_mut().find(|bill| text::same_name(&bill.name, name) && !matches!(bill.due, Due::Asleep(_)))
    }
}
