//! Lengths of time as people write and read them.

use super::calendar::{Calendar, HOUR, MINUTE};
use crate::{Error, Result, error, text};

/// The most years that can pass at once.
const LONGEST_YEARS: i64 = 10_000;
const UNITS: [&str; 7] = ["seconds", "minutes", "hours", "days", "weeks", "months", "years"];

const MONTH_NAMES: [&str; 3] = ["month", "mo", "monthly"];
const YEAR_NAMES: [&str; 4] = ["year", "yr", "y", "yearly"];

struct TypedLength {
    seconds: i64,
    /// Those of the seconds that were typed as months or years, in a calendar where they vary.
    by_dates: i64,
}

impl Calendar {
    /// The seconds in a unit such as `days`, `day` or `d`.
    pub fn unit(&self, name: &str) -> Result<i64> {
        if name == "s" {
            return Ok(1);
        }
        let singular = name.strip_suffix('s').unwrap_or(name);
        match singular {
            "second" | "sec" => Ok(1),
            "minute" | "min" => Ok(MINUTE),
            "hour" | "hr" | "h" => Ok(HOUR),
            "day" | "d" | "daily" => Ok(self.day()),
            "week" | "wk" | "w" | "weekly" => Ok(self.week()),
            _ if MONTH_NAMES.contains(&singular) => Ok(self.month()),
            _ if YEAR_NAMES.contains(&singular) => Ok(self.year()),
            "m" => Err(error!("`{name}` could be minutes or months").hint("write `min` or `mo`")),
            _ if name.contains(char::is_uppercase) => self.unit(&name.to_lowercase()),
            _ => Err(error!("`{name}` is not a unit of time").suggest(name, UNITS)),
        }
    }

    /// Whether a unit is months or years, and those differ in length, so that it must be counted by the dates.
    pub fn goes_by_dates(&self, unit: &str) -> bool {
        let singular = unit.trim_end_matches(['s', 'S']);
        self.is_uneven() && MONTH_NAMES.iter().chain(&YEAR_NAMES).any(|name| name.eq_ignore_ascii_case(singular))
    }

    /// Rounds to a whole second, and refuses what can only be a mistake.
    pub fn length(&self, seconds: f64) -> Result<i64> {
        if seconds.is_nan() {
            return Err(error!("the time is not a number (NaN)").hint("look for a 0/0 in how it is worked out"));
        }
        if seconds.abs() > (LONGEST_YEARS * self.year()) as f64 {
            let most = text::grouped(LONGEST_YEARS);
            let error = Error::bad_value(format!("the time is too long: at most {most} years can pass at once"));
            return Err(error.hint("let it pass in shorter stretches"));
        }
        Ok(seconds.round() as i64)
    }

    /// Reads `3 days`, `2w`, `1d 12h` or just `month`.
    pub fn parse_length(&self, typed: &str) -> Result<i64> {
        Ok(self.parse_parts(typed)?.seconds)
    }

    /// The moment that lies a typed length after `start`, with months and years counted by the dates.
    pub fn parse_end(&self, start: i64, typed: &str) -> Result<i64> {
        let TypedLength { seconds, by_dates } = self.parse_parts(typed)?;
        Ok(self.after(start, by_dates) + seconds - by_dates)
    }

    fn parse_parts(&self, typed: &str) -> Result<TypedLength> {
        let unreadable =
            || error!("`{typed}` is not a length of time").hint("write it like `3 days`, `2w` or `1d 12h`");
        let mut rest = typed.trim();
        let (mut seconds, mut by_dates) = (0.0, 0.0);
        loop {
            let (number, after) = split_while(rest, |c| c.is_ascii_digit() || c == '.');
            let (unit, after) = split_while(after, char::is_alphabetic);
            let number = if number.is_empty() { 1.0 } else { number.parse().map_err(|_| unreadable())? };
            if unit.is_empty() {
                return Err(unreadable());
            }
            // After hours or days, as in `1h 30m`, an `m` can only be minutes.
            let follows_part_of_a_year = seconds % self.year() as f64 > 0.0;
            let unit_seconds = if unit == "m" && follows_part_of_a_year { MINUTE } else { self.unit(unit)? };
            seconds += number * unit_seconds as f64;
            if self.goes_by_dates(unit) {
                by_dates += number * unit_seconds as f64;
            }
            rest = after;
            if rest.is_empty() {
                return Ok(TypedLength { seconds: self.length(seconds)?, by_dates: self.length(by_dates)? });
            }
        }
    }

    /// Reads how often a bill falls due.
    pub fn parse_period(&self, typed: &str) -> Result<i64> {
        self.period(self.parse_length(typed)?)
    }

    /// Refuses a period so short that its bills would never end.
    pub fn period(&self, seconds: i64) -> Result<i64> {
        if seconds >= HOUR {
            return Ok(seconds);
        }
        Err(error!("a bill cannot fall due every {}", self.describe(seconds)).hint("make it an hour or more"))
    }

    /// `7d 1h 12m`: the three largest units, leaving out those at zero.
    pub fn describe(&self, seconds: i64) -> String {
        self.in_units(seconds, 3)
    }

    /// `7d 1h`: to the nearest of the two largest units.
    pub fn describe_roughly(&self, seconds: f64) -> String {
        let second_unit = self.units_from(seconds as i64).nth(1).map_or(1, |(size, _)| size);
        let rounded = (seconds / second_unit as f64).round() as i64 * second_unit;
        self.in_units(rounded, 2)
    }

    /// A round length, such as 6 hours or 2 days, that is at least `seconds`.
    pub fn round_length(&self, seconds: f64) -> i64 {
        let within_days = [1, 5, 15, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 2 * HOUR, 6 * HOUR, 12 * HOUR];
        let days = [1, 2, 5, 10, 20, 50, 100].map(|days| days * self.day());
        let years = (seconds / self.year() as f64).ceil() as i64 * self.year();
        within_days.into_iter().chain(days).find(|&length| length as f64 >= seconds).unwrap_or(years)
    }

    /// Each unit's seconds and letter, from the largest that fits into `seconds` downwards.
    fn units_from(&self, seconds: i64) -> impl Iterator<Item = (i64, char)> {
        let units = [(self.year(), 'y'), (self.day(), 'd'), (HOUR, 'h'), (MINUTE, 'm'), (1, 's')];
        units.into_iter().skip_while(move |&(size, _)| size > seconds.abs().max(1))
    }

    fn in_units(&self, seconds: i64, most: usize) -> String {
        let mut left = seconds.abs();
        let mut parts = Vec::new();
        for (size, letter) in self.units_from(seconds).take(most) {
            if left >= size || seconds == 0 {
                parts.push(format!("{}{letter}", left / size));
            }
            left %= size;
        }
        let sign = if seconds < 0 { "−" } else { "" };
        format!("{sign}{}", parts.join(" "))
    }
}

/// The `wanted` characters at the start, and what follows them and any spaces.
fn split_while(text: &str, wanted: impl Fn(char) -> bool) -> (&str, &str) {
    let (start, rest) = text.split_at(text.find(|c| !wanted(c)).unwrap_or(text.len()));
    (start, rest.trim_start())
}
