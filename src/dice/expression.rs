//! A dice expression, as the rest of the program holds it.

use std::fmt;
use std::str::FromStr;

use super::distribution::{Budget, Distribution};
use super::faces::{Die, Faces};
use super::handful::Handful;
use super::parse;
use super::term::Term;
use crate::{Error, Result};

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

    pub fn roll_handful(&self, faces: &mut impl Faces) -> Result<Handful> {
        self.root.roll_handful(faces)
    }

    /// Every handful with its chance. One may be listed more than once.
    pub fn handfuls(&self, budget: &Budget) -> Result<Vec<(Handful, f64)>> {
        self.root.handfuls(budget)
    }

    pub fn has_dice(&self) -> bool {
        self.root.has_dice()
    }

    /// The die that it starts with, if it starts with only one. One number is then a face.
    pub fn only_die(&self) -> Option<Die> {
        match self.root.dice_part() {
            Term::Pool(pool) if pool.rolled_sides.is_some() => None,
            Term::Pool(pool) if matches!(pool.count, Term::Number(1)) && pool.die != Die::TensAndUnits => {
                Some(pool.die)
            }
            _ => None,
        }
    }

    /// How many sides it has, if it is one ordinary die and no more.
    pub fn sides_if_plain(&self) -> Option<u32> {
        match (&self.root, self.only_die()?) {
            (Term::Pool(pool), Die::Sided(sides)) if pool.modifiers.is_empty() && pool.counting.is_none() => {
                Some(sides)
            }
            _ => None,
        }
    }

    /// Its total when real dice come to `called`.
    pub fn called_total(&self, called: i64) -> Result<i64> {
        self.root.called_total(called)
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
/// `d6`, `2d` and `4dF` do. `drive` and `3days` do not.
pub fn looks_like_dice(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let after_count = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let has_count = after_count.len() < text.len();
    let Some(sides) = after_count.strip_prefix('d') else { return false };
    let has_sides = sides.starts_with(|c: char| c.is_ascii_digit() || c == '%' || c == '(');
    has_sides || (has_count && !sides.starts_with('a'))
}
