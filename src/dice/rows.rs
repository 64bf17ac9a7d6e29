//! The rows of a roll table, and the band of totals that each covers.

use std::fmt;

/// A run of totals: `7`, `1-7`, `8+` or `0-`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Band {
    pub low: i64,
    pub high: i64,
}

impl Band {
    pub fn contains(self, total: i64) -> bool {
        (self.low..=self.high).contains(&total)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    /// What is left of this band below and above `cover`.
    pub fn without(self, cover: Self) -> Vec<Self> {
        let mut left = Vec::new();
        if self.low < cover.low {
            left.push(Self { low: self.low, high: self.high.min(cover.low - 1) });
        }
        if self.high > cover.high {
            left.push(Self { low: self.low.max(cover.high + 1), high: self.high });
        }
        left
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
    /// The row for a total. Modifiers can carry a total off either end of the table, and then the end row counts.
    pub fn find(&self, total: i64) -> Option<usize> {
        let (first, _) = self.0.first()?;
        let (last, _) = self.0.last()?;
        let total = total.max(first.low).min(last.high);
        let row = self.0.partition_point(|(band, _)| band.high < total);
        self.0.get(row).filter(|(band, _)| band.contains(total)).map(|_| row)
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
        let left = |under, cover| band(under).without(band(cover)).iter().map(Band::to_string).collect::<Vec<_>>();
        assert_eq!(left("1-7", "3-4"), ["1-2", "5-7"]);
        assert_eq!(left("1-7", "6+"), ["1-5"]);
        assert_eq!(left("0-", "6+"), ["0-"]);
        assert!(left("8+", "6+").is_empty());
    }
}
