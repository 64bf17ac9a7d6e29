//! How large dice may be.

use crate::{Error, Result, error, text};

/// The most dice in one term, such as `10000d6`.
const MOST_DICE: i64 = 10_000;
pub(super) const MOST_SIDES: i64 = 1_000_000;
/// Not far beyond this, Lua's numbers could not tell one total from the next.
const LARGEST_TOTAL: i64 = 1_000_000_000_000_000;
/// How many more dice one exploding die can add.
pub(super) const EXPLOSION_DEPTH: usize = 20;

pub(super) fn checked_count(count: i64) -> Result<usize> {
    match count {
        ..0 => Err(error!("cannot roll {count} dice").hint("keep the count at 0 or more, as in `(max(0, 1d6-3))d6`")),
        0..=MOST_DICE => Ok(count as usize),
        _ => Err(Error::bad_value(format!("{} dice are too many", text::grouped(count)))
            .hint(format!("roll at most {} at once", text::grouped(MOST_DICE)))),
    }
}

pub(super) fn checked_sides(sides: i64) -> Result<u32> {
    if (1..=MOST_SIDES).contains(&sides) {
        return Ok(sides as u32);
    }
    Err(error!("a die cannot have {} sides", text::grouped(sides))
        .hint(format!("give it from 1 to {}", text::grouped(MOST_SIDES))))
}

#[inline]
pub(super) fn checked_total(total: i64) -> Result<i64> {
    if (-LARGEST_TOTAL..=LARGEST_TOTAL).contains(&total) {
        return Ok(total);
    }
    Err(Error::bad_value("the total is too large").hint(format!("keep it within {}", text::grouped(LARGEST_TOTAL))))
}
