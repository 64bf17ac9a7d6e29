//! The syntax tree of a dice expression.

use std::ops::Range;

use super::faces::Die;
use super::limits::{checked_sides, checked_total};
use crate::{Result, error};

#[derive(Clone, Debug)]
pub(super) enum Term {
    Number(i64),
    Pool(Box<Pool>),
    Binary(Operator, Box<Term>, Box<Term>),
}

/// Dice of one kind that are thrown together, such as `4d6kh3`.
#[derive(Clone, Debug)]
pub(super) struct Pool {
    pub count: Term,
    pub die: Die,
    /// For `3d(1d4)`. `die` then means nothing until they have been rolled.
    pub rolled_sides: Option<Term>,
    pub modifiers: Vec<PoolModifier>,
    /// With a test the pool counts the dice that pass it; without, it adds them.
    pub counting: Option<Test>,
}

impl Pool {
    pub fn with_sides(&self, sides: i64) -> Result<Self> {
        let die = Die::Sided(checked_sides(sides)?);
        for modifier in &self.modifiers {
            if let PoolModifier::RerollUntilClear(test) = modifier {
                test.expect_a_face_to_fail(die)?;
            }
        }
        Ok(Self { die, rolled_sides: None, ..self.clone() })
    }

    pub fn total_of(&self, faces: &[i64]) -> i64 {
        faces.iter().map(|&face| self.score(face)).sum()
    }

    /// What one die adds to the pool's total.
    pub fn score(&self, face: i64) -> i64 {
        match self.counting {
            Some(test) => i64::from(test.passes(face)),
            None => face,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum PoolModifier {
    Keep(Keep),
    Explode,
    RerollOnce(Test),
    RerollUntilClear(Test),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Keep {
    Highest(usize),
    Lowest(usize),
    AllButHighest(usize),
    AllButLowest(usize),
}

impl Keep {
    /// Which of `count` dice, sorted lowest first, are kept.
    pub fn ranks(self, count: usize) -> Range<usize> {
        match self {
            Self::Highest(n) => count.saturating_sub(n)..count,
            Self::Lowest(n) => 0..n.min(count),
            Self::AllButHighest(n) => 0..count.saturating_sub(n),
            Self::AllButLowest(n) => n.min(count)..count,
        }
    }
}

/// Such as the `>=5` of `6d6cs>=5`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Test {
    pub comparison: Comparison,
    pub target: i64,
}

impl Test {
    pub fn passes(self, face: i64) -> bool {
        self.comparison.holds(face, self.target)
    }

    /// For a reroll that must come to an end.
    pub fn expect_a_face_to_fail(self, die: Die) -> Result<()> {
        // A test that both the lowest and the highest face pass is passed by all those between.
        if self.passes(die.lowest()) && self.passes(die.top()) {
            return Err(error!("every face would be rerolled for ever").hint("leave a face that stands, or use `ro`"));
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Comparison {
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
pub(super) enum Operator {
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
    pub fn apply(self, a: i64, b: i64) -> Result<i64> {
        let total = match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a.saturating_mul(b),
            Self::Divide if b == 0 => {
                return Err(error!("division by zero").hint("make sure that what follows `/` cannot be 0"));
            }
            // Rounds down whatever the signs, so -7/2 and 7/-2 are both -4.
            Self::Divide => (a * b.signum()).div_euclid(b.abs()),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Compare(comparison) => i64::from(comparison.holds(a, b)),
        };
        checked_total(total)
    }
}
