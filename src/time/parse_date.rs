//! Reads dates as people type them.

use super::calendar::{Calendar, FURTHEST_YEAR, HOUR, MINUTE, too_far};
use super::date_format::{DatePart, FormatPiece, pieces};
use super::years::MonthAndDay;
use crate::{Error, Result, error, text};

const DASHES: [char; 3] = ['-', '−', '–'];
const SHORTEST_MONTH_NAME: usize = 3;

/// One part of a typed date.
#[derive(Clone, Copy)]
enum DateWord<'a> {
    /// `gap` is what stands between it and the word before.
    Plain { word: &'a str, gap: &'a str, is_first: bool },
    /// A month whose name is several words.
    Month(usize),
}

impl Calendar {
    /// Reads a date, with a time such as `14:30` if there is one. The parts may be out of order, if that
    /// leaves no doubt: where the format is `DDD-YYYY`, `1105-001` can only be `001-1105`.
    pub fn parse(&self, typed: &str) -> Result<i64> {
        let (date, time_of_day) = self.split_off_time(typed).ok_or_else(|| self.not_a_date(typed))?;
        let meanings = self.meanings_of(date);
        let Some(&meant) = meanings.first() else { return Err(self.not_a_date(typed)) };
        if meant.year.abs() > FURTHEST_YEAR {
            return Err(too_far());
        }
        if let Some(&other) = meanings.get(1) {
            let (first, second) = (self.date(self.start_of(meant)), self.date(self.start_of(other)));
            return Err(error!("`{typed}` could be {first} or {second}").hint(format!("write it as {}", self.format)));
        }
        Ok(self.start_of(meant) + time_of_day)
    }

    /// Whether a word is a month's name, or the start of one.
    pub fn is_a_month(&self, word: &str) -> bool {
        self.find_month(DateWord::Plain { word, gap: "", is_first: true }).is_some()
    }

    fn not_a_date(&self, typed: &str) -> Error {
        let Self { format, start, days_in_year, leap, .. } = self;
        let in_leap_years = if leap.is_some() { ", and a leap year one more" } else { "" };
        error!("`{typed}` is not a date in this calendar")
            .hint(format!("write it as {format}, like `{start}`; a year has {days_in_year} days{in_leap_years}"))
    }

    /// The date, and the seconds since midnight. Nothing, if there is a time that cannot be read.
    fn split_off_time<'a>(&self, typed: &'a str) -> Option<(&'a str, i64)> {
        match typed.trim().rsplit_once(' ') {
            Some((date, time)) if time.contains(':') && !self.format.contains(':') => {
                Some((date, self.parse_time(time)?))
            }
            Some((date, time)) if date.contains(':') && time.contains(':') => Some((date, self.parse_time(time)?)),
            _ => Some((typed.trim(), 0)),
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
    fn meanings_of(&self, date: &str) -> Vec<MonthAndDay> {
        let mut parts = Vec::new();
        let mut literals = String::new();
        for piece in pieces(&self.format) {
            match piece {
                FormatPiece::Part(part) => {
                    parts.push(part);
                    literals.push(' ');
                }
                FormatPiece::Literal(c) => literals.push(c),
            }
        }
        let words = self.date_words(date, &literals);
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

    /// A word that every date has, such as the name of an era, says nothing about the day and is left out.
    fn date_words<'a>(&self, date: &'a str, literals: &str) -> Vec<DateWord<'a>> {
        let mut literals: Vec<&str> = text::words_in(literals).collect();
        let mut words = Vec::new();
        let mut rest = date;
        while let Some(start) = rest.find(char::is_alphanumeric) {
            let is_first = rest.len() == date.len();
            let (gap, from_word) = rest.split_at(start);
            if let Some((month, after)) = self.split_off_long_month(from_word) {
                words.push(DateWord::Month(month));
                rest = after;
                continue;
            }
            let (word, after) = split_first_word(from_word);
            match literals.iter().position(|literal| text::same_name(literal, word)) {
                Some(at) => {
                    literals.remove(at);
                }
                None => words.push(DateWord::Plain { word, gap, is_first }),
            }
            rest = after;
        }
        words
    }

    /// The longest name of several words, such as `Void Day`, that the text starts with, and what follows it.
    fn split_off_long_month<'a>(&self, text: &'a str) -> Option<(usize, &'a str)> {
        let mut found = Vec::new();
        for (month, (name, _)) in self.months.iter().enumerate() {
            if text::words_in(name).count() > 1 {
                found.extend(after_words(text, name).map(|after| (month, after)));
            }
        }
        found.into_iter().min_by_key(|(_, after)| after.len())
    }

    /// Reads each word as the part that is in the same position.
    fn read_parts(&self, parts: &[DatePart], words: &[DateWord]) -> Option<MonthAndDay> {
        if parts.len() != words.len() {
            return None;
        }
        let word_for = |wanted: DatePart| parts.iter().position(|&part| part == wanted).map(|at| words[at]);
        let year = self.read_year(word_for(DatePart::Year)?)?;
        if let Some(day) = word_for(DatePart::DayOfYear) {
            // Days past the end of the first month run on into the next.
            return Some(MonthAndDay { year, month: 0, day: read_day(day, self.days_in(year))? });
        }
        let month = self.find_month(word_for(DatePart::Month).or(word_for(DatePart::MonthName))?)?;
        let day = read_day(word_for(DatePart::Day)?, self.days_in_month(year, month))?;
        Some(MonthAndDay { year, month, day })
    }

    /// A dash before it is a minus sign, unless it only parts the year from what comes before: `360--1`.
    fn read_year(&self, word: DateWord) -> Option<i64> {
        let DateWord::Plain { word, gap, is_first } = word else { return None };
        let year = word.parse::<i64>().ok()?.min(FURTHEST_YEAR + 1);
        let is_parted_by_a_dash = self.format.split("YYYY").next()?.trim_end().ends_with(DASHES);
        let is_negative = match gap.strip_suffix(DASHES) {
            None => false,
            Some(_) if is_first => true,
            Some(before) if is_parted_by_a_dash => before.contains(DASHES),
            Some(before) => !before.is_empty(),
        };
        Some(if is_negative { -year } else { year })
    }

    /// The index of a month, from its name, its number, or the first letters of its name if no other has them.
    fn find_month(&self, word: DateWord) -> Option<usize> {
        let word = match word {
            DateWord::Month(month) => return Some(month),
            DateWord::Plain { word, .. } => word,
        };
        if let Some(month) = self.months.iter().position(|(name, _)| after_words(word, name) == Some("")) {
            return Some(month);
        }
        if let Ok(number) = word.parse::<usize>() {
            return (1..=self.months.len()).position(|own| own == number);
        }
        let start = text::fold(word);
        let starting: Vec<usize> =
            (0..self.months.len()).filter(|&month| text::fold(&self.months[month].0).starts_with(&start)).collect();
        match starting[..] {
            [only] if start.chars().count() >= SHORTEST_MONTH_NAME => Some(only),
            _ => None,
        }
    }
}

fn read_day(word: DateWord, last_day: i64) -> Option<i64> {
    match word {
        DateWord::Plain { gap, is_first: true, .. } if gap.ends_with(DASHES) => None,
        DateWord::Plain { word, .. } => word.parse().ok().filter(|day| (1..=last_day).contains(day)),
        DateWord::Month(_) => None,
    }
}

fn split_first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    text.split_at(text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len()))
}

/// What follows the words of `name`, if `text` starts with them.
fn after_words<'a>(mut text: &'a str, name: &str) -> Option<&'a str> {
    for wanted in text::words_in(name) {
        let (word, after) = split_first_word(text);
        if !text::same_name(word, wanted) {
            return None;
        }
        text = after;
    }
    Some(text)
}
