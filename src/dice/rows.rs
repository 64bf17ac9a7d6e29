//! The rows of a roll table, and the band of totals that each covers.

use std::fmt;

/// A run of totals: `7`, `1-7`, `8+` or `0-`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Band {
    pub low: i64,
    pub high: i64,
}

impl Band {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.replace(['−', '–'], "-").replace("..", "-").replace(' ', "");
        let number = |text: &str| text.parse::<i32>().ok().map(i64::from);
        let (low, high) = if let Some(low) = text.strip_suffix('+') {
            (number(low)?, i64::MAX)
        } else if let Some(high) = text.strip_suffix('-') {
            (i64::MIN, number(high)?)
        } else if let Some((dash, _)) = text.match_indices('-').find(|&(at, _)| at > 0) {
            (number(&text[..dash])?, number(&text[dash + 1..])?)
        } else {
            (number(&text)?, number(&text)?)
        };
        (low <= high).then_some(Self { low, high })
    }

    pub fn contains(self, total: i64) -> bool {
        (self.low..=self.high).contains(&total)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    /// What is left of this band below and above `cover`.
    pub fn without(self, cover: Self) -> impl Iterator<Item = Self> {
        let below = (self.low < cover.low).then(|| Self { high: self.high.min(cover.low - 1), ..self });
        let above = (self.high > cover.high).then(|| Self { low: self.low.max(cover.high + 1), ..self });
        below.into_iter().chain(above)
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.low, self.high) {
            (i64::MIN, high) => write!(f, "{high}-"),
            (low, i64::MAX) => write!(f, "{low}+"),
            (low, high) if low == high => write!(f, "{low}"),
            (low, high) => write!(f, "{low}-{high}"),
        }
    }
}

/// The bands of a table, lowest first, with the name that each row is shown and chosen by.
#[derive(Debug)]
pub struct Rows(pub Vec<(Band, String)>);

impl Rows {
    /// Modifiers can carry a total off either end of a table, where the end row holds.
    pub fn find(&self, total: i64) -> Option<usize> {
        let total = total.max(self.0.first()?.0.low).min(self.0.last()?.0.high);
        self.0.iter().position(|(band, _)| band.contains(total))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn band(text: &str) -> Band {
        Band::parse(text).unwrap()
    }

    #[test]
    fn bands_read_back_as_written() {
        for text in ["7", "-3", "1-7", "8+", "0-", "-6-", "-5--1", "-2+"] {
            assert_eq!(band(text).to_string(), text);
        }
        assert_eq!(band("1 – 7"), band("1..7"));
        assert_eq!(["7-1", "", "-", "high"].map(Band::parse), [None; 4]);
    }

    #[test]
    fn a_cover_leaves_the_ends() {
        let left = |under, cover| band(under).without(band(cover)).map(|band| band.to_string()).collect::<Vec<_>>();
        assert_eq!(left("1-7", "3-4"), ["1-2", "5-7"]);
        assert_eq!(left("1-7", "6+"), ["1-5"]);
        assert_eq!(left("0-", "6+"), ["0-"]);
        assert!(left("8+", "6+").is_empty());
    }
}
