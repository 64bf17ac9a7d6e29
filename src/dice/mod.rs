//! Dice notation. One syntax tree both rolls and gives exact odds.

mod distribution;
mod exact;
mod faces;
mod parse;
mod pool_odds;
mod roll;
mod rows;
pub mod sets;

use std::fmt;
use std::str::FromStr;

pub use distribution::{Budget, Distribution, FLOOR};
pub use faces::{Die, Faces, Generator};
pub use rows::{Band, Rows};

use crate::{Error, Result, error, text};

/// The most dice in one term, such as `10000d6`.
const MOST_DICE: i64 = 10_000;
const MOST_SIDES: i64 = 1_000_000;
/// Totals stay where Lua's numbers still count in ones.
const LARGEST_TOTAL: i64 = 1_000_000_000_000_000;
/// How many more dice one exploding die can add.
const EXPLOSION_DEPTH: usize = 20;

/// A parsed dice expression.
#[derive(Clone, Debug)]
pub struct Dice {
    text: String,
    root: Term,
}

impl Dice {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn roll(&self, faces: &mut impl Faces) -> Result<i64> {
        self.root.roll(faces)
    }

    pub fn distribution(&self, budget: &Budget) -> Result<Distribution> {
        self.root.distribution(budget)
    }
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        Ok(Self { root: parse::expression(text)?, text: text.to_owned() })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Whether text starts the way dice do, so that a failure to parse it is a slip in the dice.
pub fn looks_like_dice(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let counted = rest.len() < text.len();
    rest.strip_prefix('d').is_some_and(|sides| match sides.chars().next() {
        Some(next) => next.is_ascii_digit() || next == '%' || (counted && next != 'a'),
        None => counted,
    })
}

#[derive(Clone, Debug)]
enum Term {
    Number(i64),
    Pool(Box<Pool>),
    Binary(Operator, Box<Term>, Box<Term>),
}

#[derive(Clone, Debug)]
struct Pool {
    count: Term,
    die: Die,
    modifiers: Vec<Modifier>,
    /// With a test the pool counts the dice that pass it; without, it adds them.
    counting: Option<Test>,
}

impl Pool {
    fn score(&self, face: i64) -> i64 {
        self.counting.map_or(face, |test| test.passes(face).into())
    }
}

fn checked_count(count: i64) -> Result<usize> {
    match count {
        ..0 => Err(error!("cannot roll {count} dice").hint("keep the count at 0 or more, as in `(max(0, 1d6-3))d6`")),
        0..=MOST_DICE => Ok(count as usize),
        _ => Err(error!("{} dice are too many", text::grouped(count))
            .hint(format!("roll at most {} at once", text::grouped(MOST_DICE)))),
    }
}

#[derive(Clone, Copy, Debug)]
enum Modifier {
    Keep(Keep),
    Explode,
    RerollOnce(Test),
    RerollUntilClear(Test),
}

#[derive(Clone, Copy, Debug)]
enum Keep {
    Highest(usize),
    Lowest(usize),
    AllButHighest(usize),
    AllButLowest(usize),
}

impl Keep {
    /// Which of `count` dice, sorted lowest first, are kept.
    fn ranks(self, count: usize) -> std::ops::Range<usize> {
        match self {
            Self::Highest(n) => count.saturating_sub(n)..count,
            Self::Lowest(n) => 0..n.min(count),
            Self::AllButHighest(n) => 0..count.saturating_sub(n),
            Self::AllButLowest(n) => n.min(count)..count,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Test(Comparison, i64);

impl Test {
    fn passes(self, face: i64) -> bool {
        self.0.holds(face, self.1)
    }
}

#[derive(Clone, Copy, Debug)]
enum Comparison {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

impl Comparison {
    fn holds(self, a: i64, b: i64) -> bool {
        match self {
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Equal => a == b,
            Self::AtLeast => a >= b,
            Self::Greater => a > b,
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Compare(Comparison),
}

impl Operator {
    #[inline]
    fn apply(self, a: i64, b: i64) -> Result<i64> {
        checked_total(match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a.saturating_mul(b),
            Self::Divide if b == 0 => {
                return Err(error!("division by zero").hint("make sure that what follows `/` cannot be 0"));
            }
            Self::Divide => (a * b.signum()).div_euclid(b.abs()),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Compare(comparison) => comparison.holds(a, b).into(),
        })
    }
}

#[inline]
fn checked_total(total: i64) -> Result<i64> {
    if (-LARGEST_TOTAL..=LARGEST_TOTAL).contains(&total) {
        return Ok(total);
    }
    Err(error!("the total is too large").hint(format!("keep it within {}", text::grouped(LARGEST_TOTAL))))
}
