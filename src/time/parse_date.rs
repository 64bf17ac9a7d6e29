//! Reads dates as people type them.

use super::calendar::{Calendar, FURTHEST_YEAR, HOUR, MINUTE, too_far};
use super::date_format::{DatePart, FormatPiece, pieces};
use crate::{Error, Result, error, text};

#[derive(Clone, Copy, PartialEq)]
struct YearAndDay {
    year: i64,
    /// Counted from 1.
    day_of_year: i64,
}

impl Calendar {
    /// Reads a date, with a time such as `14:30` if there is one. The parts may be out of order, if that
    /// leaves no doubt: where the format is `DDD-YYYY`, `1105-001` can only be `001-1105`.
    pub fn parse(&self, typed: &str) -> Result<i64> {
        let (date, time_of_day) = self.split_off_time(typed).ok_or_else(|| self.not_a_date(typed))?;
        let meanings = self.meanings_of(date);
        let Some(&meant) = meanings.first() else { return Err(self.not_a_date(typed)) };
        if meant.year > FURTHEST_YEAR {
            return Err(too_far());
        }
        if let Some(&other) = meanings.get(1) {
            let first = self.date(self.start_of(meant));
            let second = self.date(self.start_of(YearAndDay { year: other.year.min(FURTHEST_YEAR), ..other }));
            return Err(error!("`{typed}` could be {first} or {second}").hint(format!("write it as {}", self.format)));
        }
        Ok(self.start_of(meant) + time_of_day)
    }

    fn not_a_date(&self, typed: &str) -> Error {
        let Self { format, start, days_in_year, .. } = self;
        error!("`{typed}` is not a date in this calendar")
            .hint(format!("write it as {format}, like `{start}`; a year has {days_in_year} days"))
    }

    fn start_of(&self, day: YearAndDay) -> i64 {
        day.year * self.year() + (day.day_of_year - 1) * self.day()
    }

    /// The date, and the seconds since midnight. Nothing, if there is a time that cannot be read.
    fn split_off_time<'a>(&self, typed: &'a str) -> Option<(&'a str, i64)> {
        match typed.trim().rsplit_once(' ') {
            Some((date, time)) if time.contains(':') => Some((date, self.parse_time(time)?)),
            _ => Some((typed, 0)),
        }
    }

    fn parse_time(&self, time: &str) -> Option<i64> {
        let (hours, minutes) = time.split_once(':')?;
        let hours: u16 = hours.parse().ok()?;
        let minutes: u16 = minutes.parse().ok()?;
        if hours >= self.hours_in_day || minutes >= 60 {
            return None;
        }
        Some(i64::from(hours) * HOUR + i64::from(minutes) * MINUTE)
    }

    /// The day that a date means as it stands, or else each day that it could mean in another order.
    fn meanings_of(&self, date: &str) -> Vec<YearAndDay> {
        let mut parts = Vec::new();
        let mut literals = String::new();
        for piece in pieces(&self.format) {
            match piece {
                FormatPiece::Part(part) => parts.push(part),
                FormatPiece::Literal(c) => literals.push(c),
            }
        }
        // A word that every date has, such as the name of an era, says nothing about the day.
        let is_literal = |word: &str| words_in(&literals).any(|literal| text::same_name(literal, word));
        let words: Vec<&str> = words_in(date).filter(|word| !is_literal(word)).collect();
        if let Some(as_written) = self.read_parts(&parts, &words) {
            return vec![as_written];
        }

        let other_orders = match words[..] {
            [a, b] => vec![vec![b, a]],
            [a, b, c] => vec![vec![c, b, a], vec![c, a, b], vec![b, a, c], vec![b, c, a]],
            _ => Vec::new(),
        };
        let mut meanings: Vec<_> = other_orders.iter().filter_map(|words| self.read_parts(&parts, words)).collect();
        meanings.dedup();
        meanings
    }

    /// Reads each word as the part that is in the same position.
    fn read_parts(&self, parts: &[DatePart], words: &[&str]) -> Option<YearAndDay> {
        if parts.len() != words.len() {
            return None;
        }
        let word_for = |wanted: DatePart| parts.iter().position(|&part| part == wanted).map(|at| words[at]);
        let year = word_for(DatePart::Year)?.parse().ok()?;
        if let Some(day) = word_for(DatePart::DayOfYear) {
            return Some(YearAndDay { year, day_of_year: read_day(day, self.days_in_year.into())? });
        }
        let month = self.find_month(word_for(DatePart::Month).or(word_for(DatePart::MonthName))?)?;
        let day = read_day(word_for(DatePart::Day)?, self.days_in_month(month)?)?;
        let days_before: i64 = self.months[..month].iter().map(|&(_, days)| i64::from(days)).sum();
        Some(YearAndDay { year, day_of_year: days_before + day })
    }

    /// The index of a month, from its number, its name or its first three letters.
    fn find_month(&self, word: &str) -> Option<usize> {
        if let Ok(number) = word.parse::<usize>()
            && (1..=self.months.len()).contains(&number)
        {
            return Some(number - 1);
        }
        self.months.iter().position(|(name, _)| {
            text::same_name(name, word) || name.get(..3).is_some_and(|short| text::same_name(short, word))
        })
    }
}

fn read_day(word: &str, last_day: i64) -> Option<i64> {
    word.parse().ok().filter(|day| (1..=last_day).contains(day))
}

fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
