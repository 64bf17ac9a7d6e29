//! The keys of a roll table, as books print them: `7`, `1-7`, `8+`, `2 or less`, `1, 2`, `96-00`.

use super::distribution::Budget;
use super::expression::Dice;
use super::rows::Band;
use crate::names::key::DICE;
use crate::{Error, error, text};

const DASHES: [char; 5] = ['−', '–', '—', '‑', '…'];
const BETWEEN: [&str; 5] = ["...", "..", "through", "thru", "to"];
const AND_UP: [&str; 10] =
    ["+", "ormore", "orhigher", "orgreater", "orabove", "orover", "orbetter", "andup", "andabove", "andover"];
const AND_DOWN: [&str; 9] =
    ["-", "orless", "orlower", "orfewer", "orbelow", "orunder", "orworse", "andbelow", "andunder"];
/// What may stand before the least total, and what it adds. Longer signs come first.
const FROM: [(&str, i64); 7] =
    [(">=", 0), ("≥", 0), ("atleast", 0), (">", 1), ("over", 1), ("above", 1), ("morethan", 1)];
const UP_TO: [(&str, i64); 8] =
    [("<=", 0), ("≤", 0), ("atmost", 0), ("upto", 0), ("<", 1), ("under", 1), ("below", 1), ("lessthan", 1)];
/// Keys that say something of a table, and that nobody means as a row.
const REMARKS: [&str; 9] = [DICE, "name", "title", "about", "note", "notes", "text", "source", "label"];

impl Band {
    /// One run of totals.
    pub fn parse(written: &str) -> Option<Self> {
        if !written.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        // Nearly every key is like `7`, `1-7` or `8+`, and needs no tidying.
        if written.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-' || byte == b'+') {
            return open_ended(written).or_else(|| between(written));
        }
        let text = written.to_lowercase().replace(DASHES, "-");
        let has_two_numbers_in_a_row = text.split_whitespace().collect::<Vec<_>>().windows(2).any(|pair| {
            pair[0].ends_with(|c: char| c.is_ascii_digit()) && pair[1].starts_with(|c: char| c.is_ascii_digit())
        });
        if has_two_numbers_in_a_row {
            return None;
        }
        let mut text = text.replace(char::is_whitespace, "");
        if let Some(band) = open_ended(&text) {
            return Some(band);
        }
        for word in BETWEEN {
            text = text.replace(word, "-");
        }
        between(&text)
    }

    /// All the runs in a key such as `1, 2 or 5-6`.
    pub fn parse_all(key: &str) -> Option<Vec<Self>> {
        if let Some(only) = Self::parse(key) {
            return Some(vec![only]);
        }
        if !key.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let mut bands: Vec<Self> = Vec::new();
        for part in key.to_lowercase().split([',', ';', '&']) {
            let parts = match Self::parse(part) {
                Some(band) => vec![band],
                None => {
                    part.split(" or ").flat_map(|part| part.split(" and ")).map(Self::parse).collect::<Option<_>>()?
                }
            };
            let follows_on = bands.last().is_some_and(|last| last.high.checked_add(1) == Some(parts[0].low));
            let may_be_thousands = !bands.is_empty() && part.bytes().take_while(u8::is_ascii_digit).count() == 3;
            if may_be_thousands && !follows_on {
                return None;
            }
            bands.extend(parts);
        }
        Some(joined(bands))
    }
}

fn number(text: &str) -> Option<i64> {
    text.parse::<i32>().ok().map(i64::from)
}

fn open_ended(text: &str) -> Option<Band> {
    let before = |endings: &[&str]| endings.iter().find_map(|ending| number(text.strip_suffix(ending)?));
    let after = |(sign, step): &(&str, i64)| Some((number(text.strip_prefix(sign)?)?, *step));
    if let Some(low) = before(&AND_UP).or_else(|| FROM.iter().find_map(after).map(|(total, step)| total + step)) {
        return Some(Band { low, high: i64::MAX });
    }
    let high = before(&AND_DOWN).or_else(|| UP_TO.iter().find_map(after).map(|(total, step)| total - step))?;
    Some(Band { low: i64::MIN, high })
}

fn between(text: &str) -> Option<Band> {
    if let Some(total) = number(text) {
        return Some(Band { low: total, high: total });
    }
    // A dash at the very start is a minus sign.
    let dash = text.match_indices('-').map(|(at, _)| at).find(|&at| at > 0)?;
    let (low, last) = (number(&text[..dash])?, &text[dash + 1..]);
    let high = match last {
        // The top face of a d10 or a d100 is printed as zeros.
        "0" if (1..10).contains(&low) => 10,
        "00" if low > 0 => 100,
        "000" if low > 0 => 1000,
        _ => number(last)?,
    };
    if low <= high { Some(Band { low, high }) } else { None }
}

/// In order, with neighbours made one.
fn joined(mut bands: Vec<Band>) -> Vec<Band> {
    bands.sort();
    bands.dedup_by(|later, earlier| {
        let touches = later.low <= earlier.high.saturating_add(1);
        if touches {
            earlier.high = earlier.high.max(later.high);
        }
        touches
    });
    bands
}

/// The die to roll in place of a table's own, if rows such as `00-49` and `50-99` show that it counts from zero.
pub fn counted_from_zero<'a>(dice: &Dice, keys: impl Iterator<Item = &'a str> + Clone) -> Option<Dice> {
    let sides = sides_with_a_zero(dice)?;
    let bands: Vec<Band> = keys.clone().filter_map(Band::parse_all).flatten().collect();
    let starts_at_zero = bands.iter().any(|band| band.low == 0 && band.high > 0);
    let top_row = bands.iter().find(|band| band.contains(sides));
    // A plain `0` may be there for modifiers, but `00` is a face. `90+` then ends at 99.
    let has_two_zeros = keys.into_iter().any(|key| key.trim().starts_with("00"));
    if starts_at_zero && top_row.is_none_or(|row| has_two_zeros && row.high == i64::MAX) {
        return format!("1d{sides}z").parse().ok();
    }
    None
}

/// For a die that has a zero printed on it.
fn sides_with_a_zero(dice: &Dice) -> Option<i64> {
    dice.sides_if_plain().map(i64::from).filter(|sides| [10, 100, 1000].contains(sides))
}

/// How one table's keys are read. That depends on the table only where it has a zero.
#[derive(Clone, Copy)]
pub struct RowKeys {
    /// The top face, if that is what `0` or `00` stands for.
    zero_means: Option<i64>,
    /// Whether `00` is 100, though `0` is zero.
    is_percentile: bool,
}

impl RowKeys {
    /// A zero is the top face of a d10 or a d100, unless another row has that total.
    pub fn of<'a>(keys: impl Iterator<Item = &'a str> + Clone, dice: Option<&Dice>) -> Self {
        let bands: Vec<Band> = keys.clone().filter_map(Band::parse_all).flatten().collect();
        let has_row = |total| bands.iter().any(|band| band.contains(total));
        let ends_in_two_zeros = has_row(99) && keys.into_iter().any(|key| key.trim() == "00");
        let top = dice.and_then(sides_with_a_zero).or(ends_in_two_zeros.then_some(100));
        Self { zero_means: top.filter(|&top| !has_row(top)), is_percentile: false }
    }

    /// For keys that are laid over the table with these. They may replace its row for the top face.
    pub fn over<'a>(keys: impl Iterator<Item = &'a str> + Clone, dice: Option<&Dice>) -> Self {
        let own = Self::of(keys.clone(), dice);
        let bands: Vec<Band> = keys.clone().flat_map(|key| own.bands(key)).collect();
        if bands.iter().any(|band| band.low <= 0) {
            return own;
        }
        let top = bands.iter().map(|band| band.high).max().filter(|top| [10, 100, 1000].contains(top));
        let writes_top_as_zero = keys.into_iter().any(|key| last_number(key).parse() == Ok(0));
        Self { zero_means: if writes_top_as_zero { top } else { own.zero_means }, is_percentile: top == Some(100) }
    }

    pub fn takes_zero_for_top(self) -> bool {
        self.zero_means.is_some()
    }

    /// None, for a key that is no row.
    pub fn bands(self, key: &str) -> Vec<Band> {
        let mut bands = Band::parse_all(key).unwrap_or_default();
        let two_zeros_mean = (self.is_percentile && last_number(key) == "00").then_some(100);
        if let Some(top) = self.zero_means.or(two_zeros_mean)
            && let Some(at) = bands.iter().position(|band| band.low == 0)
        {
            let from_zero = bands.remove(at);
            bands.extend(from_zero.without(Band { low: 0, high: 0 }));
            bands.push(Band { low: top, high: top });
        }
        joined(bands)
    }

    /// The first key that must have been meant as a row, but is none.
    pub fn first_unreadable<'a>(self, keys: impl Iterator<Item = &'a str>, dice: Option<&Dice>) -> Option<&'a str> {
        let (mut bands, mut others, mut has_a_range) = (Vec::new(), Vec::new(), false);
        for key in keys {
            has_a_range |= Band::parse(key).is_some_and(|band| band.low < band.high);
            let own = self.bands(key);
            if own.is_empty() && !REMARKS.iter().any(|remark| text::same_name(remark, key)) {
                others.push(key);
            }
            bands.extend(own);
        }
        // Without dice or ranges it may be any map with some numbers among its keys.
        if others.is_empty() || (dice.is_none() && !has_a_range) {
            return None;
        }
        let is_a_name = |key: &str| key.starts_with(char::is_alphabetic) && !key.contains(' ');
        if let Some(key) = others.iter().find(|key| key.contains(|c: char| c.is_ascii_digit()) && !is_a_name(key)) {
            return Some(key);
        }
        // A word is a lost row only if the dice can roll a total that has none.
        let totals = dice?.distribution(&Budget::default()).ok()?;
        let bands = joined(bands);
        let is_covered = totals.pairs().iter().all(|&(total, _)| bands.iter().any(|band| band.contains(total)));
        if bands.is_empty() || is_covered { None } else { Some(others[0]) }
    }
}

fn last_number(key: &str) -> &str {
    key.trim().rsplit(|c: char| !c.is_ascii_digit()).next().unwrap_or_default()
}

pub fn unreadable_row(key: &str) -> Error {
    error!("the row \"{key}\" does not say which totals it is for")
        .hint("write them like \"7\", \"1-7\", \"1, 2\", \"8+\" or \"2 or less\"")
}

/// Sorts the rows, lowest first. If two overlap, returns the fault and the upper of them.
pub fn sort_and_find_overlap<Row>(rows: &mut [(Band, Row)]) -> Option<(Error, &Row)> {
    rows.sort_by_key(|(band, _)| *band);
    for neighbours in rows.windows(2) {
        let ((lower, _), (upper, upper_row)) = (&neighbours[0], &neighbours[1]);
        if lower.overlaps(*upper) {
            let error = error!("the rows \"{lower}\" and \"{upper}\" overlap");
            return Some((error.hint("give each total to one row only"), upper_row));
        }
    }
    None
}
