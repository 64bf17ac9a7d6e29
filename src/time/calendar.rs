//! Dates. A moment is the seconds since the first day of year 0.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{Error, Result, error, text};

pub(super) const MINUTE: i64 = 60;
pub(super) const HOUR: i64 = 60 * MINUTE;
const FURTHEST_YEAR: i64 = 1_000_000;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calendar {
    /// How a date is written, with `DDD`, `YYYY`, `DD`, `MM` and `Month` standing for its parts.
    format: String,
    /// The date on which a campaign starts unless told otherwise.
    start: String,
    days_in_year: u16,
    #[serde(default = "earth_day")]
    hours_in_day: u16,
    /// Each month's name and length. Without them, days are numbered through the year.
    #[serde(default)]
    months: Vec<(String, u16)>,
    #[serde(default)]
    weekdays: Vec<String>,
    /// Named days of the year that belong to no week.
    #[serde(default)]
    holidays: BTreeMap<String, u16>,
}

fn earth_day() -> u16 {
    24
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Year,
    DayOfYear,
    MonthName,
    Month,
    Day,
}

/// Longer patterns come first, since `DDD` starts with `DD`.
const PARTS: [(&str, Part); 5] = [
    ("YYYY", Part::Year),
    ("DDD", Part::DayOfYear),
    ("Month", Part::MonthName),
    ("MM", Part::Month),
    ("DD", Part::Day),
];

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
        let probe = self.year() * 2 - self.day();
        if self.parse(&self.date(probe)).ok() != Some(probe) {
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
        self.day() * if self.weekdays.is_empty() { 7 } else { self.weekdays.len() as i64 }
    }

    /// An even share of the year, so that monthly bills keep in step with it.
    pub fn month(&self) -> i64 {
        self.year() / if self.months.is_empty() { 12 } else { self.months.len() as i64 }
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
        let (mut month, mut day) = (0, day_of_year);
        while let Some(days) = self.months.get(month).map(|&(_, days)| i64::from(days)).filter(|&days| day > days) {
            (month, day) = (month + 1, day - days);
        }
        let written = |(part, literal): (Option<Part>, &str)| match part {
            None => literal.to_owned(),
            Some(Part::Year) => moment.div_euclid(self.year()).to_string(),
            Some(Part::DayOfYear) => format!("{day_of_year:03}"),
            Some(Part::MonthName) => self.months.get(month).map(|(name, _)| name.clone()).unwrap_or_default(),
            Some(Part::Month) => format!("{:02}", month + 1),
            Some(Part::Day) => format!("{day:02}"),
        };
        self.pieces().map(written).collect()
    }

    pub fn time_of_day(&self, moment: i64) -> String {
        let seconds = moment.rem_euclid(self.day());
        format!("{:02}:{:02}", seconds / HOUR, seconds % HOUR / MINUTE)
    }

    pub fn date_and_time(&self, moment: i64) -> String {
        format!("{} {}", self.date(moment), self.time_of_day(moment))
    }

    /// Every year starts on the first weekday, after any holidays.
    pub fn weekday(&self, moment: i64) -> Option<&str> {
        let today = self.day_of_year(moment);
        if let Some((name, _)) = self.holidays.iter().find(|&(_, &day)| i64::from(day) == today) {
            return Some(name);
        }
        let holidays_past = self.holidays.values().filter(|&&day| i64::from(day) < today).count();
        let index = (today as usize - 1).saturating_sub(holidays_past).checked_rem(self.weekdays.len())?;
        Some(&self.weekdays[index])
    }

    /// Reads a date, with a time such as `14:30` if there is one. Its parts may stand in another
    /// order, where they make no date in the calendar's own and just one otherwise.
    pub fn parse(&self, typed: &str) -> Result<i64> {
        let unreadable = || {
            error!("`{typed}` is not a date in this calendar").hint(format!(
                "write it as {}, like `{}`; a year has {} days",
                self.format, self.start, self.days_in_year
            ))
        };
        let (date, seconds) = match typed.trim().rsplit_once(' ').filter(|(_, time)| time.contains(':')) {
            Some((date, time)) => (date, self.parse_time(time).ok_or_else(unreadable)?),
            None => (typed, 0),
        };
        let literals: Vec<&str> =
            self.pieces().filter(|(part, _)| part.is_none()).map(|(_, literal)| literal).collect();
        let literals = literals.concat();
        let words: Vec<&str> =
            words(date).filter(|word| !words(&literals).any(|own| text::same_name(own, word))).collect();
        let mut readings: Vec<(i64, i64)> = match (self.read_parts(&words), &words[..]) {
            (Some(as_written), _) => vec![as_written],
            (None, &[a, b]) => self.read_parts(&[b, a]).into_iter().collect(),
            (None, &[a, b, c]) => {
                [[c, b, a], [c, a, b], [b, a, c], [b, c, a]].iter().filter_map(|order| self.read_parts(order)).collect()
            }
            _ => Vec::new(),
        };
        readings.dedup();
        let (year, day) = *readings.first().ok_or_else(unreadable)?;
        if let Some(&(other_year, other_day)) = readings.get(1).filter(|_| year <= FURTHEST_YEAR) {
            let date = |year: i64, day: i64| self.date(year.min(FURTHEST_YEAR) * self.year() + (day - 1) * self.day());
            return Err(error!("`{typed}` could be {} or {}", date(year, day), date(other_year, other_day))
                .hint(format!("write it as {}", self.format)));
        }
        if year > FURTHEST_YEAR {
            return Err(too_far());
        }
        Ok(year * self.year() + (day - 1) * self.day() + seconds)
    }

    fn parse_time(&self, time: &str) -> Option<i64> {
        let (hours, minutes) = time.split_once(':')?;
        let (hours, minutes): (u16, u16) = (hours.parse().ok()?, minutes.parse().ok()?);
        (hours < self.hours_in_day && minutes < 60).then(|| i64::from(hours) * HOUR + i64::from(minutes) * MINUTE)
    }

    /// The year, and the day of that year.
    fn read_parts(&self, words: &[&str]) -> Option<(i64, i64)> {
        let parts: Vec<Part> = self.pieces().filter_map(|(part, _)| part).collect();
        let word = |wanted: Part| parts.iter().position(|&part| part == wanted).map(|at| words[at]);
        if parts.len() != words.len() {
            return None;
        }
        let year = word(Part::Year)?.parse().ok()?;
        let (first, days, day) = match word(Part::DayOfYear) {
            Some(day) => (0, self.days_in_year, day),
            None => {
                let month = self.find_month(word(Part::Month).or(word(Part::MonthName))?)?;
                let first = self.months[..month].iter().map(|&(_, days)| i64::from(days)).sum();
                (first, self.months[month].1, word(Part::Day)?)
            }
        };
        let day = day.parse().ok().filter(|day| (1..=days).contains(day))?;
        Some((year, first + i64::from(day)))
    }

    fn find_month(&self, word: &str) -> Option<usize> {
        let named = |(name, _): &(String, u16)| {
            text::same_name(name, word) || name.get(..3).is_some_and(|short| text::same_name(short, word))
        };
        let numbered = word.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        numbered.filter(|&month| month < self.months.len()).or_else(|| self.months.iter().position(named))
    }

    /// The format, cut into parts of the date and the characters between them.
    fn pieces(&self) -> impl Iterator<Item = (Option<Part>, &str)> {
        let mut rest = self.format.as_str();
        std::iter::from_fn(move || {
            let found = PARTS.iter().find(|(pattern, _)| rest.starts_with(pattern));
            let length = found.map_or(rest.chars().next()?.len_utf8(), |(pattern, _)| pattern.len());
            let piece;
            (piece, rest) = rest.split_at(length);
            Some((found.map(|&(_, part)| part), piece))
        })
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn too_far() -> Error {
    error!("that date is beyond the calendar's reach")
        .hint(format!("stay within year {}", text::grouped(FURTHEST_YEAR)))
}
